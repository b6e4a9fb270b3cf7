"""The words that one game's stat text is made of."""

import difflib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.text.names import fold

NAME = "name"
"""The list that every game has: `Name: Mira`."""

_HEADINGS = frozenset({"attributes", "abilities", "skills", "traits", "stats", "statistics", "combat", "other"})
_SHORTEST_PREFIX = 3
_NEAR = 0.85


@dataclass(frozen=True, kw_only=True)
class Vocabulary:
    """Every word here is folded."""

    core: tuple[str, ...]
    """The traits that fights use. They can be shortened, and a near miss is pointed out."""
    others: tuple[str, ...] = ()
    """More traits of the game, which are taken at their word."""
    aliases: Mapping[str, str]
    anchors: tuple[str, ...]
    """Words that begin a rating wherever they stand, as when pasting has run the lines together."""
    lists: Mapping[str, str]
    """The name of a list, by each label that opens it."""
    headings: tuple[str, ...] = ()

    def trait(self, typed: str) -> str:
        """The full name of a trait; one that the game lacks is only folded."""
        name = fold(typed)
        if name in self.aliases or name in self.core or name in self.others:
            return self.aliases.get(name, name)
        longer = [trait for trait in self.core if trait.startswith(name)]
        return longer[0] if len(longer) == 1 and len(name) >= _SHORTEST_PREFIX else name

    def knows(self, typed: str) -> bool:
        trait = self.trait(typed)
        return trait in self.core or trait in self.others

    def is_unmistakable(self, typed: str) -> bool:
        return fold(typed) in (*self.core, *self.others, *self.anchors)

    def near_miss(self, trait: str) -> str | None:
        near = [] if self.knows(trait) else difflib.get_close_matches(trait, self.core, n=1, cutoff=_NEAR)
        return near[0] if near else None

    def list_named(self, label: str) -> str | None:
        name = fold(label)
        return NAME if name in (NAME, "character name") else self.lists.get(name)

    def is_heading(self, text: str) -> bool:
        return fold(text) in _HEADINGS or fold(text) in self.headings

    def stays_whole(self, text: str) -> bool:
        """Whether the text would be read as one entry, with nothing in it that opens another."""
        return not self.boundary.search(text)

    @cached_property
    def boundary(self) -> re.Pattern[str]:
        """Where one section of a line ends and the next begins."""
        labels = _any_of([*self.lists, *self.headings, *_HEADINGS, NAME, "character name"])
        # After a word, a label with a number is the end of a trait's name: `Heavy Weapons: 3`.
        label = rf"(?<![^\W\d] ){labels} ?[:=]|{labels} ?[:=](?! ?\d)"
        rating = rf"{_any_of(self.anchors)}(?= ?[:=]? ?\d| - \d)"
        return re.compile(rf";|(?<![\w'+/-])(?P<keep>{label}|{rating})", re.IGNORECASE)


def capitalized(trait: str) -> str:
    """`animal ken` as `Animal Ken`. Only ASCII letters change, as some others would not fold back."""
    return re.sub(r"(?<![^ -])(?!of )[a-z]", lambda letter: letter[0].upper(), trait)


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
