"""Plans an undo: which move it takes back, and what happens to the saved characters that the move touched."""

from collections.abc import Mapping
from dataclasses import replace

import rules
from bot.fights import changes
from bot.fights.changes import Change
from bot.store import fighting, log, undo_points
from bot.store.codec import pack_state
from bot.store.database import Connection
from bot.store.encounters import Fight
from bot.store.log import Entry
from bot.store.undo_points import UndoPoint
from rules import Encounter, Refusal, Vitals, VitalsChange, limits
from rules.engine import between_fights


def plan(
    connection: Connection, fight: Fight, chosen: Mapping[str, str], *, user: int, now: float, interaction: int
) -> Change:
    """Work out the change that an undo makes. `chosen` are the current settings, which an undo leaves as they are."""
    point, earlier, entry, later = _latest_known(connection, fight, user)
    outcome = rules.undo(fight.state, earlier, entry.events, by=user, made_by=entry.user)
    saved = point.vitals_changes
    if saved is None:
        saved = _changes_between(earlier, fight.state)
    state, holds = _with_returners(connection, fight, outcome.state, saved)
    has_returner_changed = state != outcome.state
    taken_back = tuple(each.reversed() for each in reversed(saved))
    outcome = replace(outcome, state=rules.configure(state, chosen), vitals_changes=taken_back)
    change = changes.of_undo(fight, point.move, outcome, now, by=user, interaction=interaction)
    if has_returner_changed:  # Earlier states would bring them back as they no longer are.
        change = replace(change, after=replace(change.after, undo_depth=0))
    return replace(change, holds=holds, kept_points=later)


def _latest_known(
    connection: Connection, fight: Fight, user: int
) -> tuple[UndoPoint, Encounter, Entry, list[UndoPoint]]:
    """Find the latest move that this user knows of. Returns its undo point, the state to go back to, and its log entry.

    A player's undo skips the GM's unseen moves, which stand. Their points come last, rewritten without the undone move.
    """
    unseen: list[tuple[UndoPoint, Encounter]] = []
    for point in undo_points.newest_first(connection, fight.id, fight.undo_top, fight.undo_depth):
        earlier, entry = point.state(fight.state.system), log.entry(connection, fight.id, point.move)
        if user not in fight.state.gms and rules.is_unseen(earlier, entry.events):
            unseen.append((point, earlier))
        elif not unseen:
            return point, earlier, entry, []
        else:
            states = (fight.state, *(state for _, state in unseen))
            now, *kept = (rules.without_move(earlier, states[-1], each) for each in states)
            points = [replace(each, packed=pack_state(state)) for (each, _), state in zip(unseen, kept, strict=True)]
            return point, now, entry, points
    raise Refusal(
        f"There is nothing to undo. Undo goes back at most {limits.UNDO_DEPTH} moves, "
        "and not past the return of a saved character who had changed since leaving."
    )


def _changes_between(earlier: Encounter, state: Encounter) -> tuple[VitalsChange, ...]:
    """What a move did to saved characters, for an undo point from before schema 0007, which does not say."""
    game, now = rules.game_for(state.system), changes.saved_in(state)
    return tuple(
        VitalsChange(character=key, before=rules.vitals_of(game, was), after=rules.vitals_of(game, now[key]))
        for key, was in changes.saved_in(earlier).items()
        if key in now and now[key].sheet == was.sheet
    )


def _with_returners(
    connection: Connection, fight: Fight, state: Encounter, saved: tuple[VitalsChange, ...]
) -> tuple[Encounter, dict[int, Vitals]]:
    """Update the saved characters that an undo brings back into the fight. Also returns their vitals, for `holds`."""
    as_they_left, holds = {each.character: each.after for each in saved}, {}
    held = changes.saved_in(fight.state)
    for character, combatant in changes.saved_in(state).items():
        if character in held:
            continue
        kept = fighting.find(connection, character)
        if kept and kept.fight is None and character in as_they_left:
            since = VitalsChange(character=character, before=as_they_left[character], after=kept.vitals)
            returner, holds[character] = between_fights.caught_up(state.system, combatant, since), kept.vitals
        else:
            returner = replace(combatant, saved_as=None, copy_of=character)
        state = replace(state, combatants={**state.combatants, combatant.seat: returner})
    return state, holds
