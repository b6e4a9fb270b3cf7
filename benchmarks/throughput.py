"""Moves a second with many channels busy, against the floor."""

import time
from dataclasses import dataclass

from benchmarks.results import Row, at_least, under
from benchmarks.seeding import Contents
from benchmarks.subjects import Subject, floor, play, riposte


@dataclass(slots=True)
class _Total:
    moves: int = 0
    seconds: float = 0
    processor_seconds: float = 0

    async def add_burst(self, subject: Subject, moves_each: int) -> None:
        """The clock runs until the last delivery is on record, so that no work is left out by being put off."""
        started, used = time.perf_counter(), subject.processor_seconds()
        await play(subject.tables, moves_each, at_once=len(subject.tables))
        await subject.settle()
        self.moves += moves_each * len(subject.tables)
        self.seconds += time.perf_counter() - started
        self.processor_seconds += subject.processor_seconds() - used

    @property
    def rate(self) -> float:
        return self.moves / self.seconds

    @property
    def cost(self) -> str:
        return f"{1000 * self.processor_seconds / self.moves:.1f} ms"


async def measure(*, quick: bool) -> list[Row]:
    channels, bursts, moves_each = (20, 2, 5) if quick else (200, 3, 5)
    ours, bare = _Total(), _Total()
    async with riposte(Contents(running=channels)) as bot, floor(channels) as bare_bot:
        for subject in (bot, bare_bot):
            await _Total().add_burst(subject, 1)
        for _ in range(bursts):
            await ours.add_burst(bot, moves_each)
            await bare.add_burst(bare_bot, moves_each)
    ratio, slowest = ours.rate / bare.rate, bot.venue.slowest_acknowledgement
    return [
        Row(
            f"Moves a second with {channels} channels busy, against the floor",
            f"{ratio:.2f}× ({ours.rate:.0f}, {bare.rate:.0f})",
            at_least(ours.rate, 50, " a second"),
        ),
        Row("Slowest acknowledgement under that load", f"{slowest:.2f} s", under(slowest, 3, " s")),
        Row("Processor time per move under that load", f"{ours.cost} (the floor: {bare.cost})"),
    ]
