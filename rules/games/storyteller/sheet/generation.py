"""A vampire's generation, which sheets give as itself or as dots of the Background."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.games.storyteller.sheet.character import Sheet
from rules.games.storyteller.sheet.traits import VOCABULARY, trait_name
from rules.model.characters import Doubt
from rules.sheets.ratings import Rating
from rules.sheets.report import Report
from rules.sheets.sections import WRITTEN_OUT
from rules.sheets.stat_block import StatBlock
from rules.sheets.vocabulary import key_of
from rules.text.names import quote_whole

_ORDINALS = VOCABULARY.spellings("ordinals")
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}
_THINNEST_BY_DOTS, _MOST_DOTS, _OLDEST_PLAYED = 13, 5, 4
_MOST_BLOOD_BY_DOTS = 15


def without_repeated_generation(block: StatBlock) -> StatBlock:
    """Drop the Background dots from a sheet that gives both `Generation 10` and the three dots that make it."""
    given = [each for each in block.ratings if trait_name(each.name) == "generation"]
    dots = [
        each for each in given if each.number <= _MOST_DOTS and from_dots(each.number) in (it.number for it in given)
    ]
    return replace(block, ratings=tuple(each for each in block.ratings if each not in dots[:1]))


def read_generation(report: Report, rating: Rating | None, blood: int) -> int | None:
    """The generation, from a label (`Generation: 10th` or `Tenth`) or else from a rating. None if neither gives it."""
    given = [(f"Generation: {text}", _ordinal_in(text)) for text in report.block.texts("generation")]
    given += [(rating.text, _rated_generation(report, rating, blood))] if rating else []
    (taken, generation), *others = [each for each in given if each[1] is not None] or [("", None)]
    for text in (text for text, other in others if other != generation):
        report.doubt(f"{quote_whole(taken)} was taken over {quote_whole(text)}.")
    if generation is not None:
        report.understood()
    return generation


def ordinal(generation: int) -> str:
    """A generation as it is written, such as `9th`, which cannot be taken for dots."""
    suffix = "th" if generation // 10 == 1 else _SUFFIXES.get(generation % 10, "th")
    return f"{generation}{suffix}"


def from_dots(dots: int) -> int:
    return _THINNEST_BY_DOTS - dots


def is_likely_dots(number: int, blood: int) -> bool:
    """Whether an ambiguous stored generation means Background dots: it is low, and dots allow that much blood."""
    return 0 < number <= _MOST_DOTS and blood <= _MOST_BLOOD_BY_DOTS


def generation_doubts(sheet: Sheet) -> Iterator[Doubt]:
    if sheet.is_generation_assumed:
        yield _taken_for_dots(_THINNEST_BY_DOTS - sheet.rating("generation"))


def _taken_for_dots(dots: int) -> Doubt:
    return Doubt(
        f"Generation {dots} was taken for dots of the Background, which make generation {from_dots(dots)}.",
        f"To settle it, edit in Generation: {ordinal(from_dots(dots))} or Generation: {ordinal(dots)}.",
    )


def _ordinal_in(text: str) -> int | None:
    word = re.match(r"\d{1,2}(?!\d)|[^\W\d]*", text)
    figure = _ORDINALS.get(key_of(word[0]), word[0]) if word else ""
    return int(figure) if figure.isdecimal() else None


def _rated_generation(report: Report, rating: Rating, blood: int) -> int:
    """The generation that a rating means, either itself or as dots: among Backgrounds, 4 is the ninth generation."""
    section, value = rating.section, rating.value
    number = min(value.numbers) if value.is_range else rating.number
    if rating.number > _MOST_DOTS:
        return number
    if value.in_dots or section.label.name == "backgrounds" or key_of(section.aside) == "background":
        if number >= _OLDEST_PLAYED and not value.in_dots:
            report.read_as(rating.text, f"dots, which make generation {from_dots(number)}")
        return from_dots(number)
    # Under this label, an export may give either the generation or its dots.
    if section.label.name == WRITTEN_OUT and is_likely_dots(number, blood):
        doubt = _taken_for_dots(number)
        report.doubt(doubt.text, doubt.remedy)
        return from_dots(number)
    if number > 0:
        remedy = f"If it is dots of the Background, edit in Generation: {ordinal(from_dots(number))}."
        report.read_as(rating.text, "the generation itself", remedy)
    return number
