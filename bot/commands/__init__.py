"""The slash commands. Each handler only builds a move, or calls on the part of the bot that does the work."""

import discord
from discord import app_commands

from bot.commands import characters, combat, encounter, privacy, rolls, settings, table, turns
from bot.commands import help as help_command

_ALL = (
    *help_command.COMMANDS,
    *combat.COMMANDS,
    *turns.COMMANDS,
    *table.COMMANDS,
    *rolls.COMMANDS,
    encounter.GROUP,
    *characters.COMMANDS,
    settings.GROUP,
    *privacy.COMMANDS,
)


def build_tree(client: discord.Client) -> app_commands.CommandTree:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(guild=True),
        allowed_installs=app_commands.AppInstallationType(guild=True),
    )
    for each in _ALL:
        tree.add_command(each.build())
    return tree
