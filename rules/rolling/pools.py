"""Pools of d10s that count successes: rolling them, and their exact odds."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from rules import limits
from rules.dice import Dice, check_typed, roll
from rules.errors import Refusal
from rules.rolling.spreads import NEGLIGIBLE, ZERO, Spread
from rules.text.names import counted

Tens = Literal["plain", "reroll", "double"]

SIDES = 10
USUAL_DIFFICULTY = 6
MOST_REROLLS = limits.POOL
"""Ends a chain of loaded dice. Fair ones get this far too seldom to show in the odds."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Tally:
    """A pool as it fell."""

    faces: tuple[int, ...]
    """Rerolls last."""
    marks: str
    """One character for each face: `+` succeeds, `x` is a 1 that cancels or would, `.` is neither."""
    successes: int
    """What the dice scored, before any were cancelled or added."""
    ones: int
    """The faces marked `x`."""
    result: int
    botch: bool
    arithmetic: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Pool:
    size: int
    difficulty: int = USUAL_DIFFICULTY
    tens: Tens = "plain"
    ones_cancel: bool = True
    willpower: bool = False
    """One more success, which 1s cannot cancel."""
    automatic: int = 0
    """More successes, which 1s can cancel."""
    can_botch: bool = True
    """False for rolls such as damage, where 1s may cancel but nothing worse comes of them."""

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
        rerolled = self.tens == "reroll" and len(typed) > self.size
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
        net = _net_successes(self.size, self.difficulty, self.tens, self.ones_cancel)
        return net.shifted(self.automatic).floored().shifted(self.willpower)

    def botch_chance(self) -> float:
        if not self._risks_botch:
            return 0.0
        fails = (self.difficulty - 1) / SIDES
        fails_without_a_one = (self.difficulty - 2) / SIDES
        return fails**self.size - fails_without_a_one**self.size

    @property
    def _risks_botch(self) -> bool:
        return self.can_botch and self.ones_cancel and not self.willpower and not self.automatic

    def _dice_called_for(self, faces: tuple[int, ...]) -> int:
        return self.size + (min(faces.count(SIDES), MOST_REROLLS) if self.tens == "reroll" else 0)

    def _tally(self, faces: tuple[int, ...]) -> Tally:
        marks = "".join(self._mark(face, reroll=place >= self.size) for place, face in enumerate(faces))
        successes = marks.count("+") + (faces.count(SIDES) if self.tens == "double" else 0)
        ones = marks.count("x")
        result = max(0, successes + self.automatic - ones) + self.willpower
        botch = self._risks_botch and ones > 0 and successes == 0
        arithmetic = "botch" if botch else self._arithmetic(successes, ones, result)
        return Tally(
            faces=faces, marks=marks, successes=successes, ones=ones, result=result, botch=botch, arithmetic=arithmetic
        )

    def _mark(self, face: int, *, reroll: bool) -> str:
        if face == 1:
            return "x" if self.ones_cancel and not reroll else "."
        return "+" if face >= self.difficulty else "."

    def _arithmetic(self, successes: int, ones: int, result: int) -> str:
        steps = [f"+ {self.automatic} automatic"] if self.automatic else []
        at_risk = successes + self.automatic
        if ones and at_risk:
            steps.append(f"− {ones}✗")
            if ones > at_risk:
                steps.append("(stops at 0)")
        if self.willpower:
            # Not named, because whether a hidden foe has spent Willpower is a secret.
            steps.append("+ 1 automatic")
        total = counted(result, "success", "successes")
        return f"{successes}✓ {' '.join(steps)} = {total}" if steps else total


@lru_cache(maxsize=1024)
def _net_successes(size: int, difficulty: int, tens: Tens, ones_cancel: bool) -> Spread:
    """Successes less 1s, which may be below zero."""
    if size <= 0:
        return ZERO
    if size == 1:
        return _one_die(difficulty, tens, ones_cancel)
    # Damage asks for every size in turn, so plain pools grow a die at a time. Wider dice are quicker by halves.
    part = 1 if tens == "plain" else size // 2
    rest = _net_successes(size - part, difficulty, tens, ones_cancel)
    return rest.plus(_net_successes(part, difficulty, tens, ones_cancel))


def _one_die(difficulty: int, tens: Tens, ones_cancel: bool) -> Spread:
    face = 1 / SIDES
    blank = (difficulty - 2) * face
    below_ten = (SIDES - difficulty) * face
    if tens == "plain":
        scores = [below_ten + face]
    elif tens == "double":
        scores = [below_ten, face]
    else:
        # A chain scores n by n - 1 tens and a lesser success, or by n tens and a failure: a tenth of that for n - 1.
        scores = [below_ten + face * (face + blank)]
        while scores[-1] * face >= NEGLIGIBLE:
            scores.append(scores[-1] * face)
    return Spread(-1, (face, blank, *scores)) if ones_cancel else Spread(0, (face + blank, *scores))
