"""The queue that every write goes through.

Waiting for the disk is most of a write's cost, so writes that arrive during one commit share the next.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.errors import StorageError
from bot.store.backends.base import Backend
from bot.store.failures import as_storage_errors

T = TypeVar("T")

# Bounds how long the first write of a batch waits for the last.
_BATCH_LIMIT = 32


@dataclass(slots=True)
class _Job:
    work: Callable[[Connection], Any]
    answer: asyncio.Future[Any]
    value: Any = None
    error: Exception | None = None

    def deliver(self) -> None:
        if self.answer.cancelled():
            return
        if self.error is None:
            self.answer.set_result(self.value)
        else:
            self.answer.set_exception(self.error)


class Writer:
    def __init__(self, connection: AsyncConnection, backend: Backend) -> None:
        self._connection = connection
        self._backend = backend
        self._waiting: deque[_Job] = deque()
        self.in_use = asyncio.Lock()
        """Held for each transaction. Upkeep takes it to make writes wait."""
        self._task: asyncio.Task[None] | None = None

    def submit(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Queue work. The future is settled after the commit, and cancelling it leaves the work queued."""
        job = _Job(work, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="database writer")
        return job.answer

    async def finish(self) -> None:
        """Wait until nothing is queued or under way."""
        if self._task is not None:
            await asyncio.wait([self._task])
        async with self.in_use:
            pass

    async def _drain(self) -> None:
        while self._waiting:
            batch: list[_Job] = []
            try:
                async with self.in_use:
                    with as_storage_errors():
                        await self._connection.run_sync(self._commit_batch, batch)
            except asyncio.CancelledError:
                for job in batch + self._take(len(self._waiting)):
                    job.answer.cancel()
                raise
            except Exception as error:
                # With no batch it could not even begin, and those behind would only wait to fail the same way.
                batch = batch or self._take(len(self._waiting))
                for job in batch:
                    job.error = error
            for job in batch:
                job.deliver()

    def _commit_batch(self, connection: Connection, batch: list[_Job]) -> None:
        try:
            self._backend.begin(connection, writes=True)
            batch += self._take(_BATCH_LIMIT)
            for job in batch:
                self._run(connection, job, shared=len(batch) > 1)
            connection.commit()
        except BaseException:
            # After a failed commit SQLAlchemy counts the transaction as over, though the driver's may still be open.
            connection.rollback()
            if not connection.invalidated:
                connection.connection.rollback()
            raise

    @staticmethod
    def _run(connection: Connection, job: _Job, *, shared: bool) -> None:
        # The commit releases every savepoint, so each costs one statement. A lone write needs none.
        if shared:
            connection.exec_driver_sql("SAVEPOINT job")
        try:
            with as_storage_errors():
                job.value = job.work(connection)
        except Exception as error:
            job.error = error
            if shared:
                _undo_job(connection, error)
            else:
                connection.rollback()

    def _take(self, limit: int) -> list[_Job]:
        return [self._waiting.popleft() for _ in range(min(limit, len(self._waiting)))]


def _undo_job(connection: Connection, cause: Exception) -> None:
    try:
        connection.exec_driver_sql("ROLLBACK TO SAVEPOINT job")
    except Exception:
        # A full disk or a lost connection takes the whole transaction with it, and is the better explanation.
        if isinstance(cause, StorageError):
            raise cause from None
        raise
