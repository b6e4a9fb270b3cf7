"""The exact odds of one attack against one defense, through to the wounds."""

from dataclasses import dataclass
from functools import lru_cache

from rules import limits
from rules.pools import Pool
from rules.spreads import Spread


@dataclass(frozen=True, slots=True)
class DamageRoll:
    """What turns a hit's net successes into lost health levels."""

    dice: int
    """Before the net successes after the first are added; with `per_success`, levels for each net success."""
    per_success: bool
    ones_cancel: bool
    soak: Pool | None
    halved: bool
    """What gets past the soak is halved, rounded down."""


def exchange(
    *, attack: Pool, defense: Pool | None, abort: Pool | None, damage: DamageRoll | None
) -> tuple[float, float]:
    """The chance of being hit, and the health levels that the defender can expect to lose.

    `abort` is a roll that needs one success for the defense to be made at all; with None, it is certain.
    """
    undefended = Spread(0, attack.chances())
    if defense is None:
        return _outcome(undefended, damage)
    hit, harm = _outcome(undefended.minus(Spread(0, defense.chances())), damage)
    if abort is None:
        return hit, harm
    fails = abort.chances()[0]
    open_hit, open_harm = _outcome(undefended, damage)
    return hit + fails * (open_hit - hit), harm + fails * (open_harm - harm)


def _outcome(margins: Spread, damage: DamageRoll | None) -> tuple[float, float]:
    hit = margins.at_least(1)
    if damage is None:
        return hit, 0.0
    hits = enumerate(margins.from_zero()[1:], start=1)
    return hit, sum((chance * _harm(damage, net) for net, chance in hits), 0.0)


@lru_cache(maxsize=2048)
def _harm(damage: DamageRoll, net_successes: int) -> float:
    """The levels lost, on average, to a hit. Every defense against one attack shares these."""
    if damage.per_success:
        return _unsoaked(damage.dice * net_successes, damage.soak, damage.halved)
    size = min(max(1, damage.dice + net_successes - 1), limits.POOL)
    levels = Pool(size=size, ones_cancel=damage.ones_cancel).chances()
    return sum(chance * _unsoaked(level, damage.soak, damage.halved) for level, chance in enumerate(levels))


@lru_cache(maxsize=2048)
def _unsoaked(levels: int, soak: Pool | None, halved: bool) -> float:
    """How many of so many levels get through, on average."""
    divisor = 2 if halved else 1
    soaks = (1.0,) if soak is None else soak.chances()
    return sum(((levels - soaked) // divisor * chance for soaked, chance in enumerate(soaks[:levels])), 0.0)
