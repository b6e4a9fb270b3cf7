"""From a hit to wounds: damage, soak and dazing."""

from dataclasses import replace

from rules.engine.options import typed_faces
from rules.errors import Refusal
from rules.games.storyteller.house_rules import DAZE, DAZED, DISARMED, HELD, PRONE, STAKED, TORPOR
from rules.games.storyteller.rolling import effects, throws
from rules.games.storyteller.sheet.character import Damage, Weapon
from rules.games.storyteller.status import Blow, Fighter, GameScene, State, Strike, Wounding
from rules.games.storyteller.wounds import health
from rules.games.storyteller.wounds.aims import LEVELS_TO_STAKE, extra_damage, would_stake
from rules.games.storyteller.wounds.damage import (
    DAMAGE_KINDS,
    DamageRoll,
    FixedDamage,
    damage_name,
    damage_roll,
    soak_name,
    soak_roll,
    wound_from,
    wounding,
)
from rules.games.storyteller.wounds.health import is_helpless
from rules.model import moves
from rules.model.events import ConditionChange, Remark, Term, total
from rules.model.state import DEAD
from rules.text.names import listed


def roll_damage(scene: GameScene, attacker: Fighter, strike: Strike, damage: Damage, net: int, *added: Term) -> int:
    """The levels that so many net successes inflict, before soak."""
    rolled = damage_roll(scene.state, attacker, strike.blow, damage)
    if not strike.move.damage:  # Damage that is given for one attack says nothing of the next.
        scene.note_shown(attacker.seat, **_shown_by(strike.blow, rolled))
    if isinstance(rolled, FixedDamage):
        explained = rolled.explain(net, "the spell") if scene.state.hides(attacker.seat) else rolled.explain(net)
        scene.show(Remark(f"{explained} {damage.type}.", is_working=True))
        return rolled.levels(net)
    return throws.roll(scene, "damage", attacker.seat, "Damage", rolled.throw(net, *added)).result


def _shown_by(blow: Blow, rolled: DamageRoll | FixedDamage) -> dict[str, int]:
    """What the table learns of a weapon by seeing its damage."""
    name = damage_name(blow.weapon)
    if isinstance(rolled, FixedDamage):
        return {name: rolled.each, f"{name}_per_success": 1}
    # An automatic success is as good as two dice.
    dice = rolled.base - extra_damage(blow) + 2 * total(rolled.automatic)
    return {name: dice, f"{name}_per_success": 0, f"{blow.weapon.kind}_damage": dice}


def land(scene: GameScene, strike: Strike, net: int, *added: Term) -> Strike | None:
    """A hit with so many net successes: roll its damage, and go on to the soak if there is one to roll."""
    state, weapon = scene.state, strike.blow.weapon
    victim, hits = state[strike.defender], _who_hits(scene, strike)
    attacker = state[strike.target if strike.countered else strike.attacker]
    if weapon.holds:
        scene.add_condition(victim.seat, HELD, by=attacker.seat)
    if weapon.holds and not victim.has(HELD):
        scene.show(f"{victim} is held: they cannot dodge, and can attack only the holder or /escape.")
    if (damage := weapon.damage) is None:
        _topple(scene, strike)
        scene.report(f"{hits}: {effect_of(weapon)}", "hit", attack=strike.id, net_successes=net)
        return None
    levels = roll_damage(scene, attacker, strike, damage, net, *added)
    if weapon.disarms and levels > effects.rating(victim, "strength"):
        scene.add_condition(victim.seat, DISARMED)
        scene.show(f"That is more than {victim}'s Strength: they lose their weapon, and are not hurt.")
        scene.report(f"{attacker} disarms {victim}", "hit", attack=strike.id, net_successes=net)
        return None
    wound = wound_dealt(scene, victim, strike.blow, damage, levels)
    landed = replace(strike, stage="soak", rolled=True, blow=replace(strike.blow, wounding=wound))
    scene.report(f"{hits}: {wound.levels} {wound.type} to soak", "hit", attack=strike.id, net_successes=net)
    soaking, name = soak_roll(state, victim, wound), soak_name(weapon, damage)
    if wound.levels:
        scene.note_shown(victim.seat, **{f"{name}_soak": soaking.pool.size, f"{name}_halved": int(soaking.halved)})
    if wound.levels and soaking.pool.size:
        return landed
    soak(scene, landed, moves.Soak())
    return None


def wound_dealt(scene: GameScene, victim: Fighter, blow: Blow, damage: Damage, levels: int) -> Wounding:
    """The wound that the victim must soak. Shows a note if silver raised it above the levels rolled."""
    wound = wounding(victim, blow, damage, levels)
    if wound.levels > levels:
        scene.show("Silver that hits does at least 1 level.")
    return wound


def effect_of(weapon: Weapon) -> str:
    """The headline's words for a hit that does no damage."""
    return "held" if weapon.holds else "it takes effect"


