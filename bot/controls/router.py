"""From a control's id to the function that answers it."""

from collections.abc import Awaitable, Callable, Mapping

import discord

from bot.controls import characters, loose, privacy, prompts, tracker
from bot.controls import help as help_controls
from bot.controls.ids import read_control_id
from bot.interactions.call import Call, answering
from rules import Refusal

Handler = Callable[..., Awaitable[None]]
"""Takes the call, then the id's arguments as text."""

_HANDLERS: Mapping[str, Handler] = {
    **prompts.HANDLERS,
    **tracker.HANDLERS,
    **characters.HANDLERS,
    **loose.HANDLERS,
    **help_controls.HANDLERS,
    **privacy.HANDLERS,
}


async def route(interaction: discord.Interaction) -> None:
    async def handle(call: Call) -> None:
        control = read_control_id(call.control_id)
        if control is None or control[0] not in _HANDLERS:
            raise Refusal("This version of Riposte does not know that button. See /status for what you can do.")
        verb, args = control
        await _HANDLERS[verb](call, *args)

    await answering(interaction, handle)
