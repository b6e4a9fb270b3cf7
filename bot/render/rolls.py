"""The answers to `/roll` and `/odds`."""

from dataclasses import replace

from bot.render.events import dice_faces, quoted
from bot.render.message import Colour, File, Message, embed
from bot.render.text import escape
from rules.rolling.free_odds import Odds
from rules.rolling.free_rolls import FreeResult, FreeRoll, PoolRoll

_CHART = "odds.png"
_WILLPOWER = "No Willpower point was taken from any sheet: mark it off yourself."


def roll_message(asked: FreeRoll, rolled: FreeResult, name: str | None) -> Message:
    pool = len(rolled.faces) - rolled.rerolls
    faces = dice_faces(rolled.faces[:pool], rolled.marks[:pool])
    if rolled.rerolls:
        faces += f", then {dice_faces(rolled.faces[pool:], rolled.marks[pool:])}"
    lines = [escape(rolled.reading), faces, f"→ {escape(rolled.arithmetic)}", *quoted(rolled.note)]
    title = f"{name} · {rolled.headline}" if name else rolled.headline
    footer = _WILLPOWER if isinstance(asked, PoolRoll) and asked.pool.willpower else ""
    return Message(embeds=(embed(escape(title), lines, _colour(asked, rolled.result), footer=footer),))


def _colour(asked: FreeRoll, result: int) -> Colour:
    needed = 1 if isinstance(asked, PoolRoll) else asked.target
    if needed is None:
        return Colour.PLAIN
    return Colour.SAFE if result >= needed else Colour.HURT


def odds_message(odds: Odds, chart: bytes, note: str | None) -> Message:
    headline, *rest = odds.sentences
    labels = ("**First:** ", "**Second:** ") if len(odds.readings) > 1 else ("",)
    readings = (label + escape(reading) for label, reading in zip(labels, odds.readings, strict=True))
    made = embed(headline.removesuffix("."), [*readings, "", *map(escape, rest), *quoted(note)], Colour.ROUND)
    return Message(embeds=(replace(made, image=_CHART),), files=(File(_CHART, chart),))
