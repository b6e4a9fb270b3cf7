"""What the shared code asks of a game. Each role that a game plays has a base class, in a file of its own."""

from collections.abc import Collection, Mapping
from typing import ClassVar

from rules.model.characters import SheetT
from rules.model.choices import GameOption
from rules.model.game.advice import AdviceRules
from rules.model.game.attacks import AttackRules
from rules.model.game.combatants import CombatantRules
from rules.model.game.defenses import DefenseRules
from rules.model.game.powers import PowerRules
from rules.model.game.rounds import RoundRules
from rules.model.game.sheets import SheetRules
from rules.model.moves import Move
from rules.model.settings import Setting, System
from rules.model.standalone import StandaloneRules
from rules.model.state import BlowT, StatusT


class Game(
    SheetRules[SheetT],
    CombatantRules[SheetT, StatusT, BlowT],
    RoundRules[SheetT, StatusT, BlowT],
    PowerRules[SheetT, StatusT, BlowT],
    AdviceRules[SheetT, StatusT, BlowT],
    AttackRules[SheetT, StatusT, BlowT],
    DefenseRules[SheetT, StatusT, BlowT],
):
    """A set of combat rules. The abstract methods make a playable game; the others have defaults.

    A method that is given a scene may change it, and must raise any `Refusal` before it rolls.
    """

    systems: ClassVar[tuple[System, ...]]
    stored_types: ClassVar[tuple[type, type, type]]
    """The frozen dataclasses of its sheet, of a combatant's status and of an unsettled attack's blow."""
    options: ClassVar[Mapping[type[Move], Collection[GameOption | str]]] = {}
    """The optional moves that the game has, and its options for each move. Any other is refused.

    A string in place of a `GameOption` reuses another game's option of that name.
    """
    house_rules: ClassVar[tuple[Setting, ...]] = ()
    loose: ClassVar[StandaloneRules | None] = None
    """The rules for playing with no encounter, or None if the game needs one."""
