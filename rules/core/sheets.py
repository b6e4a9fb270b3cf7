"""What the shared code knows about character sheets, whose contents are each game's own."""

from dataclasses import dataclass
from typing import Any, Generic

from typing_extensions import TypeVar

SheetT = TypeVar("SheetT", default=Any)


@dataclass(frozen=True, slots=True, kw_only=True)
class Vitals:
    """What a character carries from one fight to the next."""

    health: str = ""
    """In the game's own marks or words; empty is unhurt."""
    points: int | None = None
    """Points left to spend, such as Willpower; None is all of them."""

    def amended(self, stated: "Vitals") -> "Vitals":
        """These, except for what an edit's text has stated."""
        return Vitals(
            health=stated.health or self.health, points=self.points if stated.points is None else stated.points
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading(Generic[SheetT]):
    """A sheet, and an account of how it was read."""

    sheet: SheetT
    vitals: Vitals = Vitals()
    name: str | None = None
    """The character's name, where the source gave one."""
    assumed: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class StockCharacter:
    name: str
    about: str
    stats: str
    minor: bool = False
    """A minor foe defends itself without asking the GM."""
