"""Work that goes on in the background, once or at an interval."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord.ext import tasks
from discord.utils import utcnow

from bot.errors import StorageError

log = logging.getLogger(__name__)


class BackgroundTasks:
    """Keeps hold of tasks, logs their failures, and waits for them at shutdown."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()

    def start(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._done)

    def _done(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StorageError):
            log.error("The database failed: %s", error)
        elif error:
            log.error("Background work failed", exc_info=error)

    async def finish(self, seconds: float) -> None:
        """Wait up to `seconds` for all tasks, new ones too, then cancel the rest. The next start resumes their work."""
        until = asyncio.get_running_loop().time() + seconds
        while self._tasks and (left := until - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)


class Ticker:
    """A `tasks.loop` that starts afresh when it is off its timetable.

    That timetable goes by the system's clock. Left alone, the loop replays every tick that a sleeping host missed, and
    stands still for as long as the clock was set back.
    """

    def __init__(self, seconds: float, tick: Callable[[], Awaitable[None]]) -> None:
        self._seconds = seconds
        self._tick = tick
        self._cancelled = False
        self._loop = tasks.loop(seconds=seconds)(self._run)

    def start(self) -> None:
        self._loop.start()

    def cancel(self) -> None:
        self._cancelled = True
        self._loop.cancel()

    async def _run(self) -> None:
        if self._cancelled:  # A restart that was under way outlives `cancel`.
            self._loop.stop()
            return
        await self._tick()
        due = self._loop.next_iteration
        if due and not 0 <= (due - utcnow()).total_seconds() <= 2 * self._seconds:
            self._loop.restart()
