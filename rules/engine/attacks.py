"""The queue of attacks: making one, answering one, and taking one back."""

from collections.abc import Sequence
from dataclasses import replace

from rules import limits
from rules.engine import posted, protection, turns, who
from rules.engine.defenses import defenses, name_of
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import options_of
from rules.model.choices import Offer
from rules.model.events import Remark
from rules.model.state import COWED, DEAD, FLEEING, UNSEEN, Combatant, OpenAttack, Orders
from rules.text.names import listed


def attack(scene: EngineScene, move: moves.Attack) -> None:
    attacker = who.subject(scene, move)
    if posted.must_wait(scene, attacker):
        _post_ahead(scene, attacker, move)
    else:
        turns.claim_action(scene, attacker)
        declare(scene, attacker.seat, move)


def require_nerve(combatant: Combatant) -> None:
    for name in (FLEEING, COWED):
        if combatant.has(name):
            raise Refusal(f"{combatant} is {name}, and can make no attack and use no power on a foe.", reason="daunted")


def declare(scene: EngineScene, seat: int, move: moves.Attack, *, is_free: bool = False) -> None:
    """Spend the action and put the attack at the back of the queue, once for each of its targets."""
    state, targets = scene.state, who.targets(scene.state, move)
    require_nerve(scene[seat])
    for target in targets:
        if target.seat == seat:
            raise Refusal(f"{target} cannot be their own target. Name someone else, or use /damage.")
        if target.has(DEAD):
            raise Refusal(f"{target} is dead. Choose another target.")
    if len(state.attacks) + len(targets) > limits.UNSETTLED_ATTACKS:
        raise Refusal(f"At most {limits.UNSETTLED_ATTACKS} attacks can be unsettled at once. Answer some first.")
    first, *others = seats = [each.seat for each in targets]
    move = replace(move, character=seat, target=first, others=tuple(others) or None, prompt=None)
    if others and not scene.game.takes_several_targets(scene[seat], move):
        raise Refusal("That attack is for one target. Name one, or see /help for those that can have several.")
    title, blow = scene.game.declare(scene, seat, first, move)
    if hid_by := scene[seat].condition(UNSEEN):
        scene.remove_conditions(seat, UNSEEN)
        scene.show(f"The attack is unseen, and gives {scene[seat]} away.")
    ids = [scene.next_id() for _ in seats]
    made = tuple(
        OpenAttack(
            id=number,
            attacker=seat,
            target=target,
            title=title,
            move=replace(move, unseen=True) if hid_by else move,
            blow=blow,
            hid_by=hid_by,
            is_free=is_free,
            volley=ids[0] if others else None,
        )
        for number, target in zip(ids, seats, strict=True)
    )
    if state.is_in_an_attack(seat, *seats) and not scene[seat].squad:
        scene.show("It waits for an earlier attack to be settled.")
    scene.update(attacks=(*scene.state.attacks, *made))
    scene.change(seat, last_target=first, chosen_weapon=None)
    headline = f"{scene[seat]} attacks {listed(map(str, targets))} with {title}"
    scene.report(headline, "attack", attack=None if others else ids[0])


def _post_ahead(scene: EngineScene, attacker: Combatant, move: moves.Attack) -> None:
    trial = posted.rehearse(scene, attacker, lambda trial: declare(trial, attacker.seat, move))
    made = trial.state.attacks[0]
    kept = replace(made.move, unseen=move.unseen)
    if move.weapon is None and made.title in scene.game.weapons(trial.state, attacker.seat):
        kept = replace(kept, weapon=made.title)  # A parry or a new form may change the usual one meanwhile.
    posted.post(scene, attacker.seat, move, posted.keeping(scene, attacker.seat, kept, made.title))


def _facing(scene: EngineScene, defender: Combatant) -> OpenAttack | None:
    """The attack that waits for this combatant's defense."""
    for each in scene.state.attacks:
        if each.stage == "soak" and each.defender == defender.seat:
            raise Refusal(f"That attack has already hit {defender}. Finish it with /soak.")
        if each.stage == "chosen" and each.target == defender.seat:
            raise Refusal(f"{defender} has answered that attack, which waits for its other targets. See /status.")
        if each.stage in ("defense", "permission") and each.target == defender.seat:
            return each
    return None


