"""What the shared code asks of a game about attacks."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from rules.errors import Refusal
from rules.model.characters import SheetT
from rules.model.moves import Attack, Defend, Soak, Take
from rules.model.scene import Scene
from rules.model.state import BlowT, Combatant, Encounter, OpenAttack, StatusT


class AttackRules(ABC, Generic[SheetT, StatusT, BlowT]):
    """Plays an attack in stages. A method that returns an attack returns its next stage, or None once it is settled."""

    @abstractmethod
    def weapons(
        self, state: Encounter[SheetT, StatusT, BlowT], seat: int, /, *, stock: bool = False
    ) -> Mapping[str, str]:
        """The names that they can attack with, the default first, each with a few words on it."""

    @abstractmethod
    def declare(
        self, scene: Scene[SheetT, StatusT, BlowT], seat: int, target: int, move: Attack, /
    ) -> tuple[str, BlowT]:
        """Check an attack and spend its action, rolling nothing. Returns its title and blow."""

    def takes_several_targets(self, combatant: Combatant[SheetT, StatusT], move: Attack, /) -> bool:
        """Whether this attack can be made on several at once. Such a game has `settle_together`."""
        return False

    def plan_ahead(self, scene: Scene[SheetT, StatusT, BlowT], seat: int, move: Attack, /, *, stands: bool) -> None:
        """Fit their round to an attack that is posted ahead, or no longer `stands`, if that can be done just now."""
        return

    @abstractmethod
    def take_back(self, scene: Scene[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> None:
        """Give back the action that `declare` spent."""

    def refund(self, scene: Scene[SheetT, StatusT, BlowT], parts: Sequence[OpenAttack[BlowT]], /) -> None:
        """Give back the points that an attack has cost, when it comes to nothing before any of its dice."""
        return

    @abstractmethod
    def open(self, scene: Scene[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> OpenAttack[BlowT] | None:
        """Play an attack as far as its defender's choice."""

    @abstractmethod
    def settle(
        self, scene: Scene[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], answer: Defend | Take, /
    ) -> OpenAttack[BlowT] | None:
        """Play it on from that choice, which `offer` has accepted."""

    def settle_together(
        self, scene: Scene[SheetT, StatusT, BlowT], parts: Sequence[OpenAttack[BlowT]], /
    ) -> Sequence[OpenAttack[BlowT] | None]:
        """Play on an attack on several targets, once `open` or `settle` has left every part of it `chosen`."""
        raise NotImplementedError

    def soak(self, scene: Scene[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Soak, /) -> None:
        """Finish an attack that was left at the `soak` stage."""
        raise Refusal("This game has no such roll.")

    def describe(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> str:
        """What its defender may know of an attack that is waiting."""
        return ""
