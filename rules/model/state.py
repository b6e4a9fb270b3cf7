"""An encounter at one moment. Each game brings its own sheet, status and blow."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, NewType, Self

from typing_extensions import TypeVar

from rules.model.characters import SheetT
from rules.model.events import mention
from rules.model.moves import Attack, Defend, Use
from rules.model.powers import Power
from rules.model.settings import HIDE_FOES, Switch

StatusT = TypeVar("StatusT", default=Any)
BlowT = TypeVar("BlowT", default=Any)

ConditionName = NewType("ConditionName", str)
"""A condition's name, built in or a user's label. It is its own type so that a misspelling fails the type check."""
DEAD, HELPLESS, SURPRISED = ConditionName("dead"), ConditionName("helpless"), ConditionName("surprised")
COWED, FLEEING = ConditionName("cowed"), ConditionName("fleeing")
NUMB, UNSEEN = ConditionName("numb"), ConditionName("unseen")

PromptKind = Literal["turn", "defense", "soak", "permission"]
SystemChoice = Literal["fixed", "open", "unmade"]
Sight = Literal["all", "dice", "nothing"]
"""How much a viewer may know of a combatant. `dice` means the name, the rolls and a word for the health."""

UNNAMED = "attack"
"""The title of an attack whose weapon nobody gave."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition:
    """Something that lasts on a combatant: a condition, a user's own label or, if it has a `user`, a power in force."""

    name: ConditionName
    since: int
    until: int | None = None
    """It ends with this round."""
    by: int | None = None
    """It ends when this combatant falls or leaves."""
    effect: Mapping[str, int] = field(default_factory=dict, hash=False)
    """What it adds, by the game's name for each figure. A key with 0 simply holds, as `sword lethal` does."""
    gives: tuple[ConditionName, ...] = ()
    """The game's conditions that last as long as it does."""
    weapons: tuple[str, ...] = ()
    """The weapons that it gives, as a sheet would have them."""
    each_round: Power | None = None
    """The effects that it has again as each round begins."""
    waits: bool = False
    """It does nothing until round `since` begins."""
    user: int | None = None
    is_open: bool = False
    """The power was used across the two sides, and so is no secret of a foe's."""
    always: bool = False
    """The power is always on, and comes and goes with the sheet."""
    amount: int = 1
    """How many uses it stands for, of a power whose uses add up."""
    label: str = ""
    """What the tracker calls it, if not by its name and figures."""

    @property
    def names(self) -> tuple[ConditionName, ...]:
        """The conditions that its bearer has by it. A power's own name is none."""
        given = () if self.waits else self.gives
        return given if self.user is not None else (self.name, *given)

    @property
    def is_empty(self) -> bool:
        return not (self.effect or self.gives or self.weapons or self.each_round)


@dataclass(frozen=True, slots=True, kw_only=True)
class Initiative:
    total: int
    rating: int = 0
    """Breaks ties."""
    parts: str = "given"
    by_hand: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Orders:
    defense: str = "ask"
    """`ask`, `auto`, `best`, `take` or a maneuver."""
    abort: Literal["roll", "spend", "never"] = "roll"
    when: Literal["always", "timeout"] = "always"
    keep_willpower: int = 0
    options: Mapping[str, str | int | bool] = field(default_factory=dict, hash=False)
    """A game's options for the defenses that take them, such as where a dodge ends."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PostedAttack:
    """An attack, or a power that takes an action, to be made when its combatant's turn begins."""

    move: Attack | Use
    harm: int
    """The attacker's `Health.harm` when they posted it. If that is higher by their turn, the attack is not made."""
    fallen_targets: tuple[int, ...] = ()
    """The targets who had already fallen when it was posted, and so are attacked even though they are down."""
    title: str | None = None
    waits_for_attacks: bool = False
    """It cannot join the queue of attacks, and so waits for those that its user or its targets are party to."""

    @property
    def noun(self) -> str:
        return "power" if isinstance(self.move, Use) else "attack"

    @property
    def targets(self) -> tuple[int, ...]:
        return () if self.move.target is None else (int(self.move.target), *(self.move.others or ()))


