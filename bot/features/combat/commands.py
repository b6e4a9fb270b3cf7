"""Attacking and defending."""

from dataclasses import replace
from typing import Any

import rules
from bot.features.characters import saved
from bot.features.combat import standalone
from bot.interactions.call import Call, Caller
from bot.interactions.commands import Command, GameOptions, Option, command, for_move
from bot.interactions.options import CHARACTER, NOTE, controlled, encounter_of, everyone, several, undescribed
from bot.interactions.suggestions import Suggestions
from rules import Refusal, limits, moves
from rules.engine.standalone import Party, defense_tools, weapons


async def _acting(caller: Caller) -> Suggestions:
    return await (controlled(caller) if await caller.running() else saved.names(caller))


async def _without_encounter(caller: Caller) -> tuple[str, Party | None]:
    return await standalone.saved_party(caller, caller.option("character"))


async def _suggest_weapons(caller: Caller) -> Suggestions:
    if not await caller.running():
        return weapons(*await _without_encounter(caller))
    return rules.suggest_weapons(await encounter_of(caller), caller.user, caller.option("character"))


async def _suggest_tools(caller: Caller) -> Suggestions:
    if not await caller.running():
        return undescribed(defense_tools(*await _without_encounter(caller)))
    return undescribed(rules.suggest_tools(await encounter_of(caller), caller.user, caller.option("character")))


async def _suggest_friends(caller: Caller) -> Suggestions:
    """Suggest everyone, beginning with those whom an attack is waiting for."""
    offered, waiting = await everyone(caller), rules.view(await encounter_of(caller), None).waiting_for
    return {name: offered[name] for name in (*waiting, *offered)}


_PROTECT = Option("protect", "A friend to step in for: the attack on them comes to you", suggest=_suggest_friends)
_ACTING = replace(CHARACTER, suggest=_acting)
_DEFENDING = (
    Option("against", "Whose attack on you this is for", suggest=everyone),
    _ACTING,
    GameOptions(moves.Defend, _suggest_tools),
    Option("incoming", "With no encounter: the attack's successes, or its total", int),
    NOTE,
)


async def _make(call: Call, move: moves.Attack | moves.Defend, note: str | None, incoming: int | None = None) -> None:
    """Make the move in the channel's encounter or, if it has none, as a standalone one."""
    if await call.running():
        if incoming is not None:
            raise Refusal("In an encounter I know the attack already. Leave out incoming.")
        await call.play(move, note=note)
    elif isinstance(move, moves.Attack):
        await standalone.attack(call, move, note)
    else:
        await standalone.defend(call, move, incoming, note)


@command(
    "attack",
    "Attack someone. It is held open until they have chosen their defense",
    several(
        "target",
        "Who you attack; for a spray or a squad, names with commas",
        everyone,
        most=limits.TARGETS,
        required=True,
    ),
    Option("weapon", "The weapon, maneuver or power; the last one used if you name none", suggest=_suggest_weapons),
    _ACTING,
    GameOptions(moves.Attack, _suggest_tools),
    NOTE,
)
async def attack(call: Call, note: str | None = None, **options: Any) -> None:
    await _make(call, moves.Attack.from_options(**options), note)


def _defense(maneuver: str, *own: Option) -> Command:
    about = f"{maneuver.capitalize()} the attack on you, or ready a {maneuver} for one to come"

    @command(maneuver, about, *own, *_DEFENDING)
    async def defend(call: Call, note: str | None = None, incoming: int | None = None, **options: Any) -> None:
        await _make(call, moves.Defend.from_options(maneuver=maneuver, **options), note, incoming)

    return defend


COMMANDS = (
    attack,
    _defense("block", _PROTECT),
    _defense("dodge"),
    _defense("parry", _PROTECT),
    _defense("counter"),
    for_move(
        moves.Take,
        "take",
        "Make no defense against the attack on you, or take a friend's hit",
        _PROTECT,
        CHARACTER,
        Option("abort", "With protect: abort by a Willpower roll, or spend a point", choices=("roll", "spend")),
        Option("keep_action", "With protect: step in and still act, with fewer dice", bool),
    ),
    for_move(moves.Soak, "soak", "Make your own soak or resistance roll", CHARACTER),
)
