"""Keeps each encounter's tracker true, with its edits merged."""

import logging
from contextlib import suppress

from cachetools import LRUCache

from bot.delivery.background_tasks import BackgroundTasks, Ticker
from bot.delivery.outbox import Outbox
from bot.errors import StorageError
from bot.fights import announcements
from bot.fights.running import Fights
from bot.messages import discord_calls
from bot.messages.discord_calls import Code
from bot.messages.reply import Reply
from bot.store import dispatches, encounters
from bot.store.database import Connection, Database
from bot.store.dispatches import Dispatch
from bot.store.encounters import Fight

log = logging.getLogger(__name__)

TICK = 1

# The ticks for which a tracker is left alone after an edit.
_REST_WHILE_WATCHED = 2
_REST = 20
_REMEMBERED = 4096


class Trackers:
    """Edits trackers as fights change: at once after a quiet spell, and in one edit for changes that follow closely."""

    def __init__(self, database: Database, fights: Fights, outbox: Outbox, background: BackgroundTasks) -> None:
        self._fights = fights
        self._database = database
        self._outbox = outbox
        self._tasks = background
        self._stale: set[int] = set()
        self._editing: set[int] = set()
        self._resting: dict[int, int] = {}
        self._awaiting_channel: dict[int, set[int]] = {}
        self._to_pin: set[int] = set()
        # By fight: the tracker's channel and message, and a hash of what that shows.
        self._located: LRUCache[int, tuple[int, int]] = LRUCache(_REMEMBERED)
        self._shown: LRUCache[int, int] = LRUCache(_REMEMBERED)
        self._unrecorded: dict[int, int] = {}
        self._loop = Ticker(TICK, self._tick)

    def changed(self, fight_id: int) -> None:
        if fight_id in self._editing or fight_id in self._resting:
            self._stale.add(fight_id)
        else:
            self._stale.discard(fight_id)
            self._editing.add(fight_id)
            self._tasks.start(self._refresh_and_rest(fight_id))

    async def redraw(self, reply: Reply, tracker: Dispatch) -> None:
        """Answer a press on the tracker by drawing it again."""
        await reply.replace(tracker.message)
        if tracker.fight is not None:
            # That may have crossed with a later edit, so what the message shows is no longer known.
            self._shown.pop(tracker.fight, None)
            self.changed(tracker.fight)

    def sent(self, fight_id: int, channel: int, message_id: int) -> None:
        """Note that a new message is the fight's tracker."""
        self._located[fight_id] = channel, message_id

    def pin_again(self, fight_id: int) -> None:
        """Pin a fight's tracker after its next successful edit, which shows that the channel can be reached."""
        self._to_pin.add(fight_id)

    def retry_in(self, channel: int) -> None:
        """Refresh the trackers that were waiting for this channel to reopen."""
        for fight_id in self._awaiting_channel.pop(channel, ()):
            self.changed(fight_id)

    def start(self) -> None:
        self._loop.start()

    def stop(self) -> None:
        """Stop the ticks. Edits that are being held back are made at the next start."""
        self._loop.cancel()

    async def record_edits(self) -> None:
        """Store, in one write, the move that each edited tracker shows. If that is lost, the next start edits again."""
        if self._unrecorded:
            shown, self._unrecorded = self._unrecorded, {}
            with suppress(StorageError):
                await self._database.write(encounters.mark_tracked, shown)

    async def _tick(self) -> None:
        if self._unrecorded:
            self._tasks.start(self.record_edits())
        self._resting = {fight_id: ticks - 1 for fight_id, ticks in self._resting.items() if ticks > 1}
        for fight_id in list(self._stale):
            self.changed(fight_id)

    async def _refresh_and_rest(self, fight_id: int) -> None:
        rest = _REST
        try:
            rest = await self._refresh(fight_id)
        except StorageError:
            self._stale.add(fight_id)
            raise
        finally:
            self._editing.discard(fight_id)
            if rest:
                self._resting[fight_id] = rest

    async def _refresh(self, fight_id: int) -> int:
        """Bring a fight's tracker up to date if possible. Returns the ticks to wait before editing it again."""
        found = self._located.get(fight_id) or await self._database.read(encounters.tracker_of, fight_id)
        if found is None:
            return 0
        channel, message_id = self._located.setdefault(fight_id, found)  # One sent during that read is newer.
        fight = await self._fights.by_id(channel, fight_id)
        if fight is None:
            return 0
        if fight.state.ended and self._outbox.channels.is_deleted(channel):
            # Marked as up to date, or the next start would try the edit.
            self._to_pin.discard(fight_id)
            self._unrecorded[fight.id] = fight.last_move
            return 0
        if self._outbox.channels.is_closed(channel):
            self._awaiting_channel.setdefault(channel, set()).add(fight_id)
            self.pin_again(fight_id)
        elif self._outbox.is_behind(channel):  # An edit fails in an archived thread, which a dispatch reopens.
            self._stale.add(fight_id)
            return 0
        elif await self._edit(fight, message_id):
            self._unrecorded[fight.id] = fight.last_move
        else:
            self._stale.add(fight_id)
            return _REST
        return _REST if fight.state.by_post and fight.state.round else _REST_WHILE_WATCHED

    async def _edit(self, fight: Fight, message_id: int) -> bool:
        """Edit a tracker's message if it has changed, then pin or unpin it. Returns False to have it retried."""
        dispatch = announcements.tracker_dispatch(fight)
        if self._shown.get(fight.id) == hash((message_id, dispatch.message)):
            return True
        message = self._outbox.channels.get(fight.place).get_partial_message(message_id)
        try:
            await message.edit(**discord_calls.to_edit(dispatch.message))
        except discord_calls.FAILURES as failure:
            return await self._recover(fight, dispatch, failure)
        self._shown[fight.id] = hash((message_id, dispatch.message))
        if fight.state.ended:
            await self._outbox.channels.unpin(fight.place, message_id)
        elif fight.id in self._to_pin:
            await self._outbox.channels.pin(fight.place, message_id)
        self._to_pin.discard(fight.id)
        return True

    async def _recover(self, fight: Fight, dispatch: Dispatch, failure: Exception) -> bool:
        channels, channel, code = self._outbox.channels, fight.place.channel, discord_calls.code_of(failure)
        if code == Code.UNKNOWN_MESSAGE:
            self._located.pop(fight.id, None)
            if not fight.state.ended:
                await self._database.write(_store_replacement, dispatch, fight.id)
                self._outbox.send([dispatch])
            return True
        log.warning("The tracker in channel %s could not be edited: %s", channel, discord_calls.for_log(failure))
        channels.edit_failed(fight.place, failure)
        if channels.is_closed(channel):  # Whatever stops an edit will have stopped the first pin too.
            self.pin_again(fight.id)
        is_gone = code in (Code.UNKNOWN_CHANNEL, Code.UNKNOWN_GUILD)
        return is_gone or not (discord_calls.is_temporary(failure) or channels.is_closed(channel))


def _store_replacement(connection: Connection, dispatch: Dispatch, fight_id: int) -> None:
    encounters.set_tracker(connection, fight_id, None)
    dispatches.add(connection, [dispatch])
