"""After every move, play on until somebody has to be asked."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from rules.engine import attacks, conditions, orders, protection, rounds, turns
from rules.engine.defenses import why_no_choice
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.events import Remark
from rules.model.state import Encounter, OpenAttack, Prompt, PromptKind


def advance(scene: EngineScene) -> None:
    while _step(scene):
        pass
    _update_prompts(scene)


def _step(scene: EngineScene) -> bool:
    """Do one thing that needs nobody's answer. False if there is none."""
    if not scene.state.round or scene.state.ended:
        return False
    conditions.release_from_fallen(scene)
    for each in scene.state.combatants.values():
        if each.posted:
            scene.game.plan_ahead(scene, each.seat, each.posted.move, stands=True)
    if attacks.drop_void(scene) or turns.end_if_spent(scene):
        return True
    state = scene.state
    if state.paused:
        return False
    if any(_move_along(scene, attack) for attack in _unblocked(state)):
        return True
    if state.turn is not None:
        return not state.is_held_up(state.turn) and orders.take_turn(scene, state.turn)
    if turns.begin_next(scene):
        return True
    if state.attacks:
        return False
    rounds.next_round(scene)
    return True


def _unblocked(state: Encounter) -> Iterator[OpenAttack]:
    """The attacks that share no combatant with an earlier one. The parts of one attack do not wait for each other."""
    busy: set[int] = set()
    for _, together in groupby(state.attacks, key=lambda each: each.volley or each.id):
        parts = list(together)
        yield from (each for each in parts if busy.isdisjoint(each.parties))
        busy.update(seat for each in parts for seat in each.parties)


def _move_along(scene: EngineScene, attack: OpenAttack) -> bool:
    if attack.stage == "queued":
        protector = scene.game.declared_protector(scene.state, attack)
        if protector is not None and protection.is_busy(scene.state, protector, attack):
            return False
        scene.carry_on(attack, scene.game.open(scene, replace(attack, stage="defense")))
    elif attack.stage == "permission":
        return _follow_ruling(scene, attack)
    elif attack.stage == "chosen":
        return _settle_together(scene, scene.state.parts_of(attack))
    elif attack.stage == "soak":
        if not orders.soaks_unasked(scene.state, scene[attack.defender]):
            return False
        attacks.finish(scene, attack, moves.Soak())
    elif reason := why_no_choice(scene.game, scene.state, attack):
        scene.show(Remark(reason, secret=attack.target, instead=f"{scene[attack.target]} makes no defense."))
        attacks.settle(scene, attack, moves.Take())
    else:
        return orders.answer_attack(scene, attack)
    return True


def _settle_together(scene: EngineScene, parts: list[OpenAttack]) -> bool:
    if any(each.stage != "chosen" for each in parts):
        return False
    for part, becomes in zip(parts, scene.game.settle_together(scene, parts), strict=True):
        scene.carry_on(part, becomes)
    return True


def _follow_ruling(scene: EngineScene, attack: OpenAttack) -> bool:
    """Resolve a permission request that has become refused, illegal or allowed by another ruling. True if it had."""
    assert attack.requested is not None
    try:
        offer = scene.game.offer(scene.state, attack, attack.requested)
    except Refusal:
        scene.carry_on(attack, replace(attack, stage="defense", requested=None))
        return True
    if offer.permission is None:
        attacks.settle(scene, attack, attack.requested)
    return offer.permission is None


def _update_prompts(scene: EngineScene) -> None:
    """Set the state's prompts to the answers that are now needed. A prompt that was already open keeps its id."""
    known = {(each.kind, each.seat, each.owner, each.attack): each.id for each in scene.state.prompts}
    prompts = tuple(
        replace(each, id=known.get((each.kind, each.seat, each.owner, each.attack)) or scene.next_id())
        for each in _needed_prompts(scene.state)
    )
    scene.update(prompts=prompts)


def _needed_prompts(state: Encounter) -> Iterator[Prompt]:
    for attack in state.attacks:
        if attack.stage in ("queued", "chosen"):
            continue
        seat, asking_gm = attack.defender, attack.stage == "permission"
        kind: PromptKind = "soak" if attack.stage == "soak" else "defense"
        yield Prompt(id=0, kind=kind, seat=seat, owner=state[seat].player, attack=attack.id, suspended=asking_gm)
        if asking_gm:
            yield Prompt(id=0, kind="permission", seat=seat, owner=None, attack=attack.id)
    if state.turn is not None and not state.is_held_up(state.turn):
        yield Prompt(id=0, kind="turn", seat=state.turn, owner=state[state.turn].player)
