"""The time to answer one move: against the floor, and as fights grow long, many and crowded."""

import random
import statistics
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack

from benchmarks.results import Row, at_most
from benchmarks.seeding import Contents
from benchmarks.subjects import Subject, floor, riposte
from benchmarks.tactics import GAMES, WITH_POWERS

_FIGHTS = 5


async def against_floor(*, quick: bool) -> list[Row]:
    bots = [riposte(Contents(system=system, running=_FIGHTS)) for system in (*GAMES, WITH_POWERS)]
    bare, *medians = await _medians([floor(_FIGHTS), *bots], quick=quick)
    fights = (*(f"{game} fight of ten" for game in GAMES.values()), "V20 fight of ten with powers")
    return [
        _row(f"Median answer in a {fight}, against the floor", median, bare, limit=3)
        for fight, median in zip(fights, medians, strict=True)
    ]


async def length(*, quick: bool) -> list[Row]:
    late = 500 if quick else 10_000
    pair = [riposte(Contents(running=_FIGHTS, moves=moves)) for moves in (late, 100)]
    return [_row(f"Move {late:,} against move 100", *await _medians(pair, quick=quick), limit=1.2)]


async def storage(*, quick: bool) -> list[Row]:
    many = 200 if quick else 10_000
    pair = [riposte(Contents(running=_FIGHTS, ended=stored - _FIGHTS)) for stored in (many, 10)]
    return [_row(f"{many:,} stored encounters against 10", *await _medians(pair, quick=quick), limit=1.2)]


async def crowd(*, quick: bool) -> list[Row]:
    pair = [riposte(Contents(running=_FIGHTS, combatants=size)) for size in (60, 6)]
    return [_row("60 combatants against 6", *await _medians(pair, quick=quick), limit=4)]


async def _medians(bots: Sequence[AbstractAsyncContextManager[Subject]], *, quick: bool) -> list[float]:
    """Each bot's median seconds. They take turns move by move, in a shuffled order, so that noise falls on all."""
    warm_up, timed = (10, 50) if quick else (50, 400)
    rng = random.Random(0)
    async with AsyncExitStack() as stack:
        samples: list[tuple[Subject, list[float]]] = [(await stack.enter_async_context(each), []) for each in bots]
        for number in range(warm_up + timed):
            for subject, times in rng.sample(samples, len(samples)):
                times.append(await subject.tables[number % _FIGHTS].move())
                await subject.settle()
    return [statistics.median(times[warm_up:]) for _, times in samples]


def _row(what: str, seconds: float, baseline: float, *, limit: float) -> Row:
    ratio = seconds / baseline
    return Row(what, f"{ratio:.2f}× ({1000 * seconds:.1f} ms, {1000 * baseline:.1f} ms)", at_most(ratio, limit, "×"))
