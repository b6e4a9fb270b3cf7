"""Pools of d10s that count successes: rolling them, and their exact odds."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from rules import limits
from rules.dice.source import Dice, check_typed, roll
from rules.dice.spreads import NEGLIGIBLE, ZERO, Spread, mixed
from rules.errors import Refusal
from rules.text.names import counted

Tens = Literal["plain", "reroll", "double"]
"""The rules for 10s that a table can choose between."""

SIDES = 10
USUAL_DIFFICULTY = 6
DIFFICULTIES = range(2, SIDES + 1)
MOST_REROLLS = limits.POOL
"""Caps a roll's rerolls, so that loaded dice stop. Fair dice get this far too seldom to show in the odds."""

_FACE = 1 / SIDES
_LONGEST_CHAIN = math.ceil(math.log(NEGLIGIBLE, _FACE))


class TenRule(NamedTuple):
    """How many successes a 10 is worth, and whether it is rolled again: `always` goes on while it shows 10."""

    worth: int = 1
    again: Literal["never", "once", "always"] = "never"


_TEN_RULES: dict[Tens, TenRule] = {"plain": TenRule(), "reroll": TenRule(again="always"), "double": TenRule(worth=2)}


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """A pool that has been rolled."""

    faces: tuple[int, ...]
    """The faces of the pool's dice, followed by those of its rerolls."""
    marks: str
    """One character for each face: `+` succeeds, `x` is a 1 that cancels or would, `.` is neither."""
    result: int
    botch: bool
    arithmetic: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Pool:
    size: int
    difficulty: int = USUAL_DIFFICULTY
    tens: Tens | TenRule = "plain"
    ones_cancel: bool = True
    tens_cancel_ones: bool = False
    """Each 10 in the pool itself, besides succeeding, stops a 1 from cancelling."""
    willpower: bool = False
    """One more success, which 1s cannot cancel."""
    certain: int = 0
    """More successes that 1s cannot cancel, from a power."""
    automatic: int = 0
    """More successes, which 1s can cancel; below zero, successes taken away."""
    can_botch: bool = True
    """False for rolls such as damage, where 1s may cancel but nothing worse comes of them."""

    def __str__(self) -> str:
        return f"{counted(self.size, 'die', 'dice')} at difficulty {self.difficulty}"

    @property
    def ten_rule(self) -> TenRule:
        return self.tens if isinstance(self.tens, TenRule) else _TEN_RULES[self.tens]

    def roll(self, dice: Dice, typed: tuple[int, ...] | None = None) -> Tally:
        """Roll the pool and then its rerolls, using the faces of real dice as far as they go."""
        if typed is not None:
            self.check_typed(typed)
        faces = roll(dice, self.size, SIDES) if typed is None else typed
        while owed := self._dice_called_for(faces) - len(faces):
            faces += roll(dice, owed, SIDES)
        return self._tally(faces)

    def check_typed(self, typed: tuple[int, ...]) -> None:
        """Refuse faces that are not this pool's, followed by some or all of its rerolls."""
        rerolled = self.ten_rule.again != "never" and len(typed) > self.size
        check_typed(typed, len(typed) if rerolled else self.size, SIDES)
        for count in range(self.size, len(typed)):
            if self._dice_called_for(typed[:count]) == count:
                raise Refusal(
                    f"This roll takes {counted(self.size, 'die', 'dice')} and {counted(count - self.size, 'reroll')}, "
                    f"and you typed {len(typed)} faces. Type the pool, then one more face for each 10."
                )

    def chances(self) -> tuple[float, ...]:
        """The chance of each result from 0 up, as far as the last that is not negligible."""
        return self.spread().from_zero()

    def spread(self) -> Spread:
        if self.ones_cancel and self.tens_cancel_ones:
            net = _net_with_ones_spared(self.size, self.difficulty, self.ten_rule)
        else:
            net = _total(_die(self.difficulty, self.ten_rule, self.ones_cancel), self.size)
        return net.shifted(self.automatic).floored().shifted(self._sure)

    def botch_chance(self) -> float:
        if not self._risks_botch:
            return 0.0
        fails = (self.difficulty - 1) / SIDES
        fails_without_a_one = (self.difficulty - 2) / SIDES
        return fails**self.size - fails_without_a_one**self.size

    @property
    def _sure(self) -> int:
        return self.willpower + self.certain

    @property
    def _risks_botch(self) -> bool:
        return self.can_botch and self.ones_cancel and not self._sure and self.automatic <= 0

    def _dice_called_for(self, faces: tuple[int, ...]) -> int:
        rerolled = {"never": (), "once": faces[: self.size], "always": faces}[self.ten_rule.again]
        return self.size + min(rerolled.count(SIDES), MOST_REROLLS)

    def _tally(self, faces: tuple[int, ...]) -> Tally:
        marks = "".join(self._mark(face, reroll=place >= self.size) for place, face in enumerate(faces))
        if self.tens_cancel_ones:
            marks = marks.replace("x", ".", faces[: self.size].count(SIDES))
        successes = marks.count("+") + faces.count(SIDES) * (self.ten_rule.worth - 1)
        ones = marks.count("x")
        result = max(0, successes + self.automatic - ones) + self._sure
        botch = self._risks_botch and ones > 0 and successes == 0
        arithmetic = "botch" if botch else self._arithmetic(successes, ones, result)
        return Tally(faces=faces, marks=marks, result=result, botch=botch, arithmetic=arithmetic)

    def _mark(self, face: int, *, reroll: bool) -> str:
        if face == 1:
            return "x" if self.ones_cancel and not reroll else "."
        return "+" if face >= self.difficulty else "."

    def _arithmetic(self, successes: int, ones: int, result: int) -> str:
        added, taken = max(0, self.automatic), max(0, -self.automatic)
        steps = [f"+ {added} automatic"] if added else []
        if at_risk := successes + added:
            if ones:
                steps.append(f"− {ones}✗")
            if taken:
                steps.append(f"− {taken} taken away")
            if ones + taken > at_risk:
                steps.append("(stops at 0)")
        if self._sure:
            # Not named, because whether a hidden foe has spent Willpower is a secret.
            steps.append(f"+ {self._sure} automatic")
        total = counted(result, "success", "successes")
        return f"{successes}✓ {' '.join(steps)} = {total}" if steps else total


