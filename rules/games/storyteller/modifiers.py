"""How the situation changes attacks and defenses."""

from collections.abc import Mapping
from functools import partial

from rules.dice.pools import USUAL_DIFFICULTY
from rules.games.storyteller import effects, health, magick
from rules.games.storyteller.aims import AIMS, aim_of, is_a, position_term
from rules.games.storyteller.house_rules import BLINDED, COVER, DAZED, FULL_COVER, HELD, PRONE, STAKED
from rules.games.storyteller.sheet.character import Spell, Weapon
from rules.games.storyteller.status import Actions, Fighter, State, Strike
from rules.games.storyteller.throws import (
    Throw,
    action_dice,
    action_difficulty,
    action_throw,
    counting,
    gaining,
    shared,
)
from rules.model.events import Term, modifier, total
from rules.model.memo import by_identity
from rules.model.moves import Attack, Defend, Rolling
from rules.model.state import DEAD, HELPLESS, ConditionName

COUNTER = "counter"
RANGES = {"point-blank": -2, "normal": 0, "long": 2}

_TO_SHOOT_AT = {FULL_COVER: 3, COVER: 2, PRONE: 1}
_TO_SHOOT_FROM = {FULL_COVER: 2, COVER: 1}
_MOST_OUTNUMBERED_UNDER_TEN = 4
_UNARMED = ("brawl", "martial arts", "do")


def is_helpless(fighter: Fighter) -> bool:
    return fighter.has(HELPLESS, STAKED, DEAD) or health.disabled(fighter) is not None


def is_clinched(weapon: Weapon, attacker: Fighter, target: Fighter) -> bool:
    """Whether this only tightens a hold that the attacker already has."""
    return bool(weapon.holds and weapon.damage and (held := target.condition(HELD)) and held.by == attacker.seat)


def is_rolled(weapon: Weapon, attacker: Fighter, target: Fighter) -> bool:
    """The helpless are hit with no roll, except by a spell, whose roll gives its damage and its Paradox."""
    return weapon.spell is not None or not (is_helpless(target) or is_clinched(weapon, attacker, target))


def is_dazed_now(state: State, fighter: Fighter) -> bool:
    """Whether a daze takes this round's actions. It shows at once, but costs only those of the round after."""
    dazed = fighter.condition(DAZED)
    return dazed is not None and dazed.since < state.round


def is_unseen(state: State, strike: Strike) -> bool:
    return bool(strike.move.unseen) or state[strike.target].has(BLINDED)


@by_identity
def outnumbered(state: State, fighter: Fighter) -> int:
    """The difficulty that facing several attackers adds, before the cap."""
    close_only = state.settings["outnumbered_by"] == "close"
    attackers = sum(
        (latest := each.status.latest_attack) is not None
        and (latest.target == fighter.seat or fighter.seat in latest.others)
        and latest.round >= state.round - 1
        and (latest.close or not close_only)
        and not (is_helpless(each) or is_dazed_now(state, each))
        for each in state.combatants.values()
    )
    if attackers < 2:
        return 0
    added = attackers if state.settings["outnumbered_from"] == "first" else attackers - 1
    return min(added, _MOST_OUTNUMBERED_UNDER_TEN) if state.settings["outnumbered_cap"] == "10" else added


def blindness(fighter: Fighter) -> Term:
    return modifier(2 * fighter.has(BLINDED), "blinded")


def hindrances(state: State, fighter: Fighter) -> tuple[Term, ...]:
    """What makes all of their attacks and defenses harder, besides being outnumbered."""
    return (blindness(fighter), *effects.added(state, fighter, effects.DIFFICULTY))


def _difficulty(
    state: State, fighter: Fighter, move: Rolling, *changes: Term, base: int = USUAL_DIFFICULTY
) -> tuple[Term, ...]:
    changes, cap = (*changes, *hindrances(state, fighter)), int(state.settings["outnumbered_cap"])
    return action_difficulty(move, changes, outnumbered(state, fighter), cap, base=modifier(base))


def _best_unarmed(fighter: Fighter) -> str:
    return max(_UNARMED, key=partial(effects.rating, fighter))


def _posture(fighter: Fighter, table: Mapping[ConditionName, int], reason: str) -> Term:
    """Only the best of someone's protections counts."""
    return next((Term(value, reason.format(name)) for name, value in table.items() if fighter.has(name)), modifier(0))


def spell_throw(state: State, caster: Fighter, spell: Spell, move: Rolling, *dice: Term, in_a_fight: bool) -> Throw:
    """Wounds, range, cover and several attackers change nothing."""
    difficulty = magick.difficulty(caster, spell, move, *hindrances(state, caster), in_a_fight=in_a_fight)
    return action_throw(state, caster, move, action_dice(state, caster, "arete", "", move, *dice), difficulty)


