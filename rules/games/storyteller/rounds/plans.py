"""A round's plan, and spending its actions."""

from contextlib import suppress
from dataclasses import replace

from rules import limits
from rules.engine.lasting import changes
from rules.errors import Refusal
from rules.games.storyteller.rolling.throws import Throw, shared
from rules.games.storyteller.sheet.library import LIBRARY
from rules.games.storyteller.status import Actions, Fighter, GameScene, Plan, State, Status, set_actions
from rules.model import moves
from rules.model.events import Remark, mention, total
from rules.model.powers import ACTIONS
from rules.text.names import counted, listed


def begin_round(fighter: Fighter, number: int) -> Status:
    """The fighter's status for a new round, with their standing plan. Their first round keeps a plan made early."""
    status = fighter.status
    plan = status.actions.plan if number == fighter.first_round else status.standing_plan
    if any(each.weapons and each.since == number for each in fighter.conditions):  # A new weapon becomes the default.
        status = replace(status, last_weapon=None)
    return replace(status, actions=with_more(Actions(plan=plan, left=plan), _bought(fighter)))


def _bought(fighter: Fighter) -> int:
    """The actions that powers give this round or, below 0, take away."""
    return total(changes(fighter, ACTIONS))


def announced_extra(fighter: Fighter) -> int:
    """The extra actions that the table has been told of. Those that a foe's powers give are its secret."""
    return fighter.status.actions.plan.extra - max(0, _bought(fighter))


def with_more(actions: Actions, more: int) -> Actions:
    """Add extra actions, up to the limit for a plan. Fewer take the extra ones first, and then use up ordinary ones."""
    plan = actions.plan
    extra = max(-actions.left.extra, min(more, limits.PLANNED_ACTIONS - plan.size - plan.extra))
    lost = min(actions.left.actions, max(0, extra - more))
    spent = actions.spend(actions=lost, extra=-extra)
    return replace(spent, plan=replace(plan, extra=plan.extra + extra), used=actions.used + lost) if more else actions


def has_ordinary_action(state: State, seat: int) -> bool:
    return state[seat].status.actions.left.actions > 0


def has_action(state: State, seat: int) -> bool:
    actions = state[seat].status.actions
    return actions.left.actions > 0 or (has_further_turn(state[seat]) and actions.last_lap < state.lap)


def has_further_turn(fighter: Fighter) -> bool:
    actions = fighter.status.actions
    return actions.left.extra > 0 and not actions.holding_extra


def describe(plan: Plan) -> str:
    parts = ((plan.actions, "action"), (plan.defenses, "reserved defense"), (plan.extra, "extra action"))
    return listed(counted(number, name) for number, name in parts if number)


def actions_left(fighter: Fighter) -> str:
    actions = fighter.status.actions
    if actions.desperate:
        return f"desperate {actions.desperate.maneuver}"
    declared = (_as_declared(each.move) for each in actions.declared)
    return ", ".join(filter(None, (describe(actions.left), *declared))) or "no action left"


def _as_declared(move: moves.Defend) -> str:
    if move.protect is None:
        return f"{move.maneuver} declared"
    return f"will {'take a hit' if move.maneuver == moves.TAKE else move.maneuver} for {mention(int(move.protect))}"


def check_size(plan: Plan) -> Plan:
    if plan.size + plan.extra > limits.PLANNED_ACTIONS:
        raise Refusal(f"The limit for a plan is {limits.PLANNED_ACTIONS} actions, defenses and extra ones included.")
    if not plan.size + plan.extra:
        raise Refusal("A plan needs at least one action or defense. To do nothing, use /pass.")
    return plan


def why_fixed(state: State, fighter: Fighter) -> str | None:
    """Why this round's plan can no longer change, if it cannot."""
    actions = fighter.status.actions
    if state.is_under_attack(fighter.seat):
        return "an attack on them is unsettled"
    if actions.desperate:
        return "they are in desperate defense"
    if actions.used:
        return "they have used an action this round"
    return "they failed to abort this round" if actions.failed_abort else None


def replan(scene: GameScene, seat: int, plan: Plan) -> None:
    """Change this round's plan."""
    fighter = scene[seat]
    declared = "they have used an action to declare a defense" if fighter.status.actions.declared else None
    if reason := why_fixed(scene.state, fighter) or declared:
        raise Refusal(f"{fighter}'s plan cannot change now: {reason}. It can next round.")
    for each in fighter.conditions if plan.size > 1 else ():
        if each.label and (row := LIBRARY.named(each.name)) and row.special.single_action:
            raise Refusal(f"{fighter} has used {each.name} this round, which never goes with a multiple action.")
    set_actions(scene, seat, replace(scene[seat].status.actions, plan=check_size(plan), left=plan))


def reserve(scene: GameScene, seat: int, defenses: int | None) -> None:
    """Apply a move's `reserve` option by planning one action and that many defenses. None changes nothing."""
    if defenses is None:
        return
    plan = scene[seat].status.actions.plan
    if (plan.actions, plan.defenses) != (1, defenses):
        replan(scene, seat, replace(plan, actions=1, defenses=defenses))
    scene.show(Remark(f"{scene[seat]}'s plan: {describe(scene[seat].status.actions.plan)}.", secret=seat))


