"""What pools and sums have in common: numbers, traits, and the limits on both."""

from collections.abc import Callable

from rules import limits
from rules.errors import Refusal
from rules.text.names import quote
from rules.text.tokens import Tokens

Traits = Callable[[str], tuple[str, int]]
"""Gives the label and rating of the trait that was typed, or refuses."""
Term = tuple[str, int]
"""A trait's label and rating, or no label and a plain number. Negative if it is taken away."""

MOST_TERMS = 12
AGAINST = ("vs", "v", "versus", "against", ">=", "dc", "tn", "target")
DIFFICULTY = ("@", "at", "diff", "dif", "difficulty")
KEYWORDS = frozenset({*AGAINST, *DIFFICULTY, "wp", "with"})
"""Words that end a name."""


def read_term(tokens: Tokens, traits: Traits | None, sign: int, advice: str) -> Term:
    if (number := tokens.number()) is not None:
        tokens.take("dice", "die")
        return "", sign * number
    if not (name := tokens.words(until=KEYWORDS)):
        raise tokens.stuck(advice)
    if traits is None:
        raise Refusal(
            f"{quote(name)} would be a trait, but you have no character here. "
            "Type numbers instead, or get a character with /character create or /character use."
        )
    label, rating = traits(name)
    return label, sign * rating


def read_threshold(tokens: Tokens, advice: str) -> int | None:
    """The number in `vs 5`, `@5` or `at difficulty 5`, if that comes next."""
    if not tokens.take(*AGAINST, *DIFFICULTY):
        return None
    tokens.take(".", ":", "=")
    tokens.take(*AGAINST, *DIFFICULTY)
    if (number := tokens.number()) is None:
        raise tokens.stuck(advice)
    return number


def signed(term: Term) -> tuple[int, str]:
    """A term as a part of a written sum."""
    label, value = term
    return value, f"{label} {abs(value)}".lstrip()


def check_counts(*, dice: int, terms: int) -> None:
    if terms > MOST_TERMS:
        raise Refusal(f"A roll can add up at most {MOST_TERMS} things; that one has {terms}. Add some of them first.")
    if dice < 1:
        raise Refusal("That leaves no dice to roll. A roll needs at least one.")
    if dice > limits.POOL:
        raise Refusal(f"A roll can have at most {limits.POOL} dice; that one has {dice}. Roll fewer.")
