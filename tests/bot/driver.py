"""The one thin layer over simcord: a server with a channel, the real bot, loaded dice and a clock that tests move.

Every interaction must be answered, no error may be logged, and every message must fit Discord's limits.
"""

import json
import logging
import random
from contextlib import asynccontextmanager, contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import ANY, patch

import discord
import simcord

from bot.app import create_bot
from bot.interactions import answering
from tests.bot.limits import check_message

MIRA = "Str 2, Dex 3, Sta 2, Wits 3, Brawl 1, Dodge 2, Melee 3, Firearms 2, Willpower 5; Weapons: sword, light pistol"
THUG = "Str 3, Dex 2, Sta 3, Wits 2, Brawl 2, Melee 1, Firearms 1, Willpower 3; Weapons: knife, club"
VEX = "Brawn 3, Agility 4, Willpower 3, Prowess 4, Accuracy 4; Weapons: blaster (ranged 4), vibroknife (melee 1)"
BRUTE = "Brawn 5, Agility 3, Willpower 2, Prowess 4, Accuracy 3"


class LoadedDice(random.Random):
    """Gives the faces that a test has put in `faces`, and after them seeded ones."""

    def __init__(self):
        super().__init__(7)
        self.faces = []
        self.rolled = 0

    def randint(self, a, b):
        self.rolled += 1
        return self.faces.pop(0) if self.faces else super().randint(a, b)


class _Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.lines = []

    def emit(self, record):
        self.lines.append(self.format(record))


@contextmanager
def refusals():
    """Gives a list, which is filled with the reason of each refusal that the bot makes meanwhile."""
    reasons, log = [], answering.log.debug
    with patch.object(answering.log, "debug", lambda text, reason: (reasons.append(reason), log(text, reason))):
        yield reasons


def text_of(*messages):
    """All that these messages, or the answers to these interactions, show."""
    parts = []
    for message in filter(None, messages):
        if isinstance(message, simcord.InteractionResult):
            parts.append(text_of(message.response, *message.followups))
            continue
        parts.append(message.content)
        for embed in message.embeds:
            fields = [text for each in embed.fields for text in (each.name, each.value)]
            parts += [embed.title, embed.description, *fields, embed.footer.text]
    return "\n".join(filter(None, parts))


