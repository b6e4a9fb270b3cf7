"""Attacking and defending."""

from typing import Any

from bot.commands import completion
from bot.commands.options import ACTING, CHARACTER, DEFENDING, PLOT_POINT, ROLLED, ROLLING
from bot.commands.spec import Command, Option, command
from bot.features import loose
from bot.interactions.call import Call
from rules import Refusal, moves


@command(
    "attack",
    "Attack someone. It is held open until they have chosen their defense",
    Option("target", "Who you attack", required=True, complete=completion.everyone),
    Option("weapon", "The weapon, maneuver or power; the last one used if you name none", complete=completion.weapons),
    ACTING,
    Option("reserve", "Keep this many defenses, as a multiple action", int),
    Option("range", "How far a missile flies", choices=("point-blank", "normal", "long")),
    Option("unseen", "The target cannot tell where it comes from", bool),
    Option("kind", "For a spell or stunt: what can defend against it", choices=("melee", "ranged", "direct", "mental")),
    Option("damage", "5 lethal, +2, 2 per success lethal, or none"),
    *ROLLING,
)
async def attack(call: Call, note: str | None = None, **options: Any) -> None:
    if await call.services.fights.running(call.place.channel):
        await call.play(moves.Attack(**options), note=note)
    else:
        await loose.attack(call, moves.Attack(**options), note)


def _defense(maneuver: str, about: str, *options: Option) -> Command:
    @command(maneuver, about, *options, *DEFENDING)
    async def defend(call: Call, note: str | None = None, incoming: int | None = None, **options: Any) -> None:
        move = moves.Defend(maneuver=maneuver, **options)
        if not await call.services.fights.running(call.place.channel):
            await loose.defend(call, move, incoming, note)
        elif incoming is None:
            await call.play(move, note=note)
        else:
            raise Refusal("In an encounter I know the attack already. Leave out incoming.")

    return defend


block = _defense(
    "block",
    "Block the attack on you, or ready a block for one to come",
    Option("power", "Block a power with one of your own", complete=completion.defense_tools),
)
dodge = _defense(
    "dodge",
    "Dodge the attack on you, or ready a dodge for one to come",
    Option("to", "Where dodging a missile leaves you", choices=("prone", "cover")),
)
parry = _defense(
    "parry",
    "Parry the attack on you, or ready a parry for one to come",
    Option("weapon", "The hand weapon; the last one used if you name none", complete=completion.defense_tools),
    Option("riposte", "False: only parry, and make no counter", bool),
)


@command("take", "Make no defense against the attack on you", CHARACTER, PLOT_POINT)
async def take(call: Call, **options: Any) -> None:
    await call.play(moves.Take(**options))


@command("soak", "Make your own soak or resistance roll", CHARACTER, PLOT_POINT, ROLLED)
async def soak(call: Call, **options: Any) -> None:
    await call.play(moves.Soak(**options))


COMMANDS = (attack, block, dodge, parry, take, soak)
