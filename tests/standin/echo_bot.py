"""A bare discord.py bot, with which the stand-in itself is tested."""

import io
import os

import discord
from discord import app_commands

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = app_commands.CommandTree(client)
echo = app_commands.Group(name="echo", description="Say it back")
tree.add_command(echo)


@client.event
async def setup_hook():
    await tree.sync()


@client.event
async def on_interaction(interaction):
    if interaction.type is discord.InteractionType.component:
        await interaction.response.edit_message(content=f"{interaction.user.id} pressed", view=None)


@echo.command()
async def now(interaction, text: str, to: discord.Member | None = None):
    view = discord.ui.View().add_item(discord.ui.Button(label="Press me", custom_id="button"))
    try:
        await interaction.response.send_message(f"{text} {to.id}" if to else text, view=view)
    except discord.HTTPException as error:
        await interaction.channel.send(f"refused with {error.code}")


@echo.command()
async def later(interaction, text: str):
    await interaction.response.defer(ephemeral=True)
    await interaction.followup.send(text, file=discord.File(io.BytesIO(text.encode()), "echo.txt"))


@echo.command()
async def pinned(interaction, text: str):
    try:
        message = await interaction.channel.send(text, nonce=text)
        await message.edit(embed=discord.Embed(title="edited"))
        await message.pin()
        outcome = "sent"
    except Exception as error:
        outcome = f"{type(error).__name__} {getattr(error, 'code', '')}"
    await interaction.response.send_message(outcome, ephemeral=True)


if __name__ == "__main__":
    client.run(os.environ["DISCORD_TOKEN"])
