"""Which named points a character has, and how many they can hold and spend."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.games.storyteller.sheet.character import Creature, Sheet
from rules.model.characters import Points
from rules.sheets.own_points import own_points
from rules.sheets.stock import load_toml

BLOOD = "blood"


@dataclass(frozen=True, slots=True, kw_only=True)
class Generation:
    blood: int
    a_round: int
    trait_maximum: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PointsRule:
    """A row of `points.toml`, which explains the fields."""

    name: str
    written: str
    most: str
    creatures: list[Creature] = field(default_factory=list)
    shown_by: str = ""
    usual: int = 0
    start: int | Mapping[str, int] = field(default_factory=dict)

    @property
    def is_rated(self) -> bool:
        """Whether a single number on a sheet gives the permanent rating, as with Rage, and not the points left."""
        return self.written == self.most

    def applies_to(self, sheet: Sheet) -> bool:
        return sheet.creature in self.creatures or bool(sheet.rating(self.most) or sheet.rating(self.shown_by))

    def maximum(self, sheet: Sheet) -> int:
        return sheet.rating(self.most) or (generation_of(sheet).blood if self.name == BLOOD else self.usual)

    def points(self, sheet: Sheet, left: int | None) -> Points:
        most = self.maximum(sheet)
        if left is None:
            left = self.start if isinstance(self.start, int) else self.start.get(sheet.creature, most)
        return Points(name=self.name, left=max(0, min(left, most)), most=most)


_DATA = load_toml(__package__, "points.toml")
GENERATIONS = {int(number): Generation(**row) for number, row in _DATA["generations"].items()}
_THINNEST, _OLDEST = max(GENERATIONS), min(GENERATIONS)

POINTS = {name: PointsRule(name=name, **row) for name, row in _DATA["points"].items()}


def generation_of(sheet: Sheet) -> Generation:
    """The limits that the character's generation sets. Only a vampire's counts: a ghoul's sheet may give a master's."""
    stated = sheet.rating("generation") if sheet.creature == "vampire" else 0
    return GENERATIONS[max(_OLDEST, min(stated or _THINNEST, _THINNEST))]


def blood_a_round(sheet: Sheet) -> int:
    return sheet.rating("blood per turn") or generation_of(sheet).a_round


def named_points(sheet: Sheet, stated: Mapping[str, int]) -> tuple[Points, ...]:
    """Each kind of points that the character has. `stated` gives the amounts left; the rest get starting values."""
    usual = (rule.points(sheet, stated.get(name)) for name, rule in POINTS.items() if rule.applies_to(sheet))
    return (*usual, *own_points(sheet.points, stated))
