"""Delivers committed posts, in order within a channel. One channel's trouble holds up no other."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

import discord

from bot.errors import StorageError
from bot.place import Place
from bot.render.message import Message
from bot.render.text import clip, moment
from bot.store import encounters, posts, prompts
from bot.store.database import Connection, Database
from bot.store.posts import Post
from bot.table import wire
from bot.table.errands import Errands
from bot.table.reply import Reply
from bot.table.wire import Code

log = logging.getLogger(__name__)

_LONGEST_BACKOFF = 60  # In ticks.


class Listener(Protocol):
    def posted(self, post: Post, message_id: int) -> None: ...

    def unreachable(self, place: Place, *, for_good: bool) -> None: ...


@dataclass(slots=True)
class _Delivery:
    post: Post
    reply: Reply | None = None
    answers: bool = False
    """It may be the interaction's own answer."""
    tried: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class _Route:
    waiting: deque[_Delivery] = field(default_factory=deque)
    busy: bool = False
    refused: bool = False
    """Discord said no. That is never retried unasked, for too many refusals get a host banned."""
    failures: int = 0
    ticks_to_wait: int = 0


class Postman:
    def __init__(
        self, client: discord.Client, database: Database, errands: Errands, now: Callable[[], float], listener: Listener
    ) -> None:
        self._client = client
        self._database = database
        self._errands = errands
        self._now = now
        self._listener = listener
        self._routes: dict[int, _Route] = {}
        self._unrecorded: list[Callable[[Connection], int | None]] = []

    def send(self, committed: Sequence[Post], reply: Reply | None = None, *, answers: bool = False) -> asyncio.Event:
        """Queue posts for one channel. The event is set once each has been tried."""
        deliveries = [_Delivery(each, reply, answers and place == 0) for place, each in enumerate(committed)]
        if not deliveries:
            done = asyncio.Event()
            done.set()
            return done
        channel = committed[0].place.channel
        route = self._routes.setdefault(channel, _Route())
        route.waiting += deliveries
        if reply or not (route.refused or route.ticks_to_wait):
            self._start(channel, route)
        return deliveries[-1].tried

    def is_behind(self, channel: int) -> bool:
        return channel in self._routes and bool(self._routes[channel].waiting)

    def reopen(self, channel: int) -> None:
        """The channel is known to be usable again."""
        if (route := self._routes.get(channel)) and route.refused:
            route.refused = False
            self._start(channel, route)

    def discard(self, channel: int) -> None:
        """Drop what waits for a channel, once its stored posts have been deleted."""
        if route := self._routes.get(channel):
            self._give_up(route)
            route.waiting.clear()
            self._start(channel, route)

    async def tick(self) -> None:
        """Try again where a failure may have passed."""
        for channel, route in list(self._routes.items()):
            route.ticks_to_wait = max(0, route.ticks_to_wait - 1)
            if not (route.refused or route.ticks_to_wait):
                self._start(channel, route)
        while self._unrecorded:
            await self._database.write(self._unrecorded[0])
            del self._unrecorded[0]

    def strip_buttons(self, place: Place, message_ids: Iterable[int]) -> None:
        for each in message_ids:
            self._errands.start(self._strip(place, each))

    async def _strip(self, place: Place, message_id: int) -> None:
        # Only tidiness: a button that stays answers that its moment has passed.
        if (route := self._routes.get(place.channel)) is None or not route.refused:
            with suppress(*wire.FAILURES):
                await self.channel(place).get_partial_message(message_id).edit(view=None)

    def channel(self, place: Place) -> discord.PartialMessageable:
        """This works for an archived thread too, which the client's cache does not know."""
        return self._client.get_partial_messageable(place.channel, guild_id=place.guild)

    def _start(self, channel: int, route: _Route) -> None:
        if not route.busy:
            route.busy = True
            self._errands.start(self._drain(channel, route))

    async def _drain(self, channel: int, route: _Route) -> None:
        try:
            while route.waiting:
                delivery = route.waiting[0]
                message_id = await self._deliver(route, delivery)
                if message_id is None:
                    break
                if route.waiting and route.waiting[0] is delivery:
                    route.waiting.popleft()
                delivery.tried.set()
                await self._record(delivery.post, message_id)
        finally:
            route.busy = False
            self._give_up(route)
            if not route.waiting:
                del self._routes[channel]

    @staticmethod
    def _give_up(route: _Route) -> None:
        """Let the handlers that wait go on, and answer their users some other way."""
        for each in route.waiting:
            each.reply = None
            each.tried.set()

    async def _deliver(self, route: _Route, delivery: _Delivery) -> int | None:
        post = delivery.post
        message = post.message
        if post.deadline:
            message = replace(message, content=f"{message.content} · by {moment(self._now() + post.deadline)}")
        if delivery.reply and delivery.answers and (message_id := await delivery.reply.public(message)):
            return message_id
        if not route.refused and (message_id := await self._send(route, post, message)):
            return message_id
        # Where the bot may not write, it can still answer whoever is there.
        reply = next((each.reply for each in route.waiting if each.reply), None)
        return await reply.public_followup(message) if route.refused and reply else None

    async def _send(self, route: _Route, post: Post, message: Message) -> int | None:
        try:
            sent = await self.channel(post.place).send(**wire.to_send(message), nonce=post.id)
        except wire.FAILURES as failure:
            code = wire.code_of(failure)
            if wire.is_passing(failure):
                route.ticks_to_wait = min(2**route.failures, _LONGEST_BACKOFF)
                route.failures += 1
            elif isinstance(failure, discord.Forbidden | discord.NotFound) or code in Code.__members__.values():
                route.refused = True
                if code in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD, Code.THREAD_LOCKED, Code.THREAD_ARCHIVED):
                    self._listener.unreachable(post.place, for_good=code == Code.UNKNOWN_CHANNEL)
            elif message.embeds or message.files:
                log.error("Discord refused a message, which is sent as plain text instead: %s", failure)
                return await self._send(route, post, _as_plain_text(message))
            else:
                route.refused = True
            log.warning("A post to channel %s must wait: %s", post.place.channel, code or type(failure).__name__)
            return None
        route.failures = 0
        return sent.id

    async def _record(self, post: Post, message_id: int) -> None:
        work = partial(_note_delivery, post=post, message_id=message_id, now=self._now())
        try:
            if useless := await self._database.write(work):
                self.strip_buttons(post.place, [useless])
        except StorageError as error:
            log.warning("A delivery is not yet on record: %s", error)
            self._unrecorded.append(work)
        self._listener.posted(post, message_id)


def _note_delivery(connection: Connection, post: Post, message_id: int, now: float) -> int | None:
    posts.remove(connection, post)
    if post.fight is not None and post.tracker:
        encounters.set_tracker(connection, post.fight, message_id)
    if post.fight is not None and post.prompt is not None:
        return prompts.deliver(connection, post.fight, post.prompt, message_id, post.deadline, now)
    return None


def _as_plain_text(message: Message) -> Message:
    parts = [message.content, *(text for each in message.embeds for text in each.texts)]
    return Message(content=clip("\n".join(filter(None, parts)) or "…", 2000), pings=message.pings)
