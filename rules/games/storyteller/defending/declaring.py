"""Declaring a defense before any attack comes, and telling someone what defenses they have left."""

from contextlib import suppress
from dataclasses import replace

from rules.engine.options import show_overrides
from rules.errors import Refusal
from rules.games.storyteller.defending.defenses import ALL_MANEUVERS, check_not_desperate, check_possible, why_no_abort
from rules.games.storyteller.defending.pools import defense_throw
from rules.games.storyteller.rolling import throws
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.rounds import plans
from rules.games.storyteller.status import Declared, Fighter, GameScene, State, set_actions
from rules.model import moves
from rules.model.events import Remark

NO_DICE_LEFT = "no dice left for a defense"


def defenses_left(state: State, fighter: Fighter) -> str:
    """What they can still defend with this round."""
    actions = fighter.status.actions
    if actions.desperate or actions.declared:
        return plans.actions_left(fighter)
    if not (actions.left.defenses or actions.left.extra):
        return "no defense left this round" if why_no_abort(state, fighter, actions) else "can still abort to a defense"
    pools = []
    for move in (moves.Defend(maneuver=each) for each in ALL_MANEUVERS):
        with suppress(Refusal):
            check_possible(fighter, move)
            if size := defense_throw(state, fighter, move, actions, extra=not actions.left.defenses).size:
                pools.append(f"{move.maneuver} {size}")
    return f"next defense's dice: {', '.join(pools)}" if pools else NO_DICE_LEFT


def defenses_remark(state: State, seat: int) -> Remark:
    return Remark(f"{state[seat]}: {defenses_left(state, state[seat])}.", secret=seat, aftermath=True)


def declare_defense(scene: GameScene, seat: int, move: moves.Defend) -> None:
    state, fighter = scene.state, scene[seat]
    actions = fighter.status.actions
    if actions.failed_abort:
        raise Refusal(f"{fighter} failed to abort, and cannot declare a defense for the rest of the round.")
    if move.rolled is not None:
        raise Refusal("No attack is waiting, so there is nothing to roll yet. Leave out rolled.")
    check_not_desperate(fighter, move)
    check_possible(fighter, move)
    _check_is_meant(scene, fighter, move)
    extra = False
    if move.desperate:
        actions = plans.desperately(fighter, move)
        _require_convertible_action(state, fighter)
    else:
        if actions.left.defenses:
            actions = actions.spend(defenses=1)
        elif actions.left.actions:
            _require_convertible_action(state, fighter)
            actions = actions.spend(actions=1)
        elif extra := actions.left.extra > 0:
            actions = replace(actions.spend(extra=1), last_lap=state.lap)
        else:
            raise Refusal(f"No attack is waiting for {fighter}, who has no action left to declare a defense with.")
        if move.maneuver in ("block", "parry") and move.against is None and move.protect is None:
            raise Refusal(
                f"No attack is waiting for {fighter}. To {move.maneuver} a later one, name its attacker in against. "
                "To defend a friend, name them in protect."
            )
        declared = Declared(move=move, extra=extra, place=_place_in_line(state, move))
        actions = replace(actions, declared=(*actions.declared, declared))
    throw = defense_throw(state, fighter, move, actions, extra=extra)
    throws.check(state, fighter, actions, move, throw)
    set_actions(scene, seat, actions)
    _announce(scene, fighter, move, throw)


def _check_is_meant(scene: GameScene, fighter: Fighter, move: moves.Defend) -> None:
    """Catch `against` typed for `protect`: refuse it if it names a spent attacker, and otherwise say what it does."""
    state = scene.state
    strike = state.attack_meant(fighter.seat, move.against)
    if strike is None or move.protect is not None or move.desperate:
        return
    attacker, friend = state[strike.attacker], state[strike.target]
    command = f"/{move.maneuver}" if move.maneuver in ("block", "parry") else "/block, /parry or /take"
    advice = f"To step in for {friend}, use {command} with protect:{friend}"
    if move.against == attacker.seat and not _may_yet_attack(state, attacker, fighter):
        raise Refusal(
            f"{attacker}'s attack is on {friend}, and against readies a defense only for {fighter}. {advice}. "
            "To ready one for a later attack, wait until this one is settled.",
            reason="meant protect",
        )
    scene.show(Remark(f"This does not meet the attack on {friend}. {advice}, after /undo.", secret=fighter.seat))


def _may_yet_attack(state: State, attacker: Fighter, target: Fighter) -> bool:
    """Whether this attacker's round may still hold an attack on the target, for all that the target knows."""
    if any(each.parties == (attacker.seat, target.seat) for each in state.attacks):
        return True
    if state.keeps_from(target, attacker.seat):
        return attacker.seat in (state.turn, *state.queue) or plans.announced_extra(attacker) > 0
    return attacker.status.actions.left.actions > 0 or plans.has_further_turn(attacker)


def _place_in_line(state: State, move: moves.Defend) -> int:
    if move.protect is None:
        return 0
    declared = (each for fighter in state.combatants.values() for each in fighter.status.actions.declared)
    return 1 + max((each.place for each in declared if each.move.protect == move.protect), default=0)


def _announce(scene: GameScene, fighter: Fighter, move: moves.Defend, throw: Throw) -> None:
    """Report a declared defense. `fighter` is the defender as they were before declaring it."""
    state, seat = scene.state, fighter.seat
    friend = None if move.protect is None else scene[int(move.protect)]
    attack = f"the first attack on {friend}" if friend else "the first attack"
    meets = f"{attack} that it can"
    if move.desperate:
        meets = "every attack that it can this round, with a die fewer each time"
    elif move.against is not None:
        meets = f"{attack} by {scene[int(move.against)]}"
    scene.show(f"It rolls {throw if throw.needs_dice else 'no defense'}, and meets {meets}.")
    takes_action = scene[seat].status.actions.left.actions < fighter.status.actions.left.actions
    if takes_action and friend:  # They may have meant an attack that has just been settled.
        scene.show(f"No attack on {friend} is waiting, and this takes {fighter}'s action. To take it back: /undo")
    elif takes_action and state.turn != seat:
        scene.show("No attack on them is waiting, and this takes their action. To take it back: /undo")
    show_overrides(scene, seat, move)
    if friend:
        does = "stands ready to take a hit" if move.maneuver == moves.TAKE else f"readies a {move.maneuver}"
        # A secret belongs to everyone whom its headline names, and a player who guards a foe has none.
        scene.report(f"{fighter} {does} for {friend}", secret=seat if fighter.is_foe else None)
    else:
        scene.report(f"{fighter} readies a {'desperate ' if move.desperate else ''}{move.maneuver}", secret=seat)
    if state.turn == seat and state.hides(seat):
        scene.report(f"{fighter} waits")


def _require_convertible_action(state: State, fighter: Fighter) -> None:
    """Refuse to declare a defense with an ordinary action, unless it is their turn or their plan can still change."""
    if state.turn != fighter.seat and (reason := plans.why_fixed(state, fighter)):
        raise Refusal(f"{fighter} cannot declare a defense now: {reason}. Wait for their turn, or for a prompt.")
