"""The answer to one interaction: given directly when it can be, and deferred only when time is running out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.render.message import Message
from bot.table import wire

log = logging.getLogger(__name__)

_DEFER_AFTER = 1.8  # Discord allows three seconds, the journey each way included.


class Reply:
    """Nothing here raises for Discord's failures, and nothing private is ever sent in public instead."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._lock = asyncio.Lock()
        self._fresh = True
        self._thinking = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(_DEFER_AFTER, self._defer_soon)

    @property
    def is_on_private_message(self) -> bool:
        message = self._interaction.message
        return message is not None and message.flags.ephemeral

    @property
    def is_owed(self) -> bool:
        """The user is still waiting to see an answer."""
        return self._fresh or self._thinking

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def defer(self) -> None:
        """Buy time. A deferred answer is private, since that cannot be changed afterwards."""
        async with self._lock:
            if self._take_first_response():
                is_press = self._interaction.message is not None
                self._thinking = (
                    await self._attempt(lambda: self._interaction.response.defer(ephemeral=True, thinking=not is_press))
                    and not is_press
                )

    def _take_first_response(self) -> bool:
        self._timer.cancel()
        fresh, self._fresh = self._fresh, False
        return fresh

    async def _attempt(self, call: Callable[[], Awaitable[object]]) -> bool:
        try:
            await call()
        except wire.FAILURES as failure:
            log.warning("An answer to interaction %s was not delivered: %s", self._interaction.id, _brief(failure))
            return False
        return True

    async def private(self, message: Message) -> None:
        async with self._lock:
            send = (
                self._interaction.response.send_message
                if self._take_first_response()
                else self._interaction.followup.send
            )
            self._thinking = False
            await self._attempt(lambda: send(**wire.to_send(message), ephemeral=True))

    async def public(self, message: Message) -> int | None:
        """Answer in the channel, if the first response is still to be made. Returns the message's id if it was."""
        async with self._lock:
            if not self._take_first_response():
                return None
            try:
                return (await self._interaction.response.send_message(**wire.to_send(message))).message_id
            except wire.FAILURES as failure:
                log.warning("The answer to interaction %s failed: %s", self._interaction.id, _brief(failure))
                # Discord may have kept a message whose acknowledgement was lost. Ask, rather than post it twice.
                if wire.is_passing(failure) or wire.code_of(failure) == wire.Code.ALREADY_ANSWERED:
                    with suppress(*wire.FAILURES):
                        return (await self._interaction.original_response()).id
                return None

    async def public_followup(self, message: Message) -> int | None:
        """Post through the interaction, which needs no permission in the channel."""
        if self._fresh:
            return await self.public(message)
        if self._thinking:
            await self.private(Message(content="Done."))
        with suppress(*wire.FAILURES):
            return (await self._interaction.followup.send(**wire.to_send(message), wait=True)).id
        return None

    async def replace(self, message: Message) -> None:
        """Put this in place of the message that was pressed."""
        await self._edit(wire.to_edit(message))

    async def redraw(self, prompt: Message) -> None:
        """Put this in place of the prompt, which is the last embed of the message that was pressed."""
        pressed = self._interaction.message
        kept = pressed.embeds[:-1] if pressed else []
        await self._edit({"embeds": [*kept, *map(wire.to_embed, prompt.embeds)], "view": wire.to_view(prompt)})

    async def _edit(self, changes: dict[str, Any]) -> None:
        interaction = self._interaction
        async with self._lock:
            edit: Callable[..., Awaitable[object]]
            edit = (
                interaction.response.edit_message if self._take_first_response() else interaction.edit_original_response
            )
            await self._attempt(lambda: edit(**changes))

    async def form(self, modal: discord.ui.Modal) -> None:
        """Open a form, whose submission is routed by its id."""
        modal.stop()
        async with self._lock:
            if self._take_first_response():
                await self._attempt(lambda: self._interaction.response.send_modal(modal))
                return
        await self.private(Message(content="I was too slow to open that form. Please try again."))

    async def finish(self) -> None:
        """Make sure that the interaction has had an answer."""
        if self._deferring:
            await self._deferring
        if self.is_owed:
            await self.private(Message(content="Done."))


def _brief(failure: BaseException) -> str:
    # The text of an aiohttp error may hold the address, and so the interaction's token.
    return str(failure) if isinstance(failure, discord.HTTPException) else type(failure).__name__
