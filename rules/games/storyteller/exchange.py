"""Settling an attack: abort, attack, defense, and then the hit or the counter."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import effects
from rules.engine.defenses import VERBS
from rules.engine.options import show_overrides
from rules.engine.orders import soaks_unasked
from rules.games.storyteller.attacking.arsenal import empties, without_mode
from rules.games.storyteller.attacking.declaring import note_weapon, refund
from rules.games.storyteller.attacking.pools import (
    attack_throw,
    is_clinched,
    is_rolled,
    share_of,
    shared_out,
    strike_throw,
)
from rules.games.storyteller.defending import defenses, protecting
from rules.games.storyteller.defending.declaring import defenses_remark
from rules.games.storyteller.defending.defenses import Defense
from rules.games.storyteller.house_rules import COVER, EMPTY, FULL_COVER, HELPLESS_ADDS_POOL, PRONE
from rules.games.storyteller.powers import landing, magick
from rules.games.storyteller.rolling import throws
from rules.games.storyteller.rounds.holds import let_go
from rules.games.storyteller.status import GameScene, Strike, set_actions, spend_willpower, willpower_left
from rules.games.storyteller.wounds import hits
from rules.games.storyteller.wounds.aims import keeps_hold
from rules.games.storyteller.wounds.health import is_helpless
from rules.model import moves
from rules.model.events import Remark, Term
from rules.model.state import with_title
from rules.model.usage import Landing
from rules.text.names import counted, listed


def open_attack(scene: GameScene, strike: Strike) -> Strike | None:
    """Begin an attack, and return it if it must wait. Nothing is rolled while the defender may still have a choice."""
    # A hold may have landed since this attack was made.
    weapon = strike.blow.weapon
    if not strike.is_free and let_go(scene, strike.attacker, keeping=(strike.target,) if keeps_hold(weapon) else ()):
        headline = f"{scene[strike.attacker]} attacks {scene[strike.target]} with {strike.title}"
        scene.report(headline, "attack", attack=strike.id)
    state = scene.state
    clinched = is_clinched(weapon, *map(state.__getitem__, strike.parties))
    if clinched or not strike_throw(state, strike).can_be_made:
        return _go_on(scene, strike, None)
    if protection := protecting.declared_protection(state, strike):
        return _take_the_place(scene, strike, *protection)
    if defense := defenses.declared_defense(state, strike):
        kind = "desperate" if defense.actions.desperate else "declared"
        scene.show(Remark(f"{state[strike.target]} meets it with a {kind} {defense.move.maneuver}.", strike.target))
        return _go_on(scene, strike, defense)
    return strike


def settle(scene: GameScene, strike: Strike, answer: moves.Defend | moves.Take) -> Strike | None:
    if isinstance(answer, moves.Defend) and answer.protect is not None:
        return _step_in(scene, strike, answer)
    defense = None
    # Wounds may have taken the attack's last die while it waited, and then no defense is paid for.
    if isinstance(answer, moves.Defend) and strike_throw(scene.state, strike).can_be_made:
        defense = defenses.chosen_defense(scene.state, strike, answer)
        show_overrides(scene, strike.target, answer)
        if defense.payment == "abort" and not _abort(scene, strike.target, answer):
            defense = None
        elif strike.volley:
            set_actions(scene, strike.target, defenses.as_declared(defense, strike.attacker))
            is_bought = defense.payment == "abort" and answer.abort == "spend"
            strike = replace(strike, blow=replace(strike.blow, abort_was_bought=is_bought))
    return _go_on(scene, strike, defense)


def _step_in(scene: GameScene, strike: Strike, move: moves.Defend) -> Strike | None:
    """Play a protector's answer. If their abort fails, the attack goes on waiting for its target."""
    assert isinstance(move.character, int)
    seat = move.character
    defense = defenses.chosen_defense(*protecting.redirected(scene.state, strike, seat), move)
    show_overrides(scene, seat, move)
    if defense.payment == "abort" and not _abort(scene, seat, move):
        scene.show(f"The attack still waits for {scene[strike.target]}.")
        # A foe's failed abort is its secret, and the table has seen nothing happen.
        secret = seat if scene[seat].is_foe else None
        scene.report(f"{scene[seat]} fails to step in for {scene[strike.target]}", secret=secret)
        return strike
    return _take_the_place(scene, strike, seat, defense)


