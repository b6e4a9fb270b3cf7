"""`/encounter`: setting a fight up, running it and ending it."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

import rules
from bot.commands import character_names, completion
from bot.commands.options import CHARACTER, INITIATIVE
from bot.commands.spec import Group, Option, command, playing
from bot.features import joining
from bot.interactions.call import Call
from bot.render.message import Message
from bot.store import encounters
from bot.table.transcripts import transcript
from rules import Refusal, moves

_WHO = replace(CHARACTER, about="Which combatant", required=True)
_STATS = Option("stats", "Stat text, such as Str 3, Dex 2, Brawl 2; Weapons: knife")
_PLAYER = Option("player", "Who plays them; a combatant with no player is a foe", discord.User)


@command(
    "start",
    "Start an encounter in this channel, with you as its GM",
    Option("system", "The game; this channel's if not given", choices=tuple(rules.systems())),
    Option("pace", "Live, or play-by-post with deadlines", choices=("live", "post")),
    Option("name", "What to call it"),
)
async def start(call: Call, name: str | None = None, **overrides: str) -> None:
    await call.services.referee.start(call, name=name, overrides=overrides)


@command(
    "join",
    "Join the fight with a saved or ready-made character",
    Option("character", "Which one; the one you use here if not given", complete=character_names.saved_or_stock),
    INITIATIVE,
)
async def join(call: Call, **options: Any) -> None:
    await joining.join(call, **options)


@command(
    "add",
    "GM: add a foe, several of them, or a player's combatant",
    Option("name", "Their name; several are numbered", required=True),
    _STATS,
    Option("template", "A stock character, or one of your own, to copy", complete=character_names.saved_or_stock),
    Option("count", "How many", int),
    _PLAYER,
    INITIATIVE,
)
async def add(call: Call, **options: Any) -> None:
    await joining.add(call, moves.Add(**options))


@command(
    "gm",
    "Add or remove a GM. Manage Server can take over an abandoned encounter",
    Option("user", "Who", discord.User, required=True),
    Option("remove", "They are no longer a GM", bool),
)
async def gm(call: Call, **options: Any) -> None:
    await call.play(moves.AppointGm(as_manager=call.manages_server, **options))


@command("end", "GM: end the encounter, and post its summary and story")
async def end(call: Call) -> None:
    await call.play(moves.End(as_manager=call.manages_server))


@command(
    "log", "Get the whole fight as a file", Option("format", "Markdown if not given", choices=("markdown", "json"))
)
async def log(call: Call, **options: str) -> None:
    database = call.services.database
    fight = await database.read(partial(encounters.latest_in, channel=call.place.channel))
    if fight is None:
        raise Refusal("There has been no encounter in this channel. Start one with /encounter start.")
    file = await transcript(database, fight, call.user, data=options.get("format") == "json")
    await call.reply.private(Message(files=(file,)))


GROUP = Group(
    "encounter",
    "Set up, run and end this channel's fight",
    (
        start,
        join,
        add,
        playing(
            moves.Edit,
            "edit",
            "Change a combatant for this fight only",
            _WHO,
            Option("stats", "Only what changes, such as Str 5"),
            Option("name", "A new name"),
            _PLAYER,
            INITIATIVE,
        ),
        playing(moves.Remove, "remove", "Take a combatant out of the fight", _WHO),
        playing(
            moves.Begin,
            "begin",
            "GM: roll initiative and begin round one",
            Option(
                "surprised", "Who has no actions in round one: names, foes or players", complete=completion.surprised
            ),
        ),
        playing(
            moves.Cancel,
            "cancel",
            "Take back an attack that is unsettled or posted ahead",
            replace(_WHO, about="The attacker"),
        ),
        playing(partial(moves.Rule, allow=True), "allow", "GM: allow a block with a similar power", CHARACTER),
        playing(partial(moves.Rule, allow=False), "refuse", "GM: refuse a block with a similar power", CHARACTER),
        gm,
        playing(moves.Pause, "pause", "GM: pause the fight and its deadlines"),
        playing(moves.Resume, "resume", "Go on with a paused fight"),
        end,
        log,
    ),
)