def defend(scene: EngineScene, move: moves.Defend) -> None:
    defender = who.subject(scene, move)
    against = None if move.against is None else who.combatant_named(scene.state, move.against).seat
    if against == defender.seat:
        raise Refusal(f"{defender} cannot defend against themselves. Name an attacker in against.")
    move = replace(move, character=defender.seat, against=against, prompt=None)
    if move.protect is not None:
        protection.protect(scene, defender, move)
        return
    facing = _facing(scene, defender)
    if facing is None:
        turns.declare_defense(scene, defender, move)
        return
    if against not in (None, facing.attacker):
        raise Refusal(f"The attack by {scene[facing.attacker]} comes first. Answer that one, or use /take.")
    try:
        offer = scene.game.offer(scene.state, facing, move)
    except Refusal as refusal:
        others = [each.move for each in defenses(scene.game, scene.state, facing) if isinstance(each, Offer)]
        commands = [f"/{each.maneuver}" + (f" power:{each.power}" if each.power else "") for each in others]
        raise Refusal(f"{refusal} You can {listed([*commands, '/take'], 'or')}.", reason=refusal.reason) from None
    turns.note_stand_in(scene, defender)
    if move.always:
        _make_standing_order(scene, defender, move)
    if offer.permission is None or scene.by_gm:
        if offer.permission:
            scene.update(rulings={**scene.state.rulings, offer.permission.key: True})
        settle(scene, facing, move)
    elif facing.stage == "permission":
        raise Refusal("The GM has already been asked. Wait for their answer, or choose another defense.")
    else:
        scene.carry_on(facing, replace(facing, stage="permission", requested=move))
        scene.report(f"{defender} asks the GM: {offer.permission.question}", "request")


def take(scene: EngineScene, move: moves.Take) -> None:
    defender = who.subject(scene, move)
    facing = _facing(scene, defender)
    if facing is None:
        raise Refusal(f"No attack is waiting for {defender}'s answer. See /status for who is being waited for.")
    turns.note_stand_in(scene, defender)
    if move.always:
        _make_standing_order(scene, defender, move)
    scene.show(f"{defender} makes no defense.")
    settle(scene, facing, move)


def settle(scene: EngineScene, facing: OpenAttack, answer: moves.Defend | moves.Take) -> None:
    facing = replace(facing, stage="defense", requested=None)
    scene.carry_on(facing, scene.game.settle(scene, facing, answer))


def _make_standing_order(scene: EngineScene, defender: Combatant, answer: moves.Defend | moves.Take) -> None:
    known = options_of(type(answer), scene.game)
    given = {name: value for name, value in answer.options.items() if name in known and name != "abort"}
    kept = {name: value for name, value in given.items() if known[name].can_be_ordered}
    orders = Orders(
        defense=answer.options.get("maneuver", "take"),
        abort=answer.options.get("abort", "roll"),
        keep_willpower=defender.orders.keep_willpower if defender.orders else 0,
        options=kept,
    )
    scene.change(defender.seat, orders=orders)
    once = listed(name.replace("_", " ") for name in given if name not in kept)
    only_now = f" An order cannot keep {once}." if once else ""
    text = f"{defender} will always do this.{only_now} To be asked again: /orders defense:ask"
    scene.show(Remark(text, secret=defender.seat))


def soak(scene: EngineScene, move: moves.Soak) -> None:
    defender = who.subject(scene, move)
    for each in scene.state.attacks:
        if each.stage == "soak" and each.defender == defender.seat:
            turns.note_stand_in(scene, defender)
            finish(scene, each, move)
            return
    raise Refusal(f"{defender} has nothing to soak. See /status for who is being waited for.")


def finish(scene: EngineScene, hit: OpenAttack, move: moves.Soak) -> None:
    scene.game.soak(scene, hit, move)
    scene.carry_on(hit, None)


def land_hits(scene: EngineScene, seat: int) -> None:
    """Finish the rolled attacks on this combatant, with no defense, and any of theirs that wait only for a soak."""

    def is_due(hit: OpenAttack) -> bool:
        return bool(hit.rolled) and (hit.defender == seat or (hit.stage == "soak" and seat in hit.parties))

    while hit := next(filter(is_due, scene.state.attacks), None):
        if hit.stage == "soak":
            finish(scene, hit, moves.Soak())
        else:
            settle(scene, hit, moves.Take())


