"""The one message on which the results of a roll for several characters gather."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.features.rolls.screens import workings
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape, mentions
from bot.messages.message import (
    FIELD_LIMIT,
    Button,
    Colour,
    Embed,
    Field,
    MenuOption,
    Message,
    Row,
    SelectMenu,
    embed,
    fits,
)
from bot.render.dice import NO_PICTURES, Pictures
from bot.render.events import quoted
from bot.store.called_rolls import Answer, Answers
from bot.store.characters import Listing
from bot.store.standalone_rolls import OpenRoll
from rules.dice import split_note
from rules.text.names import clean

WILLPOWER, SPECIALTY = "wp", "spec"
"""What a player can add to a roll, as `/roll` writes it."""

_LABELS = {"": "Roll", WILLPOWER: "+ Willpower", SPECIALTY: "+ Specialty", f"{WILLPOWER} {SPECIALTY}": "+ Both"}


def results(dice: str, answers: Answers, pictures: Pictures) -> Message:
    """Everyone's result, with as much as there is room for: pictures, or dice as text, or only the outcomes."""
    asked, note = split_note(dice)
    heading = embed(escape(clean(asked)), quoted(note), Colour.PROMPT if None in answers.values() else Colour.ROUND)

    def drawn(dice_as: Pictures | None) -> Embed:
        return replace(heading, fields=tuple(_field(each, answer, dice_as) for each, answer in answers.items()))

    tried = (each for each in map(drawn, (pictures, NO_PICTURES)) if _fits(each))
    return Message(embeds=(next(tried, drawn(None)),))


def _fits(shown: Embed) -> bool:
    return fits([shown]) and all(len(each.value) <= FIELD_LIMIT for each in shown.fields)


def _field(character: Listing, answer: Answer | None, pictures: Pictures | None) -> Field:
    name = escape(character.name)
    if answer is None:
        return Field(name, "*Yet to roll*")
    thrown, by_gm = answer.thrown, ["*Rolled by a GM*"] * answer.by_gm
    if pictures is None:
        return Field(name, " · ".join((f"**{escape(thrown.headline)}**", *by_gm)))
    lines = (escape(thrown.reading), " ".join(workings([thrown], pictures)), *by_gm)
    return Field(f"{name} · {escape(thrown.headline)}", "\n".join(lines))


def called(interaction: int, roll: OpenRoll, answers: Answers, pictures: Pictures) -> Message:
    """A roll that is called for. It names and has buttons for those who are still to roll."""
    shown = results(roll.dice, answers, pictures)
    if not (waiting := [each for each, answer in answers.items() if answer is None]):
        return shown
    players = tuple(dict.fromkeys(each.owner for each in waiting))
    rows = tuple(_rows(interaction, roll, waiting))
    return replace(shown, content=f"{mentions(players)}, the GM calls for a roll.", pings=players, rows=rows)


def _rows(interaction: int, roll: OpenRoll, waiting: Sequence[Listing]) -> Iterator[Row]:
    yield tuple(
        Button(
            id=control_id("called", interaction, each), label=_LABELS[each], style="secondary" if each else "primary"
        )
        for each in roll.ways_to_answer
    )
    options = tuple(MenuOption(value=str(each.id), label=each.name) for each in waiting)
    menu = control_id("called-for", interaction)
    yield SelectMenu(id=menu, placeholder="GM: roll for…", options=options, most=len(options))
