"""Parting a list's items into names and what is said about each, however that is punctuated."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules import limits
from rules.games.storyteller.sheet.details import Details, read_details, stated_details
from rules.games.storyteller.sheet.traits import VOCABULARY
from rules.sheets.items import Item, writable
from rules.sheets.vocabulary import key_of

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]*+\))*+\)")
_QUALIFIED = re.compile(r"([^()]+?) ?\(([^()]+)\)")
_SIZES = ("light", "heavy")  # `Pistol, Lt.`


@dataclass(frozen=True, kw_only=True)
class Gear:
    text: str
    name: str
    said: str = ""

    @cached_property
    def details(self) -> Details:
        return read_details(self.said)


def read_entries(items: Iterable[Item]) -> list[Gear]:
    """Split a list into named entries. Nameless details join the entry before: `Knife, difficulty 4, Str+1 lethal`."""
    entries: list[Gear] = []
    for entry in (each for item in items for each in _parts(item)):
        if entry.name or not entries:
            entries.append(entry)
        else:
            last = entries[-1]
            entries[-1] = replace(last, text=f"{last.text}, {entry.text}", said=f"{last.said}, {entry.said}")
    return entries


def weapon_name(typed: str) -> str:
    """Clean a name so that it reads back unchanged. Brackets stay if they only qualify it, as in `Pistol (lt.)`."""
    found = _QUALIFIED.fullmatch(typed.strip())
    if found and (name := writable(found[1])) and (words := writable(found[2])):
        words += "." * found[2].endswith(".")
        qualified = f"{name} ({words})"
        if len(qualified) <= limits.NAME_LENGTH and read_details(words) == Details(remarks=read_details(words).remarks):
            return qualified
    return writable(typed)


def _parts(item: Item) -> Iterator[Gear]:
    brackets = list(_BRACKETS.finditer(item.text))
    is_named = item.name and brackets and ":" not in item.text[: brackets[0].start()]
    if is_named and read_details(item.detail).describes_attack:
        # The usual way of writing a weapon, in which any name is taken as it stands.
        name = weapon_name(item.text[: brackets[0].end()])
        is_qualified = len(brackets) > 1 and name.endswith(")")
        said = ", ".join(item.details[1:] if is_qualified else item.details)
        if is_qualified or not any(stated_details(VOCABULARY.in_plain_terms(item.name))) or "," not in said:
            yield Gear(text=item.text, name=name if is_qualified else item.name, said=said)
            return
    *earlier, last = _in_running_text(VOCABULARY.in_plain_terms(_BRACKETS.sub(" ", item.text)))
    yield from earlier
    said = ", ".join([last.said, *(each[0][1:-1] for each in brackets)])
    yield replace(last, text=last.text if earlier else item.text, said=said)


def _in_running_text(text: str) -> list[Gear]:
    """Split unpunctuated text like `Bite 7L Tail for 6 dice` into names, each with the details that follow it."""
    entries, done = [Gear(text="", name="")], 0
    for start, end in (*stated_details(text), (len(text), len(text))):
        name, _, remark = text[done:start].partition(":")
        if name := _trimmed(name):
            entries.append(Gear(text="", name=name))
        else:
            remark = text[done:start]
        last = entries[-1]
        entries[-1] = replace(
            last, text=(last.text + text[done:end]).strip(), said=f"{last.said} {remark} {text[start:end]}"
        )
        done = end
    nameless, *named = entries
    opens_with_small_word = key_of(entries[-1].text.partition(" ")[0]) in VOCABULARY.small_words
    if len(named) == 1 and not named[0].said.strip() and not opens_with_small_word:
        return [replace(named[0], text=text, said=nameless.said)]  # `5L bite`
    return entries if nameless.said.strip() or not named else named


def _trimmed(name: str) -> str:
    """The name without trailing words, such as `for`, that only lead up to a detail. Empty if no name is left."""
    words = writable(name).split()
    while words and _is_no_name(key_of(words[-1])):
        words.pop()
    return "" if all(key_of(each) in _SIZES or each.isdecimal() for each in words) else " ".join(words)


def _is_no_name(key: str) -> bool:
    return not key or any(key in each for each in (VOCABULARY.small_words, VOCABULARY.details, VOCABULARY.units))
