"""Work that goes on in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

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
        """Wait for them, and for any that they start. Whatever is cut short is taken up at the next start."""
        until = asyncio.get_running_loop().time() + seconds
        while self._tasks and (left := until - asyncio.get_running_loop().time()) > 0:
            await asyncio.wait(self._tasks, timeout=left)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
