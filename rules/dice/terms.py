"""What pools and sums have in common: numbers, traits, and the limits on both."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from rules import limits
from rules.dice.roll_tokens import Tokens
from rules.errors import Refusal
from rules.text.names import fold, quote

Traits = Callable[[str], tuple[str, int]]
"""Gives the label and rating of the trait that was typed, or refuses."""
Addend = tuple[str, int]
"""A trait's label and rating, or no label and a plain number. Negative if it is taken away."""


class Modifiers(NamedTuple):
    """What is added to a roll besides its text, each with its reason."""

    dice: tuple[Addend, ...] = ()
    successes: tuple[Addend, ...] = ()
    """Extra successes, which 1s cannot cancel."""

    @property
    def written_dice(self) -> list[tuple[int, str]]:
        return [(value, f"{abs(value)} {reason}") for reason, value in self.dice]


UNMODIFIED = Modifiers()
MOST_TERMS = 12
AGAINST = ("vs", "v", "versus", "against", ">=", "dc", "tn", "target")
DIFFICULTY = ("@", "at", "diff", "dif", "difficulty")
KEYWORDS = frozenset({*AGAINST, *DIFFICULTY, "wp", "with"})
"""Words that end a name."""

_MOST_TRAIT_WORDS = 4


def read_term(tokens: Tokens, traits: Traits | None, sign: int, advice: str) -> Addend:
    if (number := tokens.number()) is not None:
        tokens.take("dice", "die")
        return "", sign * number
    if not (words := tokens.coming_words(until=KEYWORDS)):
        raise tokens.stuck(advice)
    if traits is None:
        raise no_character(" ".join(words), "a trait")
    count = _words_of_trait(words, traits)
    label, rating = _look_up(tokens.skip(count), traits)
    tokens.take("dice", "die")
    return label, sign * rating


def trait_if_any(name: str, traits: Traits | None) -> Addend | None:
    with suppress(Refusal):
        return _look_up(name, traits) if traits else None
    return None


def trait_in_full(name: str, traits: Traits | None) -> Addend | None:
    """Look up a trait, but return None if `name` is only a part of its label, as `fire` is of Firearms."""
    found = trait_if_any(name, traits)
    is_part = found and fold(name) != fold(found[0]) and fold(name) in fold(found[0])
    return None if is_part else found


def missing_plus(name: str) -> Refusal:
    return Refusal(
        f"{quote(name)} could be one more trait. Put a + before a trait, a # before a note, or a specialty in brackets."
    )


def no_character(typed: str, what: str) -> Refusal:
    return Refusal(
        f"{quote(typed)} would be {what}, but you have no character here. "
        "Type numbers instead, or get a character with /character create or /character use."
    )


def at_threshold(tokens: Tokens, ahead: int = 0) -> bool:
    """Whether `vs 5` or the like comes there, and not the `vs` of `save vs poison`."""
    if tokens.peek(ahead) not in (*AGAINST, *DIFFICULTY):
        return False
    ahead += 1 + (tokens.peek(ahead + 1) in (".", ":", "="))
    return tokens.at("number", ahead + (tokens.peek(ahead) in (*AGAINST, *DIFFICULTY)))


def read_threshold(tokens: Tokens, advice: str) -> int | None:
    """The number in `vs 5`, `@5` or `at difficulty 5`, if that comes next."""
    if not tokens.take(*AGAINST, *DIFFICULTY):
        return None
    tokens.take(".", ":", "=")
    tokens.take(*AGAINST, *DIFFICULTY)
    if (number := tokens.number()) is None:
        raise tokens.stuck(advice)
    return number


def signed(term: Addend) -> tuple[int, str]:
    """A term as a part of a written sum."""
    label, value = term
    return value, f"{label} {abs(value)}".lstrip()


def added_up(terms: Iterable[Addend]) -> int:
    return sum(value for _, value in terms)


def traits_added(terms: Iterable[Addend]) -> tuple[str, ...]:
    return tuple(label for label, value in terms if label and value >= 0)


def check_counts(*, dice: int, terms: int) -> None:
    if terms > MOST_TERMS:
        raise Refusal(f"A roll can add up at most {MOST_TERMS} things; that one has {terms}. Add some of them first.")
    if dice < 1:
        raise Refusal("That leaves no dice to roll. A roll needs at least one.")
    if dice > limits.POOL:
        raise Refusal(f"A roll can have at most {limits.POOL} dice; that one has {dice}. Roll fewer.")


def _words_of_trait(words: list[str], traits: Traits) -> int:
    """How many of the words name a trait, as in `brawl Grappling`. All of them if none do, for the refusal to quote."""
    if trait_if_any(" ".join(words), traits):
        return len(words)
    for count in range(min(len(words) - 1, _MOST_TRAIT_WORDS), 0, -1):
        name = " ".join(words[:count])
        # `animal kenn` is a slip, and not Animal Ken with a specialty.
        if (found := trait_if_any(name, traits)) and _parts_in(found[0]) <= _parts_in(name):
            return count
    return len(words)


def _parts_in(name: str) -> int:
    return len(re.split("[ _-]", name))


def _look_up(name: str, traits: Traits) -> Addend:
    """An underscore may stand for a space or a hyphen, as in `animal_ken` and `self_control`."""
    if "_" in name:
        for spelling in (name, name.replace("_", "-")):
            with suppress(Refusal):
                return traits(spelling)
    return traits(name.replace("_", " "))
