"""The parts of a running bot, wired together."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import groupby

import discord

from bot.config import Config
from bot.interactions.door import Door
from bot.place import Place, Shards
from bot.posting.postman import Postman
from bot.posting.trackers import Trackers
from bot.privacy.housekeeper import Housekeeper
from bot.store import encounters, posts
from bot.store.database import Database
from bot.store.posts import Post
from bot.table.errands import Errands
from bot.table.fights import Fights
from bot.table.referee import Referee
from bot.table.settings import Settings
from bot.table.timekeeper import Timekeeper
from rules import Dice, Refusal, moves

_PATIENCE_AT_SHUTDOWN = 8


class Services:
    def __init__(
        self, client: discord.Client, config: Config, database: Database, dice: Dice, now: Callable[[], float]
    ) -> None:
        ids = config.discord.shard_ids
        self.shards = Shards(config.discord.shard_count or 1, None if ids is None else tuple(sorted(ids)))
        self.database = database
        self.dice = dice
        self.now = now
        self.door = Door()
        self.errands = Errands()
        self.fights = Fights(database)
        self.settings = Settings(database, config.settings)
        self.postman = Postman(client, database, self.errands, now, listener=self)
        self.trackers = Trackers(database, self.fights, self.postman, self.errands)
        self.referee = Referee(
            database=database,
            fights=self.fights,
            settings=self.settings,
            postman=self.postman,
            trackers=self.trackers,
            dice=dice,
            now=now,
        )
        self.housekeeper = Housekeeper(client, config.retention, self)
        chores = [self.postman.tick, self._tick_trackers, self.housekeeper.tick]
        self.timekeeper = Timekeeper(self.referee, self.shards, chores)

    async def start(self) -> None:
        """Take up where the last run left off."""
        await self.timekeeper.start()
        pending = await self.database.read(partial(posts.pending, shards=self.shards))
        for _, run in groupby(pending, key=lambda post: post.place.channel):
            self.postman.send(list(run))
        for fight_id in await self.database.read(partial(encounters.with_stale_trackers, shards=self.shards)):
            self.trackers.changed(fight_id)

    async def stop(self) -> None:
        """Finish the moves under way, and post what they committed."""
        # The clocks stop as the door shuts, so that no deadline beats an answer which was turned away.
        await asyncio.gather(self.door.close(_PATIENCE_AT_SHUTDOWN), self.timekeeper.stop())
        await self.postman.catch_up_records()
        await self.errands.finish(_PATIENCE_AT_SHUTDOWN)
        await self.database.close()

    async def _tick_trackers(self) -> None:
        self.trackers.tick()

    def posted(self, post: Post, message_id: int) -> None:
        if post.tracker:
            self.trackers.pin(post.place, message_id)
        if post.fight is not None:
            self.trackers.changed(post.fight)

    def unreachable(self, place: Place, *, for_good: bool) -> None:
        self.errands.start(self.close_channel(place.channel) if for_good else self.act_in(place.channel, moves.Pause()))

    async def act_in(self, channel: int, move: moves.Move) -> None:
        """Make a move that nobody sent, if there is a fight in which it makes sense."""
        with suppress(Refusal):
            async with self.fights.locked(channel) as fight:
                if fight:
                    await self.referee.act(fight, move)

    async def close_channel(self, channel: int) -> None:
        """A deleted channel's fight is over, which stops its deadlines and frees its saved characters."""
        await self.act_in(channel, moves.End(as_manager=True))
        if self.postman.is_behind(channel):
            self.postman.discard(channel)
            await self.database.write(partial(posts.remove_all_for, channel=channel))
