"""Lengths of time, as people type them."""

import re
from fractions import Fraction

from rules.errors import Refusal
from rules.text.names import counted, fold, quote

SHORTEST = 10
LONGEST = 365 * 24 * 60 * 60

_SECONDS_IN = {"week": 7 * 24 * 60 * 60, "day": 24 * 60 * 60, "hour": 60 * 60, "minute": 60, "second": 1}
_SHORT_FORMS = {"wk": "week", "hr": "hour", "min": "minute", "sec": "second"}
_UNITS = {
    **{name[0]: name for name in _SECONDS_IN},
    **{name + plural: name for name in _SECONDS_IN for plural in ("", "s")},
    **{short + plural: name for short, name in _SHORT_FORMS.items() for plural in ("", "s")},
}
_PART = re.compile(r"(?:([0-9]*\.[0-9]+|[0-9]+)|an? |one ) ?([a-z]+),? ?(?:and )?")
_MOST_CHARACTERS = 100
_EXAMPLE = "such as 24h, 1d 12h or 90s"


def read_duration(text: str) -> int:
    """The seconds in `24h`, `1 day`, `1d 12h`, `90s` or `1.5 hours`."""
    words = fold(text) if len(text) <= _MOST_CHARACTERS else ""
    if words.replace(".", "", 1).isdecimal():
        raise Refusal(f"{quote(text)} has no unit. Type one after the number, {_EXAMPLE}.")
    parts = _PART.findall(words)
    if not parts or _PART.sub("", words) or any(unit not in _UNITS for _, unit in parts):
        raise Refusal(
            f"{quote(text)} is not a length of time. Type weeks, days, hours, minutes or seconds, {_EXAMPLE}."
        )
    seconds = round(sum(Fraction(amount or 1) * _SECONDS_IN[_UNITS[unit]] for amount, unit in parts))
    if not SHORTEST <= seconds <= LONGEST:
        raise Refusal(
            f"{quote(text)} is too {'short' if seconds < SHORTEST else 'long'}. "
            f"Type a time from {write_duration(SHORTEST)} to {write_duration(LONGEST)}, {_EXAMPLE}."
        )
    return seconds


def write_duration(seconds: int) -> str:
    """Write seconds as text such as `1 day 12 hours`, which `read_duration` reads back."""
    parts = []
    for unit in ("day", "hour", "minute", "second"):
        amount, seconds = divmod(seconds, _SECONDS_IN[unit])
        if amount:
            parts.append(counted(amount, unit))
    return " ".join(parts) or "0 seconds"
