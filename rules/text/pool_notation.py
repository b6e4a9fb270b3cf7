"""Reads a pool: its dice first, then a difficulty, added successes, Willpower and a specialty in any order."""

from rules import limits
from rules.errors import Refusal
from rules.rolling.free_rolls import PoolRoll, write_sum
from rules.rolling.pools import SIDES, USUAL_DIFFICULTY, Pool
from rules.text.names import counted, listed, quote
from rules.text.terms import (
    AGAINST,
    DIFFICULTY,
    KEYWORDS,
    Term,
    Traits,
    check_counts,
    read_term,
    read_threshold,
    signed,
)
from rules.text.tokens import Tokens

_ADVICE = "Type a roll such as 7, 7 diff 5, dex+brawl or 2d6+4, and put any note after a #."
_AUTOMATIC = ("auto", "autos", "automatic", "success", "successes")
_SPECIALTY_WORDS = 2
_DIFFICULTIES = range(2, SIDES + 1)


def is_pool(tokens: Tokens) -> bool:
    """Whether the text counts successes. Where it names dice, they are added up unless a difficulty follows d10s."""
    if not tokens.has_dice():
        return True
    if not _at_d10s(tokens):
        return False
    if tokens.peek(3) in AGAINST:
        # Nobody adds up three or more d10s to reach 10 or less.
        return tokens.peek() not in ("1", "2") and tokens.peek(4) in map(str, _DIFFICULTIES)
    return tokens.peek(3) in (*DIFFICULTY, "t", "f", "wp") or tokens.at("number", 3)


def _at_d10s(tokens: Tokens) -> bool:
    return tokens.at("number") and (tokens.peek(1), tokens.peek(2)) == ("d", str(SIDES))


class PoolReader:
    def __init__(self, tokens: Tokens, traits: Traits | None) -> None:
        self._tokens = tokens
        self._traits = traits
        self._terms: list[Term] = []
        self._difficulty: int | None = None
        self._ones_cancel = True
        self._automatic = 0
        self._willpower = False
        self._specialty: str | None = None

    def read(self, note: str | None) -> PoolRoll:
        self._read_opening()
        while self._tokens:
            self._read_option()
        if self._willpower and not self._terms:
            raise Refusal("WP adds a success to a roll, as in 7 + WP. To roll the trait itself, type willpower.")
        size = sum(value for _, value in self._terms)
        check_counts(dice=size, terms=len(self._terms))
        if self._automatic > limits.POOL:
            raise Refusal(f"A roll can have at most {limits.POOL} automatic successes. Add fewer.")
        pool = Pool(
            size=size,
            difficulty=self._difficulty or USUAL_DIFFICULTY,
            ones_cancel=self._ones_cancel,
            willpower=self._willpower,
            automatic=self._automatic,
        )
        return PoolRoll(pool=pool, reading=self._reading(pool), specialty=self._specialty, note=note)

    def _read_opening(self) -> None:
        tokens = self._tokens
        names_d10s = _at_d10s(tokens)
        self._read_addend(1)
        if names_d10s:
            tokens.take("d")
            tokens.number()
            self._read_target_and_failures()
        elif tokens.take("wod", "r") and (difficulty := tokens.number()) is not None:
            self._set_difficulty(difficulty)

    def _read_target_and_failures(self) -> None:
        """`t6 f1`, from a bot in which 1s cancel only when `f1` says so."""
        tokens = self._tokens
        given = set()
        while tokens.at("number", 1) and (letter := tokens.take("t", "f")):
            given.add(letter)
            number = tokens.number() or 0
            if letter == "t":
                self._set_difficulty(number)
            elif number != 1:
                raise Refusal(f"Only 1s can cancel successes, so f{number} cannot be rolled. Type f1, or leave it out.")
        self._ones_cancel = given != {"t"}

    def _read_option(self) -> None:
        tokens = self._tokens
        if tokens.take(",", "with"):
            return
        if sign := tokens.sign():
            self._read_addend(sign)
        elif tokens.take("wp", "willpower"):
            self._willpower = True
        elif (difficulty := read_threshold(tokens, _ADVICE)) is not None:
            self._set_difficulty(difficulty)
        elif tokens.at("number") and tokens.after_space():
            self._set_difficulty(tokens.number() or 0)
        else:
            self._read_specialty()

    def _read_addend(self, sign: int) -> None:
        """Dice before the difficulty, and automatic successes after it."""
        tokens = self._tokens
        # Among the dice, "willpower" is the trait.
        spending = ("wp",) if self._difficulty is None else ("wp", "willpower")
        if sign > 0 and tokens.take(*spending):
            self._willpower = True
        elif self._difficulty is None and tokens.peek(1) not in _AUTOMATIC:
            self._terms.append(read_term(tokens, self._traits, sign, _ADVICE))
        elif sign > 0 and tokens.at("number") and tokens.peek(1) not in ("dice", "die"):
            self._automatic += tokens.number() or 0
            while tokens.take(*_AUTOMATIC):
                pass
        else:
            raise Refusal(
                "Only automatic successes and WP can be added after the difficulty, as in 7 5 +2. "
                "Change the dice before it, as in 7-1 diff 5."
            )

    def _read_specialty(self) -> None:
        tokens = self._tokens
        opener = tokens.take(".", "(")
        # A letter stuck to a number, as in 7x2 or e10, is some other bot's operator.
        is_name = (opener or tokens.after_space()) and (len(tokens.peek()) > 1 or not tokens.peek().isascii())
        if self._specialty or not is_name or not (name := tokens.words(until=KEYWORDS | {"willpower"})):
            raise tokens.stuck(_ADVICE)
        if len(name) > limits.NAME_LENGTH:
            raise Refusal(
                f"{quote(name)} would be a specialty, which can have at most {limits.NAME_LENGTH} characters. "
                "If it is a note, put a # before it."
            )
        if not opener and len(name.split()) > _SPECIALTY_WORDS:
            raise Refusal(f"Is {quote(name)} a note or a specialty? Put a # before a note, or a specialty in brackets.")
        if opener == "(":
            tokens.take(")")
        self._specialty = name

    def _set_difficulty(self, difficulty: int) -> None:
        if self._difficulty is not None:
            raise Refusal(
                f"That gives two difficulties, {self._difficulty} and {difficulty}. "
                "Type one, and a + before any automatic successes, as in 7 5 +2."
            )
        if difficulty not in _DIFFICULTIES:
            raise Refusal(f"A difficulty cannot be {difficulty}. Type one from 2 to {SIDES}.")
        self._difficulty = difficulty

    def _reading(self, pool: Pool) -> str:
        reading = f"{counted(pool.size, 'die', 'dice')} at difficulty {pool.difficulty}"
        if self._terms != [("", pool.size)]:
            reading = f"{write_sum(map(signed, self._terms))} = {reading}"
        extras = {
            counted(pool.automatic, "automatic success", "automatic successes"): pool.automatic,
            "Willpower": pool.willpower,
            "1s not cancelling": not pool.ones_cancel,
            f"the specialty {self._specialty}": self._specialty,
        }
        present = [extra for extra, applies in extras.items() if applies]
        return f"{reading}, with {listed(present)}" if present else reading
