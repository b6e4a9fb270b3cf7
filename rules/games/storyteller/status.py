"""What changes about a Storyteller combatant during a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.dice.pools import USUAL_DIFFICULTY
from rules.games.storyteller.sheet.character import DamageType, Sheet, Weapon
from rules.games.storyteller.sheet.points import named_points
from rules.model.characters import Points
from rules.model.moves import Defend
from rules.model.scene import Scene
from rules.model.state import Combatant, Encounter, OpenAttack
from rules.model.usage import Landing


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """A round's ordinary actions, reserved defenses, and extra actions at full pool."""

    actions: int = 1
    defenses: int = 0
    extra: int = 0

    @property
    def size(self) -> int:
        """How many actions and defenses make up the multiple action. Extra actions are not part of it."""
        return self.actions + self.defenses


@dataclass(frozen=True, slots=True, kw_only=True)
class Declared:
    """A defense that waits for its attack."""

    move: Defend
    extra: bool = False
    place: int = 0
    """Its place in line among the protections that are declared for one friend."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Actions:
    """One round's plan and how much of it is gone."""

    plan: Plan = Plan()
    left: Plan = Plan()
    used: int = 0
    """Actions of any kind that have been made or passed."""
    counted: int = 0
    """How many parts of the round's multiple action have been rolled or passed."""
    smallest_pool: int | None = None
    dice_rolled: int = 0
    last_lap: int = 0
    """The latest lap in which an extra action was used as a turn."""
    holding_extra: bool = False
    failed_abort: bool = False
    willpower_used: bool = False
    declared: tuple[Declared, ...] = ()
    desperate: Defend | None = None
    desperate_defenses: int = 0
    blood_spent: int = 0
    """The blood spent so far that counts towards the round's limit."""
    has_cast: bool = False
    own_plan: Plan | None = None
    """The fighter's earlier plan, kept while a posted attack's reserve replaces it."""

    def spend(self, *, actions: int = 0, defenses: int = 0, extra: int = 0) -> "Actions":
        had = self.left
        left = Plan(actions=had.actions - actions, defenses=had.defenses - defenses, extra=had.extra - extra)
        return replace(self, left=left)


@dataclass(frozen=True, slots=True, kw_only=True)
class LatestAttack:
    target: int
    round: int
    close: bool
    others: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Status:
    marks: str = ""
    """Wounds, the worst first: `*` aggravated, `X` lethal, `/` bashing."""
    willpower_spent: int = 0
    actions: Actions = field(default_factory=Actions)
    standing_plan: Plan = Plan()
    latest_attack: LatestAttack | None = None
    last_weapon: str | None = None
    last_hand_weapon: str | None = None
    last_held: str | None = None
    """The weapon that a disarm takes, or has taken."""
    points: Mapping[str, int] = field(default_factory=dict, hash=False)
    form: str | None = None
    """None is their breed form, if they have one."""
    emptied: tuple[str, ...] = ()
    """The guns that cannot fire while they have the condition `empty`."""
    blood_given: int = 0
    """The points that have been drunk from someone who has no blood pool."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Wounding:
    """Damage that has landed and is still to be soaked."""

    levels: int
    type: DamageType
    past_armor: bool = False
    can_be_soaked: bool = True
    """False for silver, to a werewolf whom it burns."""
    soak_at: int | None = USUAL_DIFFICULTY
    """The difficulty that a power sets for its soak, or None if it allows none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Blow:
    weapon: Weapon
    """The weapon, with the move's `kind` and `damage` applied."""
    extra: bool = False
    previous: LatestAttack | None = None
    """The attacker's earlier `latest_attack`, to restore if this attack is taken back."""
    released: tuple[int, ...] = ()
    """The seats that the attacker let go of to attack. They are held again if the attack is taken back."""
    wounding: Wounding | None = None
    to_resist: Landing | None = None
    """A power that waits for its target to roll their resistance."""
    aim: str | None = None
    to_recount: tuple[int, ...] = ()
    """The seats to tell what defenses they have left, once this blow's wounds are marked."""
    abort_was_bought: bool = False
    """Whether the target spent Willpower to abort, while the volley waits for its other targets to choose."""


Fighter = Combatant[Sheet, Status]
State = Encounter[Sheet, Status, Blow]
Strike = OpenAttack[Blow]
GameScene = Scene[Sheet, Status, Blow]


def willpower_left(fighter: Fighter) -> int:
    return max(0, fighter.sheet.rating("willpower") - fighter.status.willpower_spent)


def points_of(fighter: Fighter) -> tuple[Points, ...]:
    return named_points(fighter.sheet, fighter.status.points)


def points_left(fighter: Fighter, name: str) -> int:
    return next((each.left for each in points_of(fighter) if each.name == name), 0)


def spend_willpower(scene: GameScene, seat: int) -> None:
    scene.set_status(seat, replace(scene[seat].status, willpower_spent=scene[seat].status.willpower_spent + 1))


def set_actions(scene: GameScene, seat: int, actions: Actions) -> None:
    scene.set_status(seat, replace(scene[seat].status, actions=actions))
