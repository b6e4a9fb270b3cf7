"""What the shared code asks of a game about a combatant's wounds, points and conditions."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic

from rules.dice.free_rolls import FreeRoll
from rules.model.characters import Points, SheetT, Vitals
from rules.model.choices import ConditionRule
from rules.model.events import Health, Term, modifier
from rules.model.state import DEAD, HELPLESS, SURPRISED, BlowT, Combatant, Encounter, StatusT
from rules.text.names import fold

_SHORTEST_BEGINNING = 4  # Any shorter is more likely a label of its own.

COMMON_CONDITIONS: Mapping[str, ConditionRule] = {
    HELPLESS: ConditionRule(about="cannot act or defend", is_setback=True),
    SURPRISED: ConditionRule(about="has no actions this round", lasts=0),
    DEAD: ConditionRule(about="is out of the fight", is_setback=True, is_carried=True),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class RollModifiers:
    """What powers, wounds and the like do to a free roll, each with its reason."""

    ratings: Mapping[str, tuple[Term, ...]] = field(default_factory=dict)
    """By a trait's label, the changes that `current_sheet` has already counted in it."""
    dice: tuple[Term, ...] = ()
    successes: tuple[Term, ...] = ()
    """Those that 1s cannot cancel."""


class CombatantRules(ABC, Generic[SheetT, StatusT, BlowT]):
    """Says how a combatant stands."""

    conditions: ClassVar[Mapping[str, ConditionRule]] = COMMON_CONDITIONS
    health_words: ClassVar[tuple[str, ...]] = ()
    """Every `Health.word`, by which a name is told from the health that a suggestion shows beside it."""
    points_name: ClassVar[str] = "points"
    """What `Vitals.points` counts."""

    @abstractmethod
    def enter(self, sheet: SheetT, vitals: Vitals, status: StatusT | None = None, /) -> StatusT:
        """The status of someone who joins with these vitals, or `status` brought into line with them."""

    @abstractmethod
    def vitals(self, combatant: Combatant[SheetT, StatusT], /) -> Vitals:
        """Their health and points as they stand; `points` is a number wherever the game has any."""

    def changed_health(self, health: str, before: str, after: str, /) -> str:
        """Mark and heal on `health` what was marked and healed between `before` and `after`."""
        return health if before == after else after

    def named_points(self, combatant: Combatant[SheetT, StatusT], /) -> Sequence[Points]:
        """Those of `Vitals.named_points`, each with its maximum."""
        return ()

    def points_warning(self, state: Encounter[SheetT, StatusT, BlowT], points: Points, gained: int, /) -> str:
        """What the table must know when someone has these points, `gained` of them just now."""
        return ""

    def current_sheet(self, combatant: Combatant[SheetT, StatusT], /) -> SheetT:
        """Their sheet with its traits as they now stand, for free rolls."""
        return combatant.sheet

    def wound_penalty(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], asked: FreeRoll, /
    ) -> int:
        """What their wounds do to this free roll of their traits, as a number of 0 or less."""
        return self.health(combatant).penalty

    def roll_modifiers(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], asked: FreeRoll, /
    ) -> RollModifiers:
        """What a fight would add to this free roll of their traits, and take from it."""
        return RollModifiers(dice=(modifier(self.wound_penalty(state, combatant, asked), "for wounds"),))

    @abstractmethod
    def health(self, combatant: Combatant[SheetT, StatusT], /) -> Health: ...

    @abstractmethod
    def disabled(self, combatant: Combatant[SheetT, StatusT], /) -> str | None:
        """The word for wounds that keep them from acting, if they have such."""

    def fallen(self, combatant: Combatant[SheetT, StatusT], /) -> str | None:
        """The word for what has taken them out of the fight, if anything has."""
        if combatant.has(DEAD):
            return DEAD
        return self.disabled(combatant) or (HELPLESS if combatant.has(HELPLESS) else None)

    def cannot_act(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> str | None:
        """The word for what keeps them from acting this round, if anything does."""
        return self.fallen(combatant) or (SURPRISED if combatant.has(SURPRISED) else None)

    def condition_name(self, typed: str) -> str | None:
        """The condition with rules that this spells, in full or by its beginning."""
        name = fold(typed).replace(" ", "-")
        begun = [each for each in self.conditions if len(name) >= _SHORTEST_BEGINNING and each.startswith(name)]
        return name if name in self.conditions else begun[0] if len(begun) == 1 else None

    def forget_weapons(self, status: StatusT, kept: Collection[str], /) -> StatusT:
        """The status without the name of anyone else's weapon, except for those `kept`. It serves erasure."""
        return status
