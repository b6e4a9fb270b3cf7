"""The letters with which other bots set a pool's rules, as in `8d10 t6 f1 ds10` and `4wod8c`."""

import re
from collections.abc import Set
from dataclasses import replace
from typing import NamedTuple

from rules.dice.pools import SIDES, USUAL_DIFFICULTY, Pool, TenRule
from rules.dice.roll_tokens import Tokens
from rules.errors import Refusal

SHORTHANDS = {"wod": (), "r": (), "re": ("ie",)}
"""The words that can join dice to a difficulty, like the `re` of `8re6`, each with the flags that it implies."""


class _Flag(NamedTuple):
    does: str
    face: int | None
    """The only number that it can take; None for any."""
    needs_number: bool = False


_FLAGS = {
    "t": _Flag("succeed", None, needs_number=True),
    "f": _Flag("cancel successes", 1, needs_number=True),
    "ds": _Flag("count twice", SIDES, needs_number=True),
    "ie": _Flag("be rolled again", SIDES),
    "e": _Flag("be rolled again", SIDES),
    "c": _Flag("cancel 1s", SIDES),
    "b": _Flag("botch", 1),
}
_NAME = re.compile("|".join(_FLAGS))


def flags_at(tokens: Tokens, ahead: int = 0) -> list[str]:
    """Split a coming word into flags. Several count only when joined to a number, or the name `Bee` would be three."""
    word = tokens.peek(ahead)
    names = _NAME.findall(word)
    joined = not tokens.after_space(ahead) or tokens.at_joined_number(ahead + 1)
    return names if "".join(names) == word and (len(names) == 1 or joined) else []


def read_flags(tokens: Tokens) -> tuple[list[str], int | None]:
    """The flags in the next word, and the difficulty if the last of them gives it."""
    *bare, last = names = flags_at(tokens)
    tokens.skip(1)
    number = tokens.number() if _FLAGS[last].needs_number or tokens.at_joined_number() else None
    for name in bare:
        _check(name, None)
    _check(last, number)
    return names, number if last == "t" else None


def with_flags(pool: Pool, flags: Set[str], *, names_d10s: bool) -> Pool:
    """Apply flags to a pool. In the `8d10 t6` notation, as in the bot that it comes from, 1s cancel only with `f1`."""
    ones_cancel = not (names_d10s and "t" in flags) or "f" in flags
    if not ones_cancel and (idle := flags & {"b", "c"}):
        raise Refusal(f"The flag {min(idle)} does nothing unless 1s cancel. Add f1, or leave it out.")
    rule = TenRule(2 if "ds" in flags else 1, "always" if "ie" in flags else "once" if "e" in flags else "never")
    tens = pool.tens if rule == TenRule() else rule
    return replace(pool, tens=tens, ones_cancel=ones_cancel, tens_cancel_ones="c" in flags)


def _check(name: str, number: int | None) -> None:
    does, face, needs_number = _FLAGS[name]
    if number is None and needs_number:
        raise Refusal(f"The flag {name} needs a number, as in {name}{face or USUAL_DIFFICULTY}.")
    if face and number not in (None, face):
        raise Refusal(
            f"Only {face}s can {does}, so {name}{number} cannot be rolled. Type {name}{face}, or leave it out."
        )
