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
"""In place of a maneuver. It too can come with a pool, where the attack needs a number from its target."""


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
    """What someone has who gave no sheet. Their pools are typed, and they are taken at their word."""
    attack: Callable[[Scene, Attack], OpenAttack | None]
    """Checks an attack, and plays it as far as its defender's choice."""
    offer: Callable[[Encounter, OpenAttack, str], str]
    """A few words on a maneuver, or a `Refusal` if it could meet this attack for no defender."""
    questions: Callable[[Encounter, OpenAttack, str], tuple[Question, ...]]
    """What must be asked of a defender who has no sheet."""
    settle: Callable[[Scene, OpenAttack, Defend], None]
    """Plays it out as far as the given numbers go, and says what the table rolls next."""
    defend: Callable[[Scene, Defend, int | None], None]
    """A defense by itself, or against what an attack scored elsewhere."""


def only_attack(title: str, blow: BlowT, move: Attack | None = None) -> OpenAttack[BlowT]:
    """The attack of an exchange with no encounter, waiting for its defense."""
    move = move or Attack(target=DEFENDER)
    return OpenAttack(id=1, attacker=ATTACKER, target=DEFENDER, title=title, move=move, blow=blow, stage="defense")
