"""The database as the rest of the bot sees it: open it, then hand it work to read or write."""

import asyncio
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Concatenate, ParamSpec, Self, TypeVar

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.errors import StorageError
from bot.store.backends import backend_for
from bot.store.backends.base import Backend
from bot.store.failures import as_startup_errors, as_storage_errors
from bot.store.writer import Writer

__all__ = ["Connection", "Database"]

P = ParamSpec("P")
T = TypeVar("T")


class Database:
    """Runs *work*: a plain function that takes a connection and any arguments given, and returns what it has fetched.

    Work neither commits nor rolls back. A failure of the database raises `StorageError`, a broken constraint raises
    `Conflict`, and any exception of the work's own comes through unchanged.
    """

    def __init__(self, backend: Backend, readers: AsyncEngine, writer: Writer, resources: AsyncExitStack) -> None:
        self._backend = backend
        self._readers = readers
        self._writer = writer
        self._resources = resources
        self._scrubbing = asyncio.Lock()
        self._closed = False

    @classmethod
    async def open(cls, url: str) -> Self:
        """Claim the database and create or migrate it, or raise `StartupError`."""
        backend = backend_for(url)
        with as_startup_errors(backend.name):
            backend.require_writable()
            async with AsyncExitStack() as resources:
                resources.enter_context(backend.claim())
                await backend.prepare()
                readers, writing = backend.engine(writes=False), backend.engine(writes=True)
                resources.push_async_callback(writing.dispose)
                resources.push_async_callback(readers.dispose)
                writer = Writer(await resources.enter_async_context(writing.connect()), backend)
                resources.push_async_callback(writer.finish)
                return cls(backend, readers, writer, resources.pop_all())

    async def close(self) -> None:
        """Finish the writes already handed in, then let go of the database. Closing twice is harmless."""
        self._closed = True
        await self._resources.aclose()

    async def read(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work that changes nothing, on one consistent view of what is committed. It waits for no writer."""

        def in_snapshot(connection: Connection) -> T:
            self._backend.begin(connection, writes=False)
            return work(connection, *args, **kwargs)

        self._require_open()
        with as_storage_errors():
            async with self._readers.connect() as connection:
                return await connection.run_sync(in_snapshot)

    async def write(self, work: Callable[Concatenate[Connection, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work all or nothing, after this process's earlier writes, and return once it is on disk.

        The work goes ahead even if its caller is cancelled.
        """
        self._require_open()
        return await self._writer.submit(lambda connection: work(connection, *args, **kwargs))

    async def scrub(self, *, unhurried: bool = False) -> bool:
        """Wipe deleted data from the database's files. Writes wait meanwhile.

        Returns False, with the job unfinished, if the database is too large to scrub quickly and `unhurried` is unset.
        """
        # Shielded, so that writes and `close` wait for the backend's thread even if the caller is cancelled.
        return await asyncio.shield(self._scrub(unhurried))

    async def _scrub(self, unhurried: bool) -> bool:
        # Scrubs queue apart from writes, so that no write waits for more than one of them.
        async with self._scrubbing, self._writer.in_use:
            self._require_open()
            with as_storage_errors():
                return await self._backend.scrub(unhurried=unhurried)

    def _require_open(self) -> None:
        if self._closed:
            raise StorageError("the database is closed")
