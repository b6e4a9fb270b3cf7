"""Dice text cut into tokens, and a cursor that reads them once from left to right."""

import re
from collections.abc import Container
from typing import Literal

from rules.errors import Refusal
from rules.text.names import clean, quote

MOST_CHARACTERS = 200
_MOST_DIGITS = 4

_SAME_SIGNS = str.maketrans("−–—＋＠", "---+@")
# A word may hold a hyphen or an apostrophe, as in Self-Control, and the combining marks that \w leaves out.
# It holds no digit, so that 4wod8 is three tokens.
_TOKEN = re.compile(r"(?P<number>\d+)|(?P<word>[^\W\d](?:[^\W\d]|['’-](?=[^\W\d])|[^\w\s\x00-\x7f])*)|(?P<sign>>=|\S)")


class Tokens:
    def __init__(self, text: str, added: str = "") -> None:
        """Tokenize a roll. When `text` is a sheet's named roll, `added` is what was typed after the name."""
        if (length := len(text) + len(added)) > MOST_CHARACTERS:
            raise Refusal(f"Dice can take at most {MOST_CHARACTERS} characters; that has {length}. Shorten it.")
        self.text = "; ".join(filter(None, (clean(text), clean(added)))).translate(_SAME_SIGNS)
        self._additions_start = len(clean(text))
        self._tokens = list(_TOKEN.finditer(self.text))
        self._place = 0

    def __bool__(self) -> bool:
        """Whether anything is left to read."""
        return self._place < len(self._tokens)

    def peek(self, ahead: int = 0) -> str:
        """A coming token in lower case, or nothing past the end."""
        place = self._place + ahead
        return self._tokens[place].group().casefold() if place < len(self._tokens) else ""

    def at(self, kind: Literal["number", "word"], ahead: int = 0) -> bool:
        place = self._place + ahead
        return place < len(self._tokens) and self._tokens[place].lastgroup == kind

    def after_space(self, ahead: int = 0) -> bool:
        place = self._place + ahead
        return place < len(self._tokens) and self.text.endswith(" ", 0, self._tokens[place].start())

    def at_joined_number(self, ahead: int = 0) -> bool:
        return self.at("number", ahead) and not self.after_space(ahead)

    def has_dice(self) -> bool:
        """Whether there is anything like `d6` from here on."""
        return any(self.at_die(ahead) for ahead in range(len(self._tokens) - self._place))

    def at_die(self, ahead: int = 0) -> bool:
        return self.peek(ahead) == "d" and (self.at("number", ahead + 1) or self.peek(ahead + 1) == "%")

    def take(self, *texts: str) -> str:
        """Consume and return the next token if it is one of `texts`. Otherwise return an empty string."""
        text = self.peek()
        if text not in texts:
            return ""
        self._place += 1
        return text

    def take_additions(self) -> bool:
        """Pass from a named roll's own dice to what was added to them, if that comes next."""
        return bool(self and self._tokens[self._place].start() == self._additions_start and self.take(";"))

    def sign(self) -> int:
        """1 for a plus, -1 for a minus and 0 where there is neither. Macros write `+-5` for -5."""
        sign = 0
        while taken := self.take("+", "-"):
            sign = (sign or 1) * (1 if taken == "+" else -1)
        return sign

    def number(self) -> int | None:
        if not self.at("number"):
            return None
        digits = self.peek()
        if len(digits) > _MOST_DIGITS:
            raise Refusal(f"{quote(digits)} is too large. Type numbers of at most {_MOST_DIGITS} digits.")
        self._place += 1
        return int(digits)

    def coming_words(self, until: Container[str]) -> list[str]:
        """The run of words that comes next, as typed. They are not passed over."""
        count = 0
        while self.at("word", count) and self.peek(count) not in until:
            count += 1
        return [token.group() for token in self._tokens[self._place : self._place + count]]

    def skip(self, count: int) -> str:
        """Pass over so many tokens, and give them as they were typed."""
        skipped = self._tokens[self._place : self._place + count]
        self._place += count
        return self.text[skipped[0].start() : skipped[-1].end()] if skipped else ""

    def stuck(self, advice: str) -> Refusal:
        """The refusal for text that makes no sense from here on."""
        if not self._tokens:
            return Refusal(f"There are no dice in that. {advice}")
        if not self:
            return Refusal(f"{quote(self.text)} stops short. {advice}")
        rest = self.text[self._tokens[self._place].start() :]
        where = f" in {quote(self.text)}" if self._place else ""
        return Refusal(f"{quote(rest)} could not be read{where}. {advice}")
