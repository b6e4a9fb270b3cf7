"""What a menu is made of, and how the options that are picked on it reach a move."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Literal, TypeVar

from rules.model import moves
from rules.model.catalog import options_of
from rules.model.choices import Action, Pick, Toggle
from rules.model.game import Game

MoveT = TypeVar("MoveT", bound=moves.Move)


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """What has been picked on a prompt so far."""

    target: str = ""
    """A seat, or several with dots between them."""
    weapon: str = ""
    toggles: tuple[str, ...] = ()


NOTHING_PICKED = Selection()


@dataclass(frozen=True, slots=True, kw_only=True)
class Picker:
    field: Literal["target", "protector", "weapon", "toggles"]
    """The part of the selection that it sets. A protector is kept in `target`, as the attack's new one."""
    picks: tuple[Pick, ...]
    most: int = 1
    """How many targets can be picked at once."""
    group: str | None = None
    """The group of actions among which it is shown."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Menu:
    title: str
    intro: tuple[str, ...] = ()
    actions: tuple[Action, ...]
    """Legal moves, the usual ones first."""
    notes: tuple[str, ...] = ()
    """The small print under the actions, such as what they cost."""
    ruled_out: tuple[tuple[str, str], ...] = ()
    """Each defense that is not open, and why."""
    pickers: tuple[Picker, ...] = ()
    footer: str = ""
    """Their points, and the powers that they have in use."""
    selection: Selection | None = None
    """The selection with its defaults filled in, so that a press means what its button said."""


def amended(move: MoveT, toggles: Sequence[Toggle], game: Game) -> MoveT:
    """The move with the options of each toggle that applies to it."""
    for toggle in toggles:
        takes = {*options_of(type(move), game), *(each.name for each in fields(move))}
        if toggle.options.keys() <= takes and toggle.maneuver in (None, move.options.get("maneuver")):
            move = move.from_options(**{**move.options, **toggle.options})
    return move


def toggled(toggles: Sequence[Toggle], selection: Selection) -> list[Toggle]:
    """The toggles that are switched on. Of two that exclude each other, the later in the selection stands."""
    by_key = {each.key: each for each in toggles}
    chosen: list[Toggle] = []
    for newest in (by_key[key] for key in selection.toggles if key in by_key):
        chosen = [*(each for each in chosen if not _exclude_each_other(each, newest)), newest]
    return chosen


def _exclude_each_other(one: Toggle, other: Toggle) -> bool:
    return bool(one.options.keys() & other.options.keys()) or one.key in other.excludes or other.key in one.excludes


def toggle_picker(toggles: Sequence[Toggle], selection: Selection, group: str | None = None) -> tuple[Picker, ...]:
    chosen = toggled(toggles, selection)
    picks = (Pick(key=each.key, label=each.label, about=each.about, chosen=each in chosen) for each in toggles)
    return (Picker(field="toggles", picks=tuple(picks), group=group),) if toggles else ()
