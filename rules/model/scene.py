"""The working copy on which one move is played out."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Generic, Literal, TypedDict, Unpack

from rules.dice.source import Dice
from rules.errors import Refusal
from rules.model.characters import SheetT
from rules.model.events import ConditionChange, Event, EventKind, Remark, Step
from rules.model.state import (
    BlowT,
    Combatant,
    Condition,
    ConditionName,
    Encounter,
    Initiative,
    OpenAttack,
    Orders,
    PostedAttack,
    Prompt,
    StatusT,
    SystemChoice,
)


class EncounterChanges(TypedDict, total=False):
    """The fields that `Scene.update` may change, for the type check."""

    system: str
    system_choice: SystemChoice
    name: str
    gms: tuple[int, ...]
    settings: Mapping[str, str]
    next_settings: Mapping[str, str]
    combatants: Mapping[int, Combatant]
    hidden: Mapping[int, Combatant]
    terrain: tuple[Condition, ...]
    rulings: Mapping[str, bool]
    round: int
    order: tuple[int, ...]
    queue: tuple[int, ...]
    lap: int
    turn: int | None
    attacks: tuple[OpenAttack, ...]
    prompts: tuple[Prompt, ...]
    played: bool
    paused: Literal["gm", "idle"] | None
    ended: bool
    last_seat: int
    last_id: int


class CombatantChanges(TypedDict, total=False):
    """The same, for `Scene.change`."""

    name: str
    player: int | None
    sheet: Any
    status: Any
    initiative: Initiative | None
    conditions: tuple[Condition, ...]
    saved_as: int | None
    copy_of: int | None
    orders: Orders | None
    posted: PostedAttack | None
    away: Literal["said", "timed out"] | None
    timeouts: int
    delayed_in: int
    last_target: int | None
    chosen_weapon: str | None
    shown: Mapping[str, int]
    used_up: tuple[str, ...]


class Scene(Generic[SheetT, StatusT, BlowT]):
    """Holds the latest state and gathers events. A refusal throws the whole scene away."""

    def __init__(self, state: Encounter[SheetT, StatusT, BlowT], dice: Dice, by: int | None) -> None:
        self.state = state
        self.dice = dice
        self.by = by
        self.is_standalone = False
        """The exchange belongs to no encounter, so the table keeps its own wounds, points and turns."""
        self.defender_settings: Mapping[str, str] | None = None
        """The defender's own house rules in a standalone exchange, where the table has chosen no system."""
        self.events: list[Event] = []
        self._steps: list[Step] = []
        self._conditions: list[ConditionChange] = []

    def __getitem__(self, seat: int) -> Combatant[SheetT, StatusT]:
        return self.state.combatants[seat]

    @property
    def is_between_fights(self) -> bool:
        return self.state.is_between_fights

    @property
    def by_gm(self) -> bool:
        return self.by in self.state.gms

    @property
    def for_defender(self) -> Encounter[SheetT, StatusT, BlowT]:
        """The state under the house rules by which a defense is made."""
        return replace(self.state, settings=self.defender_settings) if self.defender_settings else self.state

    def update(self, **changes: Unpack[EncounterChanges]) -> None:
        self.state = replace(self.state, **changes)

    def next_id(self) -> int:
        self.update(last_id=self.state.last_id + 1)
        return self.state.last_id

    def put(self, combatant: Combatant[SheetT, StatusT]) -> None:
        self.update(combatants={**self.state.combatants, combatant.seat: combatant})

    def change(self, seat: int, **changes: Unpack[CombatantChanges]) -> None:
        self.put(replace(self[seat], **changes))

    def set_status(self, seat: int, status: StatusT) -> None:
        self.change(seat, status=status)

    def add_condition(
        self, seat: int, name: ConditionName, *, until: int | None = None, by: int | None = None
    ) -> Condition:
        """Give a condition, or a new end to one that they already have."""
        earlier = next((each for each in self[seat].conditions if each.name == name and each.user is None), None)
        condition = replace(earlier or Condition(name=name, since=self.state.round), until=until, by=by)
        self.put_condition(seat, condition, instead_of=earlier)
        return condition

    def put_condition(
        self, seat: int, condition: Condition | None, *, instead_of: Condition | None, is_mention: bool = False
    ) -> None:
        """Add a condition or a power in force, take one away, or put one in the place of another."""
        kept = (each for each in self[seat].conditions if each != instead_of)
        self.change(seat, conditions=(*kept, condition) if condition else tuple(kept))
        if changed := condition or instead_of:
            self.note(ConditionChange(seat, changed.name, condition is None, changed.user, is_mention=is_mention))
            self._conditions += (ConditionChange(seat, each, condition is None) for each in changed.gives)

    def note(self, change: ConditionChange) -> None:
        """Record that the next event names a condition or a power, so that a user's own word can be erased from it."""
        self._conditions.append(change)

    def remove_conditions(self, seat: int, *names: ConditionName) -> None:
        """End these conditions, whatever gave them. A power that did nothing else ends too."""
        for each in [each for each in self[seat].conditions if any(name in names for name in each.names)]:
            rest = replace(each, gives=tuple(name for name in each.gives if name not in names))
            is_over = rest.is_empty if each.user is not None else each.name in names
            self.put_condition(seat, None if is_over else rest, instead_of=each, is_mention=not is_over)

    def note_shown(self, seat: int, **figures: int) -> None:
        """Record figures of a foe's that a roll has made public, so that `auto` may use them for players."""
        if self[seat].is_foe and not figures.items() <= self[seat].shown.items():
            self.change(seat, shown={**self[seat].shown, **figures})

    def carry_on(self, attack: OpenAttack[BlowT], becomes: OpenAttack[BlowT] | None) -> None:
        """Put an attack's next stage in its place; None settles it."""
        attacks = (becomes if each.id == attack.id else each for each in self.state.attacks)
        self.update(attacks=tuple(each for each in attacks if each is not None))

    def attempt(self, play: Callable[[], object]) -> Refusal | None:
        """Play part of a move. If that is refused, the scene is as it was."""
        saved = self.state, list(self.events), list(self._steps), list(self._conditions)
        try:
            play()
        except Refusal as refusal:
            self.state, self.events, self._steps, self._conditions = saved
            return refusal
        return None

    def show(self, step: Step | str) -> None:
        """Add a step to the next event."""
        self._steps.append(Remark(step) if isinstance(step, str) else step)

    def add_postscript(self, step: Step) -> None:
        """Add a step to the event that has just been reported."""
        self.events[-1] = replace(self.events[-1], steps=(*self.events[-1].steps, step))

    def report(
        self,
        headline: str,
        kind: EventKind = "note",
        *,
        attack: int | None = None,
        secret: int | None = None,
        net_successes: int | None = None,
        levels: int | None = None,
    ) -> None:
        """Make an event of what has happened so far. What one move reports about one attack becomes one event."""
        steps, conditions = tuple(self._steps), tuple(self._conditions)
        self._steps, self._conditions = [], []
        if attack is not None and self.events and self.events[-1].attack == attack:
            earlier = self.events.pop()
            steps, conditions = earlier.steps + steps, earlier.conditions + conditions
            net_successes = earlier.net_successes if net_successes is None else net_successes
        event = Event(
            kind=kind,
            headline=headline,
            steps=steps,
            attack=attack,
            secret=secret,
            conditions=conditions,
            net_successes=net_successes,
            levels=levels,
        )
        self.events.append(event)
