"""Stat text, imports, charts, logs and exports, which cost far more than a move and must never hold one up."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.interactions.admission import RESTARTING
from rules import Refusal

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class CostlyJobs:
    """Runs slow work on one dedicated thread. A user has one job at a time, and users' jobs take turns step by step."""

    def __init__(self) -> None:
        # Only one, for each busy thread competes with the event loop for the interpreter.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="costly")
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def run(self, user: int, work: Callable[[*Ts], T], *args: *Ts) -> T:
        """Run `work` on the thread, as a `job` with a single `step`."""
        async with self.job(user):
            return await self.step(work, *args)

    @asynccontextmanager
    async def job(self, user: int) -> AsyncIterator[None]:
        """Wait for this user's earlier jobs, and keep their later ones waiting until the block ends."""
        async with self._locks.setdefault(user, asyncio.Lock()):
            self._require_open()
            yield

    async def step(self, work: Callable[[*Ts], T], *args: *Ts) -> T:
        """Run work on the thread, during a `job`. It must change nothing, for a shutdown abandons it."""
        self._require_open()
        result = asyncio.get_running_loop().run_in_executor(self._thread, work, *args)
        try:
            await asyncio.wait((result, self._closed), return_when=asyncio.FIRST_COMPLETED)
            self._require_open()
            return result.result()
        finally:
            result.cancel()

    def close(self) -> None:
        """Refuse every job that is waiting or under way."""
        if not self._closed.done():
            self._closed.set_result(None)
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _require_open(self) -> None:
        if self._closed.done():
            raise Refusal(RESTARTING)
