"""Cleaning and matching the names that people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from rules import limits
from rules.errors import Refusal

T = TypeVar("T")

_UNPRINTABLE = frozenset({"Cc", "Co", "Cs", "Cf"})
_JOINERS = "\u200c\u200d"  # Invisible, but some scripts and emoji are spelled with them.
_BLANKS = "\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0"  # Letters and symbols that show nothing.
_UNSEEN = re.compile(f"[{_JOINERS}{_BLANKS}\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ACCENT = re.compile("[\u0300-\u036f]")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
_EMPTY_NAMES = re.compile(rf",[\s,]{{{limits.NAME_LENGTH},}}+")  # More of them than any one name could hold.
_BETWEEN_USERS = re.compile(r"(?<=[0-9]>)\s*(?=<@)")
_NAMES_LISTED = 12


def printable(text: str) -> str:
    """The text without control characters and others that show nothing."""
    return "".join(
        c for c in text if c.isspace() or c in _JOINERS or not (unicodedata.category(c) in _UNPRINTABLE or c in _BLANKS)
    )


def clean(text: str) -> str:
    """The printable text, on one line."""
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def clean_name(text: str, what: str = "name") -> str:
    name = clean(text)
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise Refusal(f"That {what} is empty. Type at least one letter.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A {what} can have at most {limits.NAME_LENGTH} characters; that one has {len(name)}.")
    return name


def spelling(text: str) -> str:
    """Normalize a name for comparison. Case does not count, but accents do: Hùng is not Hưng."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", _UNSEEN.sub("", text).replace("’", "'"))
    return " ".join(text.casefold().split())


def fold(text: str) -> str:
    """The spelling without its accents, which people leave out when they type a name."""
    return spelling(text) if text.isascii() else " ".join(_ACCENT.sub("", spelling(text)).split())


def _bare_words(text: str) -> str:
    return " ".join(_PUNCTUATION.sub(" ", fold(text)).split())


def _has_word(name: str, word: str) -> bool:
    return word in name.split()


# How a typed name may match, the closest first.
_MATCHES = (
    (spelling, str.__eq__),
    (fold, str.__eq__),
    (spelling, str.startswith),
    (fold, str.startswith),
    (_bare_words, str.startswith),
    (_bare_words, _has_word),
    (fold, _has_word),
)


def matches(typed: str, options: Mapping[str, T]) -> dict[str, T]:
    """The options that are spelled as typed, or else that begin that way, or else that have it as a word."""
    for form, is_match in _MATCHES:
        wanted = form(typed)
        if wanted and (found := {name: each for name, each in options.items() if is_match(form(name), wanted)}):
            return found
    return {}


def find(typed: str, options: Mapping[str, T], what: str) -> T:
    """The one option that `typed` names, in full or by a unique prefix."""
    found = matches(typed, options)
    if len(found) == 1:
        return next(iter(found.values()))
    if found:
        raise Refusal(f"{quote(typed)} could be {listed(found, 'or')}. Type more of the name.", reason="ambiguous name")
    folded = {fold(name): name for name in options}
    if near := difflib.get_close_matches(fold(typed)[:100], folded, n=1):
        hint = f" Did you mean {folded[near[0]]}?"
    else:
        hint = f" Choose from {listed(options, 'or')}." if options else ""
    raise Refusal(f"There is no {what} called {quote(typed)}.{hint}", reason="unknown name")


def split_names(typed: str, known: Iterable[str]) -> Iterator[str]:
    """The names in a list, where mentions need no commas. A `known` name that has a comma in it stays whole."""
    whole = set(map(fold, known))
    pieces = _EMPTY_NAMES.sub(",", _BETWEEN_USERS.sub(",", typed)).split(",")
    while pieces:
        longest = min(len(pieces), limits.NAME_LENGTH)
        count = next((size for size in range(longest, 1, -1) if fold(",".join(pieces[:size])) in whole), 1)
        if name := ",".join(pieces[:count]).strip():
            yield name
        del pieces[:count]


def quote(typed: str) -> str:
    """Someone's own words, short enough to repeat back to them."""
    text = clean(typed[:200])
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def quote_whole(typed: str) -> str:
    return f"“{clean(typed)}”"


def listed(names: Iterable[str], last: str = "and") -> str:
    """`A, B and C`."""
    items = list(names)
    if len(items) > _NAMES_LISTED:
        items[_NAMES_LISTED - 1 :] = [f"{len(items) - _NAMES_LISTED + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, one: str, many: str | None = None) -> str:
    """`1 die`, `2 dice`."""
    return f"{number} {one if number == 1 else many or one + 's'}"
