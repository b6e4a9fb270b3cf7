"""`/encounter` and `/undo`: setting a fight up, running it and ending it."""

from dataclasses import replace
from functools import partial
from typing import Any

import discord

import rules
from bot.features.characters import saved
from bot.features.encounter import foes, joining, leaving, prepared
from bot.fights.transcripts import transcript
from bot.interactions.call import Call, Caller, Controls
from bot.interactions.commands import Group, Option, command, for_move
from bot.interactions.options import CHARACTER, everyone, several, undescribed
from bot.interactions.permissions import require_gm_role
from bot.interactions.suggestions import Suggestions
from bot.messages.message import Message
from bot.store import encounters
from rules import Encounter, Refusal, limits, moves


async def _sides_and_everyone(caller: Caller) -> Suggestions:
    return undescribed(("foes", "players", *await everyone(caller)))


_INITIATIVE = Option("initiative", "A fixed initiative, which is never rolled", int)
_WHO = replace(CHARACTER, about="Which combatant", required=True)
_PLAYER = Option("player", "Who plays them; a combatant with no player is a foe", discord.User)


@command(
    "start",
    "Start an encounter in this channel, with you as its GM",
    Option("system", "The game; if not given, you can pick it on the tracker", choices=rules.systems),
    Option("pace", "Live, or play-by-post with deadlines", choices=("live", "post")),
    Option("name", "What to call it", length=limits.TITLE_LENGTH),
)
async def start(call: Call, name: str | None = None, **overrides: str) -> None:
    await require_gm_role(call)
    await call.publish(partial(call.services.referee.start, call.sender, name, overrides, await call.system()))


async def pick_system(call: Call, fight: str) -> None:
    await call.play(moves.PickSystem(system=call.values[0]), fight=int(fight))


join = command(
    "join",
    "Join the fight with a saved or ready-made character",
    Option("character", "Which one; the one you use here if not given", suggest=saved.names_with_stock),
    _INITIATIVE,
)(joining.join)

leave = command(
    "leave",
    "Take your character out of its fight, from any channel",
    Option("character", "Which one, if you play several", suggest=leaving.names),
)(leaving.leave)

add = command(
    "add",
    "GM: add a foe, several of them, or a player's combatant",
    Option("name", "Their name; several are numbered", required=True, length=limits.NAME_LENGTH),
    Option("stats", "Stat text, such as Str 3, Dex 2, Brawl 2; Weapons: knife"),
    Option("template", "A stock character, or one of your own, to copy", suggest=saved.names_with_stock),
    Option("count", "How many", int),
    _PLAYER,
    _INITIATIVE,
    Option("minor", "Attacks on them never wait for you", bool),
    Option("squad", "They share one initiative, one prompt and one name; needs count", bool),
    Option("hidden", "Players see nothing of them until you reveal them, or they act", bool),
)(joining.add)


@command(
    "edit",
    "Change a combatant for this fight only",
    _WHO,
    Option("stats", "Only what changes, such as Str 5"),
    Option("name", "A new name", length=limits.NAME_LENGTH),
    _PLAYER,
    _INITIATIVE,
)
async def edit(call: Call, **options: Any) -> None:
    await call.play_with_stats(moves.Edit(**options))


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
    fight = await database.read(encounters.latest_in, call.place.channel)
    if fight is None:
        raise Refusal("There has been no encounter in this channel. Start one with /encounter start.")
    costly, as_data = call.services.costly, options.get("format") == "json"
    async with costly.job(call.user):
        file = await transcript(database, fight, call.user, data=as_data, on_thread=costly.step)
    await call.reply.private(Message(files=(file,)))


@command("undo", "Take back the latest move")
async def undo(call: Call) -> None:
    if await call.running() is None:
        raise Refusal(
            "There is no encounter in this channel, and one that has ended is over for good. "
            "To take back a change between fights, press the Undo under it.",
            reason="no encounter",
        )
    await call.publish(partial(call.services.referee.undo, call.sender, await call.fight()))


async def _press(move: moves.Move, call: Call, fight: str) -> None:
    await call.play(move, fight=int(fight))


async def end_decided(call: Call, fight: str) -> None:
    """End the fight from its button, but only if one side is still beaten, because ending cannot be undone."""

    def move(state: Encounter) -> moves.Move:
        if not rules.is_decided(state):
            raise Refusal(
                "That has passed: both sides have someone standing. To end it anyway, use /encounter end.",
                reason="passed",
            )
        return moves.End(as_manager=call.manages_server)

    await call.play(move, fight=int(fight))


_GROUP = Group(
    "encounter",
    "Set up, run and end this channel's fight",
    (
        start,
        join,
        leave,
        add,
        foes.REVEAL,
        *prepared.SUBCOMMANDS,
        edit,
        for_move(moves.Remove, "remove", "Take a combatant out of the fight", _WHO),
        for_move(
            moves.Begin,
            "begin",
            "GM: roll initiative and begin round one",
            several(
                "surprised",
                "Who has no actions in round one: names, foes or players",
                _sides_and_everyone,
                most=limits.COMBATANTS,
            ),
        ),
        for_move(
            moves.Cancel,
            "cancel",
            "Take back an attack that is unsettled or posted ahead",
            replace(_WHO, about="The attacker"),
        ),
        for_move(moves.Rule, "allow", "GM: allow a block with a similar power", CHARACTER, allow=True),
        for_move(moves.Rule, "refuse", "GM: refuse a block with a similar power", CHARACTER, allow=False),
        gm,
        for_move(moves.Pause, "pause", "GM: pause the fight and its deadlines"),
        for_move(moves.Resume, "resume", "Go on with a paused fight"),
        end,
        log,
    ),
)

COMMANDS = (undo, _GROUP)
CONTROLS: Controls = {
    "begin": partial(_press, moves.Begin()),
    "resume": partial(_press, moves.Resume()),
    "end": end_decided,
    "system": pick_system,
    "leave": leaving.leave,
}
