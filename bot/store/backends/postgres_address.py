"""Reads the options in a PostgreSQL address that hosts' providers give, and that asyncpg does not know."""

import ssl
from typing import Any

from sqlalchemy import URL

from bot.errors import StartupError

_CONNECT_SECONDS = 5

# They tune other drivers. asyncpg would send them on to the server, which refuses them.
_IGNORED = (
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "sslcompression",
    "tcp_user_timeout",
)
_PROTECTIONS = ("channel_binding", "gssencmode")


def connect_arguments(url: URL) -> dict[str, Any]:
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    for name in _PROTECTIONS:
        if options.get(name, "prefer") not in ("prefer", "disable"):
            raise StartupError(
                f"Riposte's PostgreSQL driver cannot honor {name}={options[name]}. Take it out of the address, and "
                "have the server's identity checked by its certificate: sslmode=verify-full&sslrootcert=system"
            )
    arguments: dict[str, Any] = {"timeout": _timeout(options.get("connect_timeout"))}
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = _trusting_the_system(options)
    elif "sslrootcert" in options:
        _require_certificates(options["sslrootcert"])
    # asyncpg reads libpq's other options, such as sslmode, only from an address that it is given whole.
    rest = url.difference_update_query([*_IGNORED, *_PROTECTIONS, "connect_timeout"])
    return arguments | {"dsn": rest.set(drivername="postgresql").render_as_string(hide_password=False)}


def _timeout(given: str | None) -> int | None:
    if given is None:
        return _CONNECT_SECONDS
    if not given.isdecimal():
        raise StartupError("connect_timeout in the database's address must be whole seconds, as in connect_timeout=10")
    return int(given) or None


def _trusting_the_system(options: dict[str, str]) -> ssl.SSLContext:
    """Trust the system's CAs and, like libpq, check the host name: anyone can get a certificate from those CAs."""
    context = ssl.create_default_context()
    if "sslcert" in options:
        try:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword", ""))
        except OSError as error:
            raise StartupError(f"Cannot load sslcert and sslkey: {error.strerror}. Check both paths.") from None
    return context


def _require_certificates(file: str) -> None:
    try:
        ssl.create_default_context(cafile=file)
    except OSError as error:
        raise StartupError(
            f"Cannot load sslrootcert={file}: {error.strerror}. Name your provider's CA file, or use sslrootcert=system"
        ) from None
