"""Calls to Discord's channels, and which channels have refused them."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import discord
from cachetools import LRUCache, TTLCache

from bot.delivery.recent_prompts import RecentPrompts
from bot.messages import discord_calls
from bot.messages.discord_calls import Code
from bot.messages.message import Colour, Message, button_rows, fits
from bot.messages.reply import Reply
from bot.place import Place
from bot.render.results import breakdown_button
from bot.store.dispatches import Spent

log = logging.getLogger(__name__)

_OUT_OF_REACH = (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD, Code.THREAD_LOCKED, Code.THREAD_ARCHIVED)
_STOPS_ONLY_EDITS = (Code.UNKNOWN_MESSAGE, Code.THREAD_ARCHIVED)
_DELETIONS_REMEMBERED = 4096  # Discord reports every deleted channel, and each matters only until its work is dropped.

POSTS_AT_ONCE = 4
"""Discord takes five posts in a row by each route, and discord.py waits for more room after sending the fifth."""
_ROOM_RETURNS_AFTER = 5  # Seconds.
_BUSY_REMEMBERED = 1024


class OnUnreachable(Protocol):
    def __call__(self, place: Place, *, for_good: bool) -> None: ...


class Channels:
    """Makes calls to channels. A channel that refuses one is closed until `reopen`: refusals get a host banned."""

    def __init__(self, client: discord.Client, recent: RecentPrompts, on_unreachable: OnUnreachable) -> None:
        self._client = client
        self._recent = recent
        self._posts: TTLCache[int, int] = TTLCache(_BUSY_REMEMBERED, _ROOM_RETURNS_AFTER)
        self._on_unreachable = on_unreachable
        self._closed: set[int] = set()
        self._denied: set[int] = set()
        self._deleted: LRUCache[int, None] = LRUCache(_DELETIONS_REMEMBERED)

    def get(self, place: Place) -> discord.PartialMessageable:
        """A handle for calls to a channel. It works even for an archived thread, which the client's cache lacks."""
        return self._client.get_partial_messageable(place.channel, guild_id=place.guild)

    def is_closed(self, channel: int) -> bool:
        return channel in self._closed or self.is_deleted(channel)

    def has_room(self, channel: int) -> bool:
        """Whether a channel would take a message now, with no wait for its rate limit."""
        return not self.is_closed(channel) and self._posts.get(channel, 0) < POSTS_AT_ONCE

    def is_deleted(self, channel: int) -> bool:
        return channel in self._deleted

    def note_deleted(self, channel: int) -> None:
        self._closed.discard(channel)
        self._deleted[channel] = None

    def reopen(self, channel: int) -> bool:
        """Allow calls again, even after a report of deletion, which may be wrong. Returns whether it was closed."""
        was_closed = self.is_closed(channel)
        self._closed.discard(channel)
        self._deleted.pop(channel, None)
        return was_closed

    def take_denial(self, channel: int) -> bool:
        """Whether Discord has denied the bot access to the channel since this was last asked."""
        was_denied = channel in self._denied
        self.forget_denial(channel)
        return was_denied

    def forget_denial(self, channel: int) -> None:
        self._denied.discard(channel)

    async def send(self, place: Place, message: Message, *, nonce: str) -> int | None:
        """Send a message and return its id, or None if it could not be sent and must be tried later."""
        if self.is_deleted(place.channel):  # It was stored after the rest were dropped, so report the deletion again.
            self._on_unreachable(place, for_good=True)
        if self.is_closed(place.channel):
            return None
        self._posts[place.channel] = self._posts.get(place.channel, 0) + 1
        for wording in discord_calls.with_fallbacks(message):
            try:
                return (await discord_calls.send(self.get(place).send, wording, nonce=nonce)).id
            except discord_calls.FAILURES as failure:
                reason = discord_calls.for_log(failure)
                if discord_calls.is_bad_body(failure):
                    log.error("Discord rejected a message to channel %s: %s", place.channel, reason)
                    continue
                if discord_calls.is_refusal(failure):
                    self._close(place, failure)
                log.warning("A message to channel %s must wait: %s", place.channel, reason)
                return None
        self._closed.add(place.channel)  # It takes nothing at all, so the fault is not the message's.
        return None

    async def redraw(self, place: Place, message_id: int, prompt: Message, reply: Reply | None) -> bool:
        """Put this in place of the prompt on a message: as the answer to `reply`, if that is a press on it.

        Returns False if the prompt must be sent anew. No failure closes the channel, which may still take that.
        """
        if self.is_closed(place.channel):
            return False
        pressed = reply.pressed if reply and reply.is_press_on(message_id) else None
        with _logging_failure(place):
            shown = pressed or await self.get(place).fetch_message(message_id)
            changes = discord_calls.to_redraw(shown, prompt)
            if _shows_prompt(shown) and fits(changes["embeds"]):
                await self._edit(place, message_id, changes, reply)
                return True
        return False

    async def replace(self, place: Place, message_id: int, message: Message, reply: Reply | None) -> bool:
        """Put this in the place of a spent prompt's whole message. Returns False if it must be sent instead."""
        with _logging_failure(place):
            await self._edit(place, message_id, discord_calls.to_edit(message), reply)
            return True
        return False

    async def check_exists(self, place: Place) -> None:
        """Find out whether a channel was deleted unseen. The client's cache lacks those, and archived threads too."""
        if self._client.get_channel(place.channel) is None and not self.is_closed(place.channel):
            try:
                await self._client.fetch_channel(place.channel)
            except discord_calls.FAILURES as failure:
                if discord_calls.code_of(failure) == Code.UNKNOWN_CHANNEL:
                    self._close(place, failure)

    async def strip_buttons(self, place: Place, spent: Spent) -> None:
        """Remove a message's dead buttons. Failure is harmless: a late press is only told that it is late."""
        if not self.is_closed(place.channel):
            kept = [breakdown_button(spent.fight, spent.breakdown_of)] if spent.fight and spent.breakdown_of else []
            view = discord_calls.to_view(Message(rows=tuple(button_rows(kept))))
            try:
                await self._edit(place, spent.message, {"view": view})
            except discord_calls.FAILURES as failure:
                self.edit_failed(place, failure)
        self._recent.senders.pop(spent.message, None)

    async def _edit(self, place: Place, message_id: int, changes: dict[str, Any], reply: Reply | None = None) -> None:
        """Edit a prompt's message. A press on it, or the interaction that sent it, spares the channel's rate limits."""
        if reply and reply.is_press_on(message_id) and await reply.edit_pressed(changes):
            return
        sender = self._recent.senders.get(message_id)
        if not (sender and await sender.edit_sent(message_id, changes)):
            await self.get(place).get_partial_message(message_id).edit(**changes)

    async def pin(self, place: Place, message_id: int) -> None:
        if not self.is_closed(place.channel):
            try:
                await self.get(place).get_partial_message(message_id).pin()
            except discord_calls.FAILURES as failure:  # Pinning is optional, so the channel stays open.
                self._note_denial(place, failure)

    async def unpin(self, place: Place, message_id: int) -> None:
        if not self.is_deleted(place.channel):
            with suppress(*discord_calls.FAILURES):
                await self.get(place).get_partial_message(message_id).unpin()

    def edit_failed(self, place: Place, failure: Exception) -> None:
        if discord_calls.is_refusal(failure) and discord_calls.code_of(failure) not in _STOPS_ONLY_EDITS:
            self._close(place, failure)

    def _note_denial(self, place: Place, failure: Exception) -> None:
        if discord_calls.code_of(failure) == Code.MISSING_ACCESS:
            self._denied.add(place.channel)

    def _close(self, place: Place, failure: Exception) -> None:
        self._note_denial(place, failure)
        self._closed.add(place.channel)
        if (code := discord_calls.code_of(failure)) in _OUT_OF_REACH:
            self._on_unreachable(place, for_good=code == Code.UNKNOWN_CHANNEL)


@contextmanager
def _logging_failure(place: Place) -> Iterator[None]:
    try:
        yield
    except discord_calls.FAILURES as failure:
        level = discord_calls.log_level(failure)
        log.log(level, "A prompt in channel %s was not edited: %s", place.channel, discord_calls.for_log(failure))


def _shows_prompt(message: discord.Message) -> bool:
    """Whether a message ends with a prompt's embed. One that went as plain text, or lost its embeds, does not."""
    is_hidden = message.flags.suppress_embeds or not message.embeds
    return not is_hidden and message.embeds[-1].colour == discord.Colour(Colour.PROMPT)
