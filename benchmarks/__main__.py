"""Measure Riposte against its targets, and print a Markdown table."""

import argparse
import asyncio
import io
import os
import resource
import sys
import time
from contextlib import redirect_stdout

from benchmarks import (
    calls,
    defense,
    files,
    gm_round,
    inputs,
    latency,
    memory,
    odds,
    powers,
    rate_limits,
    results,
    stalls,
    throughput,
)
from benchmarks.results import Row

_TIMED = {
    "latency": latency.against_floor,
    "throughput": throughput.measure,
    "length": latency.length,
    "storage": latency.storage,
    "crowd": latency.crowd,
    "stalls": stalls.measure,
    "limits": rate_limits.measure,
    "odds": odds.measure,
    "files": files.measure,
    "powers": powers.measure,
}
# These time nothing, and the first mostly waits, so they run side by side.
_COUNTED = {"calls": calls.measure, "memory": memory.measure}
_PARTS = _TIMED | _COUNTED | {"inputs": inputs.measure, "round": gm_round.measure, "defense": defense.measure}
_PART_LIMIT = 60 * 60


async def _run(name: str, *, quick: bool) -> list[Row]:
    started = time.perf_counter()
    async with asyncio.timeout(_PART_LIMIT):
        rows = await _PARTS[name](quick=quick)
    # Shown at once, so that a later failure does not lose them.
    figures = "; ".join(each.figure for each in rows)
    print(f"{name}, in {time.perf_counter() - started:.0f} s: {figures}", file=sys.stderr)
    return rows


async def _run_all(names: list[str], *, quick: bool) -> list[Row]:
    rows = {name: await _run(name, quick=quick) for name in names if name not in _COUNTED}
    async with asyncio.TaskGroup() as group:
        tasks = {name: group.create_task(_run(name, quick=quick)) for name in names if name in _COUNTED}
    rows |= {name: task.result() for name, task in tasks.items()}
    return [row for name in names for row in rows[name]]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(_PARTS)}; all if none is named")
    parser.add_argument("--quick", action="store_true", help="use small sizes, only to see that everything runs")
    options = parser.parse_args()
    if unknown := set(options.parts) - _PARTS.keys():
        parser.error(f"there is no part called {min(unknown)}; choose from {', '.join(_PARTS)}")
    if sys.platform != "linux":
        parser.error("the benchmarks read /proc, and so need Linux")

    # The bots inherit this, and at start-up open a connection for each channel.
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    started, load = time.perf_counter(), os.getloadavg()[0]
    names = [name for name in _PARTS if name in (options.parts or _PARTS)]
    with redirect_stdout(io.StringIO()):  # The stand-in prints each bot's log when it ends.
        rows = asyncio.run(_run_all(names, quick=options.quick))
    kind = "A quick run, too small to judge by" if options.quick else "Full sizes"
    minutes = (time.perf_counter() - started) / 60
    print(f"{kind}: {minutes:.1f} minutes on {results.hardware()}. Load average at the start: {load:.1f}.\n")
    print(results.table(rows))


if __name__ == "__main__":
    main()
