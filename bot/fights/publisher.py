"""The one path by which anything is committed, announced and waited for."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.delivery.outbox import Outbox, Via
from bot.errors import Conflict, StorageError
from bot.fights.running import Fights
from bot.fights.settings import Settings
from bot.fights.trackers import Trackers
from bot.messages.message import Message
from bot.messages.reply import DONE, Reply
from bot.place import Place
from bot.store.database import Connection, Database
from bot.store.dispatches import Dispatch, Spent
from bot.store.encounters import Fight
from rules import Refusal

# Seconds for which a sender waits on the channel, before hearing that the result will come later. A shutdown waits 8.
_DELIVERY_SECONDS = 7
_CHECKS = 2  # The first may only find out that its own connection has gone too.

_CANNOT_POST = "Your move is made. I cannot post in this channel just now, and will as soon as I can."
_QUEUED = "Your move is made. Discord is taking my messages slowly, so it will show in a moment."
CHANGED_MEANWHILE = "That was not done: something changed just as you sent it. See /status, and try again."


class InDoubt(StorageError):
    """The commit was sent, and the database cannot be asked what came of it."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sender:
    place: Place
    user: int
    interaction: int
    reply: Reply
    is_slash_command: bool
    is_on_tracker: bool = False


@dataclass(frozen=True, slots=True)
class Stored:
    """What a transaction wrote."""

    dispatches: Sequence[Dispatch]
    fight: Fight | None = None
    spent_messages: Sequence[Spent] = ()


@dataclass(frozen=True, slots=True)
class InPublic:
    """Answer in the channel. The first dispatch may be the command's response, which shows the options typed."""

    aside: Message | None = None
    """What the sender alone is told afterwards."""


@dataclass(frozen=True, slots=True)
class InPrivate:
    """Answer the sender in private, so that nobody sees what they typed. Any dispatches still go to the channel."""

    message: Message | None
    """The answer, or None to leave it to the handler, or to a later write for the same interaction."""
    rest: Sequence[Message] = ()


@dataclass(frozen=True, slots=True)
class OnPanel:
    """Answer by replacing the message that was pressed with `message` or, if that is None, deleting it."""

    message: Message | None


@dataclass(frozen=True, slots=True)
class OnTracker:
    """The tracker that was pressed is drawn again."""

    tracker: Dispatch


@dataclass(frozen=True, slots=True)
class OnPrompt:
    """Answer on the public message that was pressed, whose prompt has closed or is posted anew."""

    is_closed: bool


Answer = InPublic | InPrivate | OnPanel | OnTracker | OnPrompt


@dataclass(frozen=True, slots=True, kw_only=True)
class Write:
    """A transaction, and how its sender is to hear of it."""

    store: Callable[[Connection], Stored]
    has_landed: Callable[[Connection], bool]
    """Checks whether a commit that reported failure was stored anyway, as when the database connection drops."""
    explain_conflict: Callable[[Connection], str] = lambda _: CHANGED_MEANWHILE
    changes_settings: bool = False
    answer: Answer = field(default_factory=InPublic)


Prepare = Callable[[Fight | None], Awaitable[Write]]
"""Builds a `Write` from the channel's running encounter, if any, while the channel's lock is held."""


@dataclass(frozen=True, slots=True)
class Publisher:
    database: Database
    fights: Fights
    settings: Settings
    outbox: Outbox
    trackers: Trackers
    _turnstile: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def publish(self, sender: Sender, prepare: Prepare) -> None:
        reply = sender.reply
        async with self.fights.locked(sender.place.channel) as running:
            # One move for each turn of the event loop, so that a burst of them cannot keep deferrals from going out.
            async with self._turnstile:
                await asyncio.sleep(0)
            write = await prepare(running)
            stored = await self.commit(sender.place, write)
            via = _via(write.answer, reply)
            replacing = None if via is Via.RESPONSE else self._place_for_result(stored, write.answer, reply)
            here = [each for each in stored.dispatches if each.place.channel == sender.place.channel]
            receipt = self.outbox.send(here, reply, via, replacing)
            self.outbox.send_apart(each for each in stored.dispatches if each.place.channel != sender.place.channel)
        match write.answer:
            case OnPrompt() if reply.pressed and not reply.is_press_on(replacing):
                await self.outbox.retire(sender.place, reply, reply.pressed)
            case InPublic() if reply.is_on_private_message:
                await reply.replace(DONE)
            case InPrivate(message, rest) if message:
                await reply.private(message, *rest)
            case OnPanel(message):
                await (reply.replace(message) if message else reply.dismiss())
            case OnTracker(tracker):
                await self.trackers.redraw(reply, tracker)
        with suppress(TimeoutError):
            async with asyncio.timeout(_DELIVERY_SECONDS):
                await receipt.wait()
        if not receipt.delivered:
            await reply.tell(_CANNOT_POST if receipt.is_set() else _QUEUED)
        if isinstance(write.answer, InPublic) and write.answer.aside:
            await reply.private(write.answer.aside)

    def _place_for_result(self, stored: Stored, answer: Answer, reply: Reply) -> int | None:
        """The message of a prompt that a move has closed, if the move's first dispatch can take its place."""
        spent = [each.message for each in stored.spent_messages]
        if isinstance(answer, OnPrompt) and answer.is_closed and reply.pressed:
            spent.insert(0, reply.pressed.id)  # It may have been pressed before its delivery was on record.
        return self.outbox.place_for(stored.dispatches[0], spent, reply) if stored.dispatches else None

    async def commit(self, place: Place, write: Write) -> Stored:
        """Commit a write and update the caches. The caller holds the channel's lock, and sends the dispatches."""
        try:
            stored = await self._store(write)
        except BaseException as error:
            self.fights.forget(place.channel)  # The write may have landed all the same.
            if isinstance(error, Conflict):
                raise Refusal(await self.database.read(write.explain_conflict)) from None
            raise
        finally:
            if write.changes_settings:
                self.settings.forget(place.guild)
        self.outbox.strip_buttons(place, stored.spent_messages)
        if stored.fight:
            self.fights.remember(stored.fight)
            if not stored.dispatches:
                self.trackers.changed(stored.fight.id)
        return stored

    async def _store(self, write: Write) -> Stored:
        """Run a write's transaction. Any `StorageError` other than `InDoubt` means that nothing was written."""
        results: list[Stored] = []

        def noting_result(connection: Connection) -> Stored:
            results.append(write.store(connection))
            return results[0]

        try:
            return await self.database.write(noting_result)
        except StorageError as error:
            landed = await _ask(self.database, write.has_landed) if results else False
            if landed is None:
                self.outbox.send_if_stored(results[0].dispatches)
                raise InDoubt(str(error)) from None
            if not landed:
                raise
            return results[0]


def _via(answer: Answer, reply: Reply) -> Via:
    if isinstance(answer, InPrivate):  # A followup would be shown as part of the command.
        return Via.CHANNEL
    return Via.RESPONSE if isinstance(answer, InPublic) and not reply.is_on_private_message else Via.FOLLOWUP


async def _ask(database: Database, question: Callable[[Connection], bool]) -> bool | None:
    for _ in range(_CHECKS):
        with suppress(StorageError):
            return await database.read(question)
    return None
