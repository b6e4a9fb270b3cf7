"""The exchange with no encounter. It rolls what it has the numbers for, and says what is left for the table."""

from dataclasses import replace

from rules.games.storyteller import exchange
from rules.games.storyteller.attacking.arsenal import KINDS, unknown_weapon
from rules.games.storyteller.attacking.declaring import declare_attack
from rules.games.storyteller.attacking.pools import strike_throw
from rules.games.storyteller.defending.defenses import Defense, can_riposte, is_deadly, paid_defense
from rules.games.storyteller.defending.pools import COUNTER, traits_for
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.sheet import traits
from rules.games.storyteller.sheet.character import Sheet, Spell, Weapon
from rules.games.storyteller.sheet.spells import spell_weapon
from rules.games.storyteller.sheet.weapons import describe_damage
from rules.games.storyteller.status import Blow, GameScene, State, Strike
from rules.games.storyteller.wounds import hits
from rules.games.storyteller.wounds.damage import soak_roll
from rules.model import moves, standalone
from rules.model.events import Term
from rules.model.standalone import ATTACKER, DEFENDER, NO_DEFENSE, Question
from rules.model.state import UNNAMED, with_title
from rules.text.names import counted


def _is_unknown(weapon: Weapon) -> bool:
    return weapon == unknown_weapon(weapon.name, weapon.kind)


def attack(scene: GameScene, move: moves.Attack) -> Strike:
    """Declare and announce an attack. Nothing is rolled, and no typed dice are shown, until the defender has chosen."""
    title, blow = declare_attack(scene, ATTACKER, DEFENDER, replace(move, willpower=None))
    strike, weapon = standalone.only_attack(title, blow, move), blow.weapon
    facts = [KINDS[weapon.kind], *([weapon.damage.type] if weapon.damage else []), *(["unseen"] * bool(move.unseen))]
    scene.show(f"{', '.join(facts)}: {strike_throw(scene.state, strike)}.")
    headline = f"{scene[ATTACKER]} attacks {scene[DEFENDER]}{with_title(title)}"
    scene.report(headline, "attack", attack=strike.id)
    return strike


def _defense(state: State, strike: Strike, move: moves.Defend) -> Defense:
    """Build a defense that needs no action or Willpower point, since the players track those themselves."""
    defense = paid_defense(state, strike, replace(move, willpower=None), is_free=True)
    return replace(defense, move=move, throw=_as_typed(defense.throw, move))


def _as_typed(throw: Throw, move: moves.Rolling) -> Throw:
    """Adapt a throw to standalone play: Willpower is taken on trust, and a bare number of dice gets no reason."""
    is_bare = move.pool and move.pool.isdecimal() and len(throw.dice) == 1
    return replace(throw, dice=(Term(throw.size),) if is_bare else throw.dice, willpower=bool(move.willpower))


def _pool_for(state: State, maneuver: str) -> str:
    return " + ".join(traits.label(each) for each in traits_for(state, state[DEFENDER], maneuver) if each)


def offer(state: State, strike: Strike, maneuver: str) -> str:
    _defense(state, strike, moves.Defend(maneuver=maneuver, pool="1"))
    weapon, pool = strike.blow.weapon, _pool_for(state, maneuver)
    if maneuver == "block" and is_deadly(weapon):
        return f"{pool}, only with armor, magic or special training"
    if maneuver == "parry":
        return f"{pool}, with a hand weapon"
    return f"{pool}, ending prone or in cover" if weapon.kind == "ranged" else pool


def questions(state: State, strike: Strike, maneuver: str) -> tuple[Question, ...]:
    if maneuver == NO_DEFENSE:
        return ()
    return (
        Question(option="pool", label=f"Dice ({_pool_for(state, maneuver)})", hint="Such as 5", required=True),
        Question(option="difficulty", label="Difficulty", hint="6 if you leave this empty"),
    )


def settle(scene: GameScene, strike: Strike, move: moves.Defend) -> None:
    defense = None if move.maneuver == NO_DEFENSE else _defense(scene.for_defender, strike, move)
    scored = exchange.roll_attack(scene, strike, _as_typed(strike_throw(scene.state, strike), strike.move))
    _contest(scene, strike, scored, defense)


