"""The rules of combat, as a library: no Discord, no storage, no clock.

    state = rules.start("v20", gm=1)
    outcome = rules.apply(state, rules.moves.Add(template="Thug"), random.SystemRandom(), by=1)

The names here are public, and keep working from one release to the next.
"""

from rules.dice.free_rolls import FreeRoll
from rules.dice.pools import Tens
from rules.dice.source import Dice
from rules.engine.lasting import describe_effect
from rules.engine.notices import Notice
from rules.engine.options import read_adjustment
from rules.engine.orders import acts_on_timeout
from rules.engine.play import Outcome, apply, configure, read_ahead, spell_out, start
from rules.engine.power_offers import aimed_at
from rules.engine.prepared import carried_settings, prepare
from rules.engine.roster import unused_name
from rules.engine.sheet_rolls import WILLPOWER, SheetRoll, read_sheet_roll
from rules.engine.systems import own_title, would_follow
from rules.engine.undo import is_unseen, undo, without_move
from rules.engine.vitals import VitalsChange, vitals_of
from rules.engine.who import combatant_named, may_act_for, played_by, unnumbered, user_mentioned
from rules.errors import NoDice, NoEffect, Outdated, Refusal
from rules.games import register_all
from rules.model import moves
from rules.model.catalog import (
    all_settings,
    chosen_system,
    find_setting,
    game_for,
    options_of,
    read_setting,
    register,
    settings_for,
    systems,
    unregister,
)
from rules.model.characters import (
    Doubt,
    ListedPower,
    Overview,
    Points,
    Readiness,
    Reading,
    StatLines,
    StockCharacter,
    Vitals,
)
from rules.model.choices import (
    MORE,
    POWERS,
    Action,
    ConditionRule,
    GameOption,
    Odds,
    Offer,
    Pick,
    Stakes,
    Toggle,
    short_key,
)
from rules.model.events import ConditionChange, Event, Health, Remark, Roll, Sum, Term, rolls_in, seats_in, with_names
from rules.model.game import Game
from rules.model.game.advice import Guide
from rules.model.game.combatants import RollModifiers
from rules.model.powers import KnownPower, Power, PowerWords
from rules.model.scene import Scene
from rules.model.settings import Setting, Switch, System, deadline_of
from rules.model.standalone import Question, StandaloneRules
from rules.model.state import Combatant, Condition, ConditionName, Encounter, Initiative, OpenAttack, Prompt, Sight
from rules.model.usage import Landing, Usage
from rules.sheets.powers.explaining import explain
from rules.views.menus import choose, has_changed, is_secret, menu, require_answerer
from rules.views.menus.parts import NOTHING_PICKED, Menu, Picker, Selection
from rules.views.menus.powers import can_use_power, choose_power, powers_menu
from rules.views.menus.stamps import require_fresh
from rules.views.menus.stepping_in import can_step_in, choose_step_in, step_in_menu
from rules.views.menus.turn import still_picked
from rules.views.remedies import choose_remedy, notice_text, remedies
from rules.views.secrets import hidden_from, is_confidential, redact, secrets_in
from rules.views.suggestions import (
    controlled_by,
    meant_by,
    suggest_conditions,
    suggest_points,
    suggest_tools,
    suggest_weapons,
)
from rules.views.view import CombatantView, PromptView, View, is_decided, prompt_view, view

__all__ = [
    "MORE",
    "NOTHING_PICKED",
    "POWERS",
    "WILLPOWER",
    "Action",
    "Combatant",
    "CombatantView",
    "Condition",
    "ConditionChange",
    "ConditionName",
    "ConditionRule",
    "Dice",
    "Doubt",
    "Encounter",
    "Event",
    "FreeRoll",
    "Game",
    "GameOption",
    "Guide",
    "Health",
    "Initiative",
    "KnownPower",
    "Landing",
    "ListedPower",
    "Menu",
    "NoDice",
    "NoEffect",
    "Notice",
    "Odds",
    "Offer",
    "OpenAttack",
    "Outcome",
    "Outdated",
    "Overview",
    "Pick",
    "Picker",
    "Points",
    "Power",
    "PowerWords",
    "Prompt",
    "PromptView",
    "Question",
    "Readiness",
    "Reading",
    "Refusal",
    "Remark",
    "Roll",
    "RollModifiers",
    "Scene",
    "Selection",
    "Setting",
    "SheetRoll",
    "Sight",
    "Stakes",
    "StandaloneRules",
    "StatLines",
    "StockCharacter",
    "Sum",
    "Switch",
    "System",
    "Tens",
    "Term",
    "Toggle",
    "Usage",
    "View",
    "Vitals",
    "VitalsChange",
    "acts_on_timeout",
    "aimed_at",
    "all_settings",
    "apply",
    "can_step_in",
    "can_use_power",
    "carried_settings",
    "choose",
    "choose_power",
    "choose_remedy",
    "choose_step_in",
    "chosen_system",
    "combatant_named",
    "configure",
    "controlled_by",
    "deadline_of",
    "describe_effect",
    "explain",
    "find_setting",
    "game_for",
    "has_changed",
    "hidden_from",
    "is_confidential",
    "is_decided",
    "is_secret",
    "is_unseen",
    "may_act_for",
    "meant_by",
    "menu",
    "moves",
    "notice_text",
    "options_of",
    "own_title",
    "played_by",
    "powers_menu",
    "prepare",
    "prompt_view",
    "read_adjustment",
    "read_ahead",
    "read_setting",
    "read_sheet_roll",
    "redact",
    "register",
    "remedies",
    "require_answerer",
    "require_fresh",
    "rolls_in",
    "seats_in",
    "secrets_in",
    "settings_for",
    "short_key",
    "spell_out",
    "start",
    "step_in_menu",
    "still_picked",
    "suggest_conditions",
    "suggest_points",
    "suggest_tools",
    "suggest_weapons",
    "systems",
    "undo",
    "unnumbered",
    "unregister",
    "unused_name",
    "user_mentioned",
    "view",
    "vitals_of",
    "with_names",
    "without_move",
    "would_follow",
]

register_all()
