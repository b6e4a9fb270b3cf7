"""What a benchmark hands back, and how it is printed."""

import os
import platform
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


class Invalid(Exception):
    """The run went wrong, so its figures would mean nothing."""


@dataclass(frozen=True, slots=True)
class Target:
    text: str
    met: bool


@dataclass(frozen=True, slots=True)
class Row:
    what: str
    figure: str
    target: Target | None = None


def at_most(value: float, limit: float, unit: str = "") -> Target:
    return Target(f"at most {limit:g}{unit}", value <= limit)


def at_least(value: float, limit: float, unit: str = "") -> Target:
    return Target(f"at least {limit:g}{unit}", value >= limit)


def under(value: float, limit: float, unit: str) -> Target:
    return Target(f"under {limit:g}{unit}", value < limit)


def table(rows: Iterable[Row]) -> str:
    lines = ["| What | Figure | Target | Result |", "|---|---|---|---|"]
    for row in rows:
        target, result = (row.target.text, "met" if row.target.met else "**missed**") if row.target else ("", "")
        lines.append(f"| {row.what} | {row.figure} | {target} | {result} |")
    return "\n".join(lines)


def hardware() -> str:
    processor = read_field(Path("/proc/cpuinfo"), "model name") or platform.machine()
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 1e9
    return (
        f"{processor}, {len(os.sched_getaffinity(0))} cores, {memory:.0f} GB, {platform.system()}, "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    )


def read_field(file: Path, name: str) -> str:
    """The value on a `name: value` line of one of Linux's /proc files."""
    lines = (line.partition(":") for line in file.read_text().splitlines())
    return next((value.strip() for key, _, value in lines if key.strip() == name), "")
