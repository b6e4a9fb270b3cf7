"""The odds of a hit that waits for its defender. A hidden foe's damage rating is guessed from its public rolls."""

from dataclasses import replace

from rules.games.zerospace import checks, harm
from rules.games.zerospace.defenses import chosen_defense
from rules.games.zerospace.status import Blow, State, Strike
from rules.model import moves
from rules.model.choices import Odds
from rules.model.events import total

_LEAST_RATING = 4


def _is_guessed(state: State, strike: Strike) -> bool:
    is_given_openly = (strike.move.damage or "").strip().isdecimal()  # `Brawn` or `+2` tells nobody the number.
    is_secret = state.keeps_from(state[strike.target], strike.attacker)
    return strike.blow.rating is not None and is_secret and not is_given_openly


def as_known(state: State, strike: Strike) -> Strike:
    """The strike with the damage rating that its defender knows, or would guess."""
    if not _is_guessed(state, strike):
        return strike
    shown = state[strike.attacker].shown
    # Those who attack with a large bonus tend to hit hard.
    guess = max(_LEAST_RATING, shown.get("attack_bonus", 0) * 3 // 4 + 1)
    return replace(strike, blow=replace(strike.blow, rating=shown.get(harm.rating_name(strike.blow), guess)))


def odds(state: State, strike: Strike, move: moves.Defend | moves.Take | None) -> Odds:
    known = as_known(state, strike)
    if isinstance(move, moves.Defend):
        known = chosen_defense(state, strike, move).against(known)
    found = _odds_of(state, strike.target, replace(known.blow, plot_point=bool(move and move.plot_point)))
    return replace(found, is_estimate=_is_guessed(state, strike))


def _odds_of(state: State, seat: int, blow: Blow) -> Odds:
    is_hit = blow.total >= blow.target_number
    if not is_hit or blow.rating is None:
        return Odds(float(is_hit), 0.0)
    bonus = total(harm.resistance(state, state[seat], blow)) + checks.PLOT_POINT * blow.plot_point
    one, two = harm.chances_of_levels(state, blow, bonus)
    return Odds(1.0, one + two, fall={1: one, 2: two}.get(harm.levels_to_fall(state[seat]), 0.0))
