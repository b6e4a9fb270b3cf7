"""Stops a move being made twice when Discord shows it as failed and the user sends it again.

The host's clock may be wrong, so it is not used: Discord's response says that an interaction was answered too late,
and Discord's timestamps say how far apart two were sent.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import discord
from cachetools import LRUCache

from bot.messages.reply import Reply

_SOONEST = timedelta(seconds=2)  # Anything sooner was sent before the first could be shown as failed.
_LATEST = timedelta(minutes=2)
_REMEMBERED = 4096
_WHAT_WAS_SENT = ("name", "options", "target_id", "custom_id", "values", "components")


@dataclass(slots=True)
class _Attempt:
    sent_at: datetime
    finished: asyncio.Event = field(default_factory=asyncio.Event)
    made_but_shown_as_failed: bool = False


class Retries:
    def __init__(self) -> None:
        self._latest: LRUCache[int, _Attempt] = LRUCache(_REMEMBERED)

    @asynccontextmanager
    async def watch(
        self, interaction: discord.Interaction, reply: Reply, was_made: Callable[[], bool]
    ) -> AsyncIterator[bool]:
        """Wrap the handling of an interaction. Yields True if it only repeats a move that was already made."""
        key, attempt = _fingerprint(interaction), _Attempt(interaction.created_at)
        earlier, self._latest[key] = self._latest.get(key), attempt
        is_retry = False
        try:
            is_retry = earlier is not None and await _repeats(attempt, earlier)
            yield is_retry
        finally:
            attempt.made_but_shown_as_failed = reply.was_missed and (is_retry or was_made())
            attempt.finished.set()
            if not attempt.made_but_shown_as_failed and self._latest.get(key) is attempt:
                del self._latest[key]


async def _repeats(attempt: _Attempt, earlier: _Attempt) -> bool:
    gap = attempt.sent_at - earlier.sent_at
    if gap > _LATEST:
        return False
    if gap >= _SOONEST:  # The two arrive together when the gateway resumes.
        await earlier.finished.wait()
    return earlier.made_but_shown_as_failed


def _fingerprint(interaction: discord.Interaction) -> int:
    """A hash of the channel, the user and what they sent, so that repeats match without keeping what was typed."""
    sent = {key: value for key, value in (interaction.data or {}).items() if key in _WHAT_WAS_SENT}
    return hash((interaction.channel_id, interaction.user.id, _unordered(sent)))


def _unordered(value: object) -> Hashable:
    """Make JSON data hashable, ignoring order, as options arrive in the order typed. Scalars become their `repr`,
    because -1 and -2 hash alike.
    """
    if isinstance(value, list):
        return frozenset(map(_unordered, value))
    return frozenset((key, _unordered(each)) for key, each in value.items()) if isinstance(value, dict) else repr(value)
