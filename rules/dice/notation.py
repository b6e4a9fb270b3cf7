"""Readers for dice as people type them. Nothing here rolls."""

import re
from dataclasses import replace

from rules import limits
from rules.dice.free_rolls import FreeRoll
from rules.dice.pool_flags import SHORTHANDS
from rules.dice.pool_notation import PoolReader, is_pool
from rules.dice.pool_words import Specialties
from rules.dice.pools import MOST_REROLLS, SIDES
from rules.dice.roll_phrases import shorten_willpower
from rules.dice.roll_tokens import Tokens
from rules.dice.sum_notation import read_sum
from rules.dice.terms import UNMODIFIED, Addend, Modifiers, Traits, added_up, check_counts, read_term
from rules.errors import Refusal
from rules.text.names import clean, quote

MOST_TIMES = 20

_MOST_FACES = limits.POOL + MOST_REROLLS
_NOTE = re.compile("[#!]")
# `3d6!` and `5 9!` ask some bots to roll the highest faces again.
_EXPLODING = re.compile(r"(?<!wo)d\d+!|\d!(?! *[^\W\d])", re.IGNORECASE)
_OPENING_LABEL = re.compile(r"\s*\((?P<label>[^()+\d][^()+]{0,99})\)(?=[ \d]{0,12}(?:d|wod|re?)\d)", re.IGNORECASE)


def read_roll(
    text: str,
    traits: Traits | None,
    specialties: Specialties = dict,
    *,
    added: str = "",
    modifiers: Modifiers = UNMODIFIED,
) -> FreeRoll:
    """Read text as a pool or a sum; labels in it join its note. With no `traits` (no character), names are refused.

    When `text` is a sheet's named roll, `added` is what was typed after the name.
    """
    (dice, note), (added, added_note) = split_note(text), split_note(added)
    opening = _OPENING_LABEL.match(dice)
    tokens = Tokens(shorten_willpower(dice[opening.end() :] if opening else dice), shorten_willpower(added))
    times = _read_times(tokens)
    asked = (
        PoolReader(tokens, traits, specialties).read(modifiers)
        if is_pool(tokens)
        else read_sum(tokens, traits, modifiers)
    )
    notes = (opening and clean(opening["label"]), asked.label, note, added_note)
    return replace(asked, times=times, note=" · ".join(filter(None, notes)) or None)


def read_pool(text: str, traits: Traits | None) -> tuple[Addend, ...]:
    """The terms of `7`, `dex+athletics` or `dex + 2`."""
    advice = "Type a number of dice or some traits, such as 7, dex+athletics or dex + 2."
    tokens = Tokens(text)
    terms = [read_term(tokens, traits, 1, advice)]
    while sign := tokens.sign():
        terms.append(read_term(tokens, traits, sign, advice))
    if tokens:
        raise tokens.stuck(advice)
    check_counts(dice=added_up(terms), terms=len(terms))
    return tuple(terms)


def read_faces(text: str) -> tuple[int, ...]:
    """The faces of real dice, as in `8 6 1 3`. A 0 is the 10 of a d10, which is printed that way."""
    advice = "Type each die's face, with spaces between them, such as 8 6 1 3."
    faces = text.replace(",", " ").split(maxsplit=_MOST_FACES)
    if not faces:
        raise Refusal(f"There are no faces in that. {advice}")
    if len(faces) > _MOST_FACES:
        raise Refusal(f"No roll has more than {_MOST_FACES} faces, rerolls included. {advice}")
    for face in faces:
        if not face.isdecimal() or len(face) > 2:
            raise Refusal(f"{quote(face)} is not the face of a die. {advice}")
    return tuple(int(face) or SIDES for face in faces)


def split_note(text: str) -> tuple[str, str]:
    """The dice, and what follows the first `#` or `!`."""
    if not (mark := _NOTE.search(text)):
        return text, ""
    dice, note = text[: mark.start()], text[mark.end() :]
    if (length := len(note.strip())) > limits.NOTE_LENGTH:
        raise Refusal(f"A note can have at most {limits.NOTE_LENGTH:,} characters; that one has {length:,}.")
    if (exploding := _EXPLODING.search(text)) and exploding.end() == mark.end():
        raise Refusal(
            f"The ! in {quote(text)} could roll dice again or begin a note. "
            "Put a space before it for a note, or type 8re6 for a pool whose 10s are rolled again."
        )
    return dice, clean(note)


def _read_times(tokens: Tokens) -> int:
    """Read a leading repeat count: the 3 of `3 4wod8` or `3 2d6+4`, but not of `3 7`, where it is the dice."""
    names_dice = tokens.at_die(2) or (tokens.peek(2) in SHORTHANDS and tokens.at("number", 3))
    if not (tokens.at("number") and tokens.at("number", 1) and names_dice and not tokens.after_space(2)):
        return 1
    times = tokens.number() or 0
    if not 1 <= times <= MOST_TIMES:
        raise Refusal(f"A roll cannot be made {times} times at once. Ask for 1 to {MOST_TIMES}.")
    return times