def plan_ahead(scene: GameScene, seat: int, move: moves.Attack | moves.Use, *, stands: bool) -> None:
    """Make a posted attack's reserve the plan, if the plan can change now. If not `stands`, restore the old plan."""
    actions = scene[seat].status.actions
    wanted = (None if move.reserve is None else Plan(defenses=move.reserve)) if stands else actions.own_plan
    if wanted is None or (wanted.actions, wanted.defenses) == (actions.plan.actions, actions.plan.defenses):
        return
    with suppress(Refusal):
        replan(scene, seat, replace(wanted, extra=actions.plan.extra))
        set_actions(scene, seat, replace(scene[seat].status.actions, own_plan=actions.plan if stands else None))


def set_plan(scene: GameScene, seat: int, move: moves.Plan) -> None:
    fighter = scene[seat]
    before = fighter.status.actions.plan
    plan = Plan(
        actions=1 if move.actions is None else move.actions,
        defenses=move.defenses or 0,
        extra=before.extra if move.extra is None else max(0, move.extra + _bought(fighter)),
    )
    reserve = fighter.posted.move.reserve if fighter.posted else None
    if reserve is not None and (plan.actions, plan.defenses) != (1, reserve):
        raise Refusal(
            f"{fighter}'s posted attack has reserve:{reserve}, which is their plan. Post it again, or cancel it."
        )
    replan(scene, seat, plan)
    if move.every_round:
        # Extra actions that were bought for this round alone do not become a habit.
        extra = fighter.status.standing_plan.extra if move.extra is None else move.extra
        plan = check_size(replace(plan, extra=extra))
        scene.set_status(seat, replace(scene[seat].status, standing_plan=plan))
    scene.report(f"{fighter} plans {describe(plan)} {'every' if move.every_round else 'this'} round", secret=seat)
    if move.extra and scene.state.hides(seat):
        scene.report(f"{fighter} has {counted(move.extra, 'extra action')}")


def use_action(scene: GameScene, seat: int) -> bool:
    """Spend an ordinary action, or else an extra one. True if it was an extra one."""
    fighter = scene[seat]
    actions = fighter.status.actions
    extra = not actions.left.actions
    if extra and not actions.left.extra:
        raise Refusal(f"{fighter} has no action left this round. For more in a round, use /plan before acting.")
    spent = actions.spend(actions=not extra, extra=extra)
    last_lap = scene.state.lap if extra else actions.last_lap
    set_actions(scene, seat, replace(spent, used=actions.used + 1, last_lap=last_lap))
    return extra


def spend_on(scene: GameScene, seat: int, throw: Throw, split: int | None = None) -> Throw:
    """Spend an action on a roll that is made at once. Returns the throw, reduced for any multiple action."""
    actions = scene[seat].status.actions
    return throw if use_action(scene, seat) else shared(scene.state, seat, actions, throw, split)


def pass_actions(scene: GameScene, seat: int, *, only_one: bool) -> None:
    """Spend the turn's actions on something that rolls nothing. They still count towards a multiple action."""
    for _ in range(1 if only_one else max(1, scene[seat].status.actions.left.actions)):
        if not use_action(scene, seat):
            actions = scene[seat].status.actions
            set_actions(scene, seat, replace(actions, counted=actions.counted + 1))


def return_action(scene: GameScene, seat: int, *, extra: bool) -> None:
    actions = scene[seat].status.actions
    returned = actions.spend(actions=-(not extra), extra=-extra)
    set_actions(scene, seat, replace(returned, used=actions.used - 1, last_lap=0))


def desperately(fighter: Fighter, move: moves.Defend) -> Actions:
    """The fighter's actions after giving the whole round to a desperate defense. Refuses if they have acted."""
    actions = fighter.status.actions
    if actions.used or actions.declared or actions.desperate:
        raise Refusal(f"A desperate defense takes the whole round, and {fighter} has already used an action.")
    if move.keep_action:
        raise Refusal("A desperate defense takes the whole round, so no action can be kept.")
    # Real dice and a Willpower point are for one roll, not for every one that follows.
    return replace(actions, left=Plan(actions=0), desperate=replace(move, rolled=None, abort=None, always=None))


def hold(scene: GameScene, seat: int) -> None:
    """Turn the ordinary actions left into reserved defenses or, with none left, keep the extra actions for defense."""
    fighter = scene[seat]
    actions = fighter.status.actions
    if held := actions.left.actions:
        if actions.failed_abort:
            raise Refusal(
                f"{fighter} failed to abort, and cannot hold for defense this round. Act as planned, or /pass."
            )
        if scene.state.is_under_attack(seat):
            raise Refusal(f"{fighter}'s plan cannot change while an attack on them is unsettled. Answer that first.")
        plan = replace(actions.plan, actions=actions.plan.actions - held, defenses=actions.plan.defenses + held)
        set_actions(scene, seat, replace(actions.spend(actions=held, defenses=-held), plan=plan))
    elif has_further_turn(fighter):
        set_actions(scene, seat, replace(actions, holding_extra=True))
    else:
        raise Refusal(f"{fighter} has no action left to hold this round.")
    scene.show(Remark(f"Held for defense: {actions_left(scene[seat])}.", secret=seat))
    scene.report(f"{fighter} waits")
