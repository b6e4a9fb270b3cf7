"""Changes that reach into the past: undoing a move, and forgetting a user."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.core.events import Event, Remark, rolls_in
from rules.core.play import Outcome
from rules.core.state import Combatant, Encounter
from rules.errors import Refusal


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
    return Outcome(rewind(state, earlier), (Event(kind="note", headline="Undone", steps=tuple(steps)),))


def rewind(state: Encounter, earlier: Encounter) -> Encounter:
    """The earlier state, with no seat or id used twice: its prompts are asked afresh."""
    prompts = tuple(replace(each, id=state.last_id + number) for number, each in enumerate(earlier.prompts, start=1))
    return replace(earlier, prompts=prompts, last_id=state.last_id + len(prompts), last_seat=state.last_seat)


def erased_name(seat: int) -> str:
    return f"Erased {seat}"


def forget(state: Encounter, user: int, blank_sheet: object) -> Encounter:
    """The encounter without this user's id, or their characters' names and sheets. The GMs take those over."""

    def erased(combatant: Combatant) -> Combatant:
        if combatant.player != user:
            return combatant
        name = erased_name(combatant.seat)
        return replace(combatant, name=name, player=None, sheet=blank_sheet, saved_as=None, posted=None, away=None)

    return replace(
        state,
        gms=tuple(each for each in state.gms if each != user),
        combatants={seat: erased(each) for seat, each in state.combatants.items()},
        prompts=tuple(replace(each, owner=None) if each.owner == user else each for each in state.prompts),
    )
