"""One move for a whole squad, or one power for several who are named. It is made for each who can make it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from rules.engine import protection, who
from rules.engine.scene import EngineScene
from rules.errors import NoDice, Refusal
from rules.model import moves
from rules.model.events import Remark, rolls_in
from rules.model.state import Combatant

_TURNS = (moves.Attack, moves.Pass, moves.Delay)
_ANSWERS = (moves.Defend, moves.Take, moves.Soak)
_AIMED = (moves.Attack, moves.Cast, moves.Use)

_Handler = Callable[[moves.Move], None]


def meant(scene: EngineScene, move: moves.Move) -> list[Combatant]:
    """The members of the squad that a move is for, if any: it names the squad, or names nobody on the squad's turn."""
    state = scene.state
    if isinstance(move, moves.Use) and isinstance(move.character, str) and move.prompt is None:
        named = who.everyone_named(state, move.character)
        if len(named) > 1 or who.is_side(state, move.character):
            return [who.require_control(scene, each) for each in named]
    if all(each.squad is None for each in state.combatants.values()):
        return []
    if move.prompt is None and move.character is not None:
        members = who.squad_named(state.combatants.values(), move.character)
        asked = {each.seat for each in state.prompts if each.attack is not None}
        is_answer = isinstance(move, _ANSWERS) and "protect" not in move.options
        attacked = [each for each in members if each.seat in asked] if is_answer else []
        return attacked[:1] or members
    prompt = state.prompt(move.prompt or 0)
    if state.turn is None or not (prompt.kind == "turn" if prompt else isinstance(move, _TURNS)):
        return []
    first = state[state.turn]
    if first.squad is None or isinstance(move, moves.Timeout | moves.End) or who.subject(scene, move) is not first:
        return []
    return who.with_squad(state, first)


def play(scene: EngineScene, members: Sequence[Combatant], move: moves.Move, handle: _Handler) -> None:
    if isinstance(move, moves.Edit) and (move.name or move.player):
        raise Refusal("A name or a player is for one combatant. Name that one in full.")
    friend = move.options.get("protect")
    if friend is not None and protection.open_on(scene.state, who.combatant_named(scene.state, friend).seat):
        _make_for_one(scene, members, move, handle)
        return
    had_action = {each.seat for each in members if scene.game.has_action(scene.state, each.seat)}
    targets = _shared_out(scene, members, move)
    refusals = _make_for_each(scene, members, move, targets, handle)
    to_tell = {seat: refusal for seat, refusal in refusals.items() if _could_have(scene, scene[seat], move)}
    if len(refusals) == len(members):
        raise next(iter((to_tell or refusals).values()))
    if len(targets) > (attackers := len(members) - len(refusals)) and not any(rolls_in(scene.events)):
        raise Refusal(f"Each attacks one target, and only {attackers} can act. Name at most that many.")
    done = {each.seat for each in members} - refusals.keys()
    done |= {seat for seat, refusal in to_tell.items() if _sits_out(scene, scene[seat], move, refusal, handle)}
    if isinstance(move, (*_TURNS, moves.Defend, *_AIMED)):
        _end_turns(scene, done & had_action if isinstance(move, moves.Use) else done)


def _shared_out(scene: EngineScene, members: Sequence[Combatant], move: moves.Move) -> list[Combatant]:
    """The targets of whom each member takes one, or none if all make the move just as it is."""
    if not (isinstance(move, _AIMED) and move.target is not None and members[0].squad):
        return []
    if isinstance(move, moves.Use) and _is_for_several(scene, members, move):
        return []
    return who.targets(scene.state, move)


def _is_for_several(scene: EngineScene, members: Sequence[Combatant], move: moves.Use) -> bool:
    """Whether the power takes several targets, as the first member who can use it has it."""
    for member in members:
        with suppress(Refusal):
            return scene.game.power_for(scene, member.seat, move).power.takes_several
    return False


def _make_for_each(
    scene: EngineScene, members: Sequence[Combatant], move: moves.Move, targets: Sequence[Combatant], handle: _Handler
) -> dict[int, Refusal]:
    """Make the move for each member in turn. Returns the refusals, by seat."""
    refusals: dict[int, Refusal] = {}
    for place, member in enumerate(members):
        own = replace(move, character=member.seat, prompt=None)
        if targets:
            target = targets[(place - len(refusals)) % len(targets)]
            own = own.from_options(
                **{**own.options, "target": target.seat, **({"others": None} if "others" in own.options else {})}
            )
        if refusal := scene.attempt(partial(handle, own)):
            refusals[member.seat] = refusal
    return refusals


def _make_for_one(scene: EngineScene, members: Sequence[Combatant], move: moves.Move, handle: _Handler) -> None:
    """Make the move for the first member who can, as only one can step in front of an attack."""
    refusals = []
    for member in members:
        refusal = scene.attempt(partial(handle, replace(move, character=member.seat)))
        if refusal is None:
            return
        refusals.append(refusal)
    raise refusals[-1]


def _sits_out(scene: EngineScene, member: Combatant, move: moves.Move, refusal: Refusal, handle: _Handler) -> bool:
    """Say why a member's move was refused. With no dice for it they pass (True), unless it is a power."""
    scene.show(Remark(str(refusal), secret=member.seat))
    passes = isinstance(refusal, NoDice) and not isinstance(move, moves.Use)
    if passes and not scene.attempt(partial(handle, moves.Pass(character=member.seat))):
        return True
    scene.report(f"{member} does not join in", secret=member.seat)
    return False


def _could_have(scene: EngineScene, member: Combatant, move: moves.Move) -> bool:
    """Whether the member was able to act. If not, nobody needs telling why they did nothing."""
    state, game = scene.state, scene.game
    if isinstance(move, moves.Use):  # It may need no action.
        return not (member.squad and game.fallen(member))
    return not game.cannot_act(state, member) and (not state.round or game.has_action(state, member.seat))


def _end_turns(scene: EngineScene, seats: set[int]) -> None:
    """Drop spent members from the turn queue, where they would hold up later turns until their attacks were settled."""
    state = scene.state
    scene.update(queue=tuple(seat for seat in state.queue if seat not in seats or scene.game.has_action(state, seat)))
