"""A distribution grouped into as many labelled bars as a phone can show."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal

from rules.dice.free_rolls import write_number
from rules.dice.spreads import Spread

Tone = Literal["good", "neutral", "bad"]

_MOST_STEPS = 12
_STEPS = (1, 2, 3, 5, 10, 20, 25, 50, 100, 200, 250)
_TAIL = 0.005
"""Results at either end whose chances total less than this share that end's bar."""


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    chance: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Band:
    """Results that come to the same thing, such as a success."""

    name: str
    tone: Tone
    chance: float
    bars: tuple[Bar, ...]


@dataclass(frozen=True, slots=True)
class Threshold:
    """Where a band begins. It runs from `lowest` to the next threshold."""

    name: str
    tone: Tone
    lowest: int


def bands(spread: Spread, outcomes: Sequence[Threshold]) -> tuple[Band, ...]:
    """A band for each of the outcomes, given lowest first. One that cannot happen has no bars."""
    likely = _likely(spread)
    step = next((step for step in _STEPS if step * _MOST_STEPS >= len(likely)), _STEPS[-1])
    edges = [*(outcome.lowest for outcome in outcomes), spread.values.stop]
    found = []
    for outcome, edge in zip(outcomes, edges[1:], strict=True):
        start, stop = max(outcome.lowest, spread.lowest), min(edge, spread.values.stop)
        # Steps are counted outward from where two bands meet, so that the bars there are of full width.
        origin = 1 if len(outcomes) == 1 else edge if outcome is outcomes[0] else outcome.lowest
        cuts = [cut for cut in likely[1:] if start < cut < stop and (cut - origin) % step == 0]
        starts = [start, *cuts] if start < stop else []
        bars = tuple(_bar(spread, low, after - 1, likely) for low, after in pairwise([*starts, stop]))
        found.append(Band(name=outcome.name, tone=outcome.tone, chance=spread.between(start, stop - 1), bars=bars))
    return tuple(found)


def percent(chance: float) -> str:
    """Write a chance as a whole percentage, with `<1%` and `>99%` so that rounding never claims 0% or 100%."""
    points = round(chance * 100)
    if points == 0 and chance > 0:
        return "<1%"
    return ">99%" if points == 100 and chance < 1 else f"{points}%"


def _likely(spread: Spread) -> range:
    below = list(accumulate(spread.chances))
    return spread.values[bisect_left(below, _TAIL) : bisect_left(below, 1 - _TAIL) + 1]


def _bar(spread: Spread, low: int, high: int, likely: range) -> Bar:
    if low == high:
        label = write_number(low)
    elif high == spread.values[-1] and high not in likely:
        label = f"{write_number(low)} or more"
    elif low == spread.lowest and low not in likely:
        label = f"{write_number(high)} or less"
    else:
        label = f"{write_number(low)} to {write_number(high)}"
    return Bar(label, spread.between(low, high))
