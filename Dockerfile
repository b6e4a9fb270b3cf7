# This file has not been built. docs/hosting.md says how to use it.
FROM python:3.13-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY rules /src/rules
RUN pip install --no-cache-dir --constraint /src/constraints.txt "/src[postgres]" \
    && useradd --create-home riposte \
    && install --directory --owner riposte /data

# config.toml, the database and its backups all live in the working folder.
USER riposte
WORKDIR /data
VOLUME /data

ENTRYPOINT ["riposte"]
CMD ["run"]