def _take_the_place(scene: GameScene, strike: Strike, seat: int, defense: Defense) -> Strike | None:
    scene.show(f"{scene[seat]} steps in for {scene[strike.target]}.")
    scene.state, turned = protecting.redirected(scene.state, strike, seat)
    return _exchange(scene, turned, defense)


def _go_on(scene: GameScene, strike: Strike, defense: Defense | None) -> Strike | None:
    if not strike.volley:
        return _exchange(scene, strike, defense)
    does = f"will {defense.move.maneuver}" if defense else "awaits"
    scene.report(f"{scene[strike.target]} {does} {scene[strike.attacker]}'s {strike.title}", attack=strike.id)
    return replace(strike, stage="chosen")


def settle_together(scene: GameScene, parts: Sequence[Strike]) -> list[Strike | None]:
    """Settle a volley: roll the attack once, then let each target in turn defend, take damage and soak."""
    state, first = scene.state, parts[0]
    throw, attacker = strike_throw(state, first), state[first.attacker]
    if not throw.can_be_made:
        throws.count_action(scene, attacker.seat, throw)
        refund(scene, parts)
        scene.report(f"{attacker} has no dice left to attack with", "miss")
        return [None for _ in parts]
    _commit_to(scene, first)
    scored = roll_attack(scene, first, throw)
    shares = [shared_out(scored, *share_of(state, each)) for each in parts]
    if first.blow.weapon.sprays:
        scene.show(
            f"Shared out: {listed(f'{share} at {state[it.target]}' for it, share in zip(parts, shares, strict=True))}."
        )
    scene.report(f"{attacker}'s {first.title}: {counted(scored, 'success', 'successes')}", "attack")
    return [_settle_part(scene, part, share) for part, share in zip(parts, shares, strict=True)]


def _settle_part(scene: GameScene, part: Strike, scored: int) -> Strike | None:
    if not is_rolled(part.blow.weapon, scene[part.attacker], scene[part.target]):
        scored = max(1, scored)
    hit = _resolve(scene, part, scored, defenses.declared_defense(scene.state, part))
    if hit and soaks_unasked(scene.state, scene[hit.defender]):  # Now, to come before the next target's dice.
        soak(scene, hit, moves.Soak())
        return None
    return hit


def soak(scene: GameScene, strike: Strike, move: moves.Soak) -> None:
    if waiting := strike.blow.to_resist:
        landing.resist_as_asked(scene, strike, waiting, move.rolled)
    else:
        hits.soak(scene, strike, move)
    _recount(scene, strike)


def _recount(scene: GameScene, strike: Strike) -> None:
    """Tell the fighters what defenses they have left. Call it last, as a wound, a hold or a disarm changes them."""
    for seat in strike.blow.to_recount:
        if not is_helpless(scene[seat]):
            scene.add_postscript(defenses_remark(scene.state, seat))


def _abort(scene: GameScene, seat: int, move: moves.Defend) -> bool:
    defender = scene[seat]
    purpose = f"a {move.maneuver}" if move.protect is None else "step in"
    aborts = f"{defender} aborts to {purpose}."
    if move.abort == "spend":
        spend_willpower(scene, seat)
        left = willpower_left(scene[seat])
        scene.show(Remark(f"{defender} spends Willpower to abort to {purpose} ({left} left).", seat, aborts))
        return True
    throw = defenses.abort_throw(scene.state, defender)
    if throws.roll(scene, "abort", seat, f"{defender} tries to abort", throw).result:
        scene.show(aborts)
        return True
    set_actions(scene, seat, replace(scene[seat].status.actions, failed_abort=True))
    fails = "The abort fails: no defense, and none for the rest of the round."
    if move.protect is not None:
        fails = f"The abort fails, which leaves {defender} no defense for the rest of the round."
    scene.show(Remark(fails, seat, f"{defender} makes no defense."))
    return False


