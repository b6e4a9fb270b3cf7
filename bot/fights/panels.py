"""Redraws a panel (a prompt's or powers' menu) after a power is used, or replaces it with the GM's next prompt."""

from dataclasses import replace

import rules
from bot.messages.message import Message
from bot.render.powers import PowersPanel, powers_message
from bot.render.prompts import Panel, menu_message
from rules import Encounter, Prompt

Pressed = Panel | PowersPanel


def prompt_message(state: Encounter, prompt: Prompt, panel: Panel) -> Message:
    menu = rules.menu(state, prompt, panel.selection, opened=panel.group)
    return menu_message(menu, panel, with_step_in=rules.can_step_in(state, prompt))


def carried_over(panel: Pressed, before: Encounter, after: Encounter) -> Pressed | None:
    """Update a panel after a power's use, keeping what was picked on it. Returns None if its prompt has closed."""
    if isinstance(panel, PowersPanel):
        return panel
    old = before.prompt(panel.prompt)
    new = old and next((each for each in after.prompts if replace(each, id=old.id) == old), None)
    if new is None:
        return None
    return replace(panel, prompt=new.id, selection=rules.still_picked(panel.selection, new.seat, before, after))


def drawn(panel: Pressed, state: Encounter) -> Message | None:
    if isinstance(panel, PowersPanel):
        return powers_message(rules.powers_menu(state, panel.seat), panel)
    prompt = state.prompt(panel.prompt)
    return prompt_message(state, prompt, panel) if prompt else None


def next_for(fight: int, state: Encounter, user: int) -> Message | None:
    """The first prompt that waits for this user and that only they may see."""
    waiting = (each for each in state.prompts if not each.suspended and user in state.owners(each))
    prompt = next((each for each in waiting if rules.is_secret(state, each)), None)
    return prompt_message(state, prompt, Panel(fight=fight, prompt=prompt.id)) if prompt else None
