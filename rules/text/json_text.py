"""Plain JSON, as generators and notebooks write it, turned into stat text."""

import re
from collections.abc import Iterator, Mapping

from rules.errors import Refusal

_NAMES = ("name", "trait", "label", "title")
_RATINGS = ("value", "rating", "level", "dots", "rank", "score", "permanent", "max", "maximum", "total")
_LEFT = ("current", "temporary", "temp")
_SPECIALTIES = ("specialty", "speciality", "specialties", "specialization")
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])")
_MOST_VALUES = 10_000
_LONGEST_VALUE = 1_000  # Anything longer is a story or a portrait.


def is_foundry_actor(data: Mapping[str, object]) -> bool:
    """Whether the JSON is a Foundry VTT actor. Its stats are under `system` or, before Foundry 10, under `data`."""
    if isinstance(data.get("system"), dict):
        return "type" in data or "items" in data
    return isinstance(data.get("data"), dict) and "items" in data


def stat_text_of(data: Mapping[str, object]) -> str:
    if is_foundry_actor(data):
        raise Refusal("That is a Foundry VTT actor. Import it as a file, in a channel that plays its game.")
    if _count([*data.values()]) > _MOST_VALUES:
        raise Refusal(f"That JSON has over {_MOST_VALUES:,} values, which is too many for a sheet. Send one character.")
    if not (text := "\n".join(_lines(data))) and data:
        raise Refusal("No stats could be read from that JSON, for it holds no words or numbers. Send one character.")
    return text


def _count(value: object) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return sum(map(_count, parts)) or 1


def _lines(data: Mapping[str, object]) -> Iterator[str]:
    """A line for each member, with its key as the label."""
    # Plain members go first, or those after an object would seem to belong to it.
    for key, value in sorted(data.items(), key=lambda member: isinstance(member[1], dict) and not _rating(member[1])):
        label = _WORD_BREAK.sub(" ", key)
        if isinstance(value, dict) and not _rating(value):
            yield f"{label}:"
            yield from _lines(value)
        elif words := _words(value):
            yield f"{label}: {words};"


def _words(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(filter(None, map(_words, value)))
    if isinstance(value, dict):
        return _entry({key.lower(): each for key, each in value.items()})
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None or isinstance(value, bool) or len(str(value)) > _LONGEST_VALUE else str(value)


def _first(members: Mapping[str, object], keys: tuple[str, ...]) -> str:
    """The value of the first of `keys` that is present, as text. Empty if that value holds objects or nested lists."""
    value = next((members[key] for key in keys if key in members), None)
    parts = value if isinstance(value, list) else [value]
    return "" if any(isinstance(each, dict | list) for each in parts) else _words(value)


def _rating(members: Mapping[str, object]) -> str:
    return _first(members, _RATINGS) if "damage" not in members and len(members) <= len(_NAMES) + 2 else ""


def _entry(members: Mapping[str, object]) -> str:
    """`Melee 4 (Swords)` for an object with a rating, and `Knife (damage Str+1)` for any other."""
    name = _first(members, _NAMES)
    if rating := _rating(members):
        left, detail = _first(members, _LEFT), _first(members, _SPECIALTIES)
        name = f"{name} {f'{left}/' if left else ''}{rating}"
    else:
        described = ((key, _words(each)) for key, each in members.items() if key not in _NAMES)
        denied = [f"not {key}" for key, each in members.items() if each is False]
        detail = ", ".join([*(f"{key} {words}" for key, words in described if words), *denied])
    return f"{name} ({detail})" if name and detail else name or detail
