"""The types for an attack and its defense with no encounter: two parties, of whom either may have no sheet."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from rules.model.characters import Vitals
from rules.model.moves import Attack, Defend
from rules.model.scene import Scene
from rules.model.state import BlowT, Encounter, OpenAttack

ATTACKER, DEFENDER = 1, 2
"""The seats of the two parties."""

NO_DEFENSE = "take"
"""The maneuver that means no defense. It may still carry a pool, where the attack needs a number from its target."""


@dataclass(frozen=True, slots=True)
class Party:
    name: str
    sheet: Any = None
    vitals: Vitals = field(default_factory=Vitals)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    """Something to ask a defender who has no sheet."""

    option: Literal["pool", "bonus", "difficulty"]
    label: str
    hint: str
    required: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class StandaloneRules:
    """How a game is played with no encounter."""

    blank_sheet: object
    """The sheet for a party who gave none. Such a party types their pools, which are taken on trust."""
    attack: Callable[[Scene, Attack], OpenAttack | None]
    """Checks an attack, and plays it as far as its defender's choice."""
    offer: Callable[[Encounter, OpenAttack, str], str]
    """Describes a maneuver in a few words, or raises a `Refusal` if no defender could use it against this attack."""
    questions: Callable[[Encounter, OpenAttack, str], tuple[Question, ...]]
    """What must be asked of a defender who has no sheet."""
    settle: Callable[[Scene, OpenAttack, Defend], None]
    """Plays the exchange out as far as the given numbers allow, and says what the table rolls next."""
    defend: Callable[[Scene, Defend, int | None], None]
    """Rolls a defense by itself, or against the score of an attack that was rolled elsewhere."""


def only_attack(title: str, blow: BlowT, move: Attack | None = None) -> OpenAttack[BlowT]:
    """The attack of an exchange with no encounter, waiting for its defense."""
    move = move or Attack(target=DEFENDER)
    return OpenAttack(id=1, attacker=ATTACKER, target=DEFENDER, title=title, move=move, blow=blow, stage="defense")
