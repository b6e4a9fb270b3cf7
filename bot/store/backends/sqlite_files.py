"""Blocking work on whole SQLite files: checking, migrating, scrubbing and copying them."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DatabaseError

from bot.errors import StartupError, StorageError
from bot.store import revisions
from bot.store.backends.base import LOCK_WAIT_SECONDS

log = logging.getLogger(__name__)

_DAMAGED = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
_QUICK_VACUUM_BYTES = 20_000_000  # VACUUM takes about 10 ms a MB, and no move should wait for it over 250 ms.
_READER_WAIT_MS = 200
_BYTES_IN_USE = (
    "SELECT (page_count - freelist_count) * page_size FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
)


@contextmanager
def transaction(path: Path, *, writes: bool) -> Iterator[Connection]:
    """Open one transaction with foreign keys off, so that rebuilding a table cascades to no other."""
    engine = create_engine(
        "sqlite://", creator=lambda: _connect(path, writes=writes), poolclass=NullPool, hide_parameters=True
    )
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
        yield connection


def check(path: Path) -> str | None:
    """Return the file's revision, or None if it is missing or empty. Refuse a damaged or newer one."""
    if not path.exists():
        return None
    try:
        with transaction(path, writes=False) as connection:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() == "ok":
                return revisions.read_revision(connection, str(path))
    except DatabaseError as error:
        if getattr(error.orig, "sqlite_errorcode", 0) & 0xFF not in _DAMAGED:
            raise
    raise StartupError(
        f"{path} is damaged or is not a database, and was left as it is. "
        "Bring back a good backup with `riposte restore FILE`."
    )


def create(path: Path) -> None:
    path.touch(mode=0o600)
    with transaction(path, writes=True) as connection:
        revisions.create_schema(connection)


def migrate(path: Path) -> None:
    with transaction(path, writes=True) as connection:
        revisions.migrate(connection)
        if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise StartupError(
                f"Upgrading {path} would leave rows of {broken[0]} pointing at nothing, so it was left as it is. "
                "Go back to the earlier Riposte, and report this."
            )
    # Rebuilt tables leave the file twice its size, and an earlier release may have left deleted text in it.
    try:
        scrub(path, unhurried=True)
    except (sqlite3.OperationalError, StorageError) as error:
        log.warning("The database is upgraded, but could not be made smaller: %s", error)


def scrub(path: Path, *, unhurried: bool) -> bool:
    """Empty the write-ahead log, and VACUUM the file if it is small or `unhurried`. Returns whether it was vacuumed.

    `secure_delete` zeroes a deleted row, but not the copies left where SQLite had moved it from. Only VACUUM does.
    """
    with closing(_connect(path, writes=True)) as connection:
        connection.execute(f"PRAGMA busy_timeout = {_READER_WAIT_MS}")
        _empty_log(connection)  # First, for a VACUUM that a reader holds in the log makes it grow by the whole file.
        if not unhurried and connection.execute(_BYTES_IN_USE).fetchone()[0] > _QUICK_VACUUM_BYTES:
            return False
        connection.execute("VACUUM")
        _empty_log(connection)
        return True


def _empty_log(connection: sqlite3.Connection) -> None:
    is_blocked, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_blocked:
        raise StorageError("a long read, such as a backup, is still using the deleted data")


def copy(source: Path, target: Path) -> None:
    """Copy what is committed in `source`, its write-ahead log included, to one file that stands alone."""
    with (
        new_file(target) as draft,
        closing(_connect(source, writes=False)) as reading,
        closing(_connect(draft, writes=True)) as writing,
    ):
        reading.backup(writing)
        writing.execute("PRAGMA journal_mode = DELETE")


@contextmanager
def new_file(target: Path) -> Iterator[Path]:
    """Yield a private, empty file that takes the name `target` only once it is whole."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.{os.getpid()}.partial")
    draft.unlink(missing_ok=True)
    draft.touch(mode=0o600)
    try:
        yield draft
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _connect(path: Path, *, writes: bool) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode={'rw' if writes else 'ro'}"
    connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=LOCK_WAIT_SECONDS)
    connection.execute("PRAGMA secure_delete = ON")
    connection.execute("PRAGMA fullfsync = ON")
    return connection
