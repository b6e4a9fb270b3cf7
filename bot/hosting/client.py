"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import random
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import discord
from discord import app_commands

from bot.config import Config
from bot.features.catalog import build_tree, route
from bot.interactions.answering import answer
from bot.interactions.services import Services
from bot.messages.command_links import CommandLinks
from bot.messages.invite import invite_link
from bot.store import facts
from bot.store.database import Database

log = logging.getLogger(__name__)

Clock = Callable[[], datetime]

_LAST_ANSWERS_SECONDS = 3


class Riposte(discord.AutoShardedClient):
    services: Services
    """Not set until `setup_hook` runs."""

    def __init__(
        self, config: Config, *, rng: random.Random | None = None, clock: Clock | None = None, uploads_dice: bool = True
    ) -> None:
        """Without `uploads_dice`, dice are always shown as text."""
        shards = config.discord.model_dump(include={"shard_count", "shard_ids"}, exclude_none=True)
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **shards,
        )
        self.tree = build_tree(self, lambda: self.services)
        self._config = config
        self._dice = rng or random.SystemRandom()
        self._clock = clock or partial(datetime.now, UTC)
        self._uploads_dice = uploads_dice
        self._serving = False
        self._shards_up: set[int] = set()

    async def setup_hook(self) -> None:
        database = await Database.open(self._config.database.url)
        self.services = Services(self, self.tree, self._config, database, self._dice, lambda: self._clock().timestamp())
        self._serving = True
        await self._sync_commands(database)
        await self.services.start()
        if self._uploads_dice:
            self.services.dice_emoji.start()
        if self.application_id:
            log.info("Invite Riposte to a server: %s", invite_link(self.application_id))

    async def _sync_commands(self, database: Database) -> None:
        """Upload the commands to Discord, but only if they have changed, because Discord rate-limits that."""
        commands = json.dumps([each.to_dict(self.tree) for each in self.tree.get_commands()], sort_keys=True)
        name, digest = f"commands {self.application_id}", hashlib.sha256(commands.encode()).hexdigest()
        synced = await self._commands_on_discord() if await database.read(facts.get, name) == digest else None
        if synced is None:
            synced = await self.tree.sync()
            await database.write(facts.put, name, digest)
        self.services.command_links = CommandLinks.of(self.tree, synced)

    async def _commands_on_discord(self) -> list[app_commands.AppCommand] | None:
        """Fetch the registered commands, or [] if that fails. None if another program with the same token has replaced
        them, which the stored hash cannot show.
        """
        with suppress(discord.HTTPException):
            theirs = await self.tree.fetch_commands()
            are_ours = {each.name for each in theirs} == {each.name for each in self.tree.get_commands()}
            return theirs if are_ours else None
        return []

    async def close(self) -> None:
        if self._serving:
            self._serving = False
            await self.services.stop()
            await self._finish_answering()
        await super().close()

    async def _finish_answering(self) -> None:
        """Close the gateway, then let the last refusals be sent. discord.py would close HTTP too, and cut them off."""
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.services.admission.close(_LAST_ANSWERS_SECONDS)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await answer(self.services, interaction, route)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        if self._serving and self._shards_up >= set(self.shard_ids or range(self.shard_count or 1)):
            await self.services.deadlines.connected()

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)
        if self._serving:
            await self.services.deadlines.disconnected()

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        if self._serving:
            await self.services.expiry.check_membership(guild.id)

    on_guild_join = on_guild_remove  # Either way, what counts is whether the bot is in the server now.

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Notice a server that invited the bot back while it was reconnecting: this event comes instead of a join."""
        if self._serving and guild.id in self.services.expiry.departed:
            await self.services.expiry.check_membership(guild.id)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        if self._serving:
            self.services.joined_thread(thread.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.services.tasks.start(self.services.close_channel(channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.services.tasks.start(self.services.close_channel(event.thread_id))
