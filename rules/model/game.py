"""What the shared code asks of a game."""

import json
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic

from rules.dice.free_rolls import FreeRoll
from rules.dice.pools import Tens
from rules.errors import Refusal
from rules.model.characters import Overview, Points, Readiness, Reading, SheetT, StockCharacter, Vitals
from rules.model.choices import Action, ConditionRule, GameOption, Odds, Offer, Stakes, Toggle
from rules.model.events import Health, Term, modifier
from rules.model.moves import Attack, Defend, Move, Soak, Take, plain_defense
from rules.model.scene import Scene
from rules.model.settings import Setting, System
from rules.model.standalone import StandaloneRules
from rules.model.state import DEAD, HELPLESS, SURPRISED, BlowT, Combatant, Encounter, Initiative, OpenAttack, StatusT
from rules.text.names import fold

Guide = Mapping[str, Sequence[str]]
"""Topics, each with a few plain sentences."""

MANEUVERS = ("block", "dodge", "parry")

_USUAL_LEVELS, _USUAL_ACTION = 5, 0.8  # A whole fighter, and an action, in health levels.
_SHORTEST_BEGINNING = 4  # Any shorter is more likely a label of its own.

COMMON_CONDITIONS: Mapping[str, ConditionRule] = {
    HELPLESS: ConditionRule(about="cannot act or defend", is_setback=True),
    SURPRISED: ConditionRule(about="has no actions this round", lasts=0),
    DEAD: ConditionRule(about="is out of the fight", is_setback=True, is_carried=True),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class RollModifiers:
    """What powers, wounds and the like do to a free roll, each with its reason."""

    ratings: Mapping[str, tuple[Term, ...]] = field(default_factory=dict)
    """By a trait's label, the changes that `current_sheet` has already counted in it."""
    dice: tuple[Term, ...] = ()
    successes: tuple[Term, ...] = ()
    """Those that 1s cannot cancel."""


class Game(ABC, Generic[SheetT, StatusT, BlowT]):
    """A set of combat rules. The abstract methods make a playable game; the others have defaults.

    A method that is given a scene may change it, and must raise any `Refusal` before it rolls.
    """

    systems: ClassVar[tuple[System, ...]]
    stored_types: ClassVar[tuple[type, type, type]]
    """The frozen dataclasses of its sheet, of a combatant's status and of an unsettled attack's blow."""
    options: ClassVar[Mapping[type[Move], Collection[GameOption | str]]] = {}
    """Its optional moves, and its options for each move. A name borrows another game's. Any other is refused."""
    maneuvers: ClassVar[tuple[str, ...]] = MANEUVERS
    house_rules: ClassVar[tuple[Setting, ...]] = ()
    conditions: ClassVar[Mapping[str, ConditionRule]] = COMMON_CONDITIONS
    health_words: ClassVar[tuple[str, ...]] = ()
    """Every `Health.word`, by which a name is told from the health that a suggestion shows beside it."""
    points_name: ClassVar[str] = "points"
    """What `Vitals.points` counts."""
    loose: ClassVar[StandaloneRules | None] = None
    """How it is played with no encounter, if it can be."""

    # Sheets

    @abstractmethod
    def read_sheet(self, text: str, base: SheetT | None = None, /) -> Reading[SheetT]:
        """Read stat text; with `base`, as changes to that sheet."""

    @abstractmethod
    def write_sheet(self, sheet: SheetT, vitals: Vitals, /) -> str:
        """Stat text that reads back as the same."""

    def read_actor(self, data: Mapping[str, object], /) -> Reading[SheetT]:
        """Read another tool's JSON export. Unless a game knows better, that is stat text like any other."""
        return self.read_sheet(json.dumps(data, ensure_ascii=False))

    def upgrade_sheet(self, sheet: SheetT, /) -> Reading[SheetT]:
        """A sheet that was stored in format 1, as it is kept today, with any vitals that it held."""
        return Reading(sheet=sheet)

    def correct_sheet(self, sheet: SheetT, /) -> SheetT:
        """Mend the stock figures that a sheet of format 1 or 2 copied when they were wrong."""
        return sheet

    def stock_characters(self, system: str, /) -> Sequence[StockCharacter]:
        return ()

    def trait(self, sheet: SheetT, typed: str, /) -> tuple[str, int]:
        """The label and rating of a trait named in a pool."""
        raise Refusal("This game's pools name no traits. Give a number.")

    def specialties(self, sheet: SheetT, /) -> Mapping[str, str]:
        """Each specialty on the sheet, with the name of the trait that it belongs to."""
        return {}

    def named_rolls(self, sheet: SheetT, /) -> Mapping[str, str]:
        """The `/roll` text that the sheet keeps under each name."""
        return {}

    def usual_roll(self, typed: str, /) -> str:
        """What `/roll` text means in this game, in the notation that all games share."""
        return typed

    def specialty_tens(self, settings: Mapping[str, str], /) -> Tens:
        """What a specialty does to the 10s of a pool that is rolled freely."""
        return "reroll"

    # Combatants

    @abstractmethod
    def enter(self, sheet: SheetT, vitals: Vitals, status: StatusT | None = None, /) -> StatusT:
        """The status of someone who joins with these vitals, or `status` brought into line with them."""

    @abstractmethod
    def vitals(self, combatant: Combatant[SheetT, StatusT], /) -> Vitals:
        """Their health and points as they stand; `points` is a number wherever the game has any."""

    def changed_health(self, health: str, before: str, after: str, /) -> str:
        """Mark and heal on `health` what was marked and healed between `before` and `after`."""
        return health if before == after else after

    def named_points(self, combatant: Combatant[SheetT, StatusT], /) -> Sequence[Points]:
        """Those of `Vitals.named_points`, each with its maximum."""
        return ()

    def points_warning(self, state: Encounter[SheetT, StatusT, BlowT], points: Points, gained: int, /) -> str:
        """What the table must know when someone has these points, `gained` of them just now."""
        return ""

    def current_sheet(self, combatant: Combatant[SheetT, StatusT], /) -> SheetT:
        """Their sheet with its traits as they now stand, for free rolls."""
        return combatant.sheet

    def wound_penalty(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], asked: FreeRoll, /
    ) -> int:
        """What their wounds do to this free roll of their traits, as a number of 0 or less."""
        return self.health(combatant).penalty

    def roll_modifiers(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], asked: FreeRoll, /
    ) -> RollModifiers:
        """What a fight would add to this free roll of their traits, and take from it."""
        return RollModifiers(dice=(modifier(self.wound_penalty(state, combatant, asked), "for wounds"),))

    def effect_trait(self, sheet: SheetT, typed: str, /) -> str:
        """The name under which a condition's effect on this trait is kept."""
        raise Refusal("This game's conditions carry no effects, so leave out stats. /encounter edit changes a trait.")

    @abstractmethod
    def health(self, combatant: Combatant[SheetT, StatusT], /) -> Health: ...

    @abstractmethod
    def disabled(self, combatant: Combatant[SheetT, StatusT], /) -> str | None:
        """The word for wounds that keep them from acting, if they have such."""

    def fallen(self, combatant: Combatant[SheetT, StatusT], /) -> str | None:
        """The word for what has taken them out of the fight, if anything has."""
        if combatant.has(DEAD):
            return DEAD
        return self.disabled(combatant) or (HELPLESS if combatant.has(HELPLESS) else None)

    def cannot_act(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> str | None:
        """The word for what keeps them from acting this round, if anything does."""
        return self.fallen(combatant) or (SURPRISED if combatant.has(SURPRISED) else None)

    def forget_weapons(self, status: StatusT, kept: Collection[str], /) -> StatusT:
        """The status without the name of anyone else's weapon, except for those `kept`. It serves erasure."""
        return status

    # Rounds and turns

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

    # Powers, for a game that lists `Use` among its options

    def powers(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> Mapping[str, str]:
        """The names that they can give to `Use`, each with a few words on it."""
        return {}

    def power_actions(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /, *, defending: bool
    ) -> Iterable[Action]:
        """The uses to offer by button, legal or not. When `defending`, those that may help against an attack."""
        return ()

    def powers_in_use(self, combatant: Combatant[SheetT, StatusT], /) -> Sequence[str]:
        return ()

    def spells(self, sheet: SheetT, /) -> Mapping[str, str]:
        """What to suggest to someone who is typing a `Cast`, each with a few words on it."""
        return {}

    # Attacks. Methods that return an attack return its next stage, or None once it is settled.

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

    # Defenses

    def maneuvers_against(self, attack: OpenAttack[BlowT], /) -> Sequence[str]:
        """Those that are worth a mention on this attack's prompt."""
        return self.maneuvers

    def candidates(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> Iterable[Defend]:
        """The defenses to list on a prompt, legal or not."""
        return map(plain_defense, self.maneuvers_against(attack))

    @abstractmethod
    def offer(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], move: Defend, /) -> Offer:
        """A defense's strength and cost, or a `Refusal` that says why it is ruled out. The only judge of that."""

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

    def toggles(self, state: Encounter[SheetT, StatusT, BlowT], attack: OpenAttack[BlowT], /) -> Iterable[Toggle]:
        """The options to offer on this attack's prompt."""
        return ()

    def defense_tools(self, combatant: Combatant[SheetT, StatusT], /) -> Iterable[str]:
        """The weapons or powers that a defense of theirs can name."""
        return ()

    def readiness(
        self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /
    ) -> Iterable[Readiness]:
        """Each defense at its full strength, for a character sheet."""
        return ()

    def overview(self, state: Encounter[SheetT, StatusT, BlowT], combatant: Combatant[SheetT, StatusT], /) -> Overview:
        """The rest of what a character sheet opens with."""
        return Overview(figures=tuple(self.weapons(state, combatant.seat).items()))

    def usual_name(self, maneuver: str, /) -> str:
        """The name under which `candidates` lists a maneuver that has two."""
        return maneuver

    def condition_name(self, typed: str) -> str | None:
        """The condition with rules that this spells, in full or by its beginning."""
        name = fold(typed).replace(" ", "-")
        begun = [each for each in self.conditions if len(name) >= _SHORTEST_BEGINNING and each.startswith(name)]
        return name if name in self.conditions else begun[0] if len(begun) == 1 else None

    # Help

    def guide(self, settings: Mapping[str, str], /) -> Guide:
        """Short answers on attacking, each maneuver and the like, under these settings."""
        return {}
