"""The types with which a game tells the shared code what someone may choose."""

import zlib
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Any

from rules.model.moves import Defend, Move
from rules.model.state import ConditionName
from rules.text.names import fold

_ValueType = type[str | int | bool]

POWERS, MORE = "Powers", "More"
"""The groups of actions that sit one press further in."""


def short_key(name: str) -> str:
    """A name in few enough characters for a button id."""
    return f"{zlib.crc32(fold(name).encode()):x}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Permission:
    """Something that only the GM can allow."""

    key: str
    """The answer stands for every request with this key."""
    question: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Offer:
    """A defense that is open to the defender."""

    move: Defend
    strength: str
    """Its pool or bonus, such as `6 dice`."""
    cost: str
    remark: str = ""
    aborts: bool = False
    """It takes an action that was meant for something else."""
    takes_extra: bool = False
    """It takes an extra action, which would have been a further turn."""
    bonus_prize: bool = False
    """Whether it may also win something, such as a counterattack. That breaks a tie between equally safe defenses."""
    permission: Permission | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class RuledOut:
    move: Defend
    reason: str


@dataclass(frozen=True, slots=True)
class Odds:
    hit: float
    harm: float
    """Health levels to expect."""
    fall: float = 0.0
    """The chance of being taken out of the fight."""
    is_estimate: bool = False
    """Whether the figures rest on a guess at the attacker's secrets."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Stakes:
    """What an answer to an attack can be expected to cost."""

    loss: float
    """The expected wounds, as a share of the defender's full health."""
    fall: float = 0.0
    is_estimate: bool = False
    """Both as in `Odds`."""
    actions: float = 0.0
    """The expected number of actions given up or hampered, less any that the answer wins."""
    is_free: bool = False
    """Whether the answer spends only what has no other use, such as an action reserved for defense."""


@dataclass(frozen=True, slots=True)
class GameOption:
    """An option that a game adds to a move, and so to that move's slash command."""

    name: str
    about: str
    type: _ValueType = str
    _: KW_ONLY
    choices: tuple[str, ...] = ()
    bounds: tuple[int, int] | None = None
    length: int | None = None
    """The most characters that the game accepts in it."""
    maneuver: str | None = None
    """The only defense that takes it."""
    names_a_tool: bool = False
    """Whether its value is the name of a weapon or power, from `Game.defense_tools`."""
    is_secret: bool = False
    """Whether it would reveal part of a foe's sheet, so that a GM's attack with it is answered in private."""
    needs_encounter: bool = False
    can_be_ordered: bool = False
    """A standing order can keep it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Toggle:
    """An option of the slash commands, offered on a prompt."""

    key: str
    """Identifies the toggle in button ids, so it must be short, and must keep its meaning once released."""
    label: str
    about: str
    options: Mapping[str, Any]
    maneuver: str | None = None
    """The only maneuver that it applies to."""
    excludes: tuple[str, ...] = ()
    """The keys of toggles that cannot go with it. Two that set the same option exclude each other anyway."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Pick:
    key: str
    label: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Action:
    """A move that one press makes."""

    key: str
    """Identifies the action in button ids, so it must keep its meaning once released."""
    label: str
    move: Move
    about: str = ""
    group: str | None = None
    """Actions of one group share a button until it is pressed."""
    is_advised: bool = False
    """It is the answer that `auto` would give."""
    reason: str = ""
    """Why it is advised, in a few words."""
    stamp: str = ""
    """A fingerprint of the state that the button relies on. `require_fresh` refuses a press with an outdated stamp."""
    targets: tuple[Pick, ...] = ()
    """The seats among which a further pick chooses the move's target. The move has the first of them."""
    most_targets: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class ConditionRule:
    about: str
    lasts: int | None = None
    """Rounds after this one, unless a duration is given."""
    replaces: tuple[ConditionName, ...] = ()
    terrain: bool = False
    """A GM who names nobody gives it to everyone."""
    wording: str = ""
    """The words after `X is`, where the condition's name does not fit there: `in cover`."""
    is_setback: bool = False
    """Whether, by post, a player gets a notice when their combatant is left with it unasked."""
    is_carried: bool = False
    """It outlasts the fight, as a wound does."""
    outlasts_powers: bool = False
    """It does not end with the power that gave it: the prone stay down until they stand."""
