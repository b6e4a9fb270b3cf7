"""A table whose players share their characters with its GMs, and ways to see what a command did there."""

from unittest.mock import ANY

import discord

from rules import limits
from tests.bot.driver import refusals, text_of
from tests.bot.files import rows
from tests.bot.sheets import create

VAMPIRE = "Creature: vampire; Generation 10; Dex 3, Wits 4, Brawl 1, Alertness 2, Willpower 4/5, Blood Pool 9"
MORTAL = "Dex 2, Wits 1, Brawl 1, Alertness 1, Willpower 2/3"


async def share(table, who, name, stats=MORTAL, **options):
    await create(table, who, name, stats, **options)
    await table.slash(who, "character use", name=name, share=True)


async def gather(table):
    """Ann shares the vampire Mira, and Bob the mortal Rex. GM is one by Manage Server."""
    table.user("GM", manage_guild=True)
    await share(table, "Ann", "Mira", VAMPIRE)
    await share(table, "Bob", "Rex")


async def crowd(table, count, stats=MORTAL):
    """So many players each share a character whose name is as long, once escaped, as a name can be."""
    table.user("GM", manage_guild=True)
    for number in range(count):
        await share(table, f"Player{number}", f"{number:02}".ljust(limits.NAME_LENGTH, "*"), stats)


async def open_thread(table, *members, private=False):
    kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
    made = await table.bot.get_channel(table.channel.id).create_thread(name="aside", type=kind)
    for each in members:
        table.env.backend.add_thread_member(made.id, table.user(each).id)
    return next(each for each in table.channel.threads if each.id == made.id)


def stored(table):
    """The rows that a refusal must leave alone."""
    found = rows(table)
    names = ("characters", "chosen_characters", "last_changes", "called_rolls", "loose_rolls", "encounters")
    return {name: found.get(name) for name in names}


async def posted(table, action, channel=None):
    """The messages that an action adds to what a bystander sees."""
    seen = {each.id for each in table.history(channel=channel)}
    await action
    await table.env.settle()
    return [each for each in table.history(channel=channel) if each.id not in seen]


async def turned_down(table, action, reason=ANY):
    """The text of the refusal that an action must meet: in private, with nothing stored, shown or rolled."""

    def everything():
        return stored(table), text_of(*table.history()), table.dice.rolled

    before = everything()
    with refusals() as reasons:
        result = await action
    assert reasons == [reason], text_of(result)
    assert (result.followups or [result.response])[-1].ephemeral
    assert everything() == before
    return text_of(result)
