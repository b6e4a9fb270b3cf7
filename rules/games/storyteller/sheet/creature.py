"""What kind of creature a sheet describes, where it says so and where it only shows it."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import cast, get_args

from rules.games.storyteller.sheet.character import Breed, Creature, Sheet
from rules.games.storyteller.sheet.generation import generation_doubts
from rules.games.storyteller.sheet.traits import ATTRIBUTES, VOCABULARY, label
from rules.model.characters import Doubt
from rules.sheets.items import Item
from rules.sheets.ratings import Rating
from rules.sheets.report import Report
from rules.sheets.stat_block import StatBlock
from rules.sheets.stock import load_toml
from rules.sheets.vocabulary import key_of, means_nothing
from rules.text.names import listed, matches, quote_whole

CREATURES: tuple[Creature, ...] = get_args(Creature)

_SIGNS = load_toml(__package__, "signs.toml")
_SPELLINGS = cast("Mapping[str, Creature]", VOCABULARY.spellings("creatures"))
_SIGN_VALUES = {row["values"]: VOCABULARY.spellings(row["values"]) for row in _SIGNS["signs"] if "values" in row}
_HUNTERS = VOCABULARY.spellings("hunters")
_BREEDS = cast("Mapping[str, Breed]", VOCABULARY.spellings("breeds"))
_FORMER = VOCABULARY.spellings("former")
_NOW = re.compile(r"^(?:now )?(?:an? )?", re.IGNORECASE)
_MOST_IN_HOMID = 5
CHANGE_CREATURE = "If that is wrong, change the Creature."


def read_creature(report: Report, ratings: Mapping[str, Rating], known: Creature | None) -> Creature:
    """The kind of creature: as stated, else `known` (from a sheet being edited), else as inferred from clues."""
    if stated := _stated(report):
        report.understood()
        return stated
    signs = list(_signs(report.block, ratings))
    if not signs:
        return known or "mortal"
    report.understood()
    creature, sign = signs[0]
    if known is None:
        rivals = {
            other: each for other, each in reversed(signs) if other not in (creature, *_SIGNS[creature]["outranks"])
        }
        though = "".join(f", though {quote_whole(each)} suggests a {other}" for other, each in rivals.items())
        report.doubt(f"Read as a {creature}, because of {quote_whole(sign)}{though}.", CHANGE_CREATURE)
    elif known == "mortal" and not any(trait in ratings for trait in _SIGNS["mortal"]["lacks"]):
        report.doubt(f"{quote_whole(sign)} suggests a {creature}, but they stay a mortal.", CHANGE_CREATURE)
    return known or creature


def with_breed(sheet: Sheet, report: Report, ratings: Mapping[str, Rating]) -> Sheet:
    """Read the breed into the sheet. Only a werewolf keeps a breed, because a breed gives forms."""
    if sheet.creature != "werewolf":
        for text in report.block.texts("breed"):
            report.leave_out(f"Breed: {text}")
        return replace(sheet, breed=None)
    for text in report.block.texts("breed"):
        named = (_BREEDS.get(key_of(word)) for word in re.findall(r"[^\W\d]+", text))
        if (breed := next(filter(None, named), None)) or means_nothing(text):
            report.understood()
            sheet = replace(sheet, breed=breed)
        else:
            report.doubt(
                f"{quote_whole(text)} is no breed that I know.", f"A Breed is {listed(get_args(Breed), 'or')}."
            )
    stated = (each for each in ATTRIBUTES[:3] if each in ratings or "breed" in report.block.labelled)
    high = [f"{label(each)} {sheet.rating(each)}" for each in stated if sheet.rating(each) > _MOST_IN_HOMID]
    if sheet.breed and high:
        report.doubt(
            f"Forms will add to {listed(high)}, for a werewolf with a breed gives its ratings in Homid.",
            "If a form is already counted, lower them or give Breed: none.",
        )
    return sheet


def creature_doubts(sheet: Sheet) -> Iterator[Doubt]:
    """Doubts about an assumed generation, or a mortal with supernatural traits. The sheet is never changed."""
    odd = [f"{label(trait)} {sheet.rating(trait)}" for trait in _SIGNS["mortal"]["lacks"] if sheet.rating(trait)]
    if sheet.creature == "mortal" and odd:
        yield Doubt(
            f"They have {listed(odd)}, but soak as a mortal. Is that what they are?", "If not, change the Creature."
        )
    yield from generation_doubts(sheet)


def _stated(report: Report) -> Creature | None:
    for fact, text in ((each, it) for each in ("creature", "species") for it in report.block.texts(each)):
        begun = set(matches(key_of(text), _SPELLINGS).values() if fact == "creature" or len(text) > 2 else ())
        found = min(begun) if len(begun) == 1 else _creature_described(text)
        if (fact, found) == ("species", "mortal"):
            found = _creature_besides(text) or found
        # Vampires and mages are `Race: Human` too, so that leaves it to the signs.
        if found and (fact, found) != ("species", "mortal"):
            if not begun:
                report.read_as(text, f"a {found}", CHANGE_CREATURE)
            return found
        if found and re.search(r"[,(;]| - ", text):
            report.doubt(f"{quote_whole(text)} may make them more than a mortal.", "If it does, change the Creature.")
        if fact == "creature":
            report.doubt(
                f"{quote_whole(text)} is no creature that I know.", f"A Creature is {listed(CREATURES, 'or')}."
            )
    return None


def _creature_described(text: str) -> Creature | None:
    """The first creature in a description like `mortal (sired by a vampire)`. A part that begins `ghoul` overrides."""
    parts = re.split(r"[,(;]| - ", text)
    if any(_creature_in(part.strip().partition(" ")[0], ("ghoul",)) and "-" not in part for part in parts):
        return "ghoul"
    is_a_hunter = key_of(parts[0].strip().rpartition(" ")[2]) in _HUNTERS
    return next(filter(None, map(_creature_in, parts)), "mortal" if is_a_hunter else None)


def _creature_besides(text: str) -> Creature | None:
    """The non-mortal kind in text like `Human (Vampire)`. None for `(vampire's retainer)` or `(sired by a vampire)`."""
    for part in re.split(r"[,();]| - ", text):
        *before, last = [key_of(word) for word in _NOW.sub("", part.strip()).split()] or [""]
        is_qualified = any(word in VOCABULARY.small_words or word in _FORMER for word in before)
        if not is_qualified and _SPELLINGS.get(last, "mortal") != "mortal":
            return _SPELLINGS[last]
    return None


def _creature_in(text: str, among: tuple[Creature, ...] = ("ghoul", *reversed(CREATURES))) -> Creature | None:
    """The first of `among` that the text names. A `human ghoul` is a ghoul, and a `vampire hunter` is no vampire."""
    words = [*map(key_of, re.findall(r"[^\W\d]+|[,(]", text)), ""]
    named = {_SPELLINGS.get(one) for one, other in pairwise(words) if other.removesuffix("s") not in _HUNTERS}
    return next((each for each in among if each in named or each == _SPELLINGS.get(key_of(text))), None)


def _signs(block: StatBlock, ratings: Mapping[str, Rating]) -> Iterator[tuple[Creature, str]]:
    """Yield each creature that the sheet hints at, with the text of the clue, the strongest clue first."""
    # `Clan: Ventrue (ghoul)` and `Tribe: Fianna Kinfolk` serve that kind, and are not of it.
    for passage in (each for fact in ("clan", "tribe") for each in block.labelled.get(fact, ())):
        if servant := _creature_in(passage.text, ("ghoul", "mortal")):
            yield servant, f"{passage.heading}: {passage.text}"
    for row in _SIGNS["signs"]:
        values = _SIGN_VALUES.get(row.get("values"))
        for passage in (each for fact in row.get("facts", ()) for each in block.labelled.get(fact, ())):
            first = next(iter(passage.items), Item(text="", name=""))
            word, aside = (key_of(each.partition(" ")[0]) for each in (first.name, first.detail))
            if (values is None and not means_nothing(word)) or (values and values.keys() & {word, aside}):
                yield row["creature"], f"{passage.heading}: {first.text}"
        for trait, rating in ratings.items():
            is_listed = rating.section.label.name in row.get("under", ()) and not VOCABULARY.knows(trait)
            is_sign = (
                (trait in row.get("traits", ()) or is_listed) if rating.number else trait in row.get("at_zero", ())
            )
            if is_sign and not rating.is_in_a_sentence:
                yield row["creature"], rating.text
