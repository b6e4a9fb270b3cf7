"""One use of a power, on its way from being paid for to taking effect."""

from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

from rules.model.moves import Use
from rules.model.powers import KnownPower, Power

KnownT = TypeVar("KnownT", bound=KnownPower, default=Any)


@dataclass(frozen=True, slots=True, kw_only=True)
class Usage(Generic[KnownT]):
    known: KnownT
    """The `KnownPower` that the game found for the move."""
    power: Power
    """Its line, with the move's amount for X."""
    move: Use
    user: int
    targets: tuple[int, ...]
    """Those on whom its effects fall: the user, if it has no target."""
    outsider: str = ""
    """Between fights, the name of a target who has no seat. `targets` is then empty."""
    takes_action: bool = False
    is_open: bool = False
    """Whether it passes between the players' side and anyone else, and so is no foe's secret."""

    @property
    def amount(self) -> int:
        return self.move.amount or 1

    @property
    def is_rolled(self) -> bool:
        return self.power.roll is not None or self.known.sort == "spell"


@dataclass(frozen=True, slots=True, kw_only=True)
class Landing:
    """A power as it reaches one target, with the successes that it has left."""

    power: Power
    user: int | None
    """None for effects that repeat as a round begins, or are given by hand."""
    target: int
    successes: int = 1
    was_rolled: bool = False
    """Whether any roll bore on the successes, which are then worth reporting."""
    headline: str
    """The words before its outcome, such as `Lena uses Dread Gaze on Thug`."""
    is_open: bool = False
    attack: int | None = None
    shows_note: bool = True
    """False if the power's note has been shown already, once for all its targets."""
    tells_outcome: bool = True
    """False if the headline stands alone, with no list of what the power did."""
