"""Keeps each encounter's tracker true, with its edits merged."""

import logging
from contextlib import suppress
from functools import partial

import discord
from cachetools import LRUCache

from bot.place import Place
from bot.store import encounters, posts
from bot.store.database import Connection, Database
from bot.store.encounters import Fight
from bot.table import announcing, wire
from bot.table.errands import Errands
from bot.table.postman import Postman

log = logging.getLogger(__name__)

_TICKS_BETWEEN_EDITS = 4


class Trackers:
    """The first change after a quiet spell shows at once. Those that follow closely share one edit."""

    def __init__(self, database: Database, postman: Postman, errands: Errands) -> None:
        self._database = database
        self._postman = postman
        self._errands = errands
        self._stale: set[int] = set()
        self._resting: dict[int, int] = {}
        self._editing: set[int] = set()
        self._shown: LRUCache[int, int] = LRUCache(4096)

    def changed(self, fight_id: int) -> None:
        self._stale.add(fight_id)
        if fight_id not in self._resting and fight_id not in self._editing:
            self._stale.discard(fight_id)
            self._editing.add(fight_id)
            self._resting[fight_id] = _TICKS_BETWEEN_EDITS
            self._errands.start(self._refresh(fight_id))

    def tick(self) -> None:
        self._resting = {fight_id: ticks - 1 for fight_id, ticks in self._resting.items() if ticks > 1}
        for fight_id in list(self._stale):
            self.changed(fight_id)

    def pin(self, place: Place, message_id: int) -> None:
        self._errands.start(self._pin(place, message_id))

    async def _pin(self, place: Place, message_id: int) -> None:
        with suppress(*wire.FAILURES):  # Pinning is optional.
            await self._postman.channel(place).get_partial_message(message_id).pin()

    async def _refresh(self, fight_id: int) -> None:
        try:
            fight, message_id = await self._database.read(partial(_load, fight_id=fight_id))
            if fight is None or message_id is None:
                return
            # An edit fails in an archived thread, which a post reopens, so posts go first.
            if self._postman.is_behind(fight.place.channel):
                self._stale.add(fight_id)
            elif await self._edit(fight, message_id):
                await self._database.write(partial(encounters.mark_tracked, fight=fight))
        finally:
            self._editing.discard(fight_id)

    async def _edit(self, fight: Fight, message_id: int) -> bool:
        """True unless it is to be tried again."""
        post = announcing.tracker_post(fight)
        if self._shown.get(fight.id) == hash((message_id, post.message)):
            return True
        message = self._postman.channel(fight.place).get_partial_message(message_id)
        try:
            await message.edit(**wire.to_edit(post.message))
            self._shown[fight.id] = hash((message_id, post.message))
            if fight.state.ended:
                await message.unpin()
        except wire.FAILURES as failure:
            if wire.is_passing(failure):
                self._stale.add(fight.id)
                return False
            if wire.code_of(failure) == wire.Code.UNKNOWN_MESSAGE and not fight.state.ended:
                await self._database.write(partial(_replace, post=post, fight_id=fight.id))
                self._postman.send([post])
            elif not isinstance(failure, discord.Forbidden):
                log.warning("The tracker in channel %s could not be edited: %s", fight.place.channel, failure)
        return True


def _load(connection: Connection, fight_id: int) -> tuple[Fight | None, int | None]:
    return encounters.by_id(connection, fight_id), encounters.tracker_of(connection, fight_id)


def _replace(connection: Connection, post: posts.Post, fight_id: int) -> None:
    encounters.set_tracker(connection, fight_id, None)
    posts.add(connection, [post])