def controls_of(message):
    """A message's buttons and menus, as Discord's own data."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [each for row in rows for each in row["components"]]


def labels_of(message):
    return [each["label"] for each in controls_of(message) if "label" in each]


def mentioning(table, who, messages):
    return [each for each in messages if table.user(who).mention in each.content]


class Table:
    def __init__(self, folder, config=""):
        self.database = folder / "riposte.db"
        self.config = folder / "config.toml"
        self.config.write_text(f'[database]\nurl = "sqlite+aiosqlite:///{self.database.as_posix()}"\n{config}')
        self.dice = LoadedDice()
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.errors = _Errors()
        self.uploads_dice = False  # Set it and restart, to have pictures in place of text.
        self._users = {}
        self._checked = 0

    def new_bot(self):
        self.bot = create_bot(self.config, rng=self.dice, clock=lambda: self.now, uploads_dice=self.uploads_dice)
        return self.bot

    def user(self, name, *, roles=(), **permissions):
        """A member of the server, made on first use with these roles and permissions."""
        if name not in self._users:
            granted = (
                [self.guild.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
            )
            self._users[name] = self.guild.add_member(self.env.create_user(name.lower()), roles=[*roles, *granted])
        return self._users[name]

    def check(self, result=None):
        assert not self.errors.lines, self.errors.lines[0]
        assert result is None or result.acknowledged
        requests = self.env.http_requests
        for request in requests[self._checked :]:
            if isinstance(request.json, dict):
                check_message(request.json.get("data") or request.json)
        self._checked = len(requests)
        return result

    async def slash(self, who, command, /, *, channel=None, **options):
        user = self.user(who)
        await self.env.settle()
        send = partial(user.slash, channel or self.channel, command, **options)
        try:
            return self.check(await send())
        except simcord.OptionError as error:
            if error.code not in ("option-length", "option-range"):
                raise
        # A client would not send this, so the bot must not want it either.
        with patch("simcord.interactions.validate_option_value", lambda _, __, value: value), refusals() as reasons:
            result = self.check(await send())
        assert reasons, f"An option's limit keeps out what /{command} accepts"
        return result

    async def in_private(self, who, command, /, **options):
        """Send a command that must show nothing in public and roll nothing. Returns its private answer's text."""
        shown, rolled = text_of(*self.history()), self.dice.rolled
        result = await self.slash(who, command, **options)
        assert result.ephemeral
        assert (text_of(*self.history()), self.dice.rolled) == (shown, rolled)
        return text_of(result)

    async def refused(self, who, command, reason=ANY, /, **options):
        """The same, for a command that must meet a `Refusal` with this reason."""
        with refusals() as reasons:
            text = await self.in_private(who, command, **options)
        assert reasons == [reason], text
        return text

    async def complete(self, who, command, option, typed="", /, *, channel=None, **filled):
        user = self.user(who)
        await self.env.settle()
        choices = await user.autocomplete(channel or self.channel, command, option, typed, **filled)
        self.check()
        return [each["value"] for each in choices]

    def history(self, who="Bystander", channel=None):
        return (channel or self.channel).history(viewer=self.user(who))

    def _latest_with(self, who, wanted, channel):
        for message in reversed(self.history(who, channel)):
            if found := [each for each in controls_of(message) if wanted(each)]:
                return message, found[0]
        raise AssertionError(f"{who} sees no such control in:\n{text_of(*self.history(who, channel)[-3:])}")

    async def press(self, who, label, *, on=None, channel=None):
        """Press the button whose label begins so: on this message, or else the latest one that they can see."""
        await self.env.settle()

        def wanted(control):
            return control.get("label", "").startswith(label)

        message, button = (on, next(filter(wanted, controls_of(on)))) if on else self._latest_with(who, wanted, channel)
        return self.check(await self.user(who).click(message, custom_id=button["custom_id"]))

    async def pick(self, who, *labels, channel=None):
        """Choose options, by label, from the latest menu that has the first of them."""
        await self.env.settle()

        def values(control):
            return [each["value"] for each in control.get("options", []) if each["label"] in labels]

        message, menu = self._latest_with(who, values, channel)
        return self.check(await self.user(who).select(message, values(menu), custom_id=menu["custom_id"]))

    async def log(self, who="GM", channel=None):
        result = await self.slash(who, "encounter log", format="json", channel=channel)
        return json.loads(await result.response.attachments[0].read())

    async def combatant(self, name, who="GM"):
        return next(each for each in (await self.log(who))["combatants"] if each["name"] == name)

    async def points(self, name, who="GM"):
        return (await self.combatant(name, who))["points"]

    async def fight(self, system="mage-revised", *, foes=(), settings=None, channel=None, **cast):
        """Begin a fight whose cast, name=stats, acts in the order given. Each player is named after their combatant."""
        await self.slash("GM", "encounter start", system=system, channel=channel)
        for name, value in (settings or {}).items():
            await self.slash("GM", "settings set", name=name, value=value, channel=channel)
        for place, (name, stats) in enumerate(cast.items()):
            player = {} if name in foes else {"player": self.user(name)}
            await self.slash(
                "GM", "encounter add", name=name, stats=stats, initiative=20 - place, channel=channel, **player
            )
        await self.slash("GM", "encounter begin", channel=channel)

    async def wait(self, **duration):
        """Let time pass, and the bot's loop come round often enough to notice and to catch its trackers up."""
        self.now += timedelta(**duration)
        await self.env.advance_time(26)
        self.check()

    async def restart(self, **downtime):
        await self.bot.close()
        self.now += timedelta(**downtime)
        await self.env.restart_bot(self.new_bot())
        self.check()


@asynccontextmanager
async def open_table(folder, config="", guild_id=None, discord_ahead=0):
    """`discord_ahead` is seconds on the clock from which Discord makes its ids."""
    table = Table(folder, config)
    table.env = simcord.Env(table.new_bot(), shard_count=1, settle_timeout=30)
    logging.getLogger().addHandler(table.errors)
    try:
        table.env.backend.clock.advance(discord_ahead)
        await table.env.start()
        table.guild = table.env.create_guild(id=guild_id)
        table.channel = table.guild.create_text_channel("table")
        yield table
        table.check()
        table.env.raise_errors()
    finally:
        await table.bot.close()
        await table.env.shutdown()
        logging.getLogger().removeHandler(table.errors)
