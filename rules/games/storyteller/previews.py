"""What a prompt says before anything is rolled: the attack, the odds, and a turn's choices."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from rules.core import moves
from rules.core.choices import Action, Odds
from rules.core.events import total
from rules.core.state import OpenAttack
from rules.core.trial import NO_DICE
from rules.errors import Refusal
from rules.games.storyteller import actions, harm, throws
from rules.games.storyteller.arsenal import KINDS, arsenal
from rules.games.storyteller.chances import DamageRoll, exchange
from rules.games.storyteller.defenses import MANEUVERS, abort_throw, chosen_defense
from rules.games.storyteller.modifiers import after_waiting_attacks, defense_throw, is_helpless, is_unseen, strike_throw
from rules.games.storyteller.plans import desperately, pass_actions
from rules.games.storyteller.status import Fight, Stage, Strike
from rules.games.storyteller.weapons import describe_damage


def describe(state: Fight, strike: Strike) -> str:
    if wound := strike.blow.wounding:
        throw = harm.soak_throw(state, state[strike.defender], wound)
        return f"{wound.levels} {wound.type} damage, and {throw} to soak it."
    weapon = strike.blow.weapon
    effect = weapon.damage.type if weapon.damage else "a hold" if weapon.holds else "no damage"
    unseen = ", unseen" if is_unseen(state, strike) else ""
    return f"{KINDS[weapon.kind]}, {effect}{unseen}: {strike_throw(state, strike)}, not yet rolled."


def odds(state: Fight, strike: Strike, move: moves.Defend | None) -> Odds:
    defender, weapon = state[strike.target], strike.blow.weapon
    defense = None if move is None else chosen_defense(state, strike, move)
    rolls_abort = defense is not None and defense.payment == "abort" and defense.move.abort != "spend"
    damage = None
    if weapon.damage:
        wound = harm.wounding(defender, weapon, weapon.damage, 0)
        soak = harm.soak_throw(state, defender, wound)
        dice = harm.damage_dice(state, state[strike.attacker], weapon, weapon.damage)
        damage = DamageRoll(
            dice=weapon.damage.amount if weapon.damage.per_success else total(dice),
            per_success=weapon.damage.per_success,
            ones_cancel=state.is_on("ones_on_damage"),
            soak=soak.pool if soak.size else None,
            halved=harm.is_halved(defender, wound),
        )
    attack = strike_throw(state, strike)
    if state[strike.attacker].is_foe and state.is_on("hide_foes"):
        attack = replace(attack, willpower=False, tens="plain")
    return Odds(
        *exchange(
            attack=attack.pool,
            defense=defense.throw.pool if defense else None,
            abort=abort_throw(defender).pool if rolls_abort else None,
            damage=damage,
        )
    )


def weapons(state: Fight, seat: int, *, stock: bool = False) -> dict[str, str]:
    return {
        name: f"{KINDS[each.kind]} · {'holds' if each.holds else describe_damage(each.damage)}"
        for name, each in arsenal(state[seat], stock=stock).items()
    }


def turn_actions(scene: Stage, seat: int, attack: moves.Attack | None) -> Iterator[Action]:
    state, fighter = scene.state, scene[seat]
    spent = fighter.status.actions
    if attack:
        yield Action(key="attack", label="Attack", move=attack, about=_attack_preview(scene, seat, attack))
        if not (spent.left.defenses or spent.left.extra or spent.declared) and spent.plan.size == 1:
            guarded = replace(attack, reserve=1)
            about = _attack_preview(scene, seat, guarded)
            yield Action(key="guarded", label="Attack, keep a defense", move=guarded, about=about)
    after_one = _after_passing(scene, seat, only_one=True)
    if fighter.has("held"):
        yield Action(key="escape", label="Escape", move=moves.Escape(), about=after_one)
    if fighter.has("prone"):
        yield Action(key="stand", label="Stand", move=moves.Pass(stand=True), about=after_one)
    yield Action(
        key="hold", label="Hold for defense", move=moves.Pass(hold=True), about="no attack; defend without aborting"
    )
    for maneuver in MANEUVERS:
        move = moves.Defend(maneuver=maneuver, desperate=True)
        with suppress(Refusal):
            about = (
                f"{defense_throw(state, fighter, move, desperately(fighter, move))}, one fewer for each later attack"
            )
            yield Action(
                key=f"desperate-{maneuver}",
                label=f"Desperate {maneuver}",
                move=move,
                about=about,
                group="Desperate defense",
            )
    yield Action(key="pass", label="Pass", move=moves.Pass(), about=_after_passing(scene, seat, only_one=False))


def _attack_preview(scene: Stage, seat: int, move: moves.Attack) -> str:
    """The attack's dice, and the defense that it would leave them."""
    trial, target = scene.fork(NO_DICE), int(move.target)
    try:
        title, blow = actions.declare_attack(trial, seat, target, move)
    except Refusal:
        return ""
    trial.change_status(seat, actions=after_waiting_attacks(trial.state, seat))
    throw = strike_throw(trial.state, OpenAttack(id=0, attacker=seat, target=target, title=title, move=move, blow=blow))
    throws.count_action(trial, seat, throw)
    dice = "no roll needed" if is_helpless(trial[target]) else str(throw)
    return f"{title}, {dice}; {actions.defenses_left(trial.state, trial[seat])}"


def _after_passing(scene: Stage, seat: int, *, only_one: bool) -> str:
    trial = scene.fork(NO_DICE)
    pass_actions(trial, seat, only_one=only_one)
    return actions.defenses_left(trial.state, trial[seat])
