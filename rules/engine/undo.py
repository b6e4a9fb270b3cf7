"""Taking a move back. A GM may undo any move; a player, one of their own that rolled nothing."""

from collections.abc import Sequence
from dataclasses import fields, replace

from rules.engine import roster
from rules.engine.play import Outcome
from rules.engine.rehearsal import NO_DICE
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model.catalog import game_for
from rules.model.events import Event, Remark, rolls_in
from rules.model.state import Encounter, Prompt

_NOT_YOURS = "The latest move is not yours, so only the GM can undo it."
# What an unseen move may change without building on the move before it. Combatants are compared apart.
_INCIDENTAL = (
    "combatants",
    "hidden",
    "prompts",
    "settings",
    "next_settings",
    "played",
    "paused",
    "last_seat",
    "last_id",
)


def undo(state: Encounter, earlier: Encounter, events: Sequence[Event], *, by: int, made_by: int | None) -> Outcome:
    """Take back the move that led from `earlier` to `state` with these events."""
    rolled_dice = [each for each in events if any(roll.dice for roll in rolls_in([each]))]
    if by not in state.gms and made_by != by:
        raise Refusal(_NOT_YOURS)
    if by not in state.gms and rolled_dice:
        raise Refusal("That move rolled dice, so only the GM can undo it.")
    steps = [
        Remark(each.headline, secret=each.secret, conditions=each.conditions)
        for each in events
        if each.kind != "request"
    ]
    if rolled_dice:
        secret = rolled_dice[0].secret if all(each.secret for each in rolled_dice) else None
        steps.append(Remark("Its rolls stay in the log, marked as undone.", secret=secret))
    # Asking anyone afresh would show that something had been undone.
    scene = EngineScene(rewind(state, earlier, state.prompts if is_unseen(earlier, events) else ()), NO_DICE, by)
    roster.free_names(scene)
    return Outcome(scene.state, (Event(kind="undo", headline="Undone", steps=tuple(steps)), *scene.events))


def is_unseen(before: Encounter, events: Sequence[Event]) -> bool:
    """Whether a move told the table nothing, as a foe's plan or a hidden foe's wound does not."""
    return bool(events) and all(each.secret and before.hides(each.secret) for each in events)


def without_move(before: Encounter, after: Encounter, later: Encounter) -> Encounter:
    """Remove the move that led from `before` to `after`, but keep the unseen moves that led on to `later`.

    Refuses if those moves built on it: they passed the turn, say, or added a foe of the game that it chose.
    """
    has_moved_on = replace(later, **{name: getattr(after, name) for name in _INCIDENTAL}) != after
    if has_moved_on or game_for(before.system) is not game_for(later.system):
        raise Refusal(_NOT_YOURS)
    combatants = dict(before.combatants)
    for seat, now in later.combatants.items():
        was = after.combatants.get(seat)
        for name in (each.name for each in fields(now) if getattr(now, each.name) != getattr(was, each.name, None)):
            if seat not in combatants or getattr(before[seat], name) != getattr(was, name, None):
                raise Refusal(_NOT_YOURS)
            combatants[seat] = replace(combatants[seat], **{name: getattr(now, name)})
    return replace(before, combatants=combatants, hidden=later.hidden)


def rewind(state: Encounter, earlier: Encounter, keeping: Sequence[Prompt] = ()) -> Encounter:
    """Return `earlier` with no seat or id reused. Its prompts get new ids, unless they match a prompt in `keeping`."""
    still_open = {replace(each, id=0): each for each in keeping}
    prompts = tuple(
        still_open.get(replace(each, id=0)) or replace(each, id=state.last_id + number)
        for number, each in enumerate(earlier.prompts, start=1)
    )
    return replace(earlier, prompts=prompts, last_id=state.last_id + len(prompts), last_seat=state.last_seat)
