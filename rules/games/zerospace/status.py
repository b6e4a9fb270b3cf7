"""What changes about a ZeroSpace combatant during a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.games.zerospace.sheet.character import Sheet, Weapon
from rules.model.scene import Scene
from rules.model.state import Combatant, Encounter, OpenAttack


@dataclass(frozen=True, slots=True, kw_only=True)
class Guard:
    """The bonus of a block or dodge, which goes on until the defender's next turn."""

    block: bool = False
    dodge: bool = False
    powers: tuple[str, ...] = ()
    """Powers that are blocked too, by folded name."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Poised:
    """A block or dodge that an expert declared on their own turn. Its expertise applies to the first hit it meets."""

    maneuver: str
    against: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    level: int = 0
    """An index into the health levels."""
    plot_points: int
    points: Mapping[str, int] = field(default_factory=dict)
    """What is left of each of the sheet's own kinds of points."""
    acted: bool = False
    """This round's task action is gone."""
    owes_turn: bool = False
    """Whether a forced action has used up the next turn's task action."""
    guard: Guard = Guard()
    poised: Poised | None = None
    last_weapon: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Blow:
    weapon: Weapon
    rating: int | None
    """The damage rating, before any bonus for a wide margin; None inflicts no endurance damage."""
    total: int = 0
    target_number: int = 0
    guarded: bool = False
    """The target number includes the bonus of a block or dodge."""
    expert: bool = False
    """Whether the target number also includes the defender's expertise."""
    plot_point: bool = False
    """Whether the defender has set a plot point aside for the resistance roll."""


Fighter = Combatant[Sheet, Status]
State = Encounter[Sheet, Status, Blow]
Strike = OpenAttack[Blow]
GameScene = Scene[Sheet, Status, Blow]
