"""The floor: a bare discord.py bot that reads a row, writes it, commits with full sync and posts an embed."""

import asyncio
import os
from typing import Any

import discord
from discord import app_commands
from sqlalchemy import BigInteger, Column, Integer, MetaData, Table, bindparam, event, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

_METADATA = MetaData()
_COUNTS = Table("counts", _METADATA, Column("channel", BigInteger, primary_key=True), Column("moves", Integer))
_READ = select(_COUNTS.c.moves).where(_COUNTS.c.channel == bindparam("channel"))
_INSERT = insert(_COUNTS)
_WRITE = _INSERT.on_conflict_do_update(index_elements=["channel"], set_={"moves": _INSERT.excluded.moves})


class Floor(discord.Client):
    _connection_to_database: AsyncConnection

    def __init__(self) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.tree = app_commands.CommandTree(self)
        self._one_writer = asyncio.Lock()

        @self.tree.command(description="Count one move")
        async def move(interaction: discord.Interaction) -> None:
            await self._move(interaction)

    async def setup_hook(self) -> None:
        engine = create_async_engine("sqlite+aiosqlite:///floor.db")

        @event.listens_for(engine.sync_engine, "connect")
        def configure(connection: Any, _record: object) -> None:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = FULL")

        # One connection is kept open, so that the floor pays for no pool and never finds the file locked.
        self._connection_to_database = await engine.connect()
        await self._connection_to_database.run_sync(_METADATA.create_all)
        await self._connection_to_database.commit()
        await self.tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self._move(interaction)

    async def _move(self, interaction: discord.Interaction) -> None:
        database, key = self._connection_to_database, {"channel": interaction.channel_id}
        async with self._one_writer:
            moves = (await database.scalar(_READ, key) or 0) + 1
            await database.execute(_WRITE, key | {"moves": moves})
            await database.commit()
        await interaction.response.send_message(embed=discord.Embed(title="A move", description=f"Number {moves}"))


if __name__ == "__main__":
    Floor().run(os.environ["DISCORD_TOKEN"])
