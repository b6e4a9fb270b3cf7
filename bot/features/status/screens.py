"""Catching up: what happened while someone was away, and who is being waited for."""

from collections.abc import Mapping, Sequence

from bot.messages.control_ids import control_id
from bot.messages.markdown import clip, escape, moment
from bot.messages.message import Button, Colour, Embed, Message, button_rows, embed, fit_lines
from bot.place import Place
from bot.render.events import Names, headline, quoted
from bot.render.prompts import answer_button
from bot.render.tracker import in_squads, tracker_embed, unit_name
from bot.store.log import Entry
from bot.store.prompts import Wait
from rules import PromptView, View

_ROOM_LEFT = 5900
_WAITS_ROOM = 1000
_ANSWER_BUTTONS = 5
_REVEAL_BUTTONS = 10


def status_message(
    fight: int, place: Place, view: View, user: int, waits: Mapping[int, Wait], missed: Sequence[str]
) -> Message:
    mine_first = sorted(view.prompts, key=lambda each: user not in each.owners)
    embeds = [tracker_embed(view)]
    if view.paused:
        embeds.append(embed("Paused", ["No deadline runs until the fight goes on: `/encounter resume`"]))
    elif mine_first:
        lines = (f"**{_whom(view, each, user)}**: {wait_line(place, each, waits.get(each.id))}" for each in mine_first)
        embeds.append(embed("Waiting for", [fit_lines(lines, _WAITS_ROOM)], Colour.PROMPT))
    if missed:
        embeds.insert(0, _since(missed, _ROOM_LEFT - sum(map(len, embeds)) - 100))
    buttons = [answer_button(fight, each) for each in mine_first[:_ANSWER_BUTTONS] if user in each.owners]
    return Message(embeds=tuple(embeds), rows=(*button_rows(buttons), *button_rows(_reveal_buttons(fight, view))))


def _reveal_buttons(fight: int, view: View) -> list[Button]:
    """Buttons that reveal hidden foes. Players get none, as only a GM's view has hidden foes."""
    units = in_squads(each for each in view.combatants if each.is_hidden)
    buttons = [
        Button(id=control_id("reveal", fight, each[0].seat), label=f"Reveal {unit_name(each)}") for each in units
    ]
    everyone = [Button(id=control_id("reveal", fight), label="Reveal all")] if len(units) > 1 else []
    return [*everyone, *buttons][:_REVEAL_BUTTONS]


def _whom(view: View, prompt: PromptView, user: int) -> str:
    # A phone shows a mention inside an embed as a bare number unless it happens to know that user.
    if user in prompt.owners:
        return "You"
    return "The GM" if prompt.owners == view.gms else escape(prompt.name)


def wait_line(place: Place, prompt: PromptView, wait: Wait | None) -> str:
    line = escape(prompt.summary)
    if wait and wait.due_at and not wait.stopped:
        line += f", until {moment(wait.due_at)}"
    return f"{line} · [go to the prompt]({place.link_to(wait.message)})" if wait and wait.message else line


def recap_lines(entries: Sequence[Entry], names: Names) -> list[str]:
    lines = []
    for entry in entries:
        lines += [
            f"**{headline(each, names)}**" if each.kind == "round" else headline(each, names) for each in entry.events
        ]
        lines += quoted(entry.note and clip(entry.note, 120))
    return lines


def _since(lines: Sequence[str], room: int) -> Embed:
    """An embed of the moves that the user missed, dropping the oldest lines if they exceed `room` characters."""
    kept: list[str] = []
    room = min(room, 2500)
    for line in reversed(lines):
        room -= len(line) + 1
        if room < 0:
            kept.append("… earlier moves are in `/encounter log`")
            break
        kept.append(line)
    return embed("Since your last move", reversed(kept))


def elsewhere_message(lines: Sequence[str]) -> Message:
    if not lines:
        return Message(content="No fight on this server is waiting for you. Start one here with `/encounter start`.")
    return Message(embeds=(embed("Fights that are waiting for you", lines, Colour.PROMPT),))