@dataclass(frozen=True, kw_only=True)
class Combatant(Generic[SheetT, StatusT]):
    seat: int
    """Never reused, and in the order of joining."""
    name: str
    player: int | None
    sheet: SheetT
    status: StatusT
    first_round: int = 1
    initiative: Initiative | None = None
    conditions: tuple[Condition, ...] = ()
    minor: bool = False
    squad: int | None = None
    """Foes with the same number share an initiative, a prompt and a name."""
    added_by: int | None = None
    """The GM who brought a foe in, and is pinged for it."""
    saved_as: int | None = None
    """The saved character who shares their wounds and points."""
    copy_of: int | None = None
    """The saved character that they were copied from. Their wounds and points are not saved to it."""
    orders: Orders | None = None
    posted: PostedAttack | None = None
    away: Literal["said", "timed out"] | None = None
    timeouts: int = 0
    delayed_in: int = 0
    last_target: int | None = None
    chosen_weapon: str | None = None
    """The weapon of a posted attack that was not made. Their turn's prompt offers it first."""
    shown: Mapping[str, int] = field(default_factory=dict, hash=False)
    """A foe's figures, such as soak, that its rolls have made public. The game chooses the keys."""
    used_up: tuple[str, ...] = ()
    """The folded names of the powers that will not work again in this fight."""

    def __str__(self) -> str:
        """How events name this combatant: by seat, so that the name itself can be changed or erased."""
        return mention(self.seat)

    @property
    def is_foe(self) -> bool:
        return self.player is None

    def condition(self, name: ConditionName) -> Condition | None:
        return next((each for each in self.conditions if name in each.names), None)

    def has(self, *names: ConditionName) -> bool:
        return any(name in names for each in self.conditions for name in each.names)

    @property
    def named_conditions(self) -> list[ConditionName]:
        """Their conditions and labels, whether given by hand, by the rules or by a power."""
        return list(dict.fromkeys(name for each in self.conditions for name in each.names))


def with_title(title: str) -> str:
    """The ` with sword` that ends `Mira attacks Thug with sword`, or nothing if the weapon is unnamed."""
    return "" if title == UNNAMED else f" with {title}"


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenAttack(Generic[BlowT]):
    """An attack that has been made and is not settled."""

    id: int
    attacker: int
    target: int
    title: str
    """What it is made with, such as `sword`."""
    move: Attack
    blow: BlowT
    stage: Literal["queued", "defense", "permission", "chosen", "soak"] = "queued"
    volley: int | None = None
    """An id shared by the parts of one attack on several targets. Each part waits at `chosen` for the others."""
    rolled: bool = False
    """Dice have fallen, so only a GM may take it back."""
    requested: Defend | None = None
    """The defense that awaits the GM's permission."""
    countered: bool = False
    """Whether the defender struck back, so that it is the attacker who soaks."""
    hid_by: Condition | None = None
    """What kept the attacker unseen until this attack ended it. It is restored if the attack is taken back."""
    is_free: bool = False
    """It is a power that took no action."""

    @property
    def defender(self) -> int:
        return self.attacker if self.countered else self.target

    @property
    def parties(self) -> tuple[int, int]:
        return self.attacker, self.target

    def headline(self, verb: str) -> str:
        """Such as `Mira hits Thug with sword`. The weapon comes last, for its name may be singular or plural."""
        return f"{mention(self.attacker)} {verb} {mention(self.target)}{with_title(self.title)}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Prompt:
    """A wait for one person's answer."""

    id: int
    """Never reused, even after undo."""
    kind: PromptKind
    seat: int
    owner: int | None
    """The player who must answer; None is the GMs."""
    attack: int | None = None
    suspended: bool = False
    """Its clock has stopped while the GM is asked."""