def _commit_to(scene: GameScene, strike: Strike) -> None:
    """Play what an attack costs whether or not it hits: the attacker's cover, or all that their gun holds."""
    attacker, weapon = scene[strike.attacker], strike.blow.weapon
    if weapon.kind == "melee" and attacker.has(COVER, FULL_COVER):
        scene.remove_conditions(attacker.seat, COVER, FULL_COVER)
        scene.show(f"{attacker} leaves cover.")
    if empties(weapon):
        emptied = (*(attacker.status.emptied if attacker.has(EMPTY) else ()), without_mode(weapon))
        scene.set_status(attacker.seat, replace(attacker.status, emptied=emptied))
        scene.add_condition(attacker.seat, EMPTY)
        scene.show(Remark(f"{attacker}'s {without_mode(weapon)} is now empty, until they reload.", aftermath=True))


def _exchange(scene: GameScene, strike: Strike, defense: Defense | None) -> Strike | None:
    state = scene.state
    attacker, target = state[strike.attacker], state[strike.target]
    throw = strike_throw(state, strike)
    _commit_to(scene, strike)
    if not is_rolled(strike.blow.weapon, attacker, target):
        throws.count_action(scene, attacker.seat, throw)
        helpless = is_helpless(target)
        scene.show("A helpless target is hit without a roll." if helpless else "The clinch tightens, with no roll.")
        added = throw.size if helpless and state.is_on(HELPLESS_ADDS_POOL) else 0
        return hits.land(scene, strike, 1, Term(added, "for the attack's pool"))
    if not throw.can_be_made:
        throws.count_action(scene, attacker.seat, throw)
        refund(scene, [strike])
        if defense and defense.move.protect is not None:  # It may be their stepping in that left it no dice.
            _spend_unrolled(scene, strike.target, defense)
        scene.report(f"{attacker} has no dice left to attack {target} with", "miss", attack=strike.id)
        return None
    return _resolve(scene, strike, roll_attack(scene, strike, throw), defense)


def _resolve(scene: GameScene, strike: Strike, scored: int, defense: Defense | None) -> Strike | None:
    may_have_defenses = {
        strike.attacker: not strike.volley and scene[strike.attacker].status.actions.plan.size > 1,
        strike.target: defense and (defense.payment != "abort" or defense.actions.plan.size > 1),
    }
    to_recount = tuple(seat for seat, may_have in may_have_defenses.items() if may_have)
    strike = replace(strike, blow=replace(strike.blow, to_recount=to_recount))
    if (unsoaked := _hit_or_miss(scene, strike, scored, defense)) is None:
        _recount(scene, strike)
    return unsoaked


def _hit_or_miss(scene: GameScene, strike: Strike, scored: int, defense: Defense | None) -> Strike | None:
    net = resist(scene, strike, scored, defense)
    if (power := strike.blow.weapon.power) and (net > 0 or any(each.follows_from(0) for each in power.effects)):
        headline = strike.headline("hits" if net > 0 else "misses")
        effects.land(
            scene,
            Landing(
                power=power,
                user=strike.attacker,
                target=strike.target,
                successes=max(0, net),
                was_rolled=True,
                headline=headline,
                is_open=True,
                attack=strike.id,
            ),
        )
        return None
    if net > 0:
        return hits.land(scene, strike, net)
    if defense and defense.weapon and net < 0 and defenses.can_riposte(scene.state, strike, defense):
        blow = replace(strike.blow, weapon=defense.weapon, aim=None)
        return _riposte(scene, replace(strike, countered=True, blow=blow), -net)
    report_miss(scene, strike, defense if scored else None)
    return None


def roll_attack(scene: GameScene, strike: Strike, throw: throws.Throw) -> int:
    title = f"{scene[strike.attacker]}'s {strike.title}"
    if not throw.needs_dice:
        throws.count_action(scene, strike.attacker, throw)
        scene.show(f"{title} has 1 success, with no roll.")
        return 1
    tally = throws.roll(scene, "attack", strike.attacker, title, throw, strike.move.rolled)
    if tally.botch:
        scene.show("The attack is botched: the GM says what goes wrong.")
    if spell := strike.blow.weapon.spell:
        magick.add_paradox(scene, strike.attacker, spell, tally)
    return tally.result