def rule(scene: EngineScene, move: moves.Rule) -> None:
    who.require_gm(scene, "allow or refuse a defense")
    state = scene.state
    requests = [(each, each.requested) for each in state.attacks if each.requested]
    if move.prompt is not None or move.character is not None:
        seat = who.subject(scene, move).seat
        requests = [request for request in requests if request[0].target == seat]
    if not requests:
        raise Refusal("No such request is waiting for your permission. See /status for who is being waited for.")
    if len(requests) > 1:
        asking = listed(str(state[each.target]) for each, _ in requests)
        raise Refusal(f"{asking} have each asked. Say which with character.")
    facing, requested = requests[0]
    if permission := scene.game.offer(state, facing, requested).permission:
        scene.update(rulings={**state.rulings, permission.key: move.allow})
    verdict = "allows" if move.allow else "refuses"
    scene.report(f"The GM {verdict} {state[facing.target]}'s {name_of(requested)}, for the rest of this fight")
    if move.allow:
        settle(scene, facing, requested)


def cancel(scene: EngineScene, move: moves.Cancel) -> None:
    attacker = who.subject(scene, move)
    made = [each for each in scene.state.attacks if each.attacker == attacker.seat]
    if attacker.posted:
        posted.withdraw(scene, attacker)
        if attacker.player != scene.by:
            scene.losses[attacker.seat].append(f"had their posted {attacker.posted.noun} taken back by the GM")
        scene.report(f"{attacker}'s posted {attacker.posted.noun} is taken back")
        return
    if not made:
        on_them = [str(scene[each.attacker]) for each in scene.state.attacks if each.target == attacker.seat]
        hint = f"For the one on them, name {on_them[0]}." if on_them else "A GM can /undo a settled one."
        raise Refusal(f"{attacker} has made no attack that is still unsettled. {hint}")
    latest = made[-1]
    if latest.rolled:
        who.require_gm(scene, "take back an attack that has been rolled")
    if latest.stage == "soak":
        raise Refusal("That attack has already hit. Finish it with /soak, or take it back with /undo.")
    parts = scene.state.parts_of(latest)
    drop(scene, parts)
    scene.game.take_back(scene, latest)
    if hid_by := latest.hid_by:
        rest = (
            each for each in scene[attacker.seat].conditions if (each.name, each.user) == (hid_by.name, hid_by.user)
        )
        scene.put_condition(attacker.seat, hid_by, instead_of=next(rest, None))
    if not latest.is_free:
        turns.give_back(scene, attacker.seat)
    scene.report(f"{attacker}'s attack on {listed(str(scene[it.target]) for it in parts)} is taken back")


def drop(scene: EngineScene, parts: Sequence[OpenAttack]) -> None:
    """Take a whole attack out of the queue. One that was never rolled gives back the points that it cost."""
    for each in parts:
        scene.carry_on(each, None)
    if not any(each.rolled for each in parts):
        scene.game.refund(scene, parts)


def drop_all_by(scene: EngineScene, seat: int) -> list[OpenAttack]:
    """Drop every attack that this combatant has made, and return the first part of each."""
    made = [each for each in scene.state.attacks if each.attacker == seat and each is scene.state.parts_of(each)[0]]
    for each in made:
        drop(scene, scene.state.parts_of(each))
    return made


def drop_void(scene: EngineScene) -> bool:
    """Drop the first attack whose attacker can no longer act or whose target is gone. True if there was one."""
    for each in scene.state.attacks:
        if reason := _why_void(scene, each):
            parts = scene.state.parts_of(each)
            void = [part for part in parts if _why_void(scene, part)]
            if len(void) == len(parts):
                drop(scene, parts)
                report_void(scene, each, reason)
            else:
                for part in void:
                    scene.carry_on(part, None)
                scene.report(f"An attack with {each.title} goes on against its other targets")
            return True
    return False


def report_void(scene: EngineScene, made: OpenAttack, reason: str) -> None:
    scene.report(f"An attack with {made.title} comes to nothing: {reason}")


def _why_void(scene: EngineScene, made: OpenAttack) -> str | None:
    state = scene.state
    if made.target not in state.combatants:
        return "its target has left"
    if made.stage == "soak":
        return None
    if word := scene.game.cannot_act(state, state[made.attacker]):
        return f"{state[made.attacker]} is {word}"
    return f"{state[made.target]} is dead" if state[made.target].has(DEAD) else None