@dataclass(frozen=True, kw_only=True)
class Encounter(Generic[SheetT, StatusT, BlowT]):
    format: Literal[1, 2, 3, 4] = 4
    system: str
    system_choice: SystemChoice = "fixed"
    """`open` lets the GM pick another system. `unmade` also lets the first character who brings one decide it."""
    name: str
    gms: tuple[int, ...]
    settings: Mapping[str, str] = field(default_factory=dict)
    next_settings: Mapping[str, str] = field(default_factory=dict)
    """Changes that wait for the next round."""
    chosen_settings: Mapping[str, str] | None = None
    """In a prepared fight, the settings that its GM chose for it, or None if they are not known."""
    combatants: Mapping[int, Combatant[SheetT, StatusT]] = field(default_factory=dict)
    hidden: Mapping[int, Combatant[SheetT, StatusT]] = field(default_factory=dict)
    """Foes that players know nothing of. They are kept apart, so that nothing which lists the others can show them."""
    terrain: tuple[Condition, ...] = ()
    """Conditions on everyone, newcomers included."""
    rulings: Mapping[str, bool] = field(default_factory=dict)
    """The GM's standing answers to requests for permission."""

    round: int = 0
    """0 until the fight begins."""
    order: tuple[int, ...] = ()
    queue: tuple[int, ...] = ()
    """Those whose turn is still to come in this lap of the order."""
    lap: int = 0
    """Laps after the first are for further turns."""
    turn: int | None = None
    attacks: tuple[OpenAttack[BlowT], ...] = ()
    prompts: tuple[Prompt, ...] = ()

    played: bool = False
    """A person has made a move this round."""
    paused: Literal["gm", "idle"] | None = None
    """Why the fight is paused, if it is. Only a GM lifts a `gm` pause; any move lifts an `idle` one."""
    ended: bool = False
    is_between_fights: bool = False
    """It is no fight: one saved character is playing alone, with no rounds and no actions to count."""
    last_seat: int = 0
    last_id: int = 0

    def __getitem__(self, seat: int) -> Combatant[SheetT, StatusT]:
        return self.combatants[seat]

    def is_on(self, setting: Switch) -> bool:
        return self.settings[setting] == "on"

    @property
    def by_post(self) -> bool:
        return self.settings["pace"] == "post"

    def sight_of(self, seat: int, viewer: int | None = None) -> Sight:
        """What a user, or with None the whole table, may know of a seat. Every secret follows from this.

        The state keeps no record of those who have left, so their seats give players nothing.
        """
        if viewer in self.gms:
            return "all"
        if seat not in self.combatants:
            return "nothing"
        return "dice" if self.is_on(HIDE_FOES) and self[seat].is_foe else "all"

    def hides(self, seat: int) -> bool:
        """Whether this seat's sheet and plans are kept from players."""
        return self.sight_of(seat) != "all"

    def known_to(self, viewer: int | None) -> Self:
        """The encounter in which this viewer looks up names. For a GM, `combatants` includes the hidden foes."""
        known = {seat: each for seat, each in self.everyone.items() if self.sight_of(seat, viewer) != "nothing"}
        return replace(self, combatants=known, hidden={})

    def keeps_from(self, viewer: Combatant[SheetT, StatusT], seat: int) -> bool:
        """Whether this seat's sheet is a secret from whoever plays `viewer`."""
        return not viewer.is_foe and self.hides(seat)

    def attack(self, attack_id: int | None) -> OpenAttack[BlowT]:
        return next(each for each in self.attacks if each.id == attack_id)

    def prompt(self, prompt_id: int) -> Prompt | None:
        return next((each for each in self.prompts if each.id == prompt_id), None)

    def attack_meant(self, defender: int, against: int | str | None) -> OpenAttack[BlowT] | None:
        """The waiting attack that a defender may mean by `against`: one by that seat, or on it if that is a friend."""
        for each in (each for each in self.attacks if each.stage == "defense"):
            is_on_friend = self[each.target].is_foe == self[defender].is_foe
            if against == each.attacker or (against == each.target and is_on_friend):
                return each
        return None

    def is_under_attack(self, seat: int) -> bool:
        return any(each.target == seat for each in self.attacks)

    def is_in_an_attack(self, *seats: int) -> bool:
        return any(seat in each.parties for each in self.attacks for seat in seats)

    def is_held_up(self, seat: int) -> bool:
        """Whether it is this combatant's turn, and the power that they have chosen waits for an earlier attack."""
        posted = self[seat].posted if seat == self.turn else None
        return bool(posted and posted.waits_for_attacks and self.is_in_an_attack(seat, *posted.targets))

    def owners(self, prompt: Prompt) -> tuple[int, ...]:
        """The users who are waited for."""
        if prompt.owner is not None:
            return (prompt.owner,)
        gm = self[prompt.seat].added_by
        return (gm,) if gm in self.gms else self.gms

    def parts_of(self, attack: OpenAttack[BlowT]) -> list[OpenAttack[BlowT]]:
        """The parts of this attack's volley, in the order that their targets were named, or else just this attack."""
        return [each for each in self.attacks if each.volley == attack.volley] if attack.volley else [attack]

    @property
    def everyone(self) -> Mapping[int, Combatant[SheetT, StatusT]]:
        """All combatants by seat, including hidden foes."""
        return {**self.combatants, **self.hidden} if self.hidden else self.combatants
