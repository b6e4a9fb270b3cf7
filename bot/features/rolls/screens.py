"""The answers to `/roll` and `/odds`."""

from collections.abc import Sequence
from dataclasses import replace

from bot.messages.control_ids import control_id
from bot.messages.markdown import clip, escape, mentions
from bot.messages.message import DESCRIPTION_LIMIT, LABEL_LIMIT, Button, Colour, Embed, File, Message, Row, embed, field
from bot.render.dice import NO_PICTURES, Face, Pictures, dice_faces
from bot.render.events import quoted
from bot.store.standalone_rolls import OpenRoll
from rules import SheetRoll
from rules.dice import Challenge, FreeResult, FreeRoll, PoolRoll, Progress, RollOdds
from rules.text.names import counted

_BAR = 10
_CHART = "odds.png"
_PICTURE_ROOM = DESCRIPTION_LIMIT - 500  # A resisted roll's verdict goes above the dice.
_TOO_MANY_DICE = "There are too many dice to show."
_WILLPOWER = "No Willpower point was taken from any sheet: mark it off yourself."


def roll_embed(
    read: SheetRoll,
    throws: Sequence[FreeResult],
    name: str | None,
    paid: str,
    pictures: Pictures,
    *,
    is_accounted_for: bool,
) -> Embed:
    """Show a roll. Unless `is_accounted_for` (spent, or has a button), remind the user to mark off Willpower used."""
    asked, first = read.asked, throws[0]
    if len(throws) == 1:
        headline, colour = first.headline, _colour(asked, first.result)
    else:
        headline, colour = f"{len(throws)} rolls", Colour.PLAIN
    title = f"{name} · {headline}" if name else headline
    is_owed = isinstance(asked, PoolRoll) and asked.pool.willpower and not is_accounted_for
    footer = " ".join(filter(None, (_wounds(read), _WILLPOWER if is_owed else paid)))
    return embed(escape(title), _lines(throws, pictures), colour, footer=footer)


def _wounds(read: SheetRoll) -> str:
    if not (penalty := read.untaken_penalty):
        return ""
    taken = counted(penalty, "die", "dice") if isinstance(read.asked, PoolRoll) else f"{penalty} from the total"
    return f"Wounds would take {taken}."


def with_progress(shown: Embed, progress: Progress, thrown: FreeResult) -> Embed:
    filled = min(_BAR, _BAR * progress.total // progress.goal)
    tally = f"{'▰' * filled}{'▱' * (_BAR - filled)} **{progress.total} of {progress.goal}**"
    if progress.is_reached:
        heading, colour = f"Goal reached in {counted(progress.throws, 'roll')}", Colour.SAFE
    elif thrown.botch:
        heading, colour = f"Roll {progress.throws}: the botch wipes the total", Colour.HURT
    else:
        heading, colour = f"After {counted(progress.throws, 'roll')}", Colour.PROMPT
    return replace(shown, fields=(field(heading, [tally]),), colour=colour)


def summons(opponent: int, challenger: str) -> str:
    return f"{mentions((opponent,))}, {escape(challenger)} rolls against you."


def with_verdict(shown: Embed, challenge: Challenge, name: str, thrown: FreeResult) -> Embed:
    """Head the resisting side's roll, `shown`, with who won and each side's result."""
    if margin := challenge.result - thrown.result:
        title = f"{challenge.name if margin > 0 else name} wins by {abs(margin)}"
    elif challenge.botch != thrown.botch:
        title = f"Nobody succeeds, and {challenge.name if challenge.botch else name} botches"
    else:
        title = "Both botch" if thrown.botch else "A tie"
    sides = (
        f"**{escape(who)}** · {escape(each.headline)}" for who, each in ((challenge.name, challenge), (name, thrown))
    )
    return embed(escape(title), [*sides, "", *shown.description.splitlines()], Colour.ROUND, footer=shown.footer)


def roll_rows(interaction: int, roll: OpenRoll, opponent: int | None) -> tuple[Row, ...]:
    """A roll's buttons: a row for the opponent to resist, and a row for the roller to roll again or spend Willpower."""
    theirs, own = [], []
    if roll.challenge and opponent:
        form = control_id("resist-form", interaction, opponent)
        if traits := roll.challenge.traits:
            label = clip(f"Resist: {' + '.join(traits)}", LABEL_LIMIT)
            theirs.append(Button(id=control_id("resist", interaction, opponent), label=label, style="primary"))
            theirs.append(Button(id=form, label="Other dice…"))
        else:
            theirs.append(Button(id=form, label="Resist…", style="primary"))
    if roll.progress:
        own.append(Button(id=control_id("roll-again", interaction), label="Roll again", style="primary"))
    if roll.unmarked:
        own.append(Button(id=control_id("roll-mark", interaction), label=f"Mark {roll.unmarked} Willpower spent"))
    return tuple(tuple(row) for row in (theirs, own) if row)


def _lines(throws: Sequence[FreeResult], pictures: Pictures) -> list[str]:
    """Describe the throws with as much as there is room for: pictures, or dice as text, or only every result."""
    reading, note = escape(throws[0].reading), quoted(throws[0].note)
    for tried, room in ((pictures, _PICTURE_ROOM), (NO_PICTURES, DESCRIPTION_LIMIT)):
        lines = [reading, *workings(throws, tried), *note]
        if len("\n".join(lines)) <= room:
            return lines
    return [reading, *_results(throws), _TOO_MANY_DICE, *note]


def _results(throws: Sequence[FreeResult]) -> list[str]:
    return [f"{place}. **{escape(each.headline)}**" for place, each in enumerate(throws, 1)]


def workings(throws: Sequence[FreeResult], pictures: Pictures) -> list[str]:
    """The dice and their arithmetic: two lines for a single throw, or else a line for each."""
    if len(throws) == 1:
        return [_faces(throws[0], pictures), f"→ {escape(throws[0].arithmetic)}"]
    return [
        f"{result} · {_faces(each, pictures)} → {escape(each.arithmetic)}"
        for result, each in zip(_results(throws), throws, strict=True)
    ]


def _faces(rolled: FreeResult, pictures: Pictures) -> str:
    faces = list(map(Face, rolled.sides, rolled.faces, rolled.marks))
    pool = len(faces) - rolled.rerolls
    return ", then ".join(dice_faces(each, pictures) for each in (faces[:pool], faces[pool:]) if each)


def _colour(asked: FreeRoll, result: int) -> Colour:
    needed = 1 if isinstance(asked, PoolRoll) else asked.target
    if needed is None:
        return Colour.PLAIN
    return Colour.SAFE if result >= needed else Colour.HURT


def odds_message(odds: RollOdds, chart: bytes, note: str | None) -> Message:
    headline, *rest = odds.sentences
    labels = ("**First:** ", "**Second:** ") if len(odds.readings) > 1 else ("",)
    readings = (label + escape(reading) for label, reading in zip(labels, odds.readings, strict=True))
    made = embed(headline.removesuffix("."), [*readings, "", *map(escape, rest), *quoted(note)], Colour.ROUND)
    return Message(embeds=(replace(made, image=_CHART),), files=(File(_CHART, chart),))
