"""The parts of a running bot, wired together."""

import asyncio
from collections.abc import Callable
from itertools import groupby

from discord import AutoShardedClient, app_commands

from bot.config import Config
from bot.delivery.background_tasks import BackgroundTasks
from bot.delivery.dice_emoji import DiceEmoji
from bot.delivery.outbox import Outbox
from bot.errors import StorageError
from bot.fights import restored, upgrading
from bot.fights.deadlines import Deadlines
from bot.fights.publisher import Publisher
from bot.fights.referee import Referee
from bot.fights.running import Fights
from bot.fights.settings import Settings
from bot.fights.trackers import Trackers
from bot.interactions.admission import Admission
from bot.interactions.costly_jobs import CostlyJobs
from bot.interactions.retries import Retries
from bot.messages.command_links import CommandLinks
from bot.place import Place, Shards
from bot.retention.expiry import Expiry
from bot.store import dispatches, encounters, scrubs
from bot.store.database import Database
from bot.store.dispatches import Dispatch
from rules import Dice, moves

_SHUTDOWN_SECONDS = 8


class Services:
    def __init__(
        self,
        client: AutoShardedClient,
        tree: app_commands.CommandTree,
        config: Config,
        database: Database,
        dice: Dice,
        now: Callable[[], float],
    ) -> None:
        self.tree = tree
        ids = config.discord.shard_ids
        self.shards = Shards(config.discord.shard_count or 1, None if ids is None else tuple(sorted(ids)))
        self.database = database
        self.dice = dice
        self.now = now
        self.admission = Admission()
        self.retries = Retries()
        self.command_links = CommandLinks()
        self.dice_emoji = DiceEmoji(client)
        self.costly = CostlyJobs()
        self.tasks = BackgroundTasks()
        self.fights = Fights(database)
        self.settings = Settings(database, config.settings)
        self.outbox = Outbox(client, database, self.tasks, now, listener=self)
        self.trackers = Trackers(database, self.fights, self.outbox, self.tasks)
        self.publisher = Publisher(database, self.fights, self.settings, self.outbox, self.trackers)
        self.referee = Referee(
            database=database,
            fights=self.fights,
            settings=self.settings,
            outbox=self.outbox,
            publisher=self.publisher,
            shards=self.shards,
            dice=dice,
            dice_emoji=self.dice_emoji,
            now=now,
        )
        self.expiry = Expiry(client, config.retention, self.referee, self.tasks)
        self.deadlines = Deadlines(client, self.referee, jobs=[self.outbox.tick, self.expiry.tick, self._retry_closing])
        self._to_close: set[int] = set()

    async def start(self) -> None:
        """Take up where the last run left off."""
        await scrubs.scrub_if_owed(self.database, unhurried=True)
        await self.deadlines.start()
        await upgrading.catch_up(self.database, self.shards)
        await restored.announce(self.referee, self.trackers)
        self.trackers.start()
        pending = await self.database.read(dispatches.pending, self.shards)
        for _, run in groupby(pending, key=lambda dispatch: dispatch.place.channel):
            self.outbox.send(list(run))
        for fight_id in await self.database.read(encounters.with_stale_trackers, self.shards):
            self.trackers.changed(fight_id)

    async def stop(self) -> None:
        """Finish the moves under way, and send what they committed."""
        self.costly.close()
        self.dice_emoji.stop()
        # The clocks stop as admission closes, so that no deadline beats an answer which was turned away.
        await asyncio.gather(self.admission.close(_SHUTDOWN_SECONDS), self.deadlines.stop())
        self.trackers.stop()
        await self.outbox.catch_up_records()
        await self.tasks.finish(_SHUTDOWN_SECONDS)
        await self.trackers.record_edits()
        await self.database.close()

    def reopen(self, channel: int) -> None:
        """Send what waits for a channel that may now take the bot's messages."""
        self.outbox.reopen(channel)
        self.trackers.retry_in(channel)

    def joined_thread(self, thread: int) -> None:
        self.outbox.channels.forget_denial(thread)
        self.reopen(thread)

    def delivered(self, dispatch: Dispatch, message_id: int) -> None:
        if dispatch.fight is None:
            return
        if dispatch.tracker:
            self.trackers.sent(dispatch.fight, dispatch.place.channel, message_id)
            self.tasks.start(self.outbox.channels.pin(dispatch.place, message_id))
        self.trackers.changed(dispatch.fight)

    def unreachable(self, place: Place, *, for_good: bool) -> None:
        self.tasks.start(
            self.close_channel(place.channel) if for_good else self.referee.act_in(place.channel, moves.Pause())
        )

    async def close_channel(self, channel: int) -> None:
        """A deleted channel's fight is over, which stops its deadlines and frees its saved characters."""
        self.outbox.channels.note_deleted(channel)
        try:
            if ended := await self.referee.act_in(channel, moves.End(as_manager=True)):
                self.trackers.changed(ended)
            self.trackers.retry_in(channel)
            if self.outbox.is_behind(channel):
                await self.database.write(dispatches.remove_all_for, channel)
                self.outbox.discard(channel)
        except StorageError:
            self._to_close.add(channel)
            raise

    async def _retry_closing(self) -> None:
        while self._to_close:
            await self.close_channel(self._to_close.pop())
