"""The messages for attacks and defenses with no encounter."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.features.characters.screens import title_of
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape, mentions, prose
from bot.messages.message import (
    OPTIONS_PER_MENU,
    Button,
    Colour,
    MenuOption,
    Message,
    SelectMenu,
    button_rows,
    embed,
    field,
    fits,
)
from bot.render.dice import NO_PICTURES, Pictures
from bot.render.events import event_embeds, headline, quoted, step_lines
from bot.render.ruled_out import WHY_NOT, Reasons, ruled_out_line
from bot.store.characters import Listing
from rules import Outcome, rolls_in
from rules.engine.standalone import NO_DEFENSE, Choice


def answer_name(maneuver: str) -> str:
    return "No defense" if maneuver == NO_DEFENSE else maneuver.capitalize()


def ruled_out(choices: Iterable[Choice]) -> Reasons:
    return [(answer_name(each.maneuver), each.about) for each in choices if not each.is_open]


def result_message(
    outcome: Outcome, note: str | None, pictures: Pictures, *, answered_by: str | None = None
) -> Message:
    *earlier, last = event_embeds(outcome.events, lambda seat: outcome.state[seat].name, note, pictures)
    footer = _footer(outcome, f"Answered by {answered_by}" if answered_by else "")
    embeds = (*earlier, replace(last, footer=footer))
    if pictures and not fits(embeds):
        return result_message(outcome, note, NO_PICTURES, answered_by=answered_by)
    return Message(embeds=embeds)


def _footer(outcome: Outcome, remark: str) -> str:
    """The system's title and `remark`. Every message names the system, as there is no tracker to do so."""
    return " · ".join(filter(None, (title_of(outcome.state.system), remark)))


def defender_question(answer: Sequence[str | int], target: str, own: Sequence[Listing]) -> Message:
    """Ask which character defends, or offer to take numbers. `answer` is (attack id, maneuver, attack's message id)."""
    pages = [own[start : start + OPTIONS_PER_MENU] for start in range(0, len(own), OPTIONS_PER_MENU)]
    menus = (
        SelectMenu(
            id=control_id("meet-as", *answer, number),
            placeholder="One of my characters…",
            options=tuple(MenuOption(value=str(each.id), label=each.name) for each in page),
        )
        for number, page in enumerate(pages)
    )
    typing = Button(id=control_id("meet-form", *answer), label="Type the numbers", style="primary")
    return Message(
        content=f"Who is {escape(target)}? Everyone will see the name and traits of a character that you pick.",
        rows=(*menus, (typing,)),
    )


def waiting_message(
    attack: int,
    outcome: Outcome,
    choices: Sequence[Choice],
    note: str | None,
    pings: tuple[int, ...],
    pictures: Pictures,
) -> Message:
    """The attack, with a button for each answer. `attack` is the id of the interaction that made it."""
    (event,) = outcome.events

    def names(seat: int) -> str:
        return outcome.state[seat].name

    if any(rolls_in([event])):
        (shown,) = event_embeds([event], names, note, pictures)
    else:
        footer = "Nothing is rolled until the defender chooses."
        shown = embed(headline(event, names), [*quoted(note), *step_lines(event, names)], footer=footer)
    offered, reasons = [each for each in choices if each.is_open], ruled_out(choices)
    lines = [*map(_line, offered), *filter(None, [ruled_out_line(reasons)])]
    fields = [field("Choose", lines)] if lines else []
    answers = [*(each.maneuver for each in offered), NO_DEFENSE]
    buttons = [
        Button(
            id=control_id("meet", attack, each),
            label=answer_name(each),
            style="secondary" if each == NO_DEFENSE else "success",
        )
        for each in answers
    ]
    buttons += [Button(id=control_id("meet-why", attack), label=WHY_NOT)] if reasons else []
    # For a GM who answers for a foe, and so does not want their own saved character used.
    typing = SelectMenu(
        id=control_id("meet-typing", attack),
        placeholder="Or answer with other numbers…",
        options=tuple(MenuOption(value=each, label=answer_name(each)) for each in answers),
    )
    return Message(
        content=f"{mentions(pings)} defend!" if pings else "",
        pings=pings,
        embeds=(
            replace(
                shown, colour=Colour.PROMPT, footer=_footer(outcome, shown.footer), fields=(*shown.fields, *fields)
            ),
        ),
        rows=(*button_rows(buttons), typing),
    )


def _line(choice: Choice) -> str:
    return f"**{answer_name(choice.maneuver)}** · {prose(choice.about)}"
