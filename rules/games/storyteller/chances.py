"""The exact odds of one attack against one defense, through to the wounds."""

from dataclasses import dataclass
from functools import lru_cache
from operator import mul

from rules import limits
from rules.rolling.pools import Pool
from rules.rolling.spreads import Spread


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
    undefended = attack.spread()
    if defense is None:
        return _outcome(undefended, damage)
    hit, harm = _outcome(undefended.minus(defense.spread()), damage)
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
        return _unsoaked(damage.dice * net_successes, _soak_chances(damage.soak), damage.halved)
    size = min(max(1, damage.dice + net_successes - 1), limits.POOL)
    levels = Pool(size=size, ones_cancel=damage.ones_cancel).chances()
    return sum(map(mul, levels, _unsoaked_by_level(damage.soak, damage.halved)), 0.0)


@lru_cache(maxsize=256)
def _unsoaked_by_level(soak: Pool | None, halved: bool) -> tuple[float, ...]:
    """`_unsoaked` for each number of levels that a damage roll can give."""
    soaks = _soak_chances(soak)
    return tuple(_unsoaked(levels, soaks, halved) for levels in range(limits.POOL + 1))


def _unsoaked(levels: int, soaks: tuple[float, ...], halved: bool) -> float:
    """How many of so many levels get through, on average."""
    left = range(levels, 0, -1)  # After a soak of 0, of 1, and so on.
    return sum(map(mul, soaks, (whole // 2 for whole in left) if halved else left), 0.0)


def _soak_chances(soak: Pool | None) -> tuple[float, ...]:
    return (1.0,) if soak is None else soak.chances()
