"""What the shared code asks of a game about rounds and turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic

from rules.model.characters import SheetT
from rules.model.choices import Action, Toggle
from rules.model.moves import Attack, Move
from rules.model.scene import Scene
from rules.model.state import BlowT, Combatant, Encounter, Initiative, StatusT


class RoundRules(ABC, Generic[SheetT, StatusT, BlowT]):
    """Orders a round, counts its actions, and offers and plays the moves of a turn."""

    @abstractmethod
    def roll_initiative(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, /) -> Initiative:
        """Roll the combatant's initiative, and show the roll on the scene."""

    def initiative_rating(self, sheet: SheetT, /) -> int:
        """Return the sheet's tie-breaker for an initiative that was typed in and not rolled."""
        return 0

    def rerolls_initiative(self, state: Encounter[SheetT, StatusT, BlowT], /) -> bool:
        return False

    @abstractmethod
    def begin_round(self, combatant: Combatant[SheetT, StatusT], number: int, /) -> StatusT:
        """Return the combatant's status with a fresh set of actions for round `number`."""

    def open_round(self, scene: Scene[SheetT, StatusT, BlowT], /) -> None:
        """Play what happens by itself once everyone has the new round's actions, and before initiative."""
        return

    def begin_turn(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, /) -> str | None:
        """Start a combatant's turn. If they have no action for it, this may return the reason to show the table."""
        return None

    @abstractmethod
    def has_action(self, state: Encounter[SheetT, StatusT, BlowT], seat: int, /) -> bool:
        """Whether the combatant has an action left to take on their turn."""

    def has_further_turn(self, combatant: Combatant[SheetT, StatusT], /) -> bool:
        return False

    def actions_left(self, combatant: Combatant[SheetT, StatusT], /) -> str:
        """Describe the combatant's remaining actions in a few words, for the tracker."""
        return ""

    @abstractmethod
    def perform(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, move: Move, /) -> None:
        """Play a `Pass`, `Damage`, `Heal`, a `Defend` declared ahead, or an optional move from `options`."""

    def turn_actions(self, combatant: Combatant[SheetT, StatusT], attack: Attack | None, /) -> Iterable[Action]:
        """Return the game's own actions for a turn's menu, given the `attack` that is picked there, if any.

        The menu adds the plain attack and a pass, and leaves out illegal actions.
        """
        return ()

    def attack_toggles(self, combatant: Combatant[SheetT, StatusT], attack: Attack, /) -> Iterable[Toggle]:
        """Return the options that can be switched on for this attack on a turn's menu."""
        return ()

    def preview(self, trial: Scene[SheetT, StatusT, BlowT], seat: int, move: Move, /) -> str:
        """Describe a turn's action for its button. `trial` is a scratch scene, played up to the first die.

        Raise a `Refusal` to leave out an action that is legal but pointless.
        """
        return ""
