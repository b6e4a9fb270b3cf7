"""The periodic loop that acts on deadlines and reminders, and extends deadlines by the time that the bot was down."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from time import time as system_time

import discord

from bot.delivery.background_tasks import Ticker
from bot.errors import StorageError
from bot.fights import prompt_dispatches
from bot.fights.gateway_link import GatewayLink
from bot.fights.referee import Referee
from bot.place import Shards
from bot.store import dispatches, facts, prompts
from bot.store.database import Connection
from bot.store.dispatches import Dispatch
from bot.store.prompts import Wait
from rules import Refusal, acts_on_timeout, moves

log = logging.getLogger(__name__)

TICK = 5

_HEARTBEAT = 30
_BATCH = 200

STALL_SECONDS = 15


class Stalls:
    """Notices when the host has slept or stalled, or its clock has been set.

    `take` must be called more often than every `STALL_SECONDS`, for a longer gap is taken as a stall.

    Gaps are measured by the system's clock, since the monotonic one stops in sleep on Linux and macOS. A jump in `now`
    that the system's clock does not share comes from an injected clock, and is time that has passed.
    """

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._last_system, self._last_now = system_time(), now()

    def lost(self) -> float:
        """The seconds lost since the last `take`: usually none, and negative if the clock was set back."""
        by_system, by_now = system_time() - self._last_system, self._now() - self._last_now
        gap = by_now if by_now < 0 else min(by_now, max(by_system, 0))
        return gap if abs(gap) > STALL_SECONDS else 0

    def take(self) -> float:
        lost = self.lost()
        self._last_system, self._last_now = system_time(), self._now()
        return lost


class Deadlines:
    def __init__(
        self, client: discord.AutoShardedClient, referee: Referee, jobs: Sequence[Callable[[], Awaitable[None]]]
    ) -> None:
        """`jobs` are done on every tick while the bot is connected."""
        self._link = GatewayLink(client, referee.now, on_late_answer=self._owe_credit)
        self._referee = referee
        self._database = referee.database
        self._shards = referee.shards
        self._jobs = [self._keep_time, *jobs]
        self._online = False
        self._owes_credit = False
        self._last_beat = 0.0
        self._stalls = Stalls(referee.now)
        self._busy = asyncio.Lock()
        self._loop = Ticker(TICK, self._tick)

    async def start(self) -> None:
        await self._credit_downtime()
        self._loop.start()

    async def stop(self) -> None:
        await self.disconnected()
        async with self._busy:
            self._loop.cancel()
            self._link.drop_questions()

    async def connected(self) -> None:
        # Noted before any wait, so that a disconnection which follows closely has the last word.
        if not self._online:
            self._owes_credit = self._online = True
            async with self._busy:
                if self._online:
                    await self._attempt(self._keep_time)

    async def disconnected(self) -> None:
        """Write a last heartbeat and stop serving deadlines. Nobody can answer until the bot is back."""
        was_online, self._online = self._online, False
        if was_online and not self._owes_credit:
            await self._link.listen()
            await self._attempt(self._beat)

    def _owe_credit(self) -> None:
        self._owes_credit = True

    async def _credit_downtime(self) -> None:
        self._stalls.take()  # It is part of the time since the last heartbeat.
        await self._database.write(_beat_after_downtime, self._shards, self._referee.now())
        self._link.reset()

    async def _tick(self) -> None:
        async with self._busy:
            for job in self._jobs if self._online else ():
                await self._attempt(job)

    async def _attempt(self, job: Callable[[], Awaitable[None]]) -> None:
        """Run a job, and log any failure. Failed work is still due, so the next tick tries it again."""
        try:
            await job()
        except StorageError as error:
            log.error("The database failed: %s", error)
        except Refusal as refusal:
            log.info("Put off: %s", refusal)
        except Exception:
            log.exception("A timed task failed")

    async def _keep_time(self) -> None:
        """Extend deadlines by any downtime, write the heartbeat, and only then serve the prompts that are due."""
        if self._owes_credit:
            await self._credit_downtime()
            self._owes_credit = False
        try:
            if self._is_serving and (lost := self._stalls.take()):
                await self._beat(lost)
            now = self._referee.now()
            due = await self._database.read(prompts.due, self._shards, now, _BATCH)
            await self._link.listen(at_once=any(_has_expired(each, now) for each in due))
            if self._is_serving and (due or abs(self._link.all_heard() - self._last_beat) >= _HEARTBEAT):
                await self._beat()
        except StorageError:
            self._owe_credit()  # Nobody can move while the database fails, so that is downtime too.
            raise
        await asyncio.gather(*(self._attempt(partial(self._serve, each)) for each in due))

    @property
    def _is_serving(self) -> bool:
        return self._online and not self._owes_credit

    async def _beat(self, lost: float = 0) -> None:
        """Store when players could last be heard, which is where any downtime will be counted from."""
        lost, now = lost + self._stalls.take(), self._referee.now()
        self._link.shift(lost)
        heard = self._link.all_heard()
        await self._database.write(_beat_and_credit, self._shards, now, lost, heard)
        self._last_beat = heard

    async def _serve(self, found: Wait) -> None:
        referee = self._referee
        async with referee.fights.locked(found.channel) as fight:
            # A press may have come first, or a pause.
            now = referee.now()
            current = await self._database.read(prompts.still_due, found, now)
            prompt = fight.state.prompt(found.prompt) if fight else None
            if fight is None or prompt is None or current is None or not self._is_serving or self._stalls.lost():
                return
            wait, unreminded = current
            expired = _has_expired(wait, now)
            if expired and not _has_expired(wait, self._link.heard_from(fight.place.guild)):
                return  # A press that was made in time may not have arrived.
            if expired and acts_on_timeout(fight.state, prompt):
                await referee.act(fight, moves.Timeout(prompt=prompt.id))
                return
            reminders = (
                [prompt_dispatches.reminder_dispatch(fight, prompt, None if expired else wait.due_at)]
                if unreminded
                else []
            )
            await self._database.write(_remind, wait, expired, reminders)
            referee.outbox.send(reminders)


def _has_expired(wait: Wait, at: float) -> bool:
    return wait.due_at is not None and wait.due_at <= at


def _beat_after_downtime(connection: Connection, shards: Shards, now: float) -> None:
    last = facts.last_heartbeat(connection, shards)
    _beat_and_credit(connection, shards, now, 0 if last is None else now - last, now)


def _beat_and_credit(connection: Connection, shards: Shards, now: float, lost: float, heard: float) -> None:
    if lost < -STALL_SECONDS:
        log.warning("The clock was set back by %d seconds, and deadlines were moved with it", -lost)
    if lost > 0 or lost < -STALL_SECONDS:
        prompts.shift(connection, shards, lost, now)
    facts.beat(connection, shards, heard)


def _remind(connection: Connection, wait: Wait, expired: bool, reminders: list[Dispatch]) -> None:
    prompts.mark_reminded(connection, wait, expired=expired)
    dispatches.add(connection, reminders)
