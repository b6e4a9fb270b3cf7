"""Evidence that the gateway, by which presses arrive, is alive. discord.py takes a minute to notice a silent one."""

import asyncio
import logging
import math
from collections.abc import Callable

import aiohttp
import discord

from bot.place import SHARD_SHIFT

log = logging.getLogger(__name__)

_ANSWER_SECONDS = 3
"""A press that is held up for longer than this is shown to its player as failed."""
_QUIET_SECONDS = 60
"""A working shard has a heartbeat acknowledged more often than this."""


class GatewayLink:
    """Knows when each shard was last heard from. Its frames come in order, so every press before then has arrived.

    An acknowledged heartbeat counts. Those are some 40 seconds apart, so a shard that must be heard from sooner is
    asked a question. `on_late_answer` is called when an answer shows that there was a silence.
    """

    def __init__(
        self, client: discord.AutoShardedClient, now: Callable[[], float], on_late_answer: Callable[[], None]
    ) -> None:
        self._client = client
        self._now = now
        self._on_late_answer = on_late_answer
        self._heard: dict[int, float] = {}
        self._latencies: dict[int, float] = {}
        self._questions: dict[int, asyncio.Task[None]] = {}
        self._overdue: set[int] = set()
        self._looked_at = now()

    def heard_from(self, guild: int) -> float:
        """When the shard that serves this server was last known to be alive."""
        return self._heard.get((guild >> SHARD_SHIFT) % (self._client.shard_count or 1), -math.inf)

    def all_heard(self) -> float:
        """When every shard that has a server was last known to be alive."""
        return min((self._heard[shard] for shard in self._servers() if shard in self._heard), default=self._now())

    def reset(self) -> None:
        """Count from now, because the time so far has been given back."""
        self.drop_questions()
        self._looked_at, self._latencies = self._now(), dict(self._client.latencies)
        self._heard = dict.fromkeys(self._latencies, self._looked_at)

    def shift(self, seconds: float) -> None:
        """Move with the deadlines, when the host has slept or its clock has been set."""
        now = self._now()
        self._looked_at = min(self._looked_at + seconds, now)
        self._heard = {shard: min(at + seconds, now) for shard, at in self._heard.items()}

    def drop_questions(self) -> None:
        self._overdue.clear()
        while self._questions:
            self._questions.popitem()[1].cancel()

    async def listen(self, *, at_once: bool = False) -> None:
        """Try for a few seconds to hear from each shard that has long been quiet or, `at_once`, from them all."""
        self._note_heartbeats()
        since = self._now() - (0 if at_once else _QUIET_SECONDS)
        asked = {
            shard: asyncio.create_task(self._ask(server))
            for shard, server in self._servers().items()
            if self.heard_from(server.id) < since and self._can_ask(shard)
        }
        self._questions |= asked
        if asked:
            await asyncio.wait(asked.values(), timeout=_ANSWER_SECONDS)
        for shard in (shard for shard, question in asked.items() if not question.done()):
            log.info("Shard %s has not answered, so its deadlines wait until it is heard from", shard)
            self._overdue.add(shard)

    def _note_heartbeats(self) -> None:
        """Note the heartbeats acknowledged since the last look. discord.py shows one only as a new latency."""
        latencies = dict(self._client.latencies)
        for shard, latency in latencies.items():
            if math.isfinite(latency) and latency != self._latencies.get(shard):
                self._heard[shard] = max(self._looked_at, self._heard.get(shard, -math.inf))
        self._looked_at, self._latencies = self._now(), latencies

    def _can_ask(self, shard: int) -> bool:
        connection, question = self._client.get_shard(shard), self._questions.get(shard)
        return connection is not None and not connection.is_closed() and (question is None or question.done())

    async def _ask(self, server: discord.Guild) -> None:
        """Look up the bot's own member. That goes by the gateway both ways, and needs no privileged intent."""
        assert self._client.user
        try:
            await server.query_members(user_ids=[self._client.user.id], limit=1, cache=False)
        except (OSError, aiohttp.ClientError, discord.ConnectionClosed):
            return
        self._heard[server.shard_id] = self._now()
        if server.shard_id in self._overdue:
            self._on_late_answer()

    def _servers(self) -> dict[int, discord.Guild]:
        """One available server for each shard that has any."""
        return {each.shard_id: each for each in self._client.guilds if not each.unavailable}
