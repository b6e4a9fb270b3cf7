"""Someone's powers as a private panel, which needs no prompt."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.messages import message
from bot.messages.control_ids import control_id
from bot.messages.markdown import clip, escape
from bot.messages.message import Button, Colour, Message
from bot.render.prompts import action_lines
from rules import Combatant, Menu


@dataclass(frozen=True, slots=True)
class PowersPanel:
    fight: int
    seat: int


def powers_buttons(fight: int, combatants: Iterable[Combatant]) -> list[Button]:
    """A button for each combatant that opens their panel of powers."""
    return [Button(id=control_id("powers", fight, each.seat), label=f"Powers for {each.name}") for each in combatants]


def powers_message(menu: Menu, panel: PowersPanel) -> Message:
    actions = menu.actions[: message.BUTTONS_PER_MESSAGE]
    lines = action_lines(actions) if actions else ["None can be used just now."]
    buttons = [
        Button(
            id=control_id("use", panel.fight, panel.seat, each.key, each.stamp),
            label=clip(each.label, message.LABEL_LIMIT),
        )
        for each in actions
    ]
    shown = message.embed(escape(menu.title), lines, Colour.PROMPT, footer=menu.footer)
    return Message(embeds=(shown,), rows=tuple(message.button_grid(buttons)))
