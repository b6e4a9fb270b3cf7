"""Delivers committed dispatches, in order within a channel. One channel's trouble holds up no other."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Protocol

import discord
from cachetools import LRUCache

from bot.delivery.background_tasks import BackgroundTasks
from bot.delivery.channels import POSTS_AT_ONCE, Channels
from bot.delivery.recent_prompts import RecentPrompts
from bot.errors import StorageError
from bot.messages import discord_calls
from bot.messages.markdown import moment
from bot.messages.message import Message, with_button
from bot.messages.reply import Reply
from bot.place import Place
from bot.render.results import breakdown_among, breakdown_button
from bot.store import dispatches, encounters, prompts
from bot.store.database import Connection, Database
from bot.store.dispatches import Dispatch, Spent
from bot.store.prompts import Carrier

log = logging.getLogger(__name__)

_LONGEST_BACKOFF = 12  # In ticks. A retry should come while Discord still remembers the nonce.
_REMEMBERED = 1024


class Listener(Protocol):
    def delivered(self, dispatch: Dispatch, message_id: int) -> None: ...

    def unreachable(self, place: Place, *, for_good: bool) -> None: ...


class Via(Enum):
    """The first way in which a new message is tried. Each falls back on those after it."""

    RESPONSE = auto()
    FOLLOWUP = auto()
    CHANNEL = auto()


class Receipt(asyncio.Event):
    """Set once a dispatch has been tried, or is found to be stuck behind another."""

    delivered = False


@dataclass(slots=True)
class _Delivery:
    dispatch: Dispatch
    reply: Reply | None = None
    via: Via = Via.CHANNEL
    replaces: int | None = None
    """The message of a spent prompt, whose place the dispatch is to take."""
    in_doubt: bool = False
    """Whether the dispatch's commit may have failed, so that the store must be checked before sending it."""
    receipt: Receipt = field(default_factory=Receipt)


@dataclass(slots=True)
class _Route:
    place: Place
    waiting: deque[_Delivery] = field(default_factory=deque)
    to_strip: dict[int, Spent] = field(default_factory=dict)
    """By message."""
    busy: bool = False
    failures: int = 0
    ticks_to_wait: int = 0

    def release_senders(self) -> None:
        """Wake the handlers that wait on this channel's receipts, so that they can answer their users another way."""
        for each in self.waiting:
            each.reply = each.replaces = None
            each.receipt.set()


