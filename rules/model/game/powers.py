"""What the shared code asks of a game that lists `Use` or `Cast` among its options."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Generic

from rules.model.characters import SheetT
from rules.model.choices import Action
from rules.model.state import BlowT, Combatant, Encounter, StatusT


class PowerRules(Generic[SheetT, StatusT, BlowT]):
    """Lists a combatant's powers and spells. `perform` plays them."""

    def powers(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> Mapping[str, str]:
        """Map the name of each power that the combatant can `Use` to a short description."""
        return {}

    def power_actions(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /, *, defending: bool
    ) -> Iterable[Action]:
        """Return the powers to offer as buttons, legal or not. When `defending`, only those that may help a defense."""
        return ()

    def powers_in_use(self, combatant: Combatant[SheetT, StatusT], /) -> Sequence[str]:
        return ()

    def spells(self, sheet: SheetT, /) -> Mapping[str, str]:
        """Map each spell to suggest to someone who is typing a `Cast` to a short description."""
        return {}
