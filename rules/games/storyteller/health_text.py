"""A health track and the wounds on it, as they stand on a sheet."""

import re
from collections.abc import Mapping

from rules.games.storyteller.sheet import DamageType
from rules.games.storyteller.weapons import DAMAGE_TYPES
from rules.text.account import within
from rules.text.names import fold

MOST_BOXES = 30
WORST_PENALTY = 10

_MARKS: Mapping[DamageType, str] = {"aggravated": "*", "lethal": "X", "bashing": "/"}
_LEVELS = {"ok": 0, "bruised": 0, "hurt": 1, "injured": 1, "wounded": 2, "mauled": 2, "crippled": 5}
_LAST_BOX = re.compile(r"\b(?:incapacitated|incap|destroyed|dead)\b")
_BOX = re.compile(
    rf"(?:(?P<level>{'|'.join(_LEVELS)})(?: ?\(?(?P<stated>-\d{{1,2}}|(?<!ok )0)\)?)?|(?P<penalty>-?\d{{1,2}}))"
    r"(?: ?\(?[x×] ?(?P<times>\d{1,2})\)?)?(?:[ ,/.]++|$)"
)
_WOUND = re.compile(rf"(\d{{1,3}}) ?({'|'.join(DAMAGE_TYPES)})(?:[ ,.]++|$)")


def read_track(text: str) -> tuple[int, ...] | None:
    """The penalties in `OK, -1 x2, -5, Incapacitated`; None if the text is no track."""
    typed = _LAST_BOX.sub("", fold(text)).strip(" ,/.")
    boxes = _whole(_BOX, typed)
    # A lone number may as well be a count of boxes as a penalty.
    if not boxes or (typed.isdigit() and typed != "0"):
        return None
    track: list[int] = []
    for box in boxes:
        number = box["stated"] or box["penalty"]
        penalty = within(-abs(int(number)) if number else -_LEVELS[box["level"]], -WORST_PENALTY, 0, box[0].strip(" ,"))
        track += [penalty] * int(box["times"] or 1)
        within(len(track), 1, MOST_BOXES, f"{len(track)} health levels")
    return tuple(track)


def write_track(track: tuple[int, ...]) -> str:
    return ", ".join([*map(str, track), "Incapacitated"])


def read_wounds(text: str) -> str | None:
    """The marks for `1 lethal, 2 bashing` or `X//`; None if the text is neither."""
    typed = fold(text)
    if typed == "unhurt" or set(typed) <= set("*x/ "):
        return marks({kind: typed.upper().count(mark) for kind, mark in _MARKS.items()})
    levels = dict.fromkeys(_MARKS, 0)
    wounds = _whole(_WOUND, typed)
    for wound in wounds:
        levels[DAMAGE_TYPES[wound[2]]] += int(wound[1])
    return marks(levels) if wounds else None


def write_wounds(health: str) -> str:
    # In words, because asterisks are Markdown.
    return ", ".join(f"{health.count(mark)} {kind}" for kind, mark in _MARKS.items() if mark in health)


def marks(levels: Mapping[DamageType, int]) -> str:
    return "".join(mark * levels[kind] for kind, mark in _MARKS.items())


def _whole(pattern: re.Pattern[str], text: str) -> list[re.Match[str]]:
    """The matches that make up the text, or none if they leave any of it over."""
    found, position = [], 0
    while match := pattern.match(text, position):
        found.append(match)
        position = match.end()
    return found if position == len(text) else []
