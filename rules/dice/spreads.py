"""Distributions over whole numbers, and the arithmetic that combines them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

NEGLIGIBLE = 1e-18
"""Tails less likely than this are dropped. A float could not tell a total with them from one without."""


@dataclass(frozen=True, slots=True)
class Spread:
    """The chance of `lowest`, of the number after it, and so on."""

    lowest: int
    chances: tuple[float, ...]

    @property
    def values(self) -> range:
        return range(self.lowest, self.lowest + len(self.chances))

    def mean(self) -> float:
        return sum(value * chance for value, chance in zip(self.values, self.chances, strict=True))

    def at_least(self, value: int) -> float:
        return self.between(value, self.values[-1])

    def between(self, low: int, high: int) -> float:
        """The chance of a result from `low` to `high`: exactly 1 or 0 where there is no other, or none."""
        part = self.chances[max(0, low - self.lowest) : max(0, high + 1 - self.lowest)]
        return 1.0 if len(part) == len(self.chances) else min(1.0, sum(part, 0.0))

    def from_zero(self) -> tuple[float, ...]:
        """The chance of each number from 0 up, where anything lower counts as 0."""
        if self.lowest > 0:
            return (0.0,) * self.lowest + self.chances
        return (self.between(self.lowest, 0), *self.chances[1 - self.lowest :])

    def floored(self) -> "Spread":
        """This spread with every result below 0 counted as 0."""
        return self if self.lowest >= 0 else Spread(0, self.from_zero())

    def shifted(self, by: int) -> "Spread":
        return Spread(self.lowest + by, self.chances) if by else self

    def plus(self, other: "Spread") -> "Spread":
        """The sum of two independent results."""
        short, long = sorted((self.chances, other.chances), key=len)
        sums = [0.0] * (len(short) + len(long) - 1)
        for start, weight in enumerate(short):
            end = start + len(long)
            sums[start:end] = [total + weight * chance for total, chance in zip(sums[start:end], long, strict=True)]
        return _trimmed(self.lowest + other.lowest, sums)

    def minus(self, other: "Spread") -> "Spread":
        return self.plus(Spread(-other.values[-1], other.chances[::-1]))

    def plus_die(self, faces: range) -> "Spread":
        """`plus` for a fair die, by running totals, so that its cost is not multiplied by the number of faces."""
        sides = len(faces)
        margin = (0.0,) * (sides - 1)
        totals = [0.0, *accumulate(margin + self.chances + margin)]
        sums = [(high - low) / sides for low, high in zip(totals, totals[sides:], strict=False)]
        return _trimmed(self.lowest + faces.start, sums)


ZERO = Spread(0, (1.0,))


def mixed(cases: Iterable[tuple[float, Spread]]) -> Spread:
    """The result when exactly one of these cases comes about, each with the chance given."""
    totals: defaultdict[int, float] = defaultdict(float)
    for weight, spread in cases:
        for value, chance in enumerate(spread.chances, spread.lowest):
            totals[value] += weight * chance
    lowest = min(totals)
    return _trimmed(lowest, [totals[value] for value in range(lowest, max(totals) + 1)])


def _trimmed(lowest: int, chances: list[float]) -> Spread:
    first, last = 0, len(chances) - 1
    while chances[first] < NEGLIGIBLE:
        first += 1
    while chances[last] < NEGLIGIBLE:
        last -= 1
    return Spread(lowest + first, tuple(chances[first : last + 1]))