def defend(scene: GameScene, move: moves.Defend, incoming: int | None) -> None:
    weapon = spell_weapon(UNNAMED, Spell(spheres=())) if move.maneuver == COUNTER else unknown_weapon(UNNAMED)
    strike = standalone.only_attack(UNNAMED, Blow(weapon=weapon))
    defense = _defense(scene.state, strike, move)
    if incoming is not None:
        _contest(scene, strike, incoming, defense)
        return
    stopped = exchange.roll_defense(scene, strike, defense)
    scene.report(f"{scene[DEFENDER]}'s {move.maneuver}: {counted(stopped, 'success', 'successes')}")


def _contest(scene: GameScene, strike: Strike, scored: int, defense: Defense | None) -> None:
    net = exchange.resist(scene, strike, scored, defense)
    if defense is None:
        scene.show(f"No defense: {exchange.verdict(net)}.")
    if net > 0:
        outcome = _harm(scene, strike, net) or exchange.verdict(net)
        headline = f"{strike.headline('hits')}: {outcome}"
        scene.report(headline, "hit", attack=strike.id, net_successes=net)
        return
    if defense and net < 0:
        _offer_counter(scene, strike, defense, -net)
    exchange.report_miss(scene, strike, defense if scored else None)


def _harm(scene: GameScene, strike: Strike, net: int) -> str | None:
    """Roll the damage if all its dice are known, and say what is left for the table. Returns what was inflicted."""
    state, weapon, damage = scene.state, strike.blow.weapon, strike.blow.weapon.damage
    attacker, victim = state[ATTACKER], state[DEFENDER]
    if weapon.spell:  # A spell that was rolled elsewhere, whose Spheres are not known.
        scene.show(f"Next: those successes give the spell's damage. Then {victim} soaks what they can.")
        return None
    if damage is None and (strike.move.damage or not _is_unknown(weapon)):
        return hits.effect_of(weapon)
    if damage is None or (damage.trait and attacker.sheet.is_blank):
        extra = f", with {counted(net - 1, 'more die', 'more dice')} for the extra successes" if net > 1 else ""
        own = f"damage ({describe_damage(damage)})" if damage else "the weapon's damage"
        scene.show(f"Next: roll {own}{extra}. Then {victim} soaks what they can.")
        return None
    levels = hits.roll_damage(scene, attacker, strike, damage, net)
    wound = hits.wound_dealt(scene, victim, strike.blow, damage, levels)
    if not wound.levels:
        return "no damage"
    soak = soak_roll(scene.for_defender, victim, wound)
    if victim.sheet.is_blank:
        scene.show(f"Next: {victim} soaks what they can, and marks the rest.")
    elif soak.pool.size:
        rest = "half of the rest" if soak.halved else "the rest"
        scene.show(f"Next: {victim} soaks with {soak.throw}, and marks {rest}.")
    else:
        marked = soak.marked(wound.levels)
        scene.show(f"Next: {victim} has no dice to soak it, and marks {marked}. No sheet was changed.")
    return f"{wound.levels} {wound.type} before soak"


def _offer_counter(scene: GameScene, strike: Strike, defense: Defense, margin: int) -> None:
    state, attacking, parrying = scene.for_defender, strike.blow.weapon, defense.weapon
    if parrying is None or defense.move.riposte is False or state.settings["parry_counter"] == "none":
        return
    if state.settings["parry_counter"] == "damage":
        counter = f"roll its damage with {counted(margin, 'more die', 'more dice')}"
    else:
        counter = f"roll an attack with it, and add {counted(margin, 'success', 'successes')}"
    if can_riposte(state, strike, defense):
        scene.show(f"Next: {scene[DEFENDER]} may counter with {parrying.name}: {counter}.")
    elif (attacking.ability == "brawl" or _is_unknown(attacking)) and (is_deadly(parrying) or _is_unknown(parrying)):
        scene.show(f"If a lethal weapon parried a Brawl attack, it may counter: {counter}.")


STANDALONE_RULES = standalone.StandaloneRules(
    blank_sheet=Sheet(traits={}), attack=attack, offer=offer, questions=questions, settle=settle, defend=defend
)
