"""Taking a move back. A GM may undo any move; a player, one of their own that rolled nothing."""

from collections.abc import Sequence
from dataclasses import replace

from rules.engine import roster
from rules.engine.hidden_foes import is_offstage
from rules.engine.play import Outcome
from rules.engine.rehearsal import NO_DICE
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model.events import Event, Remark, rolls_in
from rules.model.state import Encounter, Prompt


def undo(state: Encounter, earlier: Encounter, events: Sequence[Event], *, by: int, made_by: int | None) -> Outcome:
    """Take back the move that was made in `earlier` with these events.

    For a player, moves of hidden foes may have come since. Those stand.
    """
    rolled_dice = [each for each in events if any(roll.dice for roll in rolls_in([each]))]
    if by not in state.gms and made_by != by:
        raise Refusal("The latest move is not yours, so only the GM can undo it.")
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
    if is_offstage(earlier, events):
        rewound = replace(state, hidden=earlier.hidden)
    else:
        was_unseen = all(each.secret and earlier.hides(each.secret) for each in events)
        rewound = rewind(state, earlier, keeping=state.prompts if was_unseen else ())
    scene = EngineScene(rewound if by in state.gms else replace(rewound, hidden=state.hidden), NO_DICE, by)
    roster.free_names(scene)
    return Outcome(scene.state, (Event(kind="undo", headline="Undone", steps=tuple(steps)), *scene.events))


def rewind(state: Encounter, earlier: Encounter, keeping: Sequence[Prompt] = ()) -> Encounter:
    """The earlier state, with no seat or id used twice. Its prompts are asked afresh, but for any among `keeping`."""
    still_open = {replace(each, id=0): each for each in keeping}
    prompts = tuple(
        still_open.get(replace(each, id=0)) or replace(each, id=state.last_id + number)
        for number, each in enumerate(earlier.prompts, start=1)
    )
    return replace(earlier, prompts=prompts, last_id=state.last_id + len(prompts), last_seat=state.last_seat)
