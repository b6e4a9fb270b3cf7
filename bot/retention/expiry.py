"""Deletes what has been kept for as long as the host's config allows."""

import asyncio
import logging
from functools import partial

import discord

from bot.config import RetentionConfig
from bot.delivery.background_tasks import BackgroundTasks
from bot.fights.referee import Referee
from bot.retention.erasure import withdraw_dispatches
from bot.store import deleted_characters, encounters, facts, fighting, retention, scrubs
from rules import moves

log = logging.getLogger(__name__)

STANDALONE_ROLL_DAYS = 30

_LEAST_IDLE_DAYS = 30
"""How long a server that plays with no bot user must be silent, before it is taken to have gone."""

_HOUR = 3600
_DAY = 24 * _HOUR
_IDLE_SECONDS = 600


class Expiry:
    def __init__(
        self, client: discord.Client, config: RetentionConfig, referee: Referee, tasks: BackgroundTasks
    ) -> None:
        self.departed: set[int] = set()
        self.idle_days = max(config.removed_server_days, _LEAST_IDLE_DAYS)
        self._client = client
        self._config = config
        self._tasks = tasks
        self._referee = referee
        self._database = referee.database
        self._looked_at = 0.0
        self._idle_since = referee.now()
        self._used_at: dict[int, float] = {}
        self._busy = asyncio.Lock()

    async def tick(self) -> None:
        """Look for expired data once the bot knows its servers and then every hour, and scrub the files when idle.

        Either may take long, and so is kept off the loop that serves deadlines.
        """
        now = self._referee.now()
        if abs(now - self._looked_at) >= _HOUR and self._client.is_ready():
            self._looked_at = now
            self._tasks.start(self._look(now))
        elif abs(now - self._idle_since) >= _IDLE_SECONDS:
            self._idle_since = now
            self._tasks.start(scrubs.scrub_if_owed(self._database, unhurried=True))

    async def _look(self, now: float) -> None:
        """Check for expired data. The clock may be wrong, so delete only what had expired by the last hourly check."""
        shards = self._referee.shards
        await self._check_servers()
        earlier = await self._database.read(facts.last_look, shards)
        if earlier is not None and 0 <= now - earlier < _HOUR:
            self._looked_at = earlier  # The bot has restarted since.
        else:
            confirms = earlier is None or 0 < now - earlier < 2 * _HOUR
            await self._database.write(facts.note_look, shards, now, confirms=confirms)
            if earlier is not None and earlier < now:
                await self._delete_expired(as_of=earlier)
        await scrubs.scrub_if_owed(self._database)
        # A fight whose channel was deleted while the bot was not listening would hold its characters for ever.
        for place in await self._database.read(fighting.places_holding_any, shards):
            if self.is_in(place.guild):
                await self._referee.outbox.channels.check_exists(place)

    def note_use(self, guild: int) -> None:
        """Note an interaction, which puts off the idle scrub and, on a server with no bot user, deleting its data."""
        self._idle_since = self._referee.now()
        if not (self.is_in(guild) or self.was_just_used(guild)):
            now = self._used_at[guild] = self._referee.now()
            self.departed.add(guild)
            self._tasks.start(self._database.write(retention.note_use, guild, now))

    def was_just_used(self, guild: int) -> bool:
        """Whether this server, while it had no bot user, was noted as used within the last hour."""
        return guild in self._used_at and abs(self._referee.now() - self._used_at[guild]) < _HOUR

    async def _check_servers(self) -> None:
        """Catch up with the servers that removed the bot, or had it back, while it was not listening."""
        shards = self._referee.shards
        known = await self._database.read(retention.servers, shards)
        departed = await self._database.read(retention.departures, shards)
        self.departed.update(departed)
        for guild in known | departed:
            if self.is_in(guild) == (guild in departed):
                await self.check_membership(guild)

    async def check_membership(self, guild: int) -> None:
        """Start a server's countdown and stop its deadlines if the bot is out of it, or else cancel the countdown."""
        referee = self._referee
        async with self._busy:
            channels = await self._database.read(encounters.running_channels, guild)
            if self.is_in(guild):
                await self._database.write(retention.cancel_departure, guild)
                self.departed.discard(guild)
                for channel in channels:
                    referee.outbox.reopen(channel)
            else:
                for channel in channels:
                    await referee.act_in(channel, moves.Pause())
                await self._database.write(retention.note_departure, guild, referee.now())
                self.departed.add(guild)

    def is_in(self, guild: int) -> bool:
        """Whether the bot is a member of a server. An outage does not change this: Discord still lists the server."""
        return self._client.get_guild(guild) is not None

    async def _delete_expired(self, as_of: float) -> None:
        shards, days = self._referee.shards, self._config.removed_server_days
        left_before, used_before = as_of - days * _DAY, as_of - self.idle_days * _DAY
        for guild in await self._database.read(retention.long_gone, shards, left_before, used_before):
            await self._delete_server(guild)
        before = as_of - self._config.ended_encounter_days * _DAY
        while ids := await self._database.write(retention.delete_some_ended, shards, before):
            # A deleted encounter's dispatches may still be waiting for a channel in which the bot cannot send.
            await withdraw_dispatches(self._referee, lambda dispatch: dispatch.fight in ids)
        await self._database.write(deleted_characters.expire, shards, as_of)
        before = as_of - STANDALONE_ROLL_DAYS * _DAY
        await self._database.write(retention.delete_standalone_rolls, shards, before)

    async def _delete_server(self, guild: int) -> None:
        referee = self._referee
        async with self._busy:
            if self.is_in(guild) or self.was_just_used(guild):
                return
            while await self._database.write(retention.delete_some_ended_on, guild):
                pass
            for channel in await referee.settings.change(guild, partial(retention.delete_server, guild=guild)):
                referee.fights.forget(channel)
                referee.outbox.discard(channel)
            self.departed.discard(guild)
        log.info("Deleted the data of server %s, which had removed the bot", guild)
