"""The rules of combat, as a library: no Discord, no storage, no clock.

    state = rules.start("v20", gm=1)
    outcome = rules.apply(state, rules.moves.Add(template="Thug"), random.SystemRandom(), by=1)

The names here are public, and keep working from one release to the next.
"""

from rules.core import moves
from rules.core.catalog import game_for, read_setting, register, systems, unregister
from rules.core.events import Event, Health, Remark, Roll, rolls_in
from rules.core.game import Game
from rules.core.menus import menu
from rules.core.menus.parts import Menu, Selection
from rules.core.play import Outcome, apply, configure, spell_out, start
from rules.core.state import Combatant, Encounter, Prompt
from rules.core.views import View, hidden_from, redact, view
from rules.dice import Dice
from rules.errors import Refusal

__all__ = [
    "Combatant",
    "Dice",
    "Encounter",
    "Event",
    "Game",
    "Health",
    "Menu",
    "Outcome",
    "Prompt",
    "Refusal",
    "Remark",
    "Roll",
    "Selection",
    "View",
    "apply",
    "configure",
    "game_for",
    "hidden_from",
    "menu",
    "moves",
    "read_setting",
    "redact",
    "register",
    "rolls_in",
    "spell_out",
    "start",
    "systems",
    "unregister",
    "view",
]
