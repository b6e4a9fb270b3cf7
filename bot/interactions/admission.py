"""Lets each interaction in once, rations the costly ones, and at shutdown lets those under way finish."""

import asyncio
from typing import Any

from cachetools import LRUCache

from rules import Refusal

COSTLY_PER_MINUTE = 20
EXPORTS, EXPORT_MINUTES = 5, 10
RESTARTING = "That was not done: I am restarting. Try again in a moment."

_REMEMBERED = 4096


class Ration:
    """How often each user may do something."""

    def __init__(self, most: int, seconds: float, refusal: str) -> None:
        self._most, self._seconds, self._refusal = most, seconds, refusal
        self._taken: LRUCache[int, list[float]] = LRUCache(_REMEMBERED)

    def take(self, user: int, now: float) -> None:
        recent = [at for at in self._taken.get(user, ()) if 0 <= now - at < self._seconds]
        if len(recent) >= self._most:
            raise Refusal(self._refusal)
        self._taken[user] = [*recent, now]


class Admission:
    def __init__(self) -> None:
        self._seen: LRUCache[int, None] = LRUCache(_REMEMBERED)
        self._answering: set[asyncio.Task[Any]] = set()
        self.imports_and_charts = Ration(
            COSTLY_PER_MINUTE, 60, f"The limit is {COSTLY_PER_MINUTE} imports or charts a minute. Try again shortly."
        )
        self.exports = Ration(
            EXPORTS,
            60 * EXPORT_MINUTES,
            f"The limit is {EXPORTS} exports in {EXPORT_MINUTES} minutes. Try again later.",
        )
        self._closing = False

    def admits(self, interaction: int) -> bool:
        """Whether this interaction is new. The gateway may deliver an event twice, and it is answered only once."""
        if interaction in self._seen:
            return False
        self._seen[interaction] = None
        return True

    def track(self) -> None:
        """Have a shutdown wait for the current task, which is answering an interaction."""
        task = asyncio.current_task()
        assert task is not None
        self._answering.add(task)
        task.add_done_callback(self._answering.discard)

    def require_open(self) -> None:
        if self._closing:
            raise Refusal(RESTARTING)

    async def close(self, seconds: float) -> None:
        """Refuse whatever comes from now on, and wait for the answers that are under way."""
        self._closing = True
        if self._answering:
            await asyncio.wait(self._answering, timeout=seconds)
