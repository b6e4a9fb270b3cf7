"""Cleaning and matching the names that people type."""

import difflib
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rules import limits
from rules.errors import Refusal

T = TypeVar("T")

_UNPRINTABLE = frozenset({"Cc", "Co", "Cs", "Cf"})
_JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji are spelled with them.
_NAMES_LISTED = 12


def clean(text: str) -> str:
    """The text on one line, without control characters."""
    kept = (c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in _UNPRINTABLE)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def clean_name(text: str, what: str = "name") -> str:
    name = clean(text)
    if not fold(name):
        raise Refusal(f"That {what} is empty. Type at least one letter.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A {what} can have at most {limits.NAME_LENGTH} characters; that one has {len(name)}.")
    return name


def fold(text: str) -> str:
    """What two spellings of one name have in common: no case, accents or spare spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("’", "'"))
        text = "".join(c for c in letters if not "\u0300" <= c <= "\u036f" and c not in _JOINERS)
    return " ".join(text.casefold().split())


def matches(typed: str, options: Mapping[str, T]) -> dict[str, T]:
    """The options that are spelled as typed, or else that begin that way, or else that have it as a word."""
    wanted = fold(typed)
    folded = {name: fold(name) for name in options}
    found = (
        [name for name, key in folded.items() if key == wanted]
        or [name for name, key in folded.items() if wanted and key.startswith(wanted)]
        or [name for name, key in folded.items() if wanted in key.split()]
    )
    return {name: options[name] for name in found}


def find(typed: str, options: Mapping[str, T], what: str) -> T:
    """The one option that `typed` names, in full or by a unique prefix."""
    found = matches(typed, options)
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        raise Refusal(f"{quote(typed)} could be {listed(found, 'or')}. Type more of the name.")
    folded = {fold(name): name for name in options}
    if near := difflib.get_close_matches(fold(typed)[:100], folded, n=1):
        hint = f" Did you mean {folded[near[0]]}?"
    else:
        hint = f" Choose from {listed(options, 'or')}." if options else ""
    raise Refusal(f"There is no {what} called {quote(typed)}.{hint}")


def quote(typed: str) -> str:
    """Someone's own words, short enough to repeat back to them."""
    text = clean(typed[:200])
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def listed(names: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    items = list(names)
    if len(items) > _NAMES_LISTED:
        items[_NAMES_LISTED - 1 :] = [f"{len(items) - _NAMES_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 die`, `2 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
