"""Readers for dice as people type them."""

from collections.abc import Callable

from rules import limits
from rules.errors import Refusal
from rules.pools import MOST_REROLLS, SIDES
from rules.text.names import clean, quote
from rules.text.tokens import Tokens

Traits = Callable[[str], tuple[str, int]]
"""Gives the label and rating of the trait that was typed, or refuses."""
Term = tuple[str, int]
"""Part of a pool: a trait's label and rating, or no label and a plain number."""

_POOL_ADVICE = "Type a number of dice or some traits, such as 7, dex+athletics or dex + 2."
_MOST_FACES = limits.POOL + MOST_REROLLS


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


def read_pool(text: str, traits: Traits | None) -> tuple[Term, ...]:
    """The terms of `7`, `dex+athletics` or `dex + 2`."""
    tokens = Tokens(text)
    terms = [_term(tokens, traits, 1, _POOL_ADVICE)]
    while sign := tokens.sign():
        terms.append(_term(tokens, traits, sign, _POOL_ADVICE))
    if tokens:
        raise tokens.stuck(_POOL_ADVICE)
    _check_size(sum(value for _, value in terms), text)
    return tuple(terms)


def _term(tokens: Tokens, traits: Traits | None, sign: int, advice: str) -> Term:
    if (number := tokens.number()) is not None:
        tokens.take("dice", "die")
        return "", sign * number
    if not (name := tokens.words()):
        raise tokens.stuck(advice)
    if traits is None:
        raise Refusal(
            f"{quote(name)} would be a trait, but you have no character here. "
            "Type a number of dice, or get a character with /character create or /character use."
        )
    label, rating = traits(name)
    return label, sign * rating


def _check_size(size: int, text: str) -> None:
    if size < 1:
        raise Refusal(f"{quote(clean(text))} leaves no dice to roll. A pool needs at least one.")
    if size > limits.POOL:
        raise Refusal(f"A roll can have at most {limits.POOL} dice; that one has {size}. Roll fewer.")
