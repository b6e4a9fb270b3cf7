"""Pools of dice, their odds, and the notation for them. The names here serve `/roll` and `/odds`."""

from rules.dice.bars import Band, Tone, percent
from rules.dice.free_rolls import FreeResult, FreeRoll, PoolRoll, dice_alone, full_reading, roll_free
from rules.dice.notation import read_roll, split_note
from rules.dice.pool_words import Specialties
from rules.dice.pools import Tens
from rules.dice.roll_odds import RollOdds, free_odds
from rules.dice.series import Challenge, Progress
from rules.dice.terms import Traits

__all__ = [
    "Band",
    "Challenge",
    "FreeResult",
    "FreeRoll",
    "PoolRoll",
    "Progress",
    "RollOdds",
    "Specialties",
    "Tens",
    "Tone",
    "Traits",
    "dice_alone",
    "free_odds",
    "full_reading",
    "percent",
    "read_roll",
    "roll_free",
    "split_note",
]
