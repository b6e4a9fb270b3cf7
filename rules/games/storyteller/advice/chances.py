"""The exact odds of one attack against one defense, through to the wounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from operator import mul

from rules import limits
from rules.dice.pools import Pool
from rules.dice.spreads import ZERO, mixed
from rules.games.storyteller.attacking.pools import shared_out
from rules.games.storyteller.wounds.damage import DamageRoll, FixedDamage, PowerDamage, SoakRoll
from rules.model.choices import Odds

Wounds = tuple[DamageRoll | FixedDamage | PowerDamage, SoakRoll]


def exchange(
    *,
    attack: Pool,
    defense: Pool | None,
    abort: Pool | None,
    wounds: Sequence[Wounds],
    resistance: Pool | None = None,
    share: tuple[int, int] = (0, 1),
    levels_to_fall: int | None = None,
) -> Odds:
    """The chance of being hit, the health levels to expect to lose, and the chance of losing `levels_to_fall` or more.

    `abort` is a roll that needs one success for the defense to be made at all; with None, it is certain.
    `share` is the defender's place among the targets of a spray, and their number.
    """
    undefended = attack.spread()
    if share[1] > 1:
        undefended = mixed((chance, ZERO.shifted(shared_out(it, *share))) for it, chance in enumerate(attack.chances()))
    if resistance:  # It is rolled only against successes, but where there are none it changes nothing.
        undefended = undefended.minus(resistance.spread())
    margins = undefended.minus(defense.spread()) if defense else undefended
    if defense and abort:
        fails = abort.chances()[0]
        margins = mixed([(fails, undefended), (1 - fails, margins)])
    hits = list(enumerate(margins.from_zero()))[1:]
    harm = sum((chance * _harm(*each, net) for each in wounds for net, chance in hits), 0.0)
    falls = _falls(levels_to_fall, tuple(wounds), len(hits)) if levels_to_fall else ()
    return Odds(margins.at_least(1), harm, sum(map(mul, (chance for _, chance in hits), falls), 0.0))


@lru_cache(maxsize=256)
def _falls(levels: int, wounds: tuple[Wounds, ...], most: int) -> tuple[float, ...]:
    """`_at_least` for 1 to `most` net successes. Cached, as all defenses to an attack reuse it."""
    return tuple(_at_least(levels, wounds, net) for net in range(1, most + 1))


def _at_least(levels: int, wounds: Sequence[Wounds], net_successes: int) -> float:
    """The chance that a hit with these net successes costs so many levels or more, with all its wounds together."""
    if not wounds:
        return float(levels <= 0)
    (damage, soak), *rest = wounds
    # Each result of the first wound is scored by how much likelier it makes the rest to reach the total.
    without, *after = (_at_least(levels - taken, rest, net_successes) for taken in range(levels + 1))
    scores = (0.0, *(each - without for each in after))
    return without + _harm(damage, replace(soak, losses=scores), net_successes)


@lru_cache(maxsize=2048)
def _harm(damage: DamageRoll | FixedDamage | PowerDamage, soak: SoakRoll, net_successes: int) -> float:
    """The average levels lost to a hit with these net successes. Cached, as all defenses to an attack reuse it."""
    if not isinstance(damage, DamageRoll):
        levels = max(soak.least, damage.levels(net_successes))
        return _marked(soak.pool.chances(), map(soak.loss, range(levels, 0, -1)))
    pool = damage.throw(net_successes).pool
    results = pool.chances() if damage.disarms_above is None else pool.chances()[: damage.disarms_above + 1]
    return sum(map(mul, results, _marked_by_level(soak, limits.POOL + pool.certain)), 0.0)


@lru_cache(maxsize=256)  # Without it, the odds of a large pool take over twice as long.
def _marked_by_level(soak: SoakRoll, most: int) -> tuple[float, ...]:
    """The average levels left after soak, for each damage result from 0 to `most`."""
    chances, marks = soak.pool.chances(), [soak.loss(levels) for levels in range(most + 1)]
    return tuple(_marked(chances, marks[max(soak.least, levels) : 0 : -1]) for levels in range(most + 1))


def _marked(soak_chances: Iterable[float], marks: Iterable[float]) -> float:
    """The average levels left after soak. Both arguments are indexed by the soak's successes, from 0."""
    return sum(map(mul, soak_chances, marks), 0.0)
