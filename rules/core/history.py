"""Changes that reach into the past: undoing a move, and forgetting a user."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from rules.core import moves
from rules.core.catalog import game_for
from rules.core.events import Event, Remark, rolls_in
from rules.core.play import Outcome, apply, usual_title
from rules.core.sheets import Vitals
from rules.core.state import Combatant, Encounter
from rules.core.traces import Traces
from rules.dice import Dice
from rules.errors import Refusal
from rules.text.names import fold, listed

_NO_TRACES = Traces()


def check_undo(state: Encounter, user: int, *, made_by: int | None, events: Iterable[Event]) -> None:
    """A GM may undo any move; a player, one of their own that rolled nothing."""
    if user in state.gms:
        return
    if made_by != user:
        raise Refusal("The latest move is not yours, so only the GM can undo it.")
    if any(roll.dice for roll in rolls_in(events)):
        raise Refusal("That move rolled dice, so only the GM can undo it.")


def undo(state: Encounter, earlier: Encounter, events: Sequence[Event], *, by: int, made_by: int | None) -> Outcome:
    """Take back the move that led from `earlier` to `state` with these events."""
    check_undo(state, by, made_by=made_by, events=events)
    steps = [Remark(each.headline, secret=each.secret) for each in events]
    if any(roll.dice for roll in rolls_in(events)):
        steps.append(Remark("Its rolls stay in the log, marked as undone."))
    return Outcome(rewind(state, earlier), (Event(kind="undo", headline="Undone", steps=tuple(steps)),))


def rewind(state: Encounter, earlier: Encounter) -> Encounter:
    """The earlier state, with no seat or id used twice: its prompts are asked afresh."""
    prompts = tuple(replace(each, id=state.last_id + number) for number, each in enumerate(earlier.prompts, start=1))
    return replace(earlier, prompts=prompts, last_id=state.last_id + len(prompts), last_seat=state.last_seat)


def erased_name(seat: int) -> str:
    return f"Erased {seat}"


def forget(state: Encounter, user: int, blank_sheet: object, traces: Traces = _NO_TRACES) -> Encounter:
    """The encounter without this user's id or words. Their combatants stay, nameless, for the GMs to play or remove.

    If it is still running, `play_on` must follow.
    """
    game = game_for(state.system)
    seats = traces.seats | {seat for seat, each in state.combatants.items() if each.player == user}
    stock = [game.read_sheet(each.stats).sheet for each in game.stock_characters(state.system)]
    others_weapons = {fold(name) for seat in state.combatants.keys() - seats for name in game.weapons(state, seat)}

    def erased(combatant: Combatant) -> Combatant:
        sheet = combatant.sheet if combatant.sheet in stock else blank_sheet
        return replace(
            combatant,
            name=erased_name(combatant.seat),
            player=None if combatant.player == user else combatant.player,
            sheet=sheet,
            status=game.enter(sheet, Vitals(health=game.vitals(combatant).health)),
            conditions=tuple(each for each in combatant.conditions if each.name in game.conditions),
            saved_as=None,
            orders=None,
            posted=None,
            away=None,
            timeouts=0,
        )

    def is_their_weapon(name: str) -> bool:
        return fold(name) in traces.headlines and fold(name) not in others_weapons

    def spared(combatant: Combatant) -> Combatant:
        kept = tuple(each for each in combatant.conditions if (combatant.seat, each.name) not in traces.labels)
        return replace(combatant, conditions=kept, status=_without(combatant.status, is_their_weapon))

    attacks = {
        each.id: replace(each, stage="defense", requested=None) if each.requested and each.target in seats else each
        for each in state.attacks
        if each.attacker not in seats
    }
    return replace(
        state,
        name=usual_title(state.system) if traces.title else state.name,
        gms=tuple(each for each in state.gms if each != user),
        combatants={seat: (erased if seat in seats else spared)(each) for seat, each in state.combatants.items()},
        rulings={} if seats else state.rulings,
        attacks=tuple(attacks.values()),
        prompts=tuple(
            replace(each, owner=None) if each.owner == user else each
            for each in state.prompts
            if each.attack is None or each.attack in attacks
        ),
    )


def _without(status: Any, is_unwanted: Callable[[str], bool]) -> Any:
    """A game's status may list the names of other people's attacks, such as the powers that it is blocking."""
    if isinstance(status, tuple):
        return tuple(each for each in status if not (isinstance(each, str) and is_unwanted(each)))
    if is_dataclass(status) and not isinstance(status, type):
        parts = {each.name: _without(getattr(status, each.name), is_unwanted) for each in fields(status)}
        return replace(status, **parts)
    return status


def play_on(state: Encounter, traces: Traces, dice: Dice) -> Outcome:
    """After `forget`: tell the table, and ask afresh whoever now answers. A fight with nobody left in it ends."""
    state = replace(state, prompts=tuple(each for each in state.prompts if each.seat not in traces.seats))
    steps = []
    if left := [str(each) for seat, each in state.combatants.items() if seat in traces.seats]:
        steps.append(Remark(f"What remains of {listed(left)} is for the GM to play, /encounter edit or remove."))
    deserted = not state.gms and all(each.is_foe for each in state.combatants.values())
    if not state.gms:
        steps.append(Remark("There is no GM now. Anyone with Manage Server can name one with /encounter gm."))
    outcome = apply(state, moves.End(as_manager=True) if deserted else moves.Refresh(), dice, by=None)
    notice = Event(kind="note", headline="Someone has had their data deleted", steps=() if deserted else tuple(steps))
    return Outcome(outcome.state, (notice, *outcome.events))
