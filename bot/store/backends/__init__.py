"""What differs between SQLite and PostgreSQL."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import StartupError
from bot.store.backends.base import Backend
from bot.store.backends.postgres import Postgres
from bot.store.backends.sqlite import Sqlite

_BAD_URL = (
    "The database's `url` must name a SQLite file, as in sqlite:///riposte.db, "
    "or a PostgreSQL database, as in postgresql://user:password@host/riposte."
)


def backend_for(url: str) -> Backend:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        raise StartupError(_BAD_URL) from None
    kind = parsed.get_backend_name()
    if kind == "sqlite" and parsed.database and parsed.database != ":memory:" and not parsed.host:
        return Sqlite(Path(parsed.database).expanduser())
    if kind in {"postgresql", "postgres"}:
        return Postgres(parsed)
    raise StartupError(_BAD_URL)
