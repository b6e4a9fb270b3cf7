"""The working copy on which one move is played out."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.core.events import Event, EventKind, Remark, Step
from rules.core.sheets import SheetT
from rules.core.state import BlowT, Combatant, Condition, Encounter, OpenAttack, StatusT

if TYPE_CHECKING:
    from rules.core.game import Game
    from rules.dice import Dice

T = TypeVar("T")


def _changed(original: T, changes: dict[str, Any]) -> T:
    """`dataclasses.replace` for our two widest classes, on which it took a quarter of a move's time."""
    assert changes.keys() <= vars(original).keys()
    copy = object.__new__(type(original))
    vars(copy).update(vars(original), **changes)
    return copy


class Scene(Generic[SheetT, StatusT, BlowT]):
    """Holds the latest state and gathers events. A refusal throws the whole scene away."""

    def __init__(
        self, game: Game[SheetT, StatusT, BlowT], state: Encounter[SheetT, StatusT, BlowT], dice: Dice, by: int | None
    ) -> None:
        self.game = game
        self.state = state
        self.dice = dice
        self.by = by
        self.events: list[Event] = []
        self._steps: list[Step] = []

    def __getitem__(self, seat: int) -> Combatant[SheetT, StatusT]:
        return self.state.combatants[seat]

    @property
    def by_gm(self) -> bool:
        return self.by in self.state.gms

    def fork(self, dice: Dice) -> Scene[SheetT, StatusT, BlowT]:
        """A scene on which to try something without consequence."""
        return Scene(self.game, self.state, dice, self.by)

    def update(self, **changes: Any) -> None:
        self.state = _changed(self.state, changes)

    def next_id(self) -> int:
        self.update(last_id=self.state.last_id + 1)
        return self.state.last_id

    def put(self, combatant: Combatant[SheetT, StatusT]) -> None:
        self.update(combatants={**self.state.combatants, combatant.seat: combatant})

    def change(self, seat: int, **changes: Any) -> None:
        self.put(_changed(self[seat], changes))

    def change_status(self, seat: int, **changes: Any) -> None:
        status: Any = self[seat].status
        self.change(seat, status=replace(status, **changes))

    def add_condition(self, seat: int, name: str, *, until: int | None = None, by: int | None = None) -> None:
        """Give a condition, or a new end to one that they already have."""
        earlier = self[seat].condition(name)
        condition = Condition(name=name, since=earlier.since if earlier else self.state.round, until=until, by=by)
        self.change(seat, conditions=(*(each for each in self[seat].conditions if each is not earlier), condition))

    def remove_conditions(self, seat: int, *names: str) -> None:
        if self[seat].has(*names):
            self.change(seat, conditions=tuple(each for each in self[seat].conditions if each.name not in names))

    def carry_on(self, attack: OpenAttack[BlowT], becomes: OpenAttack[BlowT] | None) -> None:
        """Put an attack's next stage in its place; None settles it."""
        attacks = (becomes if each.id == attack.id else each for each in self.state.attacks)
        self.update(attacks=tuple(each for each in attacks if each is not None))

    def show(self, step: Step | str) -> None:
        """Add a step to the next event."""
        self._steps.append(Remark(step) if isinstance(step, str) else step)

    def report(
        self, headline: str, kind: EventKind = "note", *, attack: int | None = None, secret: int | None = None
    ) -> None:
        """Make an event of the steps shown so far. What one move reports about one attack becomes one event."""
        steps, self._steps = tuple(self._steps), []
        if attack is not None and self.events and self.events[-1].attack == attack:
            steps = self.events.pop().steps + steps
        self.events.append(Event(kind=kind, headline=headline, steps=steps, attack=attack, secret=secret))