def _who_hits(scene: GameScene, strike: Strike) -> str:
    attacker, target = scene[strike.attacker], scene[strike.target]
    if strike.countered:
        return f"{target} parries, and counters {attacker} with {strike.blow.weapon.name}"
    if attacker is target:
        return f"{target} is hurt by {strike.title}"
    return strike.headline("hits")


def soak(scene: GameScene, strike: Strike, move: moves.Soak) -> None:
    victim, wound = scene[strike.defender], strike.blow.wounding
    assert wound is not None
    levels = suffer(scene, victim, wound, move.rolled, may_stake=would_stake(victim, strike.blow))
    _topple(scene, strike)
    scene.show(health.health(scene[victim.seat]))
    outcome = f"{levels} {wound.type}" if levels else "no damage"
    if strike.attacker == strike.target:  # Its title is a power's, which someone else may have typed.
        scene.note(ConditionChange(victim.seat, strike.title, is_mention=True))
    scene.report(f"{_who_hits(scene, strike)}: {outcome}", "hit", attack=strike.id, levels=levels)


def suffer(
    scene: GameScene, victim: Fighter, wound: Wounding, rolled: str | None = None, *, may_stake: bool = False
) -> int:
    """Soak a blow and mark the rest, which may stake or daze the victim. Returns the levels lost."""
    levels = _withstand(scene, victim, wound, rolled)
    health.wound(scene, victim.seat, levels, wound.type)
    if may_stake and levels >= LEVELS_TO_STAKE and not scene[victim.seat].has(DEAD):
        scene.add_condition(victim.seat, STAKED)
        scene.show(f"{victim} is staked through the heart, and cannot move.")
    dazing = None if scene.is_between_fights else levels_to_daze(scene.state, victim)
    if dazing and levels >= dazing and not scene[victim.seat].has(DEAD, TORPOR, STAKED):
        scene.add_condition(victim.seat, DAZED, until=scene.state.round + 1)
        if not health.disabled(scene[victim.seat]):
            scene.show(f"{victim} is dazed, and has no actions next round.")
    return levels


def _topple(scene: GameScene, strike: Strike) -> None:
    weapon = strike.blow.weapon
    at_risk = strike.parties if weapon.topples_attacker else (strike.target,)
    for fighter in map(scene.__getitem__, at_risk if weapon.topples else ()):
        if fighter.has(PRONE) or is_helpless(fighter):
            continue
        balance = throws.trait_terms(scene.state, fighter, "dexterity", "athletics")
        throw = throws.check_throw(scene.state, fighter, balance, weapon.topples)
        if not (throw.size and throws.roll(scene, "check", fighter.seat, f"{fighter} staggers", throw).result):
            scene.add_condition(fighter.seat, PRONE)
            scene.show(f"{fighter} falls prone.")


def levels_to_daze(state: State, victim: Fighter) -> int | None:
    least = effects.rating(victim, "stamina")
    if state.settings["daze_at"] == "above":
        least += 3 if victim.sheet.creature in ("vampire", "werewolf") else 1
    return max(1, least) if state.is_on(DAZE) else None


def _withstand(scene: GameScene, victim: Fighter, wound: Wounding, rolled: str | None = None) -> int:
    """The levels that get through."""
    levels, soaking = wound.levels, soak_roll(scene.state, victim, wound)
    throw = soaking.throw
    if (faces := typed_faces(scene.state.settings, rolled)) is not None:
        throw.pool.check_typed(faces)
    if levels and throw.size:
        soaked = min(levels, throws.roll(scene, "soak", victim.seat, f"{victim} soaks", throw, rolled).result)
        left = f"{levels} damage − {soaked} soaked = {levels - soaked} {wound.type}."
        scene.show(Remark(left if soaked < levels else "All of it is soaked.", is_working=True))
        levels -= soaked
    elif levels and not wound.can_be_soaked:
        scene.show(f"Silver is aggravated to {victim}, and cannot be soaked.")
    elif levels and not wound.soak_at:
        scene.show(Remark("It allows no soak.", is_working=True))
    elif levels:
        scene.show(Remark(f"{victim} has no dice to soak {wound.type} damage.", is_working=True))
    if levels and soaking.halved:
        scene.show(Remark(f"Halved, rounding down: {soaking.marked(levels)}.", is_working=True))
    return soaking.marked(levels)


def inflict(scene: GameScene, seat: int, move: moves.Damage) -> None:
    """Damage from outside any attack. It never dazes."""
    kind = move.type or "bashing"
    if kind not in DAMAGE_KINDS:
        raise Refusal(f"Damage is {listed(DAMAGE_KINDS, 'or')}.")
    wound = wound_from(scene[seat], move.amount, *DAMAGE_KINDS[kind])
    levels = _withstand(scene, scene[seat], wound) if move.soak else wound.levels
    health.wound(scene, seat, levels, wound.type)
    scene.show(health.health(scene[seat]))
    scene.report(f"{scene[seat]} takes {f'{levels} {wound.type}' if levels else 'no damage'}", "hit", levels=levels)
