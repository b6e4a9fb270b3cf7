"""A defense's pool and difficulty."""

from rules.dice.pools import USUAL_DIFFICULTY
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.rolling.effects import best_unarmed
from rules.games.storyteller.rolling.throws import Throw, action_dice, action_throw, shared
from rules.games.storyteller.rounds.situation import situation_difficulty
from rules.games.storyteller.sheet.power_words import DICE
from rules.games.storyteller.status import Actions, Fighter, State, Strike
from rules.games.storyteller.wounds import health
from rules.model.events import Term, modifier
from rules.model.moves import TAKE, Defend

COUNTER = "counter"


def traits_for(state: State, defender: Fighter, maneuver: str) -> tuple[str, str]:
    if maneuver == COUNTER:
        return "arete", ""
    if maneuver == "block":
        return "dexterity", best_unarmed(defender)
    return "dexterity", state.settings["dodge_ability"] if maneuver == "dodge" else "melee"


def _base_difficulty(state: State, maneuver: str, strike: Strike | None) -> int:
    if maneuver == COUNTER:
        return int(state.settings["counter_difficulty"])
    if maneuver == "dodge" and (strike is None or strike.blow.weapon.kind == "melee"):
        return int(state.settings["dodge_difficulty"])
    if maneuver == "dodge" and strike and strike.blow.weapon.firearm and strike.move.range == "point-blank":
        return int(state.settings["point_blank_dodge"])
    return USUAL_DIFFICULTY


def defense_throw(
    state: State,
    defender: Fighter,
    move: Defend,
    actions: Actions,
    strike: Strike | None = None,
    *,
    extra: bool = False,
) -> Throw:
    """A defense's roll, given the defender's actions once it is paid for. With no `strike`, against a close attack."""
    if move.maneuver == TAKE:  # It rolls nothing, but still counts as a part of a multiple action.
        return Throw(dice=(), needs_dice=False, whole=None if extra else 0)
    dice = [
        *effects.added(state, defender, DICE),
        modifier(-actions.desperate_defenses, "for earlier defenses", secret=defender.seat),
        *([] if move.maneuver == COUNTER else [health.wound_term(defender)]),
    ]
    pool = action_dice(state, defender, *traits_for(state, defender, move.maneuver), move, *dice)
    dodges_spray = move.maneuver == "dodge" and strike is not None and strike.blow.weapon.sprays
    spray = modifier(int(dodges_spray), "against a spray")
    stepping_in = modifier(int(move.protect is not None), "stepping in")
    base = Term(_base_difficulty(state, move.maneuver, strike))
    difficulty = situation_difficulty(state, defender, move, spray, stepping_in, base=(base,))
    throw = action_throw(state, defender, move, pool, difficulty)
    return throw if extra or actions.desperate else shared(state, defender.seat, actions, throw, move.split)
