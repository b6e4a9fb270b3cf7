"""Readers for dice as people type them. Nothing here rolls."""

from rules import limits
from rules.errors import Refusal
from rules.rolling.free_rolls import FreeRoll
from rules.rolling.pools import MOST_REROLLS, SIDES
from rules.text.names import clean, quote
from rules.text.pool_notation import PoolReader, is_pool
from rules.text.sum_notation import read_sum
from rules.text.terms import Term, Traits, check_counts, read_term
from rules.text.tokens import Tokens

__all__ = ["Term", "Traits", "read_faces", "read_pool", "read_roll"]

_MOST_FACES = limits.POOL + MOST_REROLLS


def read_roll(text: str, traits: Traits | None) -> FreeRoll:
    """A pool or a sum, with any note after a `#`. With no `traits` there is no character, and names are refused."""
    dice, _, rest = text.partition("#")
    if (length := len(rest.strip())) > limits.NOTE_LENGTH:
        raise Refusal(f"A note can have at most {limits.NOTE_LENGTH} characters; that one has {length}. Shorten it.")
    note = clean(rest) or None
    tokens = Tokens(dice)
    return PoolReader(tokens, traits).read(note) if is_pool(tokens) else read_sum(tokens, traits, note)


def read_pool(text: str, traits: Traits | None) -> tuple[Term, ...]:
    """The terms of `7`, `dex+athletics` or `dex + 2`."""
    advice = "Type a number of dice or some traits, such as 7, dex+athletics or dex + 2."
    tokens = Tokens(text)
    terms = [read_term(tokens, traits, 1, advice)]
    while sign := tokens.sign():
        terms.append(read_term(tokens, traits, sign, advice))
    if tokens:
        raise tokens.stuck(advice)
    check_counts(dice=sum(value for _, value in terms), terms=len(terms))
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