class Outbox:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        tasks: BackgroundTasks,
        now: Callable[[], float],
        listener: Listener,
    ) -> None:
        self.recent = RecentPrompts(now)
        self.channels = Channels(client, self.recent, listener.unreachable)
        self._database = database
        self._tasks = tasks
        self._now = now
        self._listener = listener
        self._routes: dict[int, _Route] = {}
        self._delivered: LRUCache[str, None] = LRUCache(_REMEMBERED)
        # The messages whose buttons a press's own answer takes off, each with the removal that this saves.
        self._retired: LRUCache[int, Spent | None] = LRUCache(_REMEMBERED)
        self._unrecorded: deque[tuple[Dispatch, int, float]] = deque()

    def send(
        self,
        committed: Sequence[Dispatch],
        reply: Reply | None = None,
        via: Via = Via.CHANNEL,
        replacing: int | None = None,
    ) -> Receipt:
        """Queue dispatches for one channel. Only the first responds or replaces. Returns the receipt of the last."""
        rest = Via.CHANNEL if via is Via.CHANNEL else Via.FOLLOWUP
        first = [_Delivery(each, reply, via, replacing) for each in committed[:1]]
        return self._queue([*first, *(_Delivery(each, reply, rest) for each in committed[1:])])

    def send_apart(self, committed: Iterable[Dispatch]) -> None:
        """Queue dispatches that may be for any channels, and for which nobody waits."""
        for each in committed:
            self.send([each])

    def place_for(self, dispatch: Dispatch, spent: Iterable[int], reply: Reply) -> int | None:
        """The first of these spent prompts' messages whose place a dispatch can take. An edit would ping nobody."""
        channel, message = dispatch.place.channel, dispatch.message
        route = self._routes.get(channel) or _Route(dispatch.place)
        is_in_step = not (route.failures or self._unrecorded or self.channels.is_closed(channel))
        is_next = is_in_step and all(each.dispatch.is_bare_prompt for each in route.waiting)
        if not is_next or message.pings or message.files or dispatch.in_place:
            return None
        return next((each for each in spent if self.recent.may_replace(channel, each, reply)), None)

    async def retire(self, place: Place, reply: Reply, pressed: discord.Message) -> None:
        """Answer a press by taking its spent prompt off the message.

        That saves removing its buttons later, unless an edit that is under way may yet bring them back.
        """
        kept = breakdown_among(discord_calls.control_ids_on(pressed))
        route = self._routes.get(place.channel)
        is_redrawing = route and route.waiting and route.waiting[0].dispatch.in_place
        if not (is_redrawing or self.recent.is_contested(pressed.id, reply)):
            self._retired.setdefault(pressed.id, None)
            self.recent.senders.pop(pressed.id, None)
        self.recent.note_cleared(place.channel, pressed.id)
        was_retired = await reply.edit_pressed(discord_calls.to_retire(pressed, [kept] if kept else []))
        if not was_retired and (spent := self._retired.pop(pressed.id, None)):
            self.strip_buttons(place, [spent])

    def send_if_stored(self, in_doubt: Sequence[Dispatch]) -> None:
        """Keep a place in the queue for dispatches whose commit may have failed, until the store can say."""
        for each in in_doubt:
            self._queue([_Delivery(each, in_doubt=True)])

    def _queue(self, deliveries: Sequence[_Delivery]) -> Receipt:
        if not deliveries:
            nothing = Receipt()
            nothing.delivered = True
            nothing.set()
            return nothing
        route = self._route(deliveries[0].dispatch.place)
        route.waiting += deliveries
        if deliveries[0].reply or not route.ticks_to_wait:
            self._start(route)
        return deliveries[-1].receipt

    def strip_buttons(self, place: Place, messages: Iterable[Spent]) -> None:
        """Remove messages' buttons. A queued dispatch goes first, since it reopens an archived thread for edits."""
        if spent := {each.message: each for each in messages}:
            route = self._route(place)
            route.to_strip |= spent
            if not route.waiting:
                self._start(route)

    def is_behind(self, channel: int) -> bool:
        return channel in self._routes and bool(self._routes[channel].waiting)

    def reopen(self, channel: int) -> None:
        """Resume delivery to a closed channel that is known to be usable again."""
        if self.channels.reopen(channel) and (route := self._routes.get(channel)):
            self._start(route)

    def discard(self, channel: int) -> None:
        """Drop what waits for a channel, once its stored dispatches have been deleted."""
        if route := self._routes.get(channel):
            route.release_senders()
            route.waiting.clear()
            route.to_strip.clear()
            self._start(route)

    async def tick(self) -> None:
        """Retry each open channel whose backoff has run out, and any delivery that is not yet recorded."""
        for channel, route in list(self._routes.items()):
            route.ticks_to_wait = max(0, route.ticks_to_wait - 1)
            if not (route.ticks_to_wait or self.channels.is_closed(channel)):
                self._start(route)
        await self.catch_up_records()

    async def catch_up_records(self) -> None:
        """Record the deliveries that could not be stored at the time, so that a restart does not repeat them."""
        while self._unrecorded and await self._record(*self._unrecorded[0]):
            self._unrecorded.popleft()

    def _route(self, place: Place) -> _Route:
        return self._routes.setdefault(place.channel, _Route(place))

    def _start(self, route: _Route) -> None:
        if not route.busy:
            route.busy = True
            self._tasks.start(self._drain(route))

    async def _drain(self, route: _Route) -> None:
        try:
            while route.waiting and await self._advance(route, route.waiting[0]):
                route.failures = route.ticks_to_wait = 0
                self._strip(route)
        finally:
            route.busy = False
            if route.waiting:
                route.release_senders()
                route.ticks_to_wait = min(1 << route.failures, _LONGEST_BACKOFF)
                route.failures += 1
            else:
                self._strip(route)
                del self._routes[route.place.channel]

    def _strip(self, route: _Route) -> None:
        for message_id in route.to_strip.keys() - {each.replaces for each in route.waiting}:
            spent = route.to_strip.pop(message_id)
            self.recent.note_cleared(route.place.channel, message_id)
            if message_id in self._retired:
                self._retired[message_id] = spent
            else:
                self._tasks.start(self.channels.strip_buttons(route.place, spent))

    async def _advance(self, route: _Route, delivery: _Delivery) -> bool:
        """Deliver the dispatch at the head of a channel's queue. Returns False if it has to stay queued."""
        dispatch, message_id = delivery.dispatch, None
        carrier = await self._database.read(prompts.carrier_of, dispatch) if dispatch.in_place else None
        if dispatch.in_place and carrier is None:  # The prompt has closed, and an edit would bring its buttons back.
            await self._database.write(dispatches.remove, dispatch)
        elif await self._is_wanted(delivery):
            if carrier and await self._redraw(delivery, carrier):
                dispatch, message_id = replace(dispatch, breakdown_of=carrier.breakdown_of), carrier.message
            elif (message_id := await self._deliver(route, delivery)) is None:
                return False
            self._delivered[dispatch.id] = None
        if route.waiting and route.waiting[0] is delivery:  # Unless it was discarded meanwhile.
            route.waiting.popleft()
        delivery.receipt.delivered = True
        delivery.receipt.set()
        # The next dispatch waits for this record, so that a crash leaves at most one in doubt.
        if message_id and not await self._record(dispatch, message_id, now := self._now()):
            self._unrecorded.append((dispatch, message_id, now))
        return True

    async def _is_wanted(self, delivery: _Delivery) -> bool:
        if delivery.dispatch.id in self._delivered:  # It was queued again from the store while on its way.
            return False
        return not delivery.in_doubt or await self._database.read(dispatches.is_pending, delivery.dispatch)

    async def _redraw(self, delivery: _Delivery, carrier: Carrier) -> bool:
        """Edit a prompt where it stands, keeping any breakdown button. Returns False if it must be sent anew."""
        dispatch = delivery.dispatch
        prompt: Message | None = dispatch.message
        if dispatch.fight and carrier.breakdown_of:
            prompt = with_button(dispatch.message, breakdown_button(dispatch.fight, carrier.breakdown_of))
        if prompt is None or carrier.message is None:
            return False
        return await self.channels.redraw(dispatch.place, carrier.message, prompt, delivery.reply)

    async def _deliver(self, route: _Route, delivery: _Delivery) -> int | None:
        dispatch, message = delivery.dispatch, delivery.dispatch.message
        if dispatch.deadline:
            message = replace(message, content=f"{message.content} · by {moment(self._now() + dispatch.deadline)}")
        reply = delivery.reply
        if (spent := delivery.replaces) and await self.channels.replace(dispatch.place, spent, message, reply):
            route.to_strip.pop(spent, None)
            self.recent.note_shown(dispatch, spent, reply if reply and reply.is_press_on(spent) else None)
            return spent
        message_id = await self._through(reply, delivery.via, dispatch.place, message) if reply else None
        if message_id is None:
            reply, message_id = None, await self.channels.send(dispatch.place, message, nonce=dispatch.id)
        if message_id is None and self.channels.is_closed(dispatch.place.channel):
            # Where the bot may not write, it can still answer whoever is there.
            reply = next((each.reply for each in route.waiting if each.reply), None)
            message_id = await reply.relay(message) if reply else None
        if message_id:
            self.recent.note_shown(dispatch, message_id, reply)
        return message_id

    async def _through(self, reply: Reply, via: Via, place: Place, message: Message) -> int | None:
        """Send a message through an interaction, which is outside the limits on a bot's calls to channels."""
        if via is Via.RESPONSE and (message_id := await reply.public(message)):
            return message_id
        has_overflowed = reply.followups >= POSTS_AT_ONCE and self.channels.has_room(place.channel)
        return None if via is Via.CHANNEL or has_overflowed else await reply.follow_up(message)

    async def _record(self, dispatch: Dispatch, message_id: int, now: float) -> bool:
        try:
            useless = await self._database.write(_note_delivery, dispatch, message_id, now)
        except StorageError as error:
            log.warning("A delivery is not yet on record: %s", error)
            return False
        self.strip_buttons(dispatch.place, [useless] if useless else [])
        self._listener.delivered(dispatch, message_id)
        return True


def _note_delivery(connection: Connection, dispatch: Dispatch, message_id: int, now: float) -> Spent | None:
    dispatches.remove(connection, dispatch)
    if dispatch.fight is not None and dispatch.tracker:
        encounters.set_tracker(connection, dispatch.fight, message_id)
    return prompts.deliver(connection, dispatch, message_id, now)
