"""Settling an attack: abort, attack, defense, and then the hit or the counter."""

from dataclasses import replace

from rules.core import moves
from rules.core.defenses import VERBS
from rules.core.events import Remark, Term
from rules.core.options import show_overrides
from rules.games.storyteller import harm, throws
from rules.games.storyteller.actions import let_go, note_weapon, show_defenses_left
from rules.games.storyteller.defenses import (
    Defense,
    abort_throw,
    can_counter,
    chosen_defense,
    declared_defense,
    landing,
)
from rules.games.storyteller.modifiers import attack_throw, is_helpless, strike_throw
from rules.games.storyteller.status import Stage, Strike, change_actions, spend_willpower, willpower_left
from rules.text.names import counted


def open_attack(scene: Stage, strike: Strike) -> Strike | None:
    """Nothing is rolled while the defender may still have a choice."""
    # A hold may have landed since this attack was made.
    if let_go(scene, strike.attacker, keeping=strike.target if strike.blow.weapon.holds else None):
        scene.report(
            f"{scene[strike.attacker]} attacks {scene[strike.target]} with {strike.title}", "attack", attack=strike.id
        )
    state = scene.state
    if not strike_throw(state, strike).size:
        return _exchange(scene, strike, None)
    if defense := declared_defense(state, strike):
        kind = "desperate" if defense.actions.desperate else "declared"
        scene.show(Remark(f"{state[strike.target]} meets it with a {kind} {defense.move.maneuver}.", strike.target))
        return _exchange(scene, strike, defense)
    return strike


def settle(scene: Stage, strike: Strike, answer: moves.Defend | moves.Take) -> Strike | None:
    defense = None
    # Wounds may have taken the attack's last die while it waited, and then no defense is paid for.
    if isinstance(answer, moves.Defend) and strike_throw(scene.state, strike).size:
        defense = chosen_defense(scene.state, strike, answer)
        show_overrides(scene, strike.target, answer)
        if defense.payment == "abort" and not _abort(scene, strike.target, answer):
            defense = None
    return _exchange(scene, strike, defense)


def _abort(scene: Stage, seat: int, move: moves.Defend) -> bool:
    defender = scene[seat]
    aborts = f"{defender} aborts to a {move.maneuver}."
    if move.abort == "spend":
        spend_willpower(scene, seat)
        left = willpower_left(scene[seat])
        scene.show(Remark(f"{defender} spends Willpower to abort to a {move.maneuver} ({left} left).", seat, aborts))
        return True
    if throws.roll(scene, "abort", seat, f"{defender} tries to abort", abort_throw(defender)).result:
        scene.show(aborts)
        return True
    change_actions(scene, seat, failed_abort=True)
    scene.show(
        Remark(
            "The abort fails: no defense, and none for the rest of the round.", seat, f"{defender} makes no defense."
        )
    )
    return False


def _exchange(scene: Stage, strike: Strike, defense: Defense | None) -> Strike | None:
    state = scene.state
    attacker, target = state[strike.attacker], state[strike.target]
    throw = strike_throw(state, strike)
    if strike.blow.weapon.kind == "melee" and attacker.has("cover", "full-cover"):
        scene.remove_conditions(attacker.seat, "cover", "full-cover")
        scene.show(f"{attacker} leaves cover.")
    if is_helpless(target):
        throws.count_action(scene, attacker.seat, throw)
        scene.show("A helpless target is hit without a roll.")
        return harm.land(
            scene, strike, 1, Term(throw.size * state.is_on("helpless_adds_pool"), "for the attack's pool")
        )
    if not throw.size:
        throws.count_action(scene, attacker.seat, throw)
        scene.report(f"{attacker} has no dice left to attack {target} with", "miss", attack=strike.id)
        return None

    return _contest(scene, strike, throw, defense)


def _contest(scene: Stage, strike: Strike, throw: throws.Throw, defense: Defense | None) -> Strike | None:
    """The resisted roll: the defense's successes come off the attack's."""
    attacker, target = scene[strike.attacker], scene[strike.target]
    attack = throws.roll(scene, "attack", attacker.seat, f"{attacker}'s {strike.title}", throw, strike.move.rolled)
    if attack.botch:
        scene.show("The attack is botched: the GM says what goes wrong.")
    if scene[attacker.seat].status.actions.plan.size > 1:
        show_defenses_left(scene, attacker.seat)
    stopped = _defend(scene, strike, defense) if defense else 0
    net = attack.result - stopped
    if defense:
        verdict = f"{counted(net, 'success', 'successes')} through" if net > 0 else "a miss"
        scene.show(f"Attack {attack.result} − defense {stopped}: {verdict}.")
        if defense.payment != "abort" or defense.actions.plan.size > 1:
            show_defenses_left(scene, target.seat)
    if net > 0:
        return harm.land(scene, strike, net)
    if defense and defense.weapon and net < 0 and can_counter(strike, defense):
        return _counter(scene, replace(strike, countered=True, blow=replace(strike.blow, weapon=defense.weapon)), -net)
    if defense and attack.result:
        scene.report(f"{target} {VERBS[defense.move.maneuver]} {attacker}'s {strike.title}", "miss", attack=strike.id)
    else:
        scene.report(f"{attacker}'s {strike.title} misses {target}", "miss", attack=strike.id)
    return None


def _defend(scene: Stage, strike: Strike, defense: Defense) -> int:
    """Spend and roll the defense, whatever the attack scored. Returns its successes."""
    seat, move, paid = strike.target, defense.move, defense.actions
    defender = scene[seat]
    tired = paid.desperate_defenses + (paid.desperate is not None)
    scene.change_status(seat, actions=replace(paid, used=paid.used + 1, desperate_defenses=tired))
    title = f"{defender} {VERBS[move.maneuver]}"
    if defense.weapon:
        title += f" with {defense.weapon.name}"
        note_weapon(scene, seat, defense.weapon.name, hand_weapon=True)
    tally = throws.roll(scene, "defense", seat, title, defense.throw, move.rolled)
    if tally.botch:
        scene.show(f"The {move.maneuver} is botched: it counts as 0, and the GM says what goes wrong.")
    if strike.blow.weapon.kind == "ranged":
        place = landing(defender, move)
        scene.remove_conditions(seat, "prone", "cover", "full-cover")
        scene.add_condition(seat, place)
        scene.show(f"{defender} ends up {'in cover' if place == 'cover' else 'prone'}.")
    let_go(scene, seat)
    return tally.result


def _counter(scene: Stage, counter: Strike, margin: int) -> Strike | None:
    """The parrying weapon strikes back, with no action and against no defense."""
    state, weapon = scene.state, counter.blow.weapon
    if state.settings["parry_counter"] == "damage":
        return harm.land(scene, counter, 1, Term(margin, "for the parry's margin"))
    parrier = state[counter.target]
    throw = attack_throw(state, parrier, state[counter.attacker], weapon, moves.Attack(target=counter.attacker))
    if not throw.size:
        scene.show(f"{parrier} has no dice for the counter, so the margin of {margin} alone strikes.")
        return harm.land(scene, counter, margin)
    tally = replace(throw, can_botch=False).pool.roll(scene.dice)
    successes = tally.result + margin
    tally = replace(tally, result=successes, arithmetic=f"{tally.arithmetic}, + {margin} from the parry = {successes}")
    scene.show(throws.explained("attack", parrier.seat, f"{parrier} counters", throw, tally))
    return harm.land(scene, counter, successes)
