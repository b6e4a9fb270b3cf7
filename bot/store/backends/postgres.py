"""PostgreSQL: one database, shared by processes that each serve their own shards."""

import logging
from collections.abc import AsyncIterator
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Connection, NullPool, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import StartupError
from bot.store import revisions
from bot.store.backends import sqlite_files, transfer
from bot.store.backends.base import LOCK_WAIT_SECONDS, READERS, backup_path
from bot.store.backends.postgres_address import connect_arguments
from bot.store.backends.sqlite import Sqlite

log = logging.getLogger(__name__)

_DRIVER = "postgresql+asyncpg://"
_SCHEMA_LOCK = int.from_bytes(b"riposte")
_STATEMENT_SECONDS = 30
_LOCK_TIMEOUT = f"{LOCK_WAIT_SECONDS}s"
# A pooler such as PgBouncer may give each transaction another connection, so no statement may be kept on one.
_UNNAMED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
_RIGHTS = text(
    "SELECT current_setting('transaction_read_only')::boolean, coalesce("
    "has_table_privilege(to_regclass('facts'), 'INSERT'), has_schema_privilege(current_schema(), 'CREATE'))"
)


class Postgres:
    def __init__(self, url: URL) -> None:
        if find_spec("asyncpg") is None:
            raise StartupError('PostgreSQL needs an extra. In Riposte\'s folder, run: pip install ".[postgres]"')
        self.name = url.set(query={}).render_as_string(hide_password=True)
        self.backup_folder = Path("backups").resolve()
        self._connect_args = connect_arguments(url)
        self._is_pooled = False

    def claim(self) -> AbstractContextManager[object]:
        return nullcontext()

    def require_writable(self) -> None:
        """Check nothing: the server reports a missing permission at the first write."""

    async def check(self) -> str | None:
        async with self._transaction() as connection:
            return await connection.run_sync(revisions.read_revision, self.name)

    async def rehearse(self) -> None:
        """Connect as the running bot does, and check that it could write. Call `check` first. Changes nothing."""
        engine = self.engine(writes=True)
        try:
            async with engine.connect() as connection:
                await connection.run_sync(self.begin, writes=True)
                is_read_only, may_write = (await connection.execute(_RIGHTS)).one()
        finally:
            await engine.dispose()
        if is_read_only:
            raise StartupError(f"{self.name} is read-only. Put the primary server's address in `url` under [database].")
        if not may_write:
            raise StartupError(f"This role may not write to {self.name}. Use the role that owns the database.")

    async def prepare(self) -> None:
        async with self._transaction() as connection:
            await self._prepare(connection)

    async def _prepare(self, connection: AsyncConnection) -> None:
        # Processes that start together wait here, then find the work done.
        await connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
        revision = await connection.run_sync(revisions.read_revision, self.name)
        if revision is None:
            await connection.run_sync(revisions.create_schema)
        elif revision != revisions.latest_revision():
            backup = backup_path(self.backup_folder, f"schema-{revision}")
            await self.back_up(backup)
            log.info("Upgrading the database. It was backed up to %s", backup)
            await connection.run_sync(revisions.migrate)

    async def back_up(self, target: Path) -> None:
        async with self._transaction("REPEATABLE READ") as source:
            revision = await source.run_sync(revisions.read_revision, self.name)
            with sqlite_files.new_file(target) as draft, sqlite_files.transaction(draft, writes=True) as copy:
                revisions.migrate(copy, revision or "head")
                await source.run_sync(transfer.to_sqlite, copy)

    async def restore(self, source: Path) -> None:
        with TemporaryDirectory() as folder:
            # An older file is migrated as a copy, so that the original stays as it was.
            current = Sqlite(Path(folder, "riposte.db"))
            await current.restore(source)
            await current.prepare()
            async with self._transaction() as target:
                await self._prepare(target)
                if await target.run_sync(transfer.holds_rows):
                    raise StartupError(f"{self.name} already holds data. Make an empty database, and copy into that.")
                with sqlite_files.transaction(current.path, writes=False) as rows:
                    await target.run_sync(transfer.to_postgres, rows)

    def engine(self, *, writes: bool) -> AsyncEngine:
        """Build the reading or writing engine. Call `check`, `prepare` or `restore` first: they detect a pooler."""
        settings = {"application_name": "riposte"} | ({} if self._is_pooled else {"lock_timeout": _LOCK_TIMEOUT})
        return create_async_engine(
            _DRIVER,
            connect_args={
                **self._connect_args,
                **(_UNNAMED_STATEMENTS if self._is_pooled else {}),
                "command_timeout": _STATEMENT_SECONDS,
                "server_settings": settings,
            },
            execution_options={} if writes else {"isolation_level": "REPEATABLE READ", "postgresql_readonly": True},
            pool_size=1 if writes else READERS,
            max_overflow=0,
            hide_parameters=True,
        )

    def begin(self, connection: Connection, *, writes: bool) -> None:
        """Set a transaction's lock timeout, if need be. The driver itself sends BEGIN, at the first statement."""
        if self._is_pooled:  # A pooler refuses this setting on connecting.
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_LOCK_TIMEOUT}'")

    async def scrub(self, *, unhurried: bool) -> bool:
        """Do nothing: the server's own vacuum and log settings decide when deleted rows leave its disk."""
        return True

    @asynccontextmanager
    async def _transaction(self, isolation: str = "READ COMMITTED") -> AsyncIterator[AsyncConnection]:
        """Open a connection with no limit on how long its statements take."""
        engine = create_async_engine(
            _DRIVER,
            connect_args=self._connect_args | _UNNAMED_STATEMENTS,
            isolation_level=isolation,
            poolclass=NullPool,
            hide_parameters=True,
        )
        async with engine.begin() as connection:
            self._is_pooled = await _has_pooler(connection)
            yield connection


async def _has_pooler(connection: AsyncConnection) -> bool:
    """Detect a pooler such as PgBouncer, which gives its clients a process id that is not the server's."""
    driver = (await connection.get_raw_connection()).driver_connection
    assert driver is not None
    return bool(driver.get_server_pid() != await connection.scalar(select(func.pg_backend_pid())))
