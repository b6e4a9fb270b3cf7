"""Dice that belong to no attack: rolling them, and asking their odds."""

from bot.commands import completion
from bot.commands.spec import Command, Option
from bot.features import rolling

_DICE = Option("dice", "Such as 7, 7 diff 8, dex+brawl or 2d6+4 vs 12; a note goes after a #", required=True)
_CHARACTER = Option("character", "Whose traits to use, if I cannot tell", complete=completion.controlled_or_saved)
_PRIVATE = Option("private", "Only you see the answer", bool)
_VERSUS = Option("versus", "Another roll to hold it against")

COMMANDS = (
    Command("roll", "Roll a pool of d10s, or dice that are added up", (_DICE, _CHARACTER, _PRIVATE), rolling.roll),
    Command("odds", "The exact chances of a roll, with a chart", (_DICE, _VERSUS, _CHARACTER, _PRIVATE), rolling.odds),
)
