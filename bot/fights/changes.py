"""Everything that one move changes in the store."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.fights import late_defenses
from bot.store import dispatches, encounters, fighting, log, prompts, settings, undo_points
from bot.store.codec import pack_state
from bot.store.database import Connection
from bot.store.dispatches import Dispatch, Spent
from bot.store.encounters import Fight
from bot.store.log import Entry
from bot.store.undo_points import UndoPoint
from rules import Combatant, Encounter, Notice, Outcome, Vitals, VitalsChange, limits, moves, still_picked


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    before: Fight
    after: Fight
    entry: Entry
    undoes: int | None = None
    notices: Sequence[Notice] = ()
    vitals_changes: Sequence[VitalsChange] = ()
    holds: Mapping[int, Vitals] = field(default_factory=dict)
    """The saved characters that the move brings into the fight: by id, the vitals that each had when read."""
    kept_points: Sequence[UndoPoint] = ()
    """For an undo that passes over later moves, those moves' undo points, newest first."""
    note_link: str | None = None
    """The address of the post that the entry's note was taken from."""


def of_move(
    fight: Fight,
    move: moves.Move,
    outcome: Outcome,
    now: float,
    *,
    by: int | None,
    interaction: int | None = None,
    note: str | None = None,
) -> Change:
    after = _advanced(fight, outcome.state, move, by, now)
    if by is not None or (outcome.events and not isinstance(move, moves.Pause)):
        after = replace(after, undo_top=fight.undo_top + 1, undo_depth=min(fight.undo_depth + 1, limits.UNDO_DEPTH))
    entry = Entry(number=after.last_move, user=by, at=now, events=outcome.events, note=note, interaction=interaction)
    return Change(
        before=fight,
        after=after,
        entry=entry,
        notices=outcome.notices,
        vitals_changes=outcome.vitals_changes,
    )


def of_undo(fight: Fight, number: int, outcome: Outcome, now: float, *, by: int, interaction: int) -> Change:
    after = _advanced(fight, outcome.state, None, by, now)
    after = replace(after, undo_top=fight.undo_top - 1, undo_depth=fight.undo_depth - 1)
    entry = Entry(number=after.last_move, user=by, at=now, events=outcome.events, interaction=interaction)
    return Change(before=fight, after=after, entry=entry, undoes=number, vitals_changes=outcome.vitals_changes)


def _advanced(fight: Fight, state: Encounter, move: moves.Move | None, by: int | None, now: float) -> Fight:
    users = (by, *state.gms, *(each.player for each in state.combatants.values()))
    return replace(
        fight,
        state=state,
        packed=pack_state(state),
        last_move=fight.last_move + 1,
        closed_prompts=late_defenses.after_move(fight, state, move, by, now),
        members=fight.members.union(filter(None, users)),
        next_notes={} if state.ended else fight.next_notes,
        picks={
            each.id: still_picked(fight.picks[each.id], each.seat, fight.state, state)
            for each in state.prompts
            if each.id in fight.picks
        },
    )


def saved_in(state: Encounter) -> dict[int, Combatant]:
    """The saved characters that are in the fight, by id."""
    return {each.saved_as: each for each in state.combatants.values() if each.saved_as and not state.ended}


def store(connection: Connection, change: Change, to_send: Sequence[Dispatch]) -> list[Spent]:
    """Write a move and its dispatches. Returns the messages of the prompts that it closed."""
    before, after, now = change.before, change.after, change.entry.at
    encounters.save(connection, before, after, now)
    log.append(connection, after.id, change.entry)
    if change.undoes is not None:
        log.mark_undone(connection, after.id, change.undoes)
    dispatches.add(connection, to_send)
    saved = _save_characters(connection, change)
    if after.state.ended:
        undo_points.remove_all(connection, after.id)
        settings.clear(connection, after.place.guild, settings.Scope("encounter", after.id))
    elif after.undo_top > before.undo_top:
        undo_points.put(connection, after.id, after.undo_top, [UndoPoint(after.last_move, before.packed, saved)])
    else:
        undo_points.put(connection, after.id, after.undo_top, change.kept_points)
    return prompts.after_move(connection, before, after, now)


def _save_characters(connection: Connection, change: Change) -> tuple[VitalsChange, ...]:
    """Apply a move to the saved characters in the fight. Returns the changes made, for an undo to take back."""
    fight_id = change.after.id
    for character, vitals in change.holds.items():
        fighting.hold(connection, fight_id, character, vitals, is_new=change.undoes is None)
    saved = [fighting.save_change(connection, fight_id, each) for each in change.vitals_changes]
    gone = saved_in(change.before.state).keys() - saved_in(change.after.state).keys()
    saved += [fighting.release(connection, fight_id, each) for each in gone]
    return tuple(filter(None, saved))
