"""Scores for `auto`: a wound by how near it brings someone to falling, an action by the attack that it could make.

For a hidden foe it uses only the dice that have been rolled in public, and guesses the rest.
"""

from dataclasses import replace

from rules.errors import Refusal
from rules.games.storyteller.advice import chances
from rules.games.storyteller.advice.previews import odds_against, wounds_of
from rules.games.storyteller.attacking.arsenal import attack_weapon
from rules.games.storyteller.attacking.pools import attack_throw
from rules.games.storyteller.defending.defenses import Defense, abort_pool, can_riposte, chosen_defense, landing
from rules.games.storyteller.house_rules import DAZE, PRONE
from rules.games.storyteller.powers.boosts import actions_on_offer
from rules.games.storyteller.powers.known import known_powers
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.rounds.holds import held_by
from rules.games.storyteller.sheet.character import STANDARD_TRACK, Damage, Weapon
from rules.games.storyteller.status import Blow, Fighter, State, Strike
from rules.games.storyteller.wounds import health, hits
from rules.games.storyteller.wounds.aims import LEVELS_TO_STAKE, aim_of, would_stake
from rules.games.storyteller.wounds.damage import SoakRoll, damage_roll, soak_name, soak_roll, wounding
from rules.model.choices import Stakes
from rules.model.moves import Attack, Defend

_USUAL_POOL, _USUAL_DAZING = 6, 4
_FOR_STANDING = 4
"""The worth of still standing, in health levels. It costs the enemy a whole blow, so the last level counts most."""
_FOR_A_DAZE = 0.25
_FOR_AN_EFFECT = 0.15
"""The cost of a hold, or of any other hit with no damage, as a share of the victim's vigor."""
_FOR_LYING_PRONE, _FOR_A_RIPOSTE, _FOR_KEEPING_AN_ACTION, _FOR_ONE_TO_BUY = 1.0, 1.0, 0.5, 0.7
"""What each of these side effects of a defense is worth, in actions."""
_USUAL_SOAK = {"bashing": 3, "lethal": 1, "bullets": 1, "aggravated": 0}


def _vigors(track: tuple[int, ...]) -> tuple[float, ...]:
    """A fighter's vigor (1 unhurt, 0 down) by number of marks. Each level left counts for the dice rolled at it."""
    effective = [max(0, _USUAL_POOL + penalty) / _USUAL_POOL for penalty in (0, *track)]
    left = [sum(effective[marks:]) + _FOR_STANDING for marks in range(len(effective))]
    return (*(each / left[0] for each in left), 0.0)


def vigor(fighter: Fighter) -> float:
    return _vigors(STANDARD_TRACK)[health.apparent_marks(fighter)]


def _losses(track: tuple[int, ...], marks: int, dazing: int | None) -> tuple[float, ...]:
    """The vigor lost by taking 0, 1, 2... more levels. `dazing` is the number of levels that would also daze."""
    now, *later = _vigors(track)[min(marks, len(track) + 1) :]
    dazed = (_FOR_A_DAZE * (dazing is not None and levels >= dazing) for levels in range(1, len(later) + 1))
    return (0.0, *(now - left * (1 - daze) for left, daze in zip(later, dazed, strict=True)))


def _own_losses(state: State, victim: Fighter, blow: Blow) -> tuple[float, ...]:
    """`_losses` from the victim's real sheet, with no guessing. A stake through the heart counts as a total loss."""
    losses = _losses(victim.sheet.track, len(victim.status.marks), hits.levels_to_daze(state, victim))
    return (*losses[:LEVELS_TO_STAKE], losses[-1]) if would_stake(victim, blow) else losses


def _known_soak(state: State, fighter: Fighter, target: Fighter, blow: Blow, damage: Damage) -> SoakRoll:
    actual = soak_roll(state, target, wounding(target, blow, damage, 0))
    if not state.keeps_from(fighter, target.seat):
        return replace(actual, losses=_own_losses(state, target, blow))
    name, shown = soak_name(blow.weapon, damage), target.shown
    guess = max(_USUAL_SOAK[name], *(shown.get(f"{each}_soak", 0) - 2 for each in _USUAL_SOAK))
    return SoakRoll(
        pool=replace(actual.pool, size=shown.get(f"{name}_soak", guess)),
        halved=bool(shown.get(f"{name}_halved")),
        losses=_losses(STANDARD_TRACK, health.apparent_marks(target), _USUAL_DAZING if state.is_on(DAZE) else None),
        throw=Throw(dice=()),
    )


def _unpaid(state: State, strike: Strike, defense: Defense | None) -> tuple[float, Stakes]:
    """The chance that the defender is hit, and what they stand to lose by it, leaving out the defense's own cost."""
    losses = _own_losses(state, state[strike.target], strike.blow)
    wounds = [(damage, replace(soak, losses=losses)) for damage, soak in wounds_of(state, strike)]
    odds = odds_against(state, strike, defense, wounds)
    loss = odds.harm + odds.hit * _FOR_AN_EFFECT * (strike.blow.weapon.holds or not wounds)
    return odds.hit, Stakes(loss=loss, fall=odds.fall, is_estimate=odds.is_estimate)


def stakes(state: State, strike: Strike, move: Defend | None) -> Stakes:
    defender = state[strike.target]
    defense = None if move is None else chosen_defense(state, strike, move)
    hit, unpaid = _unpaid(state, strike, defense)
    if defense is None:
        return unpaid
    is_free = defense.payment == "reserved" or (defense.payment == "extra" and defense.actions.holding_extra)
    actions = 0.0 if is_free else _FOR_KEEPING_AN_ACTION if defense.move.keep_action else 1.0
    actions += len(held_by(state, defender.seat))
    if defense.payment == "abort":
        actions += _FOR_ONE_TO_BUY * sum(actions_on_offer(defender, each) for each in known_powers(state, defender))
    is_dodging_a_missile = defense.move.maneuver == "dodge" and strike.blow.weapon.kind == "ranged"
    if is_dodging_a_missile and landing(defender, defense.move) == PRONE and not defender.has(PRONE):
        actions += _FOR_LYING_PRONE * (_weapon(state, defender, Attack(target=strike.attacker)).kind == "melee")
    if can_riposte(state, strike, defense):
        actions -= _FOR_A_RIPOSTE * (1 - hit)
    # An abort that fails costs nothing.
    abort = abort_pool(state, defender, defense)
    return replace(unpaid, actions=actions * (1 - abort.chances()[0] if abort else 1), is_free=is_free)


def _weapon(state: State, fighter: Fighter, attack: Attack) -> Weapon:
    return attack_weapon(state, fighter, attack, by_gm=fighter.is_foe)[0]


def action_worth(state: State, seat: int, attack: Attack) -> float:
    fighter, target = state[seat], state[int(attack.target)]
    try:
        weapon = _weapon(state, fighter, attack)
        throw = attack_throw(state, fighter, target, weapon, attack)
    except Refusal:  # A posted attack that no longer fits the sheet will not be made.
        return 0.0
    blow, wounds = Blow(weapon=weapon, aim=aim_of(attack)), []
    if damage := weapon.damage:
        wounds = [(damage_roll(state, fighter, blow, damage), _known_soak(state, fighter, target, blow, damage))]
    odds = chances.exchange(attack=throw.pool, defense=None, abort=None, wounds=wounds)
    return odds.harm if damage else odds.hit * _FOR_AN_EFFECT
