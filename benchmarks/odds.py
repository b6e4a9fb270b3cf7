"""Times a defense prompt's odds beside icepool's answer to the same question: `python -m benchmarks.odds`.

Both start with empty caches, and their answers must agree. icepool works in exact fractions and Riposte in floats,
which is part of the gap.
"""

import argparse
import gc
import math
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import get_args

import icepool

from benchmarks.results import Invalid, Row, at_least, under
from rules import limits
from rules.dice import pools
from rules.dice.pools import Pool
from rules.games.storyteller.advice import chances
from rules.games.storyteller.advice.chances import exchange
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.wounds.damage import DamageRoll, FixedDamage, SoakRoll
from rules.model.events import Term

Answers = list[tuple[float, float, float]]
"""For each defense: the chance of a hit, the levels to expect, and the chance of falling."""

RUNS = 15
REROLL_DEPTH = 8
"""icepool cannot follow a chain of 10s for ever. This far, it agrees to about eight places."""


@dataclass(frozen=True, slots=True)
class Damage:
    """The plain figures, from which icepool's answer is worked out with none of Riposte's code."""

    dice: int
    per_success: bool
    ones_cancel: bool
    soak: Pool | None
    halved: bool

    @property
    def rolls(self) -> chances.Wounds:
        soak = SoakRoll(pool=self.soak or Pool(size=0), halved=self.halved, throw=Throw(dice=()))
        if self.per_success:
            return FixedDamage(each=self.dice), soak
        return DamageRoll(base=self.dice, ones_cancel=self.ones_cancel, terms=(Term(self.dice),)), soak


@dataclass(frozen=True, kw_only=True)
class Prompt:
    attack: Pool
    defenses: tuple[Pool | None, ...]
    abort: Pool | None
    damage: Damage
    levels_to_fall: int = 7


def ask_riposte(prompt: Prompt) -> Answers:
    ask = partial(exchange, attack=prompt.attack, abort=prompt.abort, levels_to_fall=prompt.levels_to_fall)
    answers = (ask(defense=defense, wounds=[prompt.damage.rolls]) for defense in prompt.defenses)
    return [(each.hit, each.harm, each.fall) for each in answers]


def ask_icepool(prompt: Prompt) -> Answers:
    """The same rules in icepool's terms, sharing work between the defenses as Riposte does."""
    damage = prompt.damage
    attack = icepool_result(prompt.attack)
    soak = icepool_result(damage.soak) if damage.soak else 0
    damage_die = _icepool_die(Pool(size=1, ones_cancel=damage.ones_cancel))

    @cache
    def harm_and_fall(net: int) -> tuple[float, float]:
        if damage.per_success:
            levels = icepool.Die([damage.dice * net])
        else:
            levels = (min(max(1, damage.dice + net - 1), limits.POOL) @ damage_die).clip(0)
        marked = (levels - soak).clip(0) // (2 if damage.halved else 1)
        return float(marked.mean()), float(marked.probability(">=", prompt.levels_to_fall))

    answers = []
    for defense in prompt.defenses:
        stopped = icepool_result(defense) if defense else 0
        if defense and prompt.abort:
            stopped = (icepool_result(prompt.abort) > 0).if_else(stopped, 0)
        margin = attack - stopped
        hits = {net: ways / margin.denominator() for net, ways in margin.items() if net > 0}
        harm, fall = (sum(chance * harm_and_fall(net)[place] for net, chance in hits.items()) for place in (0, 1))
        answers.append((sum(hits.values()), harm, fall))
    return answers


def icepool_result(pool: Pool) -> icepool.Die[int]:
    return (pool.size @ _icepool_die(pool) + pool.automatic).clip(0) + int(pool.willpower)


def _icepool_die(pool: Pool) -> icepool.Die[int]:
    below_ten = [int(face >= pool.difficulty) for face in range(2, 10)]
    ten = 2 if pool.tens == "double" else 1
    if pool.tens == "reroll":
        ten = 1 + icepool.Die([0, *below_ten, 1 + icepool.Again], again_depth=REROLL_DEPTH, again_end=0)
    return icepool.Die([-1 if pool.ones_cancel else 0, *below_ten, ten])


