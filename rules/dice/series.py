"""Free rolls that go on past one throw: an extended roll's running total, and a roll that someone resists."""

from dataclasses import dataclass
from typing import Self

from rules import limits
from rules.dice.free_rolls import FreeResult, FreeRoll, PoolRoll, write_sum
from rules.errors import Refusal


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    goal: int
    total: int = 0
    throws: int = 0

    @classmethod
    def towards(cls, goal: int) -> Self:
        least, most = limits.BOUNDS["extended"]
        if not least <= goal <= most:
            raise Refusal(f"An extended roll cannot need {goal}. Give a goal from {least} to {most:,}.")
        return cls(goal=goal)

    @property
    def is_reached(self) -> bool:
        return self.total >= self.goal

    def after(self, asked: FreeRoll, thrown: FreeResult) -> "Progress":
        """Add a throw's result to the total, which a botch wipes. A sum with a target counts as 1 if met, or else 0."""
        target = None if isinstance(asked, PoolRoll) else asked.target
        gained = thrown.result if target is None else int(thrown.result >= target)
        total = 0 if thrown.botch else max(0, self.total + gained)
        return Progress(goal=self.goal, total=total, throws=self.throws + 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Challenge:
    """The first side of a resisted roll."""

    name: str
    result: int
    headline: str
    botch: bool = False
    is_pool: bool
    traits: tuple[str, ...]
    same_dice: str
    """Roll text for the resisting side: the same traits, without this side's bonuses. Empty if it named no traits."""

    @classmethod
    def of(cls, name: str, asked: FreeRoll, thrown: FreeResult) -> Self:
        if isinstance(asked, PoolRoll):
            same = f"{' + '.join(asked.traits)} diff {asked.pool.difficulty}"
        else:
            handfuls = ((each.sign, str(each)) for each in asked.handfuls)
            same = write_sum([*handfuls, *((1, each) for each in asked.traits)])
        return cls(
            name=name,
            result=thrown.result,
            headline=thrown.headline,
            botch=thrown.botch,
            is_pool=isinstance(asked, PoolRoll),
            traits=asked.traits,
            same_dice=same if asked.traits else "",
        )

    @property
    def example(self) -> str:
        return "5, 5 diff 7 or wits+alertness" if self.is_pool else "2d6+3"

    def check_answer(self, asked: FreeRoll) -> None:
        if isinstance(asked, PoolRoll) != self.is_pool:
            kind = "a pool that counts successes" if self.is_pool else "dice that are added up"
            raise Refusal(f"{self.name} rolled {kind}, so answer in kind, such as {self.example}.")
