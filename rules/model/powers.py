"""A power as one line describes it, and the words that a game lends to such lines."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

from rules.dice.pools import USUAL_DIFFICULTY
from rules.errors import Refusal
from rules.text.names import fold

Verb = Literal["changes", "makes", "gives", "leaves", "ends", "deals", "heals", "gains", "loses", "steals"]
Time = Literal["action", "free", "always"]
Whom = Literal["oneself", "a foe", "foes", "an ally", "allies"]

ACTIONS = "actions"
"""The figure for extra actions in a round."""
CURRENT = "current "
"""Before the name of some points, in a pool or a difficulty: those that are left, and not their rating."""
NEW_NIGHT = "New night"
"""The name of the power that passes the time between fights, in a game's library or on a sheet."""
NOT_IN_A_FIGHT = f"{NEW_NIGHT} is only for between fights. Use it when this one has ended."
ON_FAILURE = 0
"""The `Effect.at` of an effect that comes about only when the power has no successes."""


@dataclass(frozen=True, slots=True)
class Amount:
    """A number, which may grow with X and with the successes: `2`, `X`, `1 per 2 successes`."""

    number: int = 1
    per_point: bool = False
    per_successes: int = 0
    """The successes that each `number` takes, or 0 if they do not matter."""

    def with_x(self, x: int) -> "Amount":
        return Amount(self.number * x, per_successes=self.per_successes) if self.per_point else self

    def given(self, successes: int) -> int:
        return self.number * (successes // self.per_successes if self.per_successes else 1)


@dataclass(frozen=True, slots=True)
class Cost:
    points: str
    amount: Amount = Amount()


@dataclass(frozen=True, slots=True)
class Traits:
    """Traits to add up, with a number on top: `Wits+Courage`, `Willpower+3`, or a bare `7`."""

    names: tuple[str, ...] = ()
    added: int = 0


@dataclass(frozen=True, slots=True)
class Effect:
    verb: Verb
    what: str = ""
    """By verb: a figure, `sword aggravated`, a weapon as a sheet has it, a condition, a kind of wound, or points."""
    amount: Amount = Amount()
    at: int = 1
    """The successes that it takes, or `ON_FAILURE`."""
    each_round: bool = False

    @property
    def lasts(self) -> bool:
        return self.each_round or self.verb in ("changes", "makes", "gives", "leaves")

    def follows_from(self, successes: int) -> bool:
        return not successes if self.at == ON_FAILURE else successes >= self.at


@dataclass(frozen=True, slots=True, kw_only=True)
class Power:
    name: str
    costs: tuple[Cost, ...] = ()
    up_to: int | None = None
    """The limit for X."""
    time: Time = "free"
    once: bool = False
    from_next_round: bool = False
    roll: Traits | None = None
    difficulty: Traits = Traits(added=USUAL_DIFFICULTY)
    """Any traits in it are the target's."""
    on: Whom = "oneself"
    needs_hold: bool = False
    kind: Literal["melee", "ranged"] | None = None
    """The kind of attack that it is, if a defense can meet it."""
    resistance: Traits | None = None
    resisted_at: int = USUAL_DIFFICULTY
    effects: tuple[Effect, ...] = ()
    soak_at: int | None = USUAL_DIFFICULTY
    """The difficulty of soaking its wounds, or None if they cannot be soaked."""
    duration: Amount | Literal["scene", "this round"] | None = None
    """Rounds of the bearer's. With None, whatever lasts does so for the fight, as with `scene`."""
    note: str = ""

    @property
    def is_bare(self) -> bool:
        """Whether the line is only a name, perhaps with a note. The library's power of that name then stands for it."""
        return self == Power(name=self.name, note=self.note)

    @property
    def is_hostile(self) -> bool:
        return self.on in ("a foe", "foes")

    @property
    def takes_several(self) -> bool:
        return self.on in ("foes", "allies")

    @property
    def waits(self) -> bool:
        """Whether what lasts begins only with the next round. Actions are dealt out as a round begins."""
        gives_actions = any(each.what == ACTIONS for each in self.effects_that("changes"))
        return self.from_next_round or (gives_actions and self.duration != "this round")

    @property
    def has_x(self) -> bool:
        amounts = (self.duration, *(each.amount for each in self.costs), *(each.amount for each in self.effects))
        return any(isinstance(each, Amount) and each.per_point for each in amounts)

    def effects_that(self, *verbs: Verb) -> list[Effect]:
        return [each for each in self.effects if each.verb in verbs]

    def with_x(self, x: int) -> Self:
        """The power with a number in the place of every X."""
        if not self.has_x:
            return self
        return replace(
            self,
            costs=tuple(replace(each, amount=each.amount.with_x(x)) for each in self.costs),
            up_to=None,
            effects=tuple(replace(each, amount=each.amount.with_x(x)) for each in self.effects),
            duration=self.duration.with_x(x) if isinstance(self.duration, Amount) else self.duration,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class KnownPower:
    """A power that someone can use. A game subclasses it to carry rules of its own through a use."""

    power: Power
    about: str = ""
    """A few words for its button, in the place of a list of its effects."""
    sort: Literal["power", "spell", "check", "hazard"] = "power"
    """The GM calls for checks and hazards. A hazard befalls even someone who can do nothing."""
    group: str = ""
    """The heading under which the library lists it, such as `Presence`."""
    rank: int | None = None
    line: str = ""
    """Its line in the library, from which a sheet's own can start. Empty if it has rules that no line can say."""

    @property
    def is_new_night(self) -> bool:
        """Whether it is `NEW_NIGHT`, which comes only between fights, and even to someone who can do nothing."""
        return self.sort == "power" and fold(self.power.name) == fold(NEW_NIGHT)

    @property
    def befalls_the_helpless(self) -> bool:
        return self.sort == "hazard" or self.is_new_night

    @property
    def is_attack(self) -> bool:
        """Whether it is held open for a defense. A spell on a foe always is, for it can be countered."""
        return self.power.kind is not None or (self.sort == "spell" and self.power.is_hostile)


class PowerWords(ABC):
    """The names that one sheet's powers may use. A method that takes a typed name raises a `Refusal` for a bad one."""

    example: ClassVar[str] = "Shield (Armor +2, 3 rounds)"
    """A whole line, to show as a model."""
    conditions: ClassVar[Collection[str]] = ()
    has_rolls: ClassVar[bool] = False
    """Whether a power can be rolled, defended against and resisted."""
    wounds: ClassVar[Sequence[str]] = ()
    """The kinds of wound that a power can deal."""
    healable: ClassVar[Sequence[str]] = ()
    """The kinds of wound to which healing can be held."""

    @abstractmethod
    def figure(self, typed: str, given: Collection[str]) -> str:
        """Return the key of a figure in `Condition.effect`. `given` names the weapons that the same line gives."""

    def points(self, typed: str, *, are_own: bool) -> str:
        """Return the name of some points: the sheet's own if `are_own`, and otherwise any that a target may have."""
        raise Refusal("This game's powers name no points.")

    def label(self, name: str) -> str:
        """Return the usual way of writing a trait's or a figure's full name."""
        return name.title()

    def in_plain_terms(self, text: str) -> str:
        """Return the text with its numbers in figures, and its short forms spelled out."""
        return text

    def trait(self, typed: str) -> str:
        """Return the full name of a trait in a roll, a difficulty or a resistance."""
        raise Refusal("This game's powers make no roll.")

    def attacks(self, typed: str, given: Collection[str]) -> str:
        """Return the name of the weapon or Ability whose attacks an effect changes."""
        raise Refusal("This game's powers change no weapon.")

    def weapon(self, name: str, details: str) -> str:
        """Return a weapon that a power gives, as a sheet would have it."""
        raise Refusal("This game's powers give no weapon.")
