"""An attack: rolled at once, and put to its defender only if it hits."""

from dataclasses import replace
from functools import partial

from rules.engine.defenses import VERBS
from rules.engine.lasting import changes
from rules.engine.options import given_terms, read_adjustment, show_overrides
from rules.games.zerospace import checks, defenses, harm
from rules.games.zerospace.arsenal import KINDS, blow_for
from rules.games.zerospace.defenses import Defense
from rules.games.zerospace.sheet import traits
from rules.games.zerospace.sheet.character import Weapon
from rules.games.zerospace.sheet.power_words import ATTACKERS, DICE, DIFFICULTY
from rules.games.zerospace.status import Blow, Fighter, GameScene, State, Strike
from rules.model import moves
from rules.model.events import Roll, Sum, Term, total
from rules.model.state import UNSEEN

# The attacking attribute and the defending one.
_ATTRIBUTES = {"melee": ("prowess", "prowess"), "ranged": ("accuracy", "agility"), "mental": ("willpower", "willpower")}


def attack_bonus(state: State, attacker: Fighter, weapon: Weapon, move: moves.Attack) -> tuple[Term, ...]:
    base = list(checks.attribute_terms(attacker, _ATTRIBUTES[weapon.kind][0]))
    if move.pool is not None:
        ratings = partial(checks.named_rating, checks.current_sheet(attacker))
        base = given_terms(move.pool, ratings, traits.label, attacker.seat)
    return (
        *base,
        *changes(attacker, DICE),
        Term(checks.EXPERTISE * attacker.sheet.is_expert(weapon.name), "expertise", secret=attacker.seat),
        Term(move.bonus or 0, "bonus"),
        harm.injury_term(state, attacker),
    )


def target_number(
    state: State, attacker: Fighter, target: Fighter, weapon: Weapon, move: moves.Attack, rating: int | None = None
) -> tuple[Term, ...]:
    """The terms of the number that an attack must reach. `rating`, if given, replaces the defender's own figures."""
    attribute, *changed = checks.attribute_terms(target, _ATTRIBUTES[weapon.kind][1])
    own = [attribute, *changed, *changes(target, ATTACKERS)] if rating is None else [replace(attribute, value=rating)]
    terms = [Term(checks.BASE_TARGET), *own, Term(2 * target.has(UNSEEN), "unseen"), *changes(attacker, DIFFICULTY)]
    if move.difficulty is not None:
        given = read_adjustment(move.difficulty, "a difficulty")
        # No target number is below the base, so a small plain number can only mean an addition.
        replaces = not given.relative and given.value >= checks.BASE_TARGET
        terms = [*([] if replaces else terms), Term(given.value, "given")]
    guarded = defenses.is_guarded(state, target.status.guard, weapon)
    return (*terms, Term(checks.DEFENSE_BONUS * guarded, "defending"))


def declare(scene: GameScene, seat: int, target: int, move: moves.Attack) -> tuple[str, Blow]:
    state, attacker = scene.state, scene[seat]
    blow = blow_for(attacker, move, by_gm=scene.by_gm)
    checks.check_plot_point(attacker, move.plot_point)
    checks.check_rolled(state, move.rolled)
    # Work the roll out now, so that text which cannot be read is refused before anything is spent.
    attack_bonus(state, attacker, blow.weapon, move)
    target_number(state, attacker, scene[target], blow.weapon, move)
    defenses.use_action(scene, seat)
    scene.set_status(seat, replace(scene[seat].status, last_weapon=blow.weapon.name))
    show_overrides(scene, seat, move)
    return blow.weapon.name, blow


def take_back(scene: GameScene, strike: Strike) -> None:
    points = scene[strike.attacker].status.plot_points + bool(strike.rolled and strike.move.plot_point)
    scene.set_status(strike.attacker, replace(scene[strike.attacker].status, acted=False, plot_points=points))


def roll_attack(scene: GameScene, strike: Strike, needed: tuple[Term, ...]) -> int:
    attacker, move = scene[strike.attacker], strike.move
    bonus = attack_bonus(scene.state, attacker, strike.blow.weapon, move)
    bonus += (checks.spend_plot_point(scene, attacker.seat, move.plot_point),)
    scene.note_shown(attacker.seat, attack_bonus=total(bonus))
    return checks.make_check(scene, "attack", attacker.seat, f"{attacker}'s {strike.title}", bonus, needed, move.rolled)