def _prompt(size: int, tens: pools.Tens, damage: int, soak: int) -> Prompt:
    """Taking the hit, and three defenses that share no arithmetic, each behind an abort roll."""
    defenses = (Pool(size=size - place, difficulty=5 + place, tens=tens) for place in range(3))
    return Prompt(
        attack=Pool(size=size, difficulty=4, tens=tens),
        defenses=(None, *defenses),
        abort=Pool(size=min(size, 10)),
        damage=Damage(dice=damage, per_success=False, ones_cancel=True, soak=Pool(size=soak), halved=True),
    )


def _times(ask: Callable[[Prompt], Answers], prompt: Prompt, runs: int) -> tuple[list[float], Answers]:
    """Each run's milliseconds of processor time. icepool keeps its caches on dice, which each run makes anew."""
    times = []
    for _ in range(runs):
        for value in (*vars(pools).values(), *vars(chances).values()):
            if hasattr(value, "cache_clear"):
                value.cache_clear()
        gc.collect()
        start = time.process_time()
        answers = ask(prompt)
        times.append(1000 * (time.process_time() - start))
    return times, answers


def _compare(prompt: Prompt, runs: int, icepool_runs: int) -> tuple[float, float]:
    """Riposte's median milliseconds and icepool's, provided that their answers agree."""
    ours, answers = _times(ask_riposte, prompt, runs)
    theirs, expected = _times(ask_icepool, prompt, icepool_runs)
    if any(math.dist(*pair) > 1e-6 for pair in zip(answers, expected, strict=True)):
        raise Invalid(f"The answers differ for {prompt}: {answers} and {expected}.")
    return statistics.median(ours), statistics.median(theirs)


_EVERYDAY = {
    "6 dice": _prompt(6, "plain", damage=5, soak=3),
    "10 dice, 10s rerolled": _prompt(10, "reroll", damage=7, soak=6),
}


async def measure(*, quick: bool) -> list[Row]:
    """The rows for `python -m benchmarks`."""
    rows = []
    for name, prompt in _EVERYDAY.items():
        runs = 3 if quick else RUNS
        ours, theirs = _compare(prompt, runs, runs)
        figure = f"{theirs / ours:.0f}× faster ({ours:.1f} ms, {theirs:.0f} ms)"
        rows.append(Row(f"A prompt's odds against icepool: {name}", figure, at_least(theirs / ours, 5, "×")))
    largest = (
        _prompt(limits.POOL, tens, damage=damage, soak=limits.POOL)
        for tens in get_args(pools.Tens)
        for damage in (1, 10, limits.POOL)
    )
    longest = max(max(_times(ask_riposte, prompt, 1 if quick else 3)[0]) for prompt in largest)
    what = f"Longest that a prompt's odds hold the event loop, with {limits.POOL} dice"
    return [*rows, Row(what, f"{longest:.0f} ms", under(longest, 50, " ms"))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="give icepool the last question too, which takes a minute")
    everything = parser.parse_args().all
    questions = (
        *((name, prompt, RUNS) for name, prompt in _EVERYDAY.items()),
        ("100 dice", _prompt(limits.POOL, "plain", damage=10, soak=limits.POOL), 3),
        ("100 dice, 10s rerolled", _prompt(limits.POOL, "reroll", damage=10, soak=limits.POOL), int(everything)),
    )
    print(f"{'A prompt of four choices':<26}{'Riposte':>12}{'icepool':>14}{'ratio':>9}")
    for name, prompt, icepool_runs in questions:
        if not icepool_runs:
            ours = statistics.median(_times(ask_riposte, prompt, RUNS)[0])
            print(f"{name:<26}{ours:>9.2f} ms{'see --all':>14}")
            continue
        ours, theirs = _compare(prompt, RUNS, icepool_runs)
        print(f"{name:<26}{ours:>9.2f} ms{theirs:>11.1f} ms{theirs / ours:>8.0f}x", flush=True)


if __name__ == "__main__":
    main()
