"""What the shared code asks of a game about defenses."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic

from rules.model.characters import SheetT
from rules.model.choices import Offer, Toggle
from rules.model.moves import Defend
from rules.model.state import BlowT, Combatant, Encounter, OpenAttack, StatusT

MANEUVERS = ("block", "dodge", "parry")


class DefenseRules(ABC, Generic[SheetT, StatusT, BlowT]):
    """Lists the defenses against an attack, and judges each."""

    maneuvers: ClassVar[tuple[str, ...]] = MANEUVERS
    ways_to_protect: ClassVar[tuple[str, ...]] = ()
    """The maneuvers that take `protect`, `TAKE` perhaps among them. A game with any must implement `redirected`."""

    def maneuvers_against(self, attack: OpenAttack[BlowT], /) -> Sequence[str]:
        """Return the maneuvers that are worth listing on this attack's prompt."""
        return self.maneuvers

    def candidates(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> Iterable[Defend]:
        """Return the defenses to list on this attack's prompt, legal or not."""
        return (Defend(maneuver=each) for each in self.maneuvers_against(attack))

    @abstractmethod
    def offer(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend, /) -> Offer:
        """Return a defense's strength and cost, or raise a `Refusal` that says why not. Nothing else rules one out."""

    def toggles(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> Iterable[Toggle]:
        """Return the options that the defender can switch on at this attack's prompt."""
        return ()

    def redirected(
        self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], seat: int, /
    ) -> tuple[Encounter[SheetT, StatusT, BlowT], OpenAttack[BlowT]]:
        """Return the fight and the attack as they would be with this protector as its target, for `offer` to judge."""
        raise NotImplementedError

    def declared_protector(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> int | None:
        """Return the seat of whoever will step in unasked when this attack opens."""
        return None

    def defense_tools(self, combatant: Combatant[SheetT, StatusT], /) -> Iterable[str]:
        """Return the names of the weapons or powers that the combatant can defend with."""
        return ()

    def usual_name(self, maneuver: str, /) -> str:
        """Return the name that `candidates` uses for a maneuver with two names, such as `block` for `parry`."""
        return maneuver
