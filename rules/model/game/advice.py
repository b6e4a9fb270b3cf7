"""What the shared code asks of a game in order to advise players."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from rules.model.characters import Overview, Readiness, SheetT
from rules.model.choices import Odds, Stakes
from rules.model.game.attacks import AttackRules
from rules.model.game.defenses import DefenseRules
from rules.model.moves import Attack, Defend
from rules.model.state import BlowT, Combatant, Encounter, OpenAttack, StatusT

Guide = Mapping[str, Sequence[str]]
"""Topics, each with a few plain sentences."""

_USUAL_LEVELS, _USUAL_ACTION = 5, 0.8  # A whole fighter, and an action, in health levels.


class AdviceRules(AttackRules[SheetT, StatusT, BlowT], DefenseRules[SheetT, StatusT, BlowT]):
    """Gives the odds, what `auto` weighs, a sheet's figures and the help. It rolls nothing and changes nothing."""

    @abstractmethod
    def odds(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend | None, /) -> Odds:
        """The odds with a legal defense, or with none, using nothing that the attacker has kept back."""

    def stakes(
        self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend | None, /
    ) -> Stakes:
        """What `auto` weighs for a legal defense, or for none. It must use nothing that is kept from the defender."""
        aborts = move is not None and self.offer(state, attack, move).aborts
        return Stakes(loss=self.odds(state, attack, move).harm / _USUAL_LEVELS, actions=aborts, is_free=not aborts)

    def action_worth(self, state: Encounter[SheetT, StatusT, BlowT], seat: int, attack: Attack, /) -> float:
        """The share of its target that this attack of theirs would take, as far as they can know."""
        return _USUAL_ACTION / _USUAL_LEVELS

    def vigor(self, combatant: Combatant[SheetT, StatusT], /) -> float:
        """The share of their fighting strength that is left, going only by the word for their health."""
        return 1.0

    def readiness(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> Iterable[Readiness]:
        """Each defense at its full strength, for a character sheet."""
        return ()

    def overview(self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /) -> Overview:
        """The rest of what a character sheet opens with."""
        return Overview(figures=tuple(self.weapons(state, combatant.seat).items()))

    def guide(self, settings: Mapping[str, str], /) -> Guide:
        """Short answers on attacking, each maneuver and the like, under these settings."""
        return {}
