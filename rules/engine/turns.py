"""Whose turn it is, and the moves that use a turn without attacking."""

from rules.engine import who
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.events import Remark
from rules.model.state import DEAD, Combatant, Encounter


def require_able(scene: EngineScene, combatant: Combatant) -> None:
    state = scene.state
    if not state.round:
        raise Refusal("The fight has not begun. The GM starts it with /encounter begin.")
    if word := scene.game.cannot_act(state, combatant):
        raise Refusal(f"{combatant} is {word} and has no action this round.")
    if combatant.first_round > state.round:
        raise Refusal(f"{combatant} has only just arrived, and acts from the next round.")


def _what_is_awaited(state: Encounter) -> str:
    if state.turn is not None:
        return f"it is {state[state.turn]}'s. You will be pinged when yours comes."
    if asked := next((each for each in state.prompts if each.attack is not None), None):
        return f"{state[asked.seat]} must first answer an attack, from its prompt or /status."
    return "the fight is paused. Go on with /encounter resume."


def claim_action(scene: EngineScene, combatant: Combatant) -> None:
    """Check that they may use an action now, and close the turn's prompt so that it is answered only once."""
    require_able(scene, combatant)
    if scene.state.turn != combatant.seat and not scene.by_gm:  # A GM may act for anyone at any time.
        raise Refusal(f"It is not {combatant}'s turn: {_what_is_awaited(scene.state)}")
    _use_for(scene, combatant)


def _use_for(scene: EngineScene, combatant: Combatant) -> None:
    if scene.state.is_held_up(combatant.seat):
        raise Refusal(f"{combatant}'s power waits for an earlier attack. To do something else, /encounter cancel it.")
    close_prompt(scene, combatant.seat)
    note_stand_in(scene, combatant)
    if combatant.player not in (None, scene.by) and scene.state.turn != combatant.seat:
        scene.losses[combatant.seat].append("had an action played by the GM")


def close_prompt(scene: EngineScene, seat: int) -> None:
    if scene.state.turn == seat:
        scene.update(prompts=tuple(each for each in scene.state.prompts if each.kind != "turn"))


def note_stand_in(scene: EngineScene, combatant: Combatant) -> None:
    """Add a remark to the next event if the GM is acting for a player's combatant."""
    if combatant.player not in (None, scene.by):
        scene.show(f"The GM acts for {combatant}.")


def use_action(scene: EngineScene, move: moves.Pass | moves.Escape) -> None:
    combatant = who.subject(scene, move)
    claim_action(scene, combatant)
    scene.game.perform(scene, combatant.seat, move)


def at_any_time(scene: EngineScene, move: moves.Damage | moves.Heal) -> None:
    combatant = who.subject(scene, move)
    note_stand_in(scene, combatant)
    scene.game.perform(scene, combatant.seat, move)


def heal(scene: EngineScene, move: moves.Heal) -> None:
    if move.options.keys() <= {"character", "prompt"}:
        scene.fully_healed.add(who.subject(scene, move).seat)
    at_any_time(scene, move)


def declare_defense(scene: EngineScene, combatant: Combatant, move: moves.Defend) -> None:
    require_able(scene, combatant)
    _use_for(scene, combatant)
    guarded = combatant.seat if move.protect is None else int(move.protect)
    if not (scene.state.is_under_attack(guarded) or _anyone_left(scene, combatant.seat)):
        scene.show(Remark("Nobody else is left to act this round.", secret=combatant.seat))
    scene.game.perform(scene, combatant.seat, move)


def _anyone_left(scene: EngineScene, seat: int) -> bool:
    state, game = scene.state, scene.game
    to_come = {*state.queue, state.turn}
    return any(
        (each.seat in to_come and game.has_action(state, each.seat)) or game.has_further_turn(each)
        for each in state.combatants.values()
        if each.seat != seat and not game.cannot_act(state, each)
    )


def plan(scene: EngineScene, move: moves.Plan) -> None:
    combatant = who.subject(scene, move)
    if not scene.state.hides(combatant.seat):  # Asking a foe afresh would show that its plan had changed.
        close_prompt(scene, combatant.seat)
    note_stand_in(scene, combatant)
    scene.game.perform(scene, combatant.seat, move)


def delay(scene: EngineScene, move: moves.Delay) -> None:
    combatant = who.subject(scene, move)
    claim_action(scene, combatant)
    state, seat = scene.state, combatant.seat
    if seat != state.turn and seat not in state.queue:
        raise Refusal(f"{combatant}'s turn is over for this round.")
    if combatant.delayed_in == state.round:
        raise Refusal(f"{combatant} has already delayed, and can do so only once a round. Act, or /pass.")
    ahead = state.queue.index(seat) if seat in state.queue else 0
    queue = [each for each in state.queue if each != seat]
    if not queue[ahead:]:
        raise Refusal(f"Nobody acts after {combatant} this round. Act now, or /pass.")
    after = state[queue[-1]] if move.after is None else who.combatant_named(state, move.after)
    if after.seat not in queue[ahead:]:
        raise Refusal(f"{after} does not act after {combatant} this round. Name someone whose turn is still to come.")
    queue.insert(queue.index(after.seat) + 1, seat)
    scene.update(queue=tuple(queue), turn=None if state.turn == seat else state.turn)
    scene.change(seat, delayed_in=state.round)
    scene.report(f"{combatant} delays until after {after}")


def give_back(scene: EngineScene, seat: int) -> None:
    """Return the turn to someone who has been given an action back, ahead of whoever has it."""
    state = scene.state
    close_prompt(scene, seat if state.turn is None else state.turn)
    if seat != state.turn and seat not in state.queue:
        interrupted = () if state.turn is None else (state.turn,)
        scene.update(turn=None, queue=(seat, *interrupted, *state.queue))


def end_if_spent(scene: EngineScene) -> bool:
    """End a turn that has nothing left in it. True if there was one."""
    state = scene.state
    seat = state.turn
    if seat is None or (scene.game.has_action(state, seat) and not scene.game.cannot_act(state, state[seat])):
        return False
    close_prompt(scene, seat)
    if (posted := state[seat].posted) and posted.waits_for_attacks:  # It must not go off unasked a round later.
        scene.change(seat, posted=None)
        scene.losses[seat].append("did not make their power")
        scene.report(f"{state[seat]}'s power is not made, for their turn is over")
    scene.update(turn=None)
    return True


def begin_next(scene: EngineScene) -> bool:
    """Begin the next turn or pass it over. False if it must wait for an attack, or the round has no turns left."""
    state, game = scene.state, scene.game
    if not state.queue:
        able = (state[seat] for seat in state.order if not game.cannot_act(state, state[seat]))
        further = tuple(each.seat for each in able if game.has_further_turn(each))
        if further:
            scene.update(queue=further, lap=state.lap + 1)
        return bool(further)
    seat = state.queue[0]
    if state.is_in_an_attack(seat):
        return False
    scene.update(queue=state.queue[1:])
    reason = game.begin_turn(scene, seat)
    word = game.cannot_act(scene.state, scene[seat])
    if not word and game.has_action(scene.state, seat):
        scene.update(turn=seat)
    elif not (scene[seat].has(DEAD) or state.lap or scene[seat].squad):
        scene.report(f"{scene[seat]} is passed over: {word or reason or 'no action left'}")
        if word and not game.disabled(scene[seat]):
            scene.losses[seat].append(f"lost a turn, being {word}")
    return True
