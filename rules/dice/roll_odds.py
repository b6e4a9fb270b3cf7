"""The exact odds of a free roll, alone or against another."""

from dataclasses import dataclass, replace

from rules.dice.bars import Band, Bar, Threshold, bands, percent
from rules.dice.free_rolls import FreeRoll, PoolRoll, SumRoll, full_reading, write_dice
from rules.dice.pools import Pool, Tens
from rules.dice.spreads import ZERO, Spread
from rules.errors import Refusal


@dataclass(frozen=True, slots=True, kw_only=True)
class RollOdds:
    readings: tuple[str, ...]
    """How the roll was read, and then the one against it."""
    sentences: tuple[str, ...]
    """The figures in words, the main one first."""
    title: tuple[str, ...]
    """The dice in brief, a line for each roll. Like all of the chart's data, it holds nobody's own words."""
    measure: str
    """What the bars' labels count."""
    bands: tuple[Band, ...]


def free_odds(asked: FreeRoll, versus: FreeRoll | None, specialty_tens: Tens) -> RollOdds:
    """Work out a roll's odds, alone or against `versus`. Most take a few milliseconds, and the largest about 100."""
    readings = tuple(full_reading(roll, specialty_tens) for roll in (asked, versus) if roll)
    match asked, versus:
        case PoolRoll() as pool, None:
            return _pool_odds(pool.played_with(specialty_tens), readings)
        case SumRoll() as summed, None:
            return _sum_odds(summed, readings)
        case PoolRoll() as first, PoolRoll() as second:
            mine, theirs = first.played_with(specialty_tens), second.played_with(specialty_tens)
            return _contest(mine.spread().minus(theirs.spread()), str(mine), str(theirs), "successes", readings)
        case SumRoll(target=None) as one, SumRoll(target=None) as other:
            margins = _with_sum(_with_sum(ZERO, one, 1), other, -1)
            return _contest(margins, write_dice(one), write_dice(other), "total", readings)
        case SumRoll(), SumRoll():
            raise Refusal("A sum can be held against a target number or another roll, but not both. Leave one out.")
    raise Refusal(
        "One of those counts successes and the other adds up its dice, so they cannot be compared. "
        "Give two of a kind, or put a target number in the roll itself, as in 2d6+4 vs 12."
    )


def _pool_odds(pool: Pool, readings: tuple[str, ...]) -> RollOdds:
    results = pool.spread()
    failure, success = bands(results, [Threshold("Failure", "bad", 0), Threshold("Success", "good", 1)])
    botch = pool.botch_chance()
    sentences = [f"It succeeds {percent(success.chance)} of the time."]
    if botch:
        # Rounded, or a pool that can fail only by botching would be left a speck of chance for plain failure.
        plain = round(failure.chance - botch, 12)
        failure = replace(failure, bars=(Bar("Botch", botch), Bar("0", max(0.0, plain))))
        sentences.append(f"It botches {percent(botch)} of the time.")
    sentences.append(f"On average it scores {results.mean():.1f} successes.")
    if more := [f"{count} or more: {percent(chance)}." for count in range(2, 6) if (chance := results.at_least(count))]:
        sentences.append(" ".join(more))
    return RollOdds(
        readings=readings,
        sentences=tuple(sentences),
        title=(str(pool),),
        measure="Chance of each number of successes",
        bands=(failure, success),
    )


def _sum_odds(asked: SumRoll, readings: tuple[str, ...]) -> RollOdds:
    totals = _with_sum(ZERO, asked, 1)
    title = write_dice(asked)
    sentences = [f"The average total is {totals.mean():z.1f}.".replace("-", "−")]
    if asked.target is None:
        outcomes = [Threshold("Any total", "neutral", totals.lowest)]
    else:
        outcomes = [Threshold("Failure", "bad", totals.lowest), Threshold("Success", "good", asked.target)]
        sentences.insert(0, f"It reaches {asked.target} or more {percent(totals.at_least(asked.target))} of the time.")
        title += f" against {asked.target}"
    return RollOdds(
        readings=readings,
        sentences=tuple(sentences),
        title=(title,),
        measure="Chance of each total",
        bands=bands(totals, outcomes),
    )


def _contest(margins: Spread, first: str, second: str, unit: str, readings: tuple[str, ...]) -> RollOdds:
    outcomes = [
        Threshold("Second wins", "bad", margins.lowest),
        Threshold("Tie", "neutral", 0),
        Threshold("First wins", "good", 1),
    ]
    loss, tie, win = bands(margins, outcomes)
    sentences = [
        f"The first roll wins {percent(win.chance)} of the time.",
        f"They tie {percent(tie.chance)} of the time, and the second wins {percent(loss.chance)}.",
    ]
    if win.chance >= 0.005:
        lead = margins.floored().mean() / win.chance
        sentences.append(f"When the first wins, it is by {lead:.1f} on average.")
    return RollOdds(
        readings=readings,
        sentences=tuple(sentences),
        title=(first, f"vs {second}"),
        measure=f"First roll's {unit} less the second's",
        bands=(loss, tie, win),
    )


def _with_sum(spread: Spread, asked: SumRoll, sign: int) -> Spread:
    """The spread with the roll's total added, or taken away."""
    for handful in asked.handfuls:
        faces = range(1, handful.sides + 1) if sign * handful.sign > 0 else range(-handful.sides, 0)
        for _ in range(handful.count):
            spread = spread.plus_die(faces)
    return spread.shifted(sign * asked.modifier)
