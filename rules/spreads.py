"""Distributions over whole numbers, and the arithmetic that combines them."""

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
        if value <= self.lowest:
            return 1.0
        return min(1.0, sum(self.chances[value - self.lowest :], 0.0))

    def shifted(self, by: int) -> "Spread":
        return Spread(self.lowest + by, self.chances)

    def plus(self, other: "Spread") -> "Spread":
        """The sum of two independent results."""
        short, long = sorted((self.chances, other.chances), key=len)
        sums = [0.0] * (len(short) + len(long) - 1)
        for start, weight in enumerate(short):
            end = start + len(long)
            sums[start:end] = [total + weight * chance for total, chance in zip(sums[start:end], long, strict=True)]
        first, last = 0, len(sums) - 1
        while sums[first] < NEGLIGIBLE:
            first += 1
        while sums[last] < NEGLIGIBLE:
            last -= 1
        return Spread(self.lowest + other.lowest + first, tuple(sums[first : last + 1]))

    def minus(self, other: "Spread") -> "Spread":
        return self.plus(Spread(-other.values[-1], other.chances[::-1]))

    def from_zero(self) -> tuple[float, ...]:
        """The chance of each number from 0 up, where anything lower counts as 0."""
        if self.lowest >= 0:
            return (0.0,) * self.lowest + self.chances
        one = 1 - self.lowest
        return (sum(self.chances[:one]), *self.chances[one:])

    def beats(self, other: "Spread") -> float:
        """The chance of a result above the other's, found without the cost of subtracting them."""
        below = [0.0, *accumulate(other.chances)]
        wins = (
            chance * below[min(value - other.lowest, len(other.chances))]
            for value, chance in zip(self.values, self.chances, strict=True)
            if value > other.lowest
        )
        return min(1.0, sum(wins, 0.0))
