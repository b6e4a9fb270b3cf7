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
    def roll_initiative(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, /) -> Initiative: ...

    def initiative_rating(self, sheet: SheetT, /) -> int:
        """What breaks a tie with an initiative given by hand."""
        return 0

    def rerolls_initiative(self, state: Encounter[SheetT, StatusT, BlowT], /) -> bool:
        return False

    @abstractmethod
    def begin_round(self, combatant: Combatant[SheetT, StatusT], number: int, /) -> StatusT:
        """Their status with the new round's actions."""

    def open_round(self, scene: Scene[SheetT, StatusT, BlowT], /) -> None:
        """Play what happens by itself once everyone has the new round's actions, and before initiative."""
        return

    def begin_turn(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, /) -> str | None:
        """Their place in the order has come. May give a reason why it finds them with no action."""
        return None

    @abstractmethod
    def has_action(self, state: Encounter[SheetT, StatusT, BlowT], seat: int, /) -> bool:
        """Whether a turn of theirs would have anything left in it."""

    def has_further_turn(self, combatant: Combatant[SheetT, StatusT], /) -> bool:
        return False

    def actions_left(self, combatant: Combatant[SheetT, StatusT], /) -> str:
        """A few words for the tracker."""
        return ""

    @abstractmethod
    def perform(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, move: Move, /) -> None:
        """Play a `Pass`, `Damage`, `Heal`, a `Defend` declared ahead, or an optional move from `options`."""

    def turn_actions(self, combatant: Combatant[SheetT, StatusT], attack: Attack | None, /) -> Iterable[Action]:
        """What a turn offers. The plain attack and a pass are added for it, and illegal ones left out."""
        return ()

    def attack_toggles(self, combatant: Combatant[SheetT, StatusT], attack: Attack, /) -> Iterable[Toggle]:
        """The options to offer for a turn's attack."""
        return ()

    def preview(self, trial: Scene[SheetT, StatusT, BlowT], seat: int, move: Move, /) -> str:
        """A few words on one of those, given a scene to throw away in which it has been played up to its first die.

        A `Refusal` leaves out one that is legal but pointless.
        """
        return ""
