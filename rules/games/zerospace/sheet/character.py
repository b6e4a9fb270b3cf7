"""A ZeroSpace or Rough Magic character and the attacks they can make."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.model.powers import Power
from rules.text.names import fold

Kind = Literal["melee", "ranged", "mental"]

HEALTH_LEVELS = ("unhurt", "weakened", "impaired", "exhausted", "incapacitated")


@dataclass(frozen=True, slots=True, kw_only=True)
class Weapon:
    """A weapon, a power or a bare-handed attack."""

    name: str
    kind: Kind
    rating: int | str | None
    """A damage rating, or the attribute that gives it; None inflicts no endurance damage."""
    resisted_with: str = "brawn"
    ignores_armor: bool = False
    power: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Sheet:
    traits: Mapping[str, int]
    """Ratings by full lower-case name: the seven attributes and anything else."""
    armor: int = 0
    weapons: tuple[Weapon, ...] = ()
    powers: tuple[Weapon, ...] = ()
    """The powers that are attacks."""
    described_powers: tuple[Power, ...] = ()
    expertise: tuple[str, ...] = ()
    """`blocking`, `dodging`, or the name of a weapon or power."""
    plot_points: int = 1
    points: Mapping[str, int | None] = field(default_factory=dict)
    """The maximum, if there is one, of each other kind of points, by its folded name."""
    rolls: Mapping[str, str] = field(default_factory=dict)
    """The `/roll` text that is kept under each name."""

    @property
    def is_blank(self) -> bool:
        """Whether this is the empty stand-in for someone with no sheet, as can happen outside an encounter."""
        return not self.traits

    def rating(self, trait: str) -> int:
        return self.traits.get(trait, 0)

    def is_expert(self, skill: str) -> bool:
        return fold(skill) in map(fold, self.expertise)
