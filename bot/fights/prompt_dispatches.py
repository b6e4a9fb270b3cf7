"""The dispatches that carry a prompt: when it is new, when it has changed, and as a reminder."""

from dataclasses import replace

from bot.fights.panels import prompt_message
from bot.messages.markdown import moment
from bot.messages.message import Message
from bot.render.prompts import Panel, secret_message, with_ping
from bot.store.dispatches import Dispatch
from bot.store.encounters import Fight
from rules import NOTHING_PICKED, Encounter, Prompt, has_changed, is_secret, prompt_view


def prompt_dispatch(
    fight: Fight, prompt: Prompt, panel: Panel | None = None, *, reminder: bool = False, watching: int | None = None
) -> Dispatch:
    """Build a prompt's dispatch, with the picks of `panel` if that shows it. A secret prompt never pings `watching`."""
    state = fight.state
    sparing = watching if is_secret(state, prompt) else None
    message = with_ping(prompt_view(state, prompt), _drawn(fight, prompt, panel), reminder=reminder, sparing=sparing)
    return _dispatch(fight, prompt, message)


def _drawn(fight: Fight, prompt: Prompt, panel: Panel | None) -> Message:
    if is_secret(fight.state, prompt):
        return secret_message(fight.id, prompt_view(fight.state, prompt))
    if panel is None or panel.prompt != prompt.id:
        panel = Panel(fight=fight.id, prompt=prompt.id, selection=fight.picks.get(prompt.id, NOTHING_PICKED))
    return prompt_message(fight.state, prompt, panel)


def _dispatch(fight: Fight, prompt: Prompt, message: Message) -> Dispatch:
    return Dispatch(place=fight.place, fight=fight.id, message=message, prompt=prompt.id, is_bare_prompt=True)


def reminder_dispatch(fight: Fight, prompt: Prompt, due_at: float | None) -> Dispatch:
    """Repeat a prompt as a reminder, with its buttons, since the original may be far up the channel or deleted."""
    dispatch = prompt_dispatch(fight, prompt, reminder=True)
    until = f" · by {moment(due_at)}" if due_at else ""
    return replace(dispatch, message=replace(dispatch.message, content=dispatch.message.content + until))


def changed_prompt_dispatches(before: Encounter, fight: Fight, panel: Panel | None) -> list[Dispatch]:
    """Redraw, with no ping, each open prompt that a power, a wound, a second attacker or the like has outdated.

    A turn's prompt is edited where it stands, unless it is or was secret, or comes back after an attack on its owner.
    """
    state = fight.state

    def is_untrue(prompt: Prompt) -> bool:
        if is_secret(state, prompt):  # Its menu is drawn when it is opened.
            return not is_secret(before, prompt) or prompt_view(before, prompt).name != prompt_view(state, prompt).name
        if panel and panel.prompt == prompt.id:
            return True
        if prompt.kind == "turn" and (before.is_under_attack(prompt.seat) or state.is_under_attack(prompt.seat)):
            return not state.is_under_attack(prompt.seat)  # Until then it would bury their defense.
        picked = fight.picks.get(prompt.id, NOTHING_PICKED)
        return is_secret(before, prompt) or has_changed(before, state, prompt, picked)

    def stays_put(prompt: Prompt) -> bool:
        if prompt.kind != "turn" or is_secret(before, prompt) or is_secret(state, prompt):
            return False
        return state.is_under_attack(prompt.seat) or not before.is_under_attack(prompt.seat)

    shown = (each for each in state.prompts if each in before.prompts and not each.suspended)
    return [
        replace(_dispatch(fight, each, _drawn(fight, each, panel)), in_place=stays_put(each))
        for each in shown
        if is_untrue(each)
    ]