def resist(scene: GameScene, strike: Strike, scored: int, defense: Defense | None) -> int:
    """The defense's successes come off the attack's. Returns what is left, which may be negative."""
    if defense is None:
        return scored
    if defense.move.maneuver == moves.TAKE:
        _spend_unrolled(scene, strike.target, defense)
        return scored
    stopped = roll_defense(scene, strike, defense)
    scene.show(Remark(f"Attack {scored} − defense {stopped}: {verdict(scored - stopped)}.", is_working=True))
    return scored - stopped


def verdict(net: int) -> str:
    return f"{counted(net, 'success', 'successes')} through" if net > 0 else "a miss"


def report_miss(scene: GameScene, strike: Strike, stopped_by: Defense | None) -> None:
    attacker, target = scene[strike.attacker], scene[strike.target]
    if stopped_by:
        headline = f"{target} {VERBS[stopped_by.move.maneuver]} {attacker}'s {strike.title}"
    else:
        headline = strike.headline("misses")
    scene.report(headline, "miss", attack=strike.id)


def _spend(scene: GameScene, seat: int, defense: Defense) -> None:
    paid = defense.actions
    tired = paid.desperate_defenses + (paid.desperate is not None)
    set_actions(scene, seat, replace(paid, used=paid.used + 1, desperate_defenses=tired))


def _spend_unrolled(scene: GameScene, seat: int, defense: Defense) -> None:
    _spend(scene, seat, defense)
    throws.count_action(scene, seat, defense.throw)
    let_go(scene, seat)


def roll_defense(scene: GameScene, strike: Strike, defense: Defense) -> int:
    """Spend and roll the defense, whatever the attack scored. Returns its successes."""
    seat, move = strike.target, defense.move
    defender = scene[seat]
    _spend(scene, seat, defense)
    title = f"{defender} {VERBS[move.maneuver]}"
    if defense.weapon:
        title += with_title(defense.weapon.name)
        note_weapon(scene, seat, defense.weapon, hand_weapon=True)
    tally = throws.roll(scene, "defense", seat, title, defense.throw, move.rolled)
    if tally.botch:
        scene.show(f"The {move.maneuver} is botched: it counts as 0, and the GM says what goes wrong.")
    is_ranged = strike.blow.weapon.kind == "ranged" and move.maneuver == "dodge"
    if scene.is_standalone and is_ranged and not move.to:
        scene.show(f"{defender} ends up prone or in cover.")
    elif is_ranged or (scene.is_standalone and move.to):
        place = defenses.landing(defender, move)
        scene.remove_conditions(seat, PRONE, COVER, FULL_COVER)
        scene.add_condition(seat, place)
        scene.show(f"{defender} ends up {'in cover' if place == COVER else 'prone'}.")
    let_go(scene, seat)
    return tally.result


def _riposte(scene: GameScene, counter: Strike, margin: int) -> Strike | None:
    """Counterattack with the weapon that parried. It costs no action, and allows no defense."""
    state, weapon = scene.state, counter.blow.weapon
    if state.settings["parry_counter"] == "damage":
        return hits.land(scene, counter, 1, Term(margin, "for the parry's margin"))
    parrier = state[counter.target]
    throw = attack_throw(state, parrier, state[counter.attacker], weapon, moves.Attack(target=counter.attacker))
    if not throw.size:
        scene.show(f"{parrier} has no dice for the counter, so the margin of {margin} alone strikes.")
        return hits.land(scene, counter, margin)
    tally = replace(throw, can_botch=False).pool.roll(scene.dice)
    successes = tally.result + margin
    tally = replace(tally, result=successes, arithmetic=f"{tally.arithmetic}, + {margin} from the parry = {successes}")
    scene.show(throws.explained("attack", parrier.seat, f"{parrier} counters", throw, tally))
    return hits.land(scene, counter, successes)
