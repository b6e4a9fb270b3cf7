"""SQLite: one file, used by one process."""

import asyncio
import logging
import os
import shutil
import sqlite3
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, event, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry

from bot.errors import StartupError
from bot.store.backends import sqlite_files
from bot.store.backends.base import BRIEF_WORK, LOCK_WAIT_SECONDS, READERS, BetweenTransactions, backup_path
from bot.store.backends.sqlite_cursor import LazyCursor, waiting_for_locks
from bot.store.backends.sqlite_scrubber import LOG_BYTES, Scrubber
from bot.store.direct import DIRECT, execute_directly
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
    "wal_autocheckpoint = 0",  # The scrubber makes the checkpoints.
    f"journal_size_limit = {LOG_BYTES}",
    "temp_store = MEMORY",  # Savepoints would otherwise copy pages to a temporary file.
    "busy_timeout = 0",  # Its statements may run on the event loop.
)
_READER_PRAGMAS = ("query_only = ON",)
_BEGIN_WRITING = text("BEGIN IMMEDIATE")


class Sqlite:
    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.name = str(self.path)
        self.backup_folder = self.path.parent / "backups"
        self._scrubber = Scrubber(self.path)

    @contextmanager
    def claim(self) -> Iterator[None]:
        with self._lock(), closing(self._scrubber):
            yield

    def _lock(self) -> AbstractContextManager[object]:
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
        opened: deque[sqlite3.Connection] = deque(maxlen=1)

        def open_file(*arguments: Any, **options: Any) -> sqlite3.Connection:
            opened.append(connection := sqlite3.Connection(*arguments, **options))
            return connection

        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=self.name),
            # With no isolation level the driver leaves BEGIN to us.
            connect_args={
                "isolation_level": None,
                "timeout": LOCK_WAIT_SECONDS,
                "check_same_thread": False,
                "factory": open_file,
            },
            pool_size=1 if writes else READERS,
            max_overflow=0,
            pool_use_lifo=True,
            hide_parameters=True,
        )

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, record: ConnectionPoolEntry) -> None:
            # The writer has one connection, used by one piece of work at a time.
            threaded, direct = connection.driver_connection, opened[0] if writes else None
            threaded.cursor = lambda: LazyCursor(threaded, direct if record.info.get(BRIEF_WORK) else None)
            record.info[DIRECT] = direct
            for pragma in _WRITER_PRAGMAS if writes else _READER_PRAGMAS:
                connection.execute(f"PRAGMA {pragma}")

        return engine

    def begin(self, connection: Connection, *, writes: bool) -> None:
        if not writes:
            connection.exec_driver_sql("BEGIN")
            return
        self._scrubber.checkpoint_if_due(connection)
        # A plain BEGIN takes the lock only at the first change, and then fails without waiting for it.
        try:
            execute_directly(connection, _BEGIN_WRITING)
        except sqlite3.OperationalError:  # Most likely another program has the lock. Any other failure will come again.
            with waiting_for_locks(connection, LOCK_WAIT_SECONDS):
                connection.execute(_BEGIN_WRITING)

    async def scrub(self, between_transactions: BetweenTransactions) -> None:
        await self._scrubber.scrub(between_transactions)