@lru_cache(maxsize=1024)
def _total(die: Spread, count: int) -> Spread:
    """The distribution of the total of `count` such dice. It is built from smaller counts, which the cache keeps."""
    if count <= 1:
        return die if count == 1 else ZERO
    # Damage asks for every size in turn, so plain pools grow a die at a time. Wider dice are quicker by halves.
    part = 1 if die.values[-1] <= 1 else count // 2
    return _total(die, count - part).plus(_total(die, part))


@cache  # Every pool asks for one of a few, which would be half the cost of a small prompt's odds.
def _die(difficulty: int, rule: TenRule, ones_cancel: bool) -> Spread:
    """What one die scores, which is -1 for a 1 that cancels."""
    one = ZERO.shifted(-1 if ones_cancel else 0)
    return mixed([(_FACE, one), (1 - 2 * _FACE, _middle_face(difficulty)), (_FACE, _ten(difficulty, rule))])


def _net_with_ones_spared(size: int, difficulty: int, rule: TenRule) -> Spread:
    """The spread of successes less 1s when each 10 cancels a 1. The dice interact, so it sums over counts of both."""
    middle, ten = _middle_face(difficulty), _ten(difficulty, rule)

    def with_tens(tens: int) -> Spread:
        others = size - tens
        below_ten = mixed(
            (chance, _total(middle, others - ones).shifted(min(0, tens - ones)))
            for ones, chance in _counts(others, 1 / (SIDES - 1))
        )
        return below_ten.plus(_total(ten, tens))

    return mixed((chance, with_tens(tens)) for tens, chance in _counts(size, _FACE))


def _counts(dice: int, each: float) -> list[tuple[int, float]]:
    """How many of the dice may show a face whose chance is `each`, and how likely that is."""
    spread = _total(Spread(0, (1 - each, each)), dice)
    return list(enumerate(spread.chances, spread.lowest))


def _middle_face(difficulty: int) -> Spread:
    """What a die scores if it shows neither 1 nor 10."""
    return Spread(0, ((difficulty - 2) / (SIDES - 2), (SIDES - difficulty) / (SIDES - 2)))


def _ten(difficulty: int, rule: TenRule) -> Spread:
    """What a 10 scores, with its rerolls."""
    lesser_face = Spread(0, ((difficulty - 1) * _FACE, (SIDES - difficulty) * _FACE))
    longest = {"never": 0, "once": 1, "always": _LONGEST_CHAIN}[rule.again]
    # A run of 10s ends on a lesser face, or when no reroll is left.
    runs = [(_FACE**more, lesser_face.shifted(more * rule.worth)) for more in range(longest)]
    return mixed([*runs, (_FACE**longest, ZERO.shifted(longest * rule.worth))]).shifted(rule.worth)
