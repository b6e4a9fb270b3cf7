"""What happened, with its own explanation. Text is plain, and names combatants only by seat."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

EventKind = Literal["round", "attack", "miss", "hit", "sheet", "undo", "dropped", "request", "title", "note"]

# Private-use characters, which are stripped from everything that people type.
_MENTION = re.compile("\ue000([0-9]+)\ue001")


def mention(seat: int) -> str:
    return f"\ue000{seat}\ue001"


def seats_in(text: str) -> list[int]:
    return [int(each) for each in _MENTION.findall(text)]


def with_names(text: str, name_of: Callable[[int], str]) -> str:
    return _MENTION.sub(lambda found: name_of(int(found[1])), text)


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a pool, a bonus or a difficulty, with its reason."""

    value: int
    reason: str = ""
    secret: int | None = None
    """The seat whose sheet or plan `reason` would give away. Viewers who may not see that get only a number."""
    trait: bool = False
    """Whether the term is a trait, which is written `Dex 3`. Any other term is written `3 reason`."""
    trait_name: str | None = None
    """The sheet's own name for the trait, such as `dexterity`."""
    condition: str | None = None
    """The name of the condition that gives this term. The combatant at the `secret` seat has that condition."""

    def __str__(self) -> str:
        size = abs(self.value)
        return f"{self.reason} {size}" if self.trait else f"{size} {self.reason}".rstrip()


@dataclass(frozen=True, slots=True)
class Sum:
    """Where a number came from, such as `Difficulty 6 + 1 outnumbered`."""

    label: str
    terms: tuple[Term, ...]

    @property
    def explains(self) -> bool:
        """Whether the sum is worth showing. A single bare number only repeats the roll's heading."""
        return len(self.terms) > 1 or any(term.reason for term in self.terms)

    @property
    def written(self) -> str:
        return " ".join(f"{'−' if term.value < 0 else '+'} {term}" for term in self.terms).removeprefix("+ ")

    def __str__(self) -> str:
        return f"{self.label}: {self.written}"


def total(terms: Iterable[Term]) -> int:
    return sum(each.value for each in terms)


def modifier(value: int, reason: str = "", secret: int | None = None) -> Term:
    """A term that is shown only if it is not 0."""
    return Term(value, reason, secret) if value else Term(0)


@dataclass(frozen=True, slots=True, kw_only=True)
class Roll:
    kind: str
    """A game's own word for it. Only `initiative` and `abort` mean anything to the shared code."""
    by: int
    heading: str
    sums: tuple[Sum, ...] = ()
    dice: tuple[int, ...] = ()
    sides: int | None = None
    """How many sides each die has. Without it, the dice are shown as text."""
    marks: str = ""
    """For each die: `+` a success, `x` a 1 that counts against them, `.` neither. Empty where dice are added up."""
    difficulty: int | None = None
    result: int
    arithmetic: str
    """From the faces to the result."""
    typed: bool = False
    secret: int | None = None


@dataclass(frozen=True, slots=True)
class ConditionChange:
    seat: int
    name: str
    ended: bool = False
    user: int | None = None
    """For a power, the seat of whoever used it."""
    is_mention: bool = False
    """The event only names it, and the move's sender did not give it."""


@dataclass(frozen=True, slots=True)
class Remark:
    text: str
    secret: int | None = None
    """The seat that this remark tells about. Only viewers who may see that seat's sheet are shown it."""
    instead: str | None = None
    """The text to show in its place to viewers who may not see it."""
    aftermath: bool = False
    """Whether the remark says how things stand afterwards, outside the arithmetic. Such remarks are shown last."""
    conditions: tuple[ConditionChange, ...] = ()
    """The changes of condition that the text mentions."""
    is_working: bool = False
    """Whether the remark is only arithmetic, or between fights a new total, which a brief result leaves out."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Health:
    seat: int
    word: str
    """A word for the health, which is all that players learn when a foe's sheet is secret."""
    marks: str
    """The wounds in the game's own marks or words, as the JSON log gives them."""
    track: str = ""
    penalty: int = 0
    harm: int = 0
    """A number that grows with every wound, for telling whether someone has been hurt further."""


Step = Roll | Remark | Health


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """The outcome in one line, then the steps that led to it."""

    kind: EventKind
    headline: str
    steps: tuple[Step, ...] = ()
    attack: int | None = None
    secret: int | None = None
    conditions: tuple[ConditionChange, ...] = ()
    net_successes: int | None = None
    """By how much an attack hit."""
    levels: int | None = None
    """The health levels that were lost."""


def rolls_in(events: Iterable[Event]) -> Iterator[Roll]:
    return (step for event in events for step in event.steps if isinstance(step, Roll))
