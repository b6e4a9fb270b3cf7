"""Sorting stat text into ratings, lists and the rest. What they mean is each game's business.

Each line is cut into sections and each section into entries, in one pass and with no going back.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from rules import limits
from rules.errors import Refusal
from rules.text.entries import Item, Rating, read_item, scan_ratings, split_outside_brackets, without_and
from rules.text.markup import plain_lines
from rules.text.names import fold
from rules.text.vocabulary import NAME, Vocabulary

TEXT_LENGTH = 20_000
NOTHING = frozenset({"", "none", "n/a", "-", "."})

_COMMA = re.compile(",")
_LABEL = re.compile(r"([^\W\d][^\d,:=()]{0,40}+)[:=] ?")


@dataclass(frozen=True, slots=True, kw_only=True)
class StatBlock:
    name: str | None
    """From a `Name:` entry, or else from a title on top."""
    ratings: tuple[Rating, ...]
    lists: Mapping[str, tuple[Item, ...]]
    """Only the lists that the text names; `Weapons: none` is an empty one."""
    unread: tuple[str, ...]


def read_block(text: str, vocabulary: Vocabulary) -> StatBlock:
    if len(text) > TEXT_LENGTH:
        raise Refusal(
            f"Stat text can have at most {TEXT_LENGTH:,} characters; that has {len(text):,}. "
            "Keep the traits and weapons, and cut the story."
        )
    reader = _Reader(vocabulary)
    lines = "\n".join(plain_lines(text)).strip().split("\n")
    title = lines.pop(0) if reader.opens_with_title(lines) else None
    for line in lines:
        reader.read_line(line)
    name = reader.name or title
    if name and len(name) > limits.NAME_LENGTH:
        reader.unread.insert(0, name)
        name = None
    if title and reader.name and fold(title) != fold(reader.name):
        reader.unread.insert(0, title)
    lists = {label: tuple(items) for label, items in reader.lists.items()}
    return StatBlock(name=name, ratings=tuple(reader.ratings), lists=lists, unread=tuple(reader.unread))


class _Reader:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.name: str | None = None
        self.ratings: list[Rating] = []
        self.lists: dict[str, list[Item]] = {}
        self.unread: list[str] = []
        self._running: str | None = None
        """A list whose label stood alone, so that its items are on the lines below."""

    def opens_with_title(self, lines: list[str]) -> bool:
        top = lines[0]
        if len(lines) == 1 or ":" in top or not self.vocabulary.stays_whole(top):
            return False
        if self.vocabulary.is_heading(top) or self._list_opened_by(top):
            return False
        ratings = [rating for part in split_outside_brackets(top, _COMMA) for rating in scan_ratings(part)[0]]
        # `Agent 47` is a title only if it is set apart.
        return not ratings or (len(ratings) == 1 and not lines[1] and not self.vocabulary.knows(ratings[0].name))

    def read_line(self, line: str) -> None:
        if self._running and not line:
            if self.lists[self._running]:
                self._running = None
        elif self._running and self._continues_list(line):
            self._add_items(self._running, line.rstrip(";"))
        else:
            for section in filter(None, split_outside_brackets(line, self.vocabulary.boundary)):
                self._running = None
                self._read_section(section)
            if line.endswith(";"):
                self._running = None

    def _continues_list(self, line: str) -> bool:
        if len(list(split_outside_brackets(line.rstrip(";"), self.vocabulary.boundary))) > 1:
            return False
        if self.vocabulary.is_heading(line) or self.vocabulary.list_named(line):
            return False
        if _LABEL.match(line) and not any(map(str.isdigit, line)):
            return False
        return not any(self.vocabulary.knows(rating.name) for rating in scan_ratings(line)[0])

    def _list_opened_by(self, section: str) -> tuple[str, str] | None:
        """The list that the section is, and the text of its items."""
        if name := self.vocabulary.list_named(section):
            return name, ""
        if found := _LABEL.match(section):
            label, rest = found[1], section[found.end() :]
        elif scan_ratings(section)[0]:
            return None
        else:
            label, _, rest = section.partition(" ")
        name = self.vocabulary.list_named(label.rstrip(","))
        return (name, rest) if name else None

    def _read_section(self, section: str) -> None:
        if opened := self._list_opened_by(section):
            self._read_list(*opened)
            return
        found = _LABEL.match(section)
        if not found or scan_ratings(section)[0]:
            self._read_ratings(section)
        elif self.vocabulary.knows(found[1]):
            # In `Armor: Class 3`, Class is no trait.
            self.unread.append(section)
        else:
            self._read_ratings(section[found.end() :], under=found[0])

    def _read_list(self, name: str, text: str) -> None:
        if name == NAME:
            self.name = self.name or text.strip(" .") or None
            return
        self.lists.setdefault(name, [])
        self._add_items(name, text)
        if not text:
            self._running = name

    def _add_items(self, name: str, text: str) -> None:
        for part in split_outside_brackets(text, _COMMA):
            item = read_item(without_and(part))
            if not self.vocabulary.stays_whole(item.name):
                self.unread.append(part)
            elif item.detail or fold(item.name or item.text) not in NOTHING:
                self.lists[name].append(item)

    def _read_ratings(self, text: str, under: str = "") -> None:
        unread = []
        for part in split_outside_brackets(text, _COMMA):
            ratings, rest = scan_ratings(without_and(part))
            if rest and not any(self.vocabulary.is_unmistakable(rating.name) for rating in ratings):
                # Prose with a number in it: in `for 3 years`, `for` is short for nothing.
                ratings, rest = [], part
            self.ratings += ratings
            if any(map(str.isalnum, rest)) and not self.vocabulary.is_heading(rest) and fold(rest) != "and":
                unread.append(rest)
        if unread:
            self.unread.append(under + ", ".join(unread))
