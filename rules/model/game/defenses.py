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

    def maneuvers_against(self, attack: OpenAttack[BlowT], /) -> Sequence[str]:
        """Those that are worth a mention on this attack's prompt."""
        return self.maneuvers

    def candidates(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> Iterable[Defend]:
        """The defenses to list on a prompt, legal or not."""
        return (Defend(maneuver=each) for each in self.maneuvers_against(attack))

    @abstractmethod
    def offer(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend, /) -> Offer:
        """A defense's strength and cost, or a `Refusal` that says why it is ruled out. The only judge of that."""

    def toggles(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> Iterable[Toggle]:
        """The options to offer on this attack's prompt."""
        return ()

    def defense_tools(self, combatant: Combatant[SheetT, StatusT], /) -> Iterable[str]:
        """The weapons or powers that a defense of theirs can name."""
        return ()

    def usual_name(self, maneuver: str, /) -> str:
        """The name under which `candidates` lists a maneuver that has two."""
        return maneuver
