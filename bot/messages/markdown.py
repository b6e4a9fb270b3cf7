"""Plain text as Discord's Markdown, in which whatever people typed stays text."""

import re
from dataclasses import dataclass

_SPECIAL = re.compile(r"[\\*_~|`<\[]|:(?=//)|^[>#+-]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
_EVERYONE = re.compile("@(?=everyone|here)")
_VALUE = r"[\w+-]+(?: (?:[+-]?\d+|[A-Z]\w*))*"  # It runs on over numbers and names: `Soak +2`, `Ball Lightning`.
_COMMAND = re.compile(
    rf"(?<![^ (])(/(?:(?:encounter|character|settings|privacy) [a-z]+|[a-z]{{4,9}}|use)(?: [a-z_]+:{_VALUE})*)(?![\w/])"
)
_ESCAPED = re.compile(r"\\(.)")
_UNDERSCORE_AT_AN_EDGE = re.compile(r"(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])")
_BLOCK = re.compile(r"(?:>+|-?#+|[+-]|\d+\.) ")


@dataclass(frozen=True, slots=True)
class Link:
    label: str
    url: str

    def __str__(self) -> str:
        return f"[{escape(self.label)}]({self.url})"


def escape(text: str) -> str:
    return _EVERYONE.sub("@\u200b", _SPECIAL.sub(r"\\\g<0>", text))


def as_title(markdown: str) -> str:
    """Drop needless escapes from a title or field name, where some clients show the backslashes."""
    plain = _ESCAPED.sub(r"\1", markdown)
    return _ESCAPED.sub(lambda found: found[0] if _could_be_markup(found[1], plain) else found[1], markdown)


def _could_be_markup(mark: str, text: str) -> bool:
    match mark:
        case "_":
            return len(_UNDERSCORE_AT_AN_EDGE.findall(text)) > 1
        case "*" | "`":
            return text.count(mark) > 1
        case "~" | "|":
            return text.count(mark * 2) > 1
        case "<" | "[":
            return (">" if mark == "<" else "](") in text.partition(mark)[2]
        case ">" | "#" | "+" | "-" | ".":
            return _BLOCK.match(text) is not None
        case _:
            return True


def prose(text: str) -> str:
    """Escaped text in which slash commands are set as code."""
    parts = _COMMAND.split(text)
    return "".join(f"`{part}`" if place % 2 else escape(part) for place, part in enumerate(parts))


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def mentions(users: tuple[int, ...]) -> str:
    return " ".join(f"<@{each}>" for each in users)


def moment(at: float) -> str:
    """A time that each reader sees in their own zone, and how far off it is."""
    return f"<t:{int(at)}:f> (<t:{int(at)}:R>)"