def report_miss(scene: GameScene, strike: Strike) -> None:
    scene.report(strike.headline("misses"), "miss", attack=strike.id)


def open_attack(scene: GameScene, strike: Strike) -> Strike | None:
    state, weapon = scene.state, strike.blow.weapon
    target = state[strike.target]
    needed = target_number(state, state[strike.attacker], target, weapon, strike.move)
    rolled = roll_attack(scene, strike, needed)
    if needed[1].trait:  # Otherwise a typed number took the attribute's place.
        scene.note_shown(target.seat, **{f"{weapon.kind}_defense": needed[1].value})
    if rolled < total(needed):
        report_miss(scene, strike)
        return None
    guarded = defenses.is_guarded(state, target.status.guard, weapon)
    blow = replace(strike.blow, total=rolled, target_number=total(needed), guarded=guarded)
    strike = replace(strike, rolled=True, blow=blow)
    if poised := defenses.waiting_expertise(state, strike):
        scene.set_status(target.seat, replace(scene[target.seat].status, poised=None))
        expertise = Defense(gains=(Term(checks.EXPERTISE, "expertise", secret=target.seat),), guard=target.status.guard)
        met = _hold_against(scene, strike, expertise, poised.maneuver)
        if met is None:
            return None
        strike = replace(met, blow=replace(met.blow, expert=True))
    scene.report(strike.headline("is going to hit"), "attack", attack=strike.id)
    return strike


def _hold_against(scene: GameScene, strike: Strike, defense: Defense, maneuver: str) -> Strike | None:
    """Apply a defense and show the attack's roll against the new target number. Returns None if it now misses."""
    target, met = scene[strike.target], defense.against(strike)
    margin = met.blow.total - met.blow.target_number
    defends, using = f"{target} {VERBS[maneuver]}", f" with {defense.power.name}" if defense.power else ""
    comparison = Roll(
        kind="defense",
        by=target.seat,
        heading=f"{defends}{using} · target {met.blow.target_number}",
        sums=(Sum("Target", (Term(strike.blow.target_number), *defense.gains)),),
        result=met.blow.target_number,
        arithmetic=f"The attack's {met.blow.total} {'now misses' if margin < 0 else 'still hits'}.",
    )
    scene.show(comparison)
    if margin >= 0:
        return met
    scene.report(f"{defends} {scene[strike.attacker]}'s {strike.title}", "miss", attack=strike.id)
    return None


def settle(scene: GameScene, strike: Strike, answer: moves.Defend | moves.Take) -> Strike | None:
    target = scene[strike.target]
    checks.check_plot_point(target, answer.plot_point)
    met: Strike | None = strike
    if isinstance(answer, moves.Defend):
        defense = defenses.chosen_defense(scene.state, strike, answer)
        if defenses.is_own_turn(scene.state, target):
            scene.set_status(target.seat, replace(target.status, acted=True, guard=defense.guard))
        else:
            scene.set_status(target.seat, replace(target.status, owes_turn=True, guard=defense.guard))
            lasts = f"its +{checks.DEFENSE_BONUS} lasts until {defenses.bonus_ends(scene.state)}"
            scene.show(f"A forced action: it takes {target}'s next turn, and {lasts}.")
        met = _hold_against(scene, strike, defense, answer.maneuver)
    return harm.land(scene, met, plot_point=answer.plot_point) if met else None


def describe(state: State, strike: Strike) -> str:
    blow = strike.blow
    if strike.stage == "soak":
        return harm.describe_resistance(state, strike)
    kind, rolled = KINDS[blow.weapon.kind].capitalize(), f"it rolled {blow.total}, and needs {blow.target_number}"
    if blow.rating is None:
        return f"{kind}, no endurance damage: {rolled}."
    return f"{kind}: {rolled}. You resist with 2d6 {total(harm.resistance(state, state[strike.target], blow)):+}."
