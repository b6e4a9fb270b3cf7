"""SQLite: one file, used by one process."""

import asyncio
import logging
import os
import shutil
import sqlite3
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.errors import StartupError
from bot.store.backends import sqlite_files
from bot.store.backends.base import LOCK_WAIT_SECONDS, READERS, backup_path
from bot.store.revisions import latest_revision

log = logging.getLogger(__name__)

# At DEBUG, aiosqlite logs each statement with its parameters.
logging.getLogger("aiosqlite").setLevel(logging.INFO)

_WRITER_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # On macOS a plain fsync leaves the data in the drive's cache.
    "foreign_keys = ON",
    "secure_delete = ON",
    f"journal_size_limit = {4 << 20}",  # The log would otherwise keep the size of the largest transaction.
    "temp_store = MEMORY",  # Savepoints would otherwise copy pages to a temporary file.
)
_READER_PRAGMAS = ("query_only = ON",)


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.name = str(self.path)
        self.backup_folder = self.path.parent / "backups"

    def claim(self) -> AbstractContextManager[object]:
        # The system drops this lock when the process dies, so none is ever stale.
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return FileLock(f"{self.path}.lock", thread_local=False).acquire(blocking=False)
        except Timeout:
            raise StartupError(
                f"Another Riposte is running on {self.name}. Stop it first: only PostgreSQL can be shared."
            ) from None

    def require_writable(self) -> None:
        # SQLite opens a read-only file without a word, and keeps its log beside it.
        folder = next(parent for parent in self.path.parents if parent.exists())
        for place in (folder, self.path):
            if place.exists() and not os.access(place, os.W_OK):
                raise StartupError(
                    f"This user may not write to {place}. Change its owner or permissions, or `url` under [database]."
                )

    async def check(self) -> str | None:
        if sqlite3.sqlite_version_info < (3, 35):  # The first with RETURNING.
            raise StartupError(
                f"Riposte needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}. "
                "Upgrade the system's SQLite, or install a Python that brings a newer one."
            )
        return await asyncio.to_thread(sqlite_files.check, self.path)

    async def prepare(self) -> None:
        revision = await self.check()
        if revision is None:
            await asyncio.to_thread(sqlite_files.create, self.path)
        elif revision != latest_revision():
            backup = backup_path(self.backup_folder, f"schema-{revision}")
            await self.back_up(backup)
            log.info("Upgrading the database. It was backed up to %s", backup)
            await asyncio.to_thread(sqlite_files.migrate, self.path)

    async def back_up(self, target: Path) -> None:
        await asyncio.to_thread(sqlite_files.copy, self.path, target)

    async def restore(self, source: Path) -> Path | None:
        with self.claim():
            return await asyncio.to_thread(self._swap_in, source)

    def _swap_in(self, source: Path) -> Path | None:
        kept = backup_path(self.backup_folder, "replaced") if self.path.exists() else None
        with sqlite_files.new_file(self.path) as draft:
            sqlite_files.copy(source, draft)
            # The old file may be too damaged to copy, so it is moved. Its log must not be replayed into the new one.
            for suffix in ("", "-wal", "-shm", "-journal"):
                part = Path(f"{self.path}{suffix}")
                if kept and part.exists():
                    kept.parent.mkdir(exist_ok=True)
                    shutil.move(part, f"{kept}{suffix}")
                part.unlink(missing_ok=True)
        return kept

    def engine(self, *, writes: bool) -> AsyncEngine:
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=self.name),
            # With no isolation level the driver leaves BEGIN to us. Its timeout is SQLite's `busy_timeout`.
            connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS},
            pool_size=1 if writes else READERS,
            max_overflow=0,
            pool_use_lifo=True,
            hide_parameters=True,
        )

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            for pragma in _WRITER_PRAGMAS if writes else _READER_PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")

        return engine

    def begin(self, connection: Connection, *, writes: bool) -> None:
        # A plain BEGIN takes the lock only at the first change, and then fails without waiting for it.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    async def scrub(self, *, unhurried: bool) -> bool:
        return await asyncio.to_thread(sqlite_files.scrub, self.path, unhurried=unhurried)
