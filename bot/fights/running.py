"""The running encounters: a lock for each channel, and a cache in front of the store."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import LRUCache

from bot.store import encounters
from bot.store.database import Database
from bot.store.encounters import Fight
from rules import Refusal

MOVES_WAITING = 50

_CACHED = 512


class Fights:
    """Locks and caches running encounters. Only this process serves its servers, so the cache cannot go stale."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: LRUCache[int, Fight | None] = LRUCache(_CACHED)
        self._locks: dict[int, asyncio.Lock] = {}
        self._waiting: Counter[int] = Counter()

    @asynccontextmanager
    async def locked(self, channel: int, *, limited: bool = True) -> AsyncIterator[Fight | None]:
        """Lock a channel and yield its running encounter, if any. Refuses if too many are waiting for the lock.

        Pass `limited=False` for work that nobody would send again: it joins even a full queue.
        """
        if limited and self._waiting[channel] > MOVES_WAITING:
            raise Refusal(
                f"{MOVES_WAITING} moves are waiting in this channel, which is the limit. Try again in a moment."
            )
        self._waiting[channel] += 1
        try:
            async with self._locks.setdefault(channel, asyncio.Lock()):
                if channel not in self._cache:
                    self._cache[channel] = await self._database.read(encounters.running_in, channel)
                yield self._cache[channel]
        finally:
            self._waiting[channel] -= 1
            if not self._waiting[channel]:
                del self._waiting[channel], self._locks[channel]

    async def by_id(self, channel: int, fight_id: int) -> Fight | None:
        """A fight as last committed, even if it has ended. This does not wait for the channel's lock."""
        fight = self._cache.get(channel)
        return fight if fight and fight.id == fight_id else await self._database.read(encounters.by_id, fight_id)

    async def running(self, channel: int) -> Fight | None:
        if channel in self._cache:
            return self._cache[channel]
        async with self.locked(channel) as fight:
            return fight

    async def require(self, channel: int, fight_id: int | None = None) -> Fight:
        return checked(await self.running(channel), fight_id)

    def remember(self, fight: Fight) -> None:
        """Note what has just been committed, under the lock."""
        self._cache[fight.place.channel] = None if fight.state.ended else fight

    def forget(self, channel: int) -> None:
        """Drop a channel's cached encounter, so that the next use reads it from the store."""
        self._cache.pop(channel, None)


def checked(fight: Fight | None, fight_id: int | None) -> Fight:
    if fight_id is not None and (fight is None or fight.id != fight_id):
        raise Refusal("That has passed: its encounter is over. Start another with /encounter start.", reason="passed")
    if fight is None:
        raise Refusal(
            "There is no encounter in this channel (a thread has its own, and one that has ended is over for good). "
            "Start one with /encounter start.",
            reason="no encounter",
        )
    return fight
