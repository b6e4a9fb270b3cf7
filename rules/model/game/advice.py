"""What the shared code asks of a game in order to advise players."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence

from rules.model.characters import Overview, Readiness, SheetT
from rules.model.choices import Odds, Stakes
from rules.model.game.attacks import AttackRules
from rules.model.game.defenses import DefenseRules
from rules.model.moves import Attack, Defend, Take
from rules.model.state import BlowT, Combatant, Encounter, OpenAttack, StatusT

Guide = Mapping[str, Sequence[str]]
"""Help text: a few plain sentences under each topic."""

_USUAL_LEVELS, _USUAL_ACTION = 5, 0.8  # A whole fighter, and an action, in health levels.


class AdviceRules(AttackRules[SheetT, StatusT, BlowT], DefenseRules[SheetT, StatusT, BlowT]):
    """Gives the odds, what `auto` weighs, a sheet's figures and the help. It rolls nothing and changes nothing."""

    @abstractmethod
    def odds(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend | None, /) -> Odds:
        """Return the attack's odds against a legal defense, or against none. Use none of the attacker's secrets."""

    def odds_of_taking(
        self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Take, /
    ) -> Odds:
        """Return the attack's odds against no defense, with any of the move's options that change them."""
        return self.odds(state, attack, None)

    def stakes(
        self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend | None, /
    ) -> Stakes:
        """Return the cost that `auto` weighs for a legal defense, or for none. Use only what the defender may know."""
        aborts = move is not None and self.offer(state, attack, move).aborts
        odds = self.odds(state, attack, move)
        loss = odds.harm / _USUAL_LEVELS
        return Stakes(loss=loss, fall=odds.fall, is_estimate=odds.is_estimate, actions=aborts, is_free=not aborts)

    def action_worth(self, state: Encounter[SheetT, StatusT, BlowT], seat: int, attack: Attack, /) -> float:
        """Estimate the share of its target's health that this attack would take, from what `seat` may know."""
        return _USUAL_ACTION / _USUAL_LEVELS

    def vigor(self, combatant: Combatant[SheetT, StatusT], /) -> float:
        """Estimate the share of a combatant's fighting strength that is left, from their `Health.word` alone."""
        return 1.0

    def readiness(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> Iterable[Readiness]:
        """List each of the combatant's defenses at its full strength, for their character sheet."""
        return ()

    def overview(self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /) -> Overview:
        """Return the figures that head a character sheet besides the defenses, such as soak and attacks."""
        return Overview(figures=tuple(self.weapons(state, combatant.seat).items()))

    def guide(self, settings: Mapping[str, str], /) -> Guide:
        """Return short help on attacking, each maneuver and the like, as they work under these settings."""
        return {}
