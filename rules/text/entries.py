"""The smallest parts of stat text: a rated trait, and an item of a list."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

_RATING = re.compile(
    r"""
    [ ./*-]*+
    (?P<name>[^\W\d](?:[^\W\d]|['.-](?=[^\W\d])|\ (?=[^\W\d])){0,60}+)\.?
    (?:\ ?\((?P<before>[^()\d]{1,100}+)\))?
    (?:\ ?[:=]\ ?|\ -\ |-|\ ?\.{2,}+\ ?|\ )?
    (?:(?P<numbers>-?\d{1,9}+(?:\ ?/\ ?\d{1,9}+){0,4}+)(?![\w+%'"]|[.:-]\d)|\(\ ?(?P<bracketed>\d{1,2})\ ?\))
    (?:\ ?\((?P<after>[^()]{0,200}+)\))?
    """,
    re.VERBOSE,
)
_AND = re.compile(r"^(?:(?:and|&)(?: |$))++", re.IGNORECASE)
_NAME_PUNCTUATION = frozenset("'.-&+/#!?")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rating:
    """`Melee 4 (Swords)`, or with several numbers, `Willpower 4/6`."""

    text: str
    name: str
    numbers: tuple[int, ...]
    note: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Item:
    """`katana (melee Str+3 lethal)`."""

    text: str
    name: str
    detail: str = ""


def scan_ratings(text: str) -> tuple[list[Rating], str]:
    """The ratings that the text opens with, and whatever follows them."""
    ratings, position = [], 0
    while found := _RATING.match(text, position):
        numbers = tuple(map(int, (found["numbers"] or found["bracketed"]).split("/")))
        note = (found["before"] or found["after"] or "").strip()
        ratings.append(Rating(text=found[0].strip(" ./*-"), name=found["name"], numbers=numbers, note=note))
        position = found.end()
    return ratings, text[position:].strip(" .*")


def read_item(text: str) -> Item:
    """The name runs to the first bracket or colon, and the rest is detail."""
    name, *details = re.split(r"[():]", text)
    detail = ", ".join(part for part in (detail.strip(" .") for detail in details) if part)
    return Item(text=text, name=without_and(writable(name)), detail=detail)


def without_and(text: str) -> str:
    """The last entry of `A, B, and C`."""
    return _AND.sub("", text)


def writable(name: str, also: str = "") -> str:
    """The name without the characters that mean something in stat text, so that it reads back unchanged."""
    letters = unicodedata.normalize("NFKC", name).replace("’", "'")
    kept = (c if unicodedata.category(c)[0] in "LMN" or c in _NAME_PUNCTUATION or c in also else " " for c in letters)
    # Doubled apostrophes are a wiki's italics, and an ampersand before a letter may be HTML.
    text = re.sub(r"&(?=\S)", "& ", re.sub(r"'{2,}", "'", "".join(kept).replace("\ufe0f", " ")))
    return " ".join(text.split()).rstrip(" .")


def split_outside_brackets(text: str, separator: re.Pattern[str]) -> Iterator[str]:
    """The parts between separators. One with a group named `keep` opens the next part, and is not dropped."""
    start = 0
    for found in separator.finditer(_masked(text)):
        yield text[start : found.start()].strip(" ,")
        start = found.start() if found.lastgroup == "keep" else found.end()
    yield text[start:].strip(" ,")


def _masked(text: str) -> str:
    """The text with everything inside brackets blotted out."""
    if "(" not in text:
        return text
    depth, masked = 0, []
    for character in text:
        if character == ")":
            depth = max(0, depth - 1)
        masked.append("~" if depth else character)
        if character == "(":
            depth += 1
    return "".join(masked)
