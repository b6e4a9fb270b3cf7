"""Scores for `auto`: an injury by how near it brings someone to falling, a turn by the attack that it could make.

For a hidden foe it uses only the figures that have been rolled in public, and guesses the rest.
"""

from dataclasses import replace

from rules.errors import Refusal
from rules.games.zerospace import checks, exchange, harm
from rules.games.zerospace.arsenal import blow_for
from rules.games.zerospace.defenses import chosen_defense
from rules.games.zerospace.odds import as_known, odds
from rules.games.zerospace.status import Blow, Fighter, State, Strike
from rules.model.choices import Stakes
from rules.model.events import total
from rules.model.moves import Attack, Defend

_VIGORS = (1.0, 0.62, 0.25, 0.0, 0.0, 0.0, 0.0)
"""A fighter's vigor (1 unhurt, 0 down) at each level of injury."""
_FOR_AN_EFFECT = 0.15
"""The cost of a hit with no damage, as a share of the victim's vigor."""
_ROUNDS_GUARDED = 1.2
"""How long a forced action's bonus can be expected to matter."""
_FOR_A_TURN = 0.3
"""The cost of giving up a turn, in actions. It is low because it is weighed against a blow that has already hit,
which overstates what the enemy deals in a round. The defense benchmark favors this figure."""
_USUAL_ATTRIBUTE, _USUAL_RESISTANCE = 3, 4


def vigor(fighter: Fighter) -> float:
    return _VIGORS[fighter.status.level]


def _loss(state: State, victim: Fighter, blow: Blow, resistance: int) -> float:
    """The vigor that the victim can expect to lose to an attack whose total is already rolled."""
    if blow.total < blow.target_number:
        return 0.0
    if blow.rating is None:
        return _FOR_AN_EFFECT
    now, level = vigor(victim), victim.status.level
    one, two = harm.chances_of_levels(state, blow, resistance)
    return one * (now - _VIGORS[level + 1]) + two * (_VIGORS[level + 1] - _VIGORS[level + 2])


def _unrolled(state: State, victim: Fighter, blow: Blow, bonus: int, resistance: int) -> float:
    """`_loss` averaged over every total that the attack could roll."""
    totals = checks.CHANCES.items()
    return sum(chance * _loss(state, victim, replace(blow, total=dice + bonus), resistance) for dice, chance in totals)


def stakes(state: State, strike: Strike, move: Defend | None) -> Stakes:
    attacker, defender, blow = state[strike.attacker], state[strike.target], as_known(state, strike).blow
    resistance = total(harm.resistance(state, defender, blow))
    risk = odds(state, strike, move)
    if move is None:
        return Stakes(loss=_loss(state, defender, blow, resistance), fall=risk.fall, is_estimate=risk.is_estimate)
    met = chosen_defense(state, strike, move).against(replace(strike, blow=blow)).blow
    loss = _loss(state, defender, met, resistance)
    # The bonus that lasts is not worth forcing by itself, for no other action can then be forced.
    if not blow.guarded and met.total < met.target_number:
        # A foe's bonus is taken as it was rolled, for the table cannot tell how much of it was a plot point.
        bonus = attacker.shown.get(
            "attack_bonus", total(exchange.attack_bonus(state, attacker, blow.weapon, strike.move))
        )
        guarded = replace(blow, target_number=blow.target_number + checks.DEFENSE_BONUS)
        saved = _unrolled(state, defender, blow, bonus, resistance) - _unrolled(
            state, defender, guarded, bonus, resistance
        )
        attackers = sum(
            each.last_target == defender.seat and not harm.disabled(each) for each in state.combatants.values()
        )
        loss -= saved * attackers * _ROUNDS_GUARDED
    return Stakes(loss=loss, fall=risk.fall, is_estimate=risk.is_estimate, actions=_FOR_A_TURN)


def action_worth(state: State, seat: int, attack: Attack) -> float:
    fighter, target = state[seat], state[int(attack.target)]
    try:
        blow = blow_for(fighter, attack, by_gm=fighter.is_foe)
        bonus = total(exchange.attack_bonus(state, fighter, blow.weapon, attack))
    except Refusal:  # A posted attack that no longer fits the sheet will not be made.
        return 0.0
    weapon, rating = blow.weapon, None
    resistance = total(harm.resistance(state, target, blow))
    if state.keeps_from(fighter, target.seat):
        rating = target.shown.get(f"{weapon.kind}_defense", _USUAL_ATTRIBUTE)
        resistance = (
            target.shown.get(harm.resistance_name(blow), _USUAL_RESISTANCE) + harm.injury_term(state, target).value
        )
    needed = total(exchange.target_number(state, fighter, target, weapon, attack, rating))
    return _unrolled(state, target, replace(blow, target_number=needed), bonus, resistance)
