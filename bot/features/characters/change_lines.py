"""What a table is told of changes to saved characters: a line for each, and who made them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot.features.characters import saved
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape, mentions
from bot.messages.message import Button, Message
from bot.render.events import health_text
from bot.render.results import SMALL, as_text
from bot.store.characters import SavedCharacter
from rules import Health, Points
from rules.engine.between_fights import Profile


@dataclass(frozen=True, slots=True)
class Change:
    before: SavedCharacter
    after: SavedCharacter

    @property
    def difference(self) -> list[str]:
        """What it does to the character's health, and to each kind of points. It gives away no more than `/party`."""
        was, now = saved.profile_of(self.before), saved.profile_of(self.after)
        parts = []
        if _wounds(was.health) != _wounds(now.health):
            parts.append(f"{_wounds(replace(was.health, penalty=0))} → {_wounds(now.health)}")
        had, has = _points(was), _points(now)
        for name, points in (had | has).items():
            after = has.get(name, replace(points, left=0))  # An undo or an edit may take the points off the sheet.
            if by := after.left - (had[name].left if name in had else 0):
                parts.append(escape(f"{after} ({'+' if by > 0 else '−'}{abs(by)})"))
        return parts

    def line(self, heading: str = "") -> str:
        """The difference, after a heading that is already escaped, or else the character's name."""
        return " · ".join((f"**{heading or escape(self.after.name)}**", *self.difference))


def _wounds(health: Health) -> str:
    """Health with only its marked boxes, for a whole track would wrap on a phone."""
    return health_text(replace(health, track=health.track.replace("[ ]", "")))


def _points(profile: Profile) -> dict[str, Points]:
    return {each.name: each for each in (*profile.named_points, profile.game_points) if each}


def signed(lines: Sequence[str], by: int) -> list[str]:
    """Add who made a change: to the end of a lone line, or under several."""
    maker = f"by {mentions((by,))}"
    return [f"{lines[0]} · {maker}"] if len(lines) == 1 else [*lines, SMALL + maker]


def differences(changes: Iterable[Change], by: int) -> list[Message]:
    return as_text(signed([each.line() for each in changes], by))


def undone(changes: Iterable[Change], by: int) -> list[Message]:
    return as_text(signed([each.line(f"Undone for {escape(each.after.name)}") for each in changes], by))


def edited(change: Change, by: int) -> list[Message]:
    """Announce an edit. Of its contents, this shows only a new name, and whatever it did to wounds and points."""
    was_called = change.before.name
    renamed = "" if was_called == change.after.name else f", and renamed {change.after.name}"
    return as_text(signed([change.line(escape(f"{was_called}'s sheet is edited{renamed}"))], by))


def with_undo(messages: Sequence[Message], interaction: int, count: int, *, only: int | None = None) -> list[Message]:
    """Put an Undo under the last message, if the interaction changed any characters. `count` is how many.

    One that changes each in a write of its own, as an import can, has an Undo for each, which is for `only` that one.
    """
    *earlier, last = messages
    undo = Button(id=control_id("revert", interaction, count, only or ""), label="Undo")
    return [*earlier, replace(last, rows=((undo,),)) if count else last]
