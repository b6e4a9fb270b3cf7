"""The options that Storyteller adds to the commands."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import get_args

from rules import limits
from rules.engine.options import BONUS, DAMAGE, DIFFICULTY, KIND, POOL, ROLLED, UNSEEN
from rules.games.storyteller.attacking.pools import POSITIONS, RANGES
from rules.games.storyteller.powers.magick import QUINTESSENCE, SPELL_KINDS
from rules.games.storyteller.sheet.character import TYPES, Kind, Magick
from rules.games.storyteller.wounds.aims import AIMS
from rules.games.storyteller.wounds.damage import DAMAGE_KINDS
from rules.model import moves
from rules.model.choices import GameOption

_ACTIONS, _POINTS = (0, limits.PLANNED_ACTIONS), (1, limits.POOL)

_fight_option = partial(GameOption, needs_encounter=True)
_orderable = partial(GameOption, can_be_ordered=True)
_TO = _orderable("to", "Where dodging a missile leaves you", choices=("prone", "cover"), maneuver="dodge")
_RESERVE = _fight_option(
    "reserve", "Keep this many defenses, as a multiple action", int, bounds=_ACTIONS, is_secret=True
)
_QUINTESSENCE = GameOption(
    QUINTESSENCE, "Points to spend on a spell: each takes 1 off the difficulty", int, bounds=(0, 20), is_secret=True
)
_ROLLING = (
    BONUS,
    DIFFICULTY,
    GameOption("willpower", "Spend a Willpower point for one sure success", bool, is_secret=True),
    _orderable("specialty", "A specialty applies, so 10s do more", bool, is_secret=True),
    _fight_option("split", "The dice that this part of a split action takes", int, bounds=_POINTS, is_secret=True),
    POOL,
    ROLLED,
)

OPTIONS: Mapping[type[moves.Move], tuple[GameOption, ...]] = {
    moves.Attack: (
        _RESERVE,
        GameOption("range", "How far a missile flies", choices=tuple(RANGES)),
        UNSEEN,
        replace(KIND, choices=get_args(Kind)),
        DAMAGE,
        GameOption("aim", "A called shot: harder, and at the head or heart it does more", choices=tuple(AIMS)),
        GameOption("position", "A die more from the flank, or two from the rear", choices=tuple(POSITIONS)),
        _QUINTESSENCE,
        *_ROLLING,
    ),
    moves.Cast: (
        GameOption("sphere", "Such as Forces 3, Prime 2, or a spell on your sheet", is_secret=True),
        GameOption(
            "effect",
            "What it does instead of damage, such as Soak +1 per success",
            length=limits.POWER_LENGTH,
            is_secret=True,
        ),
        GameOption("magick", "Coincidental if not given", choices=get_args(Magick)),
        GameOption("rote", "A practiced spell, which is no harder in a fight", bool),
        _QUINTESSENCE,
        GameOption("kind", "Ranged (the default) can be dodged; only countermagick meets direct", choices=SPELL_KINDS),
        GameOption("type", "Lethal if not given, or bashing for Mind alone", choices=TYPES),
        _RESERVE,
        *_ROLLING,
    ),
    moves.Use: (
        GameOption("roll", "Roll for it: healing then takes no action, and shifting no Rage", bool),
        _RESERVE,
        *(each for each in _ROLLING if each is not POOL),
    ),
    moves.Defend: (
        _TO,
        _orderable(
            "weapon", "The hand weapon; the last one used if you name none", maneuver="parry", names_a_tool=True
        ),
        _orderable("riposte", "False: only parry, and make no counter", bool, maneuver="parry"),
        _fight_option(
            "abort",
            "Give up your action by a Willpower roll (the default), or spend a point",
            choices=("roll", "spend"),
        ),
        _fight_option(
            "keep_action",
            "Abort into a multiple action: defend and still act, with fewer dice",
            bool,
            can_be_ordered=True,
        ),
        _fight_option("desperate", "Defend all round, with a die fewer each time", bool),
        *_ROLLING,
    ),
    moves.Soak: (ROLLED,),
    moves.Pass: (
        GameOption("hold", "Turn your actions into reserved defenses", bool),
        GameOption("stand", "Use one action to get up, or to pick up your weapon", bool),
    ),
    moves.Damage: (
        GameOption("type", "Bashing if not given", choices=tuple(DAMAGE_KINDS)),
        GameOption("soak", "Roll soak against it first", bool),
    ),
    moves.Heal: (
        GameOption("type", "Only wounds of this type", choices=TYPES),
        GameOption("willpower_points", "Willpower points to restore", int, bounds=_POINTS),
    ),
    moves.SetOrders: (
        GameOption(
            "keep_willpower", "Roll instead of spending when down to this many points", int, bounds=(0, limits.POOL)
        ),
        replace(_TO, maneuver=None),
    ),
    moves.Plan: (
        GameOption("actions", "Ordinary actions; 1 if not given", int, bounds=_ACTIONS),
        GameOption("defenses", "Reserved defenses, which need no abort; 0 if not given", int, bounds=_ACTIONS),
        GameOption("extra", "Extra actions at full pool, from Celerity, Rage or the like", int, bounds=_ACTIONS),
        GameOption("every_round", "Keep this plan in later rounds", bool),
    ),
    moves.Escape: (),
}
