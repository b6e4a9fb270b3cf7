"""Wounds and conditions that are given or taken away by hand."""

import rules
from bot.features.combat.between_fights import at_any_time, whose
from bot.interactions.call import Caller
from bot.interactions.commands import GameOptions, Option, for_move
from bot.interactions.options import CHARACTER, encounter_of, undescribed
from bot.interactions.suggestions import Suggestions, exactly
from rules import limits, moves


async def _conditions(caller: Caller) -> Suggestions:
    state = await encounter_of(caller)
    labels = undescribed(rules.suggest_conditions(state, caller.user))
    return {**labels, **{name: rule.about for name, rule in rules.game_for(state.system).conditions.items()}}


_WHOSE = whose("A combatant; between fights, saved characters with commas, or party", required=True)

COMMANDS = (
    at_any_time(
        moves.Damage,
        "damage",
        "Mark wounds from a fall, a fire or anything else that is no attack",
        _WHOSE,
        Option("amount", "Health levels", int, required=True),
        GameOptions(moves.Damage),
    ),
    at_any_time(
        moves.Heal,
        "heal",
        "Heal wounds, or restore Willpower or plot points; with no amounts, all of those",
        _WHOSE,
        Option("amount", "Health levels, the lightest wounds first", int),
        GameOptions(moves.Heal),
    ),
    for_move(
        moves.SetCondition,
        "condition",
        "Add or remove a condition such as prone, or any label of your own",
        Option("name", "The condition", required=True, suggest=exactly(_conditions), length=limits.NAME_LENGTH),
        CHARACTER,
        Option("remove", "Take it off", bool),
        Option("rounds", "It ends after this many rounds, counting this one", int),
        Option("stats", "What it changes while it lasts, such as Dex +2, Soak +2", length=limits.POWER_LENGTH),
    ),
)
