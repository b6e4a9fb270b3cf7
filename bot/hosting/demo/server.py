"""A make-believe server with the real bot, a player and a GM in it."""

import random
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord

from bot.config import Config, DatabaseConfig
from bot.hosting.client import Riposte

_SETTLE_SECONDS = 60
_TOPIC = "View as GM to play the foes. Type / for commands."


@dataclass(frozen=True, slots=True, kw_only=True)
class DemoServer:
    env: simcord.Env
    bot: Riposte
    dice: random.Random
    channel: simcord.ChannelHandle
    player: simcord.MemberActor
    gm: simcord.MemberActor

    def preview(self, port: int | None = None) -> "simcord.Preview":
        """The channel as a page on loopback, seen at first by the player."""
        return self.env.preview(self.channel, viewers=(self.player, self.gm), layout="channel", port=port)


@asynccontextmanager
async def open_demo_server(now: datetime) -> AsyncIterator[DemoServer]:
    """The host's config file and token are not read, and nothing is left behind."""
    async with AsyncExitStack() as stack:
        database = Path(stack.enter_context(TemporaryDirectory(prefix="riposte-demo-"))) / "riposte.db"
        dice = random.Random()
        config = Config(database=DatabaseConfig(url=f"sqlite:///{database.as_posix()}"))
        bot = Riposte(config, rng=dice, uploads_dice=False)  # simcord keeps no emoji's image.
        env = simcord.Env(bot, shard_count=1, settle_timeout=_SETTLE_SECONDS)
        env.backend.bot_user.name = "Riposte"
        # Later, this jump would have to play through every tick of the bot's loop.
        env.backend.clock.advance(max(0, (now - env.now()).total_seconds()))
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        await env.start()

        guild = env.create_guild("Riposte demo")
        managers = guild.create_role("Game masters", permissions=discord.Permissions(manage_guild=True))
        server = DemoServer(
            env=env,
            bot=bot,
            dice=dice,
            channel=guild.create_text_channel("table", topic=_TOPIC),
            player=guild.add_member(env.create_user("Player")),
            gm=guild.add_member(env.create_user("GM"), roles=[managers]),
        )
        await env.settle()
        yield server
