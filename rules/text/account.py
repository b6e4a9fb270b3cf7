"""What every game's sheet reader does alike: check sizes, and account for what was assumed or left out."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Protocol, TypeVar

from rules import limits
from rules.core.sheets import Reading, Vitals
from rules.errors import Refusal
from rules.text.entries import Item, Rating, without_and
from rules.text.names import fold, quote
from rules.text.stat_block import NOTHING, StatBlock
from rules.text.vocabulary import Vocabulary, capitalized

SHEET_LENGTH = 4_000
TRAITS = 100
LIST_ITEMS = 20
UNKNOWN_RATING = 50

_ROOM_FOR_VITALS = 100
_NOTES_SHOWN = 20
_RATINGS_THAT_ARE_NOT_TRAITS = 5
_UNREADABLE_ITEMS = 80


class _Named(Protocol):
    @property
    def name(self) -> str: ...


SheetT = TypeVar("SheetT")
NamedT = TypeVar("NamedT", bound=_Named)


class Account:
    """One stat block on its way to becoming a sheet."""

    def __init__(self, block: StatBlock, vocabulary: Vocabulary) -> None:
        self._block = block
        self._vocabulary = vocabulary
        self._assumed: list[str] = []
        self._left_out = [quote(text) for text in block.unread]
        self._understood = False

    def assume(self, what: str) -> None:
        self._assumed.append(what)

    def leave_out(self, typed: str, why: str = "") -> None:
        self._left_out.append(f"{quote(typed)}: {why}" if why else quote(typed))

    def understood(self) -> None:
        self._understood = True

    def ratings(self) -> dict[str, Rating]:
        """The ratings by full trait name. Of two for one trait, the later stands."""
        ratings: dict[str, Rating] = {}
        for trait, rating in self._plausible_ratings():
            if (earlier := ratings.get(trait)) and earlier.numbers != rating.numbers:
                self.leave_out(earlier.text, f"{quote(rating.text)} comes later")
            ratings[trait] = rating
            check_count(ratings, TRAITS, "traits", spare=_RATINGS_THAT_ARE_NOT_TRAITS)
            # Any file has a word with a number after it somewhere.
            self._understood |= self._vocabulary.knows(trait)
        return ratings

    def _plausible_ratings(self) -> Iterator[tuple[str, Rating]]:
        for rating in self._block.ratings:
            trait = self._vocabulary.trait(rating.name)
            if self._vocabulary.knows(trait):
                yield trait, rating
            elif not could_be_trait(trait, self._vocabulary) or not 0 <= rating.numbers[0] <= UNKNOWN_RATING:
                self.leave_out(rating.text)
            elif near := self._vocabulary.near_miss(trait):
                self.leave_out(rating.text, f"did you mean {capitalized(near)}?")
            else:
                yield trait, rating

    def single(self, rating: Rating, lowest: int, highest: int) -> int:
        """The rating's one number; of `3/5`, the first."""
        if len(rating.numbers) > 1:
            self.leave_out(rating.text, "only its first number was read")
        return within(rating.numbers[0], lowest, highest, rating.text)

    def read_list(self, label: str, read: Callable[[Item], NamedT | None]) -> tuple[NamedT, ...] | None:
        """What `read` makes of a list's items. None if the text lacks the list or none of it could be read."""
        items = self._block.lists.get(label)
        if items is None:
            return None
        check_count(items, LIST_ITEMS, label, spare=_UNREADABLE_ITEMS)
        kept: dict[str, NamedT] = {}
        for item in items:
            if not any(map(str.isalnum, item.name)):
                self.leave_out(item.text)
            elif len(item.name) > limits.NAME_LENGTH:
                self.leave_out(item.text, f"a name can have at most {limits.NAME_LENGTH} characters")
            elif (entry := read(item)) and kept.setdefault(fold(entry.name), entry) != entry:
                self.leave_out(item.text, "another has that name")
        if items and not kept:
            return None
        check_count(kept, LIST_ITEMS, label)
        self.understood()
        return tuple(kept.values())

    def read_names(self, label: str) -> tuple[str, ...] | None:
        """A list that holds nothing but names."""
        items = self.read_list(label, lambda item: item)
        if items is None:
            return None
        for item in items:
            if item.detail:
                self.leave_out(item.detail, f"only the name {quote(item.name)} was read")
        return tuple(item.name for item in items if fold(item.name) not in NOTHING)

    def close(self, sheet: SheetT, vitals: Vitals, *, written: str, example: str, edited: bool) -> Reading[SheetT]:
        """The reading, unless nothing was understood or the sheet, as `written`, would not fit an edit box."""
        if self._left_out and not self._understood:
            raise Refusal(
                f"No stats could be read from {self._left_out[0].rstrip('?')}. Type them like this: {example}"
            )
        if len(written) > SHEET_LENGTH - _ROOM_FOR_VITALS:
            raise Refusal(
                f"That sheet is too long: written out, it must fit in {SHEET_LENGTH:,} characters. "
                "Drop some traits or weapons that fights do not use."
            )
        assumed = () if edited else tuple(dict.fromkeys(self._assumed))
        left_out = shortened(self._left_out)
        return Reading(sheet=sheet, vitals=vitals, name=self._block.name, assumed=assumed, left_out=left_out)


def could_be_trait(trait: str, vocabulary: Vocabulary) -> bool:
    """Whether a name that the game lacks would read back as itself."""
    return len(trait) <= limits.NAME_LENGTH and without_and(trait) == trait and vocabulary.stays_whole(f"{trait} 1")


def shortened(notes: Iterable[str]) -> tuple[str, ...]:
    """Each note once, and few enough to show."""
    unique = tuple(dict.fromkeys(notes))
    if len(unique) <= _NOTES_SHOWN:
        return unique
    return (*unique[: _NOTES_SHOWN - 1], f"{len(unique) - _NOTES_SHOWN + 1} more")


def within(number: int, lowest: int, highest: int, typed: str) -> int:
    if not lowest <= number <= highest:
        raise Refusal(f"{quote(typed)} is out of range. Use a number from {lowest} to {highest}.")
    return number


def check_count(things: Sized, most: int, what: str, spare: int = 0) -> None:
    """Refuse more than `most`, allowing for some `spare` that have yet to be sifted out."""
    if len(things) > most + spare:
        raise Refusal(f"That is too many entries under {what}. A sheet can have {most}; drop the rest.")