def attack_throw(state: State, attacker: Fighter, target: Fighter | None, weapon: Weapon, move: Attack) -> Throw:
    """An attack's whole pool, before any multiple action shares it. With no `target`, as a sheet shows it."""
    dice = list(effects.added(state, attacker, effects.DICE))
    its_own = [modifier(weapon.accuracy, "accuracy", secret=attacker.seat), position_term(move)]
    changes = [modifier(weapon.difficulty, weapon.name)]
    if target and target.has(HELD, BLINDED):
        its_own.append(Term(2, f"target {HELD if target.has(HELD) else BLINDED}"))
    if weapon.spell:
        return gaining(spell_throw(state, attacker, weapon.spell, move, *dice, *its_own, in_a_fight=True), its_own)
    if aim := aim_of(move):
        changes.append(Term(AIMS[aim].difficulty, f"for the {aim}"))
    if target and weapon.kind == "melee":
        its_own.append(modifier(int(target.has(PRONE)), "target prone"))
        dice.append(modifier(-2 * attacker.has(PRONE), "prone"))
    elif target and weapon.kind == "ranged":
        changes += [
            modifier(RANGES[move.range or "normal"], f"{move.range} range"),
            _posture(target, _TO_SHOOT_AT, "target's {}" if target.has(COVER, FULL_COVER) else "target {}"),
            _posture(attacker, _TO_SHOOT_FROM, "shooting from {}"),
        ]
    ability = _best_unarmed(attacker) if weapon.ability == "brawl" and is_a(weapon, "punch", "kick") else weapon.ability
    pool = action_dice(state, attacker, weapon.attribute, ability, move, *its_own, *dice, health.wound_term(attacker))
    return gaining(action_throw(state, attacker, move, pool, _difficulty(state, attacker, move, *changes)), its_own)


@by_identity
def _whole_throw(state: State, strike: Strike) -> Throw:
    attacker = state[strike.attacker]
    # One roll serves all its targets, so it is as hard as the hardest of them makes it.
    each_target = (state[part.target] for part in state.parts_of(strike) if part.target in state.combatants)
    throws = [attack_throw(state, attacker, each, strike.blow.weapon, strike.move) for each in each_target]
    return max(throws, key=lambda each: (total(each.difficulty), -each.size)) if strike.volley else throws[0]


def strike_throw(state: State, strike: Strike, actions: Actions | None = None) -> Throw:
    """An attack's roll as things stand, or as they will with these actions."""
    attacker, throw = state[strike.attacker], _whole_throw(state, strike)
    if strike.blow.extra:
        return throw
    return shared(state, attacker.seat, actions or attacker.status.actions, throw, strike.move.split)


@by_identity
def public_throw(state: State, strike: Strike) -> Throw:
    """An attack's roll, without the Willpower and specialty that a hidden foe keeps back."""
    throw = strike_throw(state, strike)
    return throw._replace(willpower=False, tens="plain") if state.hides(strike.attacker) else throw


def share_of(state: State, strike: Strike) -> tuple[int, int]:
    """Its place among those who share the attack's successes, and how many they are."""
    parts = [each.id for each in state.parts_of(strike)] if strike.blow.weapon.sprays else [strike.id]
    return parts.index(strike.id), len(parts)


def after_waiting_attacks(state: State, seat: int) -> Actions:
    """Their actions once the attacks that they have already made have had their dice."""
    actions = state[seat].status.actions
    for each in state.attacks:
        if each.attacker == seat and not each.rolled and each is state.parts_of(each)[0]:
            actions = counting(actions, strike_throw(state, each, actions))
    return actions


def traits_for(state: State, defender: Fighter, maneuver: str) -> tuple[str, str]:
    if maneuver == COUNTER:
        return "arete", ""
    if maneuver == "block":
        return "dexterity", _best_unarmed(defender)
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
    dice = [
        *effects.added(state, defender, effects.DICE),
        modifier(-actions.desperate_defenses, "for earlier defenses", secret=defender.seat),
        *([] if move.maneuver == COUNTER else [health.wound_term(defender)]),
    ]
    pool = action_dice(state, defender, *traits_for(state, defender, move.maneuver), move, *dice)
    dodges_spray = move.maneuver == "dodge" and strike is not None and strike.blow.weapon.sprays
    spray = modifier(int(dodges_spray), "against a spray")
    difficulty = _difficulty(state, defender, move, spray, base=_base_difficulty(state, move.maneuver, strike))
    throw = action_throw(state, defender, move, pool, difficulty)
    return throw if extra or actions.desperate else shared(state, defender.seat, actions, throw, move.split)
