"""Makes a move once when Discord shows it as failed, and its sender therefore sends it again.

Discord's own answer says that an interaction was too late, and its own timestamps say how far apart two were sent, so
the host's clock may be wrong.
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
        """Wraps the handling of an interaction, and gives whether it only repeats a move that is already made."""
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
    """Only a hash is kept of what was typed."""
    sent = {key: value for key, value in (interaction.data or {}).items() if key in _WHAT_WAS_SENT}
    return hash((interaction.channel_id, interaction.user.id, _unordered(sent)))


def _unordered(value: object) -> Hashable:
    """Options come in the order in which they were typed. A number counts as its text, for -1 and -2 hash alike."""
    if isinstance(value, list):
        return frozenset(map(_unordered, value))
    return frozenset((key, _unordered(each)) for key, each in value.items()) if isinstance(value, dict) else repr(value)
