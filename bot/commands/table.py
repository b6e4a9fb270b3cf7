"""Keeping track: wounds, conditions, where things stand, and taking a move back."""

from typing import Any

from bot.commands import character_names, completion
from bot.commands.options import CHARACTER
from bot.commands.spec import Option, command, playing
from bot.features import catching_up, characters
from bot.interactions.call import Call
from rules import moves

_WOUNDS = ("bashing", "lethal", "aggravated")


@command("status", "What you missed, where the fight stands, and who is being waited for")
async def status(call: Call) -> None:
    fight = await call.services.fights.running(call.place.channel)
    await call.reply.private(await (catching_up.in_fight(call, fight) if fight else catching_up.elsewhere(call)))


@command("undo", "Take back the latest move")
async def undo(call: Call) -> None:
    await call.services.referee.undo(call)


@command(
    "heal",
    "Heal wounds or restore points; with no amounts, everything",
    Option(
        "character",
        "A combatant, or a saved character between fights",
        required=True,
        complete=character_names.healable,
    ),
    Option("amount", "Health levels, the lightest wounds first", int),
    Option("type", "Only wounds of this type", choices=_WOUNDS),
    Option("willpower_points", "Willpower points to restore", int),
    Option("plot_points", "Plot points to give", int),
)
async def heal(call: Call, **options: Any) -> None:
    await characters.heal(call, moves.Heal(**options))


COMMANDS = (
    status,
    undo,
    playing(
        moves.Damage,
        "damage",
        "Mark wounds from a fall, a fire or anything else that is no attack",
        Option("character", "Whose health", required=True, complete=completion.controlled),
        Option("amount", "Health levels", int, required=True),
        Option("type", "Bashing if not given", choices=(*_WOUNDS, "fire", "sunlight")),
        Option("soak", "Roll soak against it first", bool),
    ),
    heal,
    playing(
        moves.SetCondition,
        "condition",
        "Add or remove a condition such as prone, or any label of your own",
        Option("name", "The condition", required=True, complete=completion.conditions),
        CHARACTER,
        Option("remove", "Take it off", bool),
        Option("rounds", "It ends after this many rounds, counting this one", int),
    ),
)
