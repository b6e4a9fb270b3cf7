"""`/privacy delete`: takes one user out of everything that is kept for a server, and lets its fights go on."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import rules
from bot.errors import StorageError
from bot.posting import announcing
from bot.store import log, personal, posts, scrubs
from bot.store.codec import dump_state
from bot.store.database import Connection
from bot.store.encounters import Fight
from bot.store.personal import Erasure, Person, Record
from bot.store.posts import Post
from bot.table import changes
from bot.table.changes import Change
from rules import Encounter, Outcome, moves
from rules.core import history
from rules.core.settings import deadline_of
from rules.core.traces import Traces, find_traces, forget_events

if TYPE_CHECKING:
    from bot.table.services import Services

logger = logging.getLogger(__name__)


async def erase(services: Services, person: Person) -> bool:
    """False if nothing was kept. Each encounter is its own transaction, and asking again finishes what a fault left."""
    database = services.database
    held = await database.read(partial(personal.holdings, person=person))
    if not held:
        return False
    saved = {each.id for each in held.characters}
    for fight_id, channel in held.fights.items():
        async with services.fights.locked(channel):
            try:
                await _erase_from_fight(services, fight_id, person.user, saved)
            finally:
                services.fights.forget(channel)
    if held.rolls:
        # The result of a roll outside an encounter does not say whose it is.
        waiting = await database.read(partial(posts.pending, shards=services.shards))
        await withdraw_posts(services, [it for it in waiting if it.place.guild == person.guild and it.fight is None])
    await database.write(partial(personal.erase_the_rest, person=person))
    return True


async def scrub(services: Services) -> bool:
    """False if it has to be left to the housekeeper."""
    try:
        await scrubs.scrub_if_owed(services.database)
    except StorageError as error:
        logger.warning("Deleted text is still in the database's files: %s", error)
        services.housekeeper.sweep_soon()
        return False
    return True


async def withdraw_posts(services: Services, unwanted: Sequence[Post]) -> None:
    for channel in {each.place.channel for each in unwanted}:
        async with services.fights.locked(channel):
            ids = [each.id for each in unwanted if each.place.channel == channel]
            await services.database.write(partial(personal.erase_posts, ids=ids))
            await _requeue(services, channel)


async def _requeue(services: Services, channel: int) -> None:
    """Have the postman carry just what is now stored for a channel."""
    services.postman.discard(channel)
    waiting = await services.database.read(partial(posts.pending, shards=services.shards))
    services.postman.send([each for each in waiting if each.place.channel == channel])


async def _erase_from_fight(services: Services, fight_id: int, user: int, saved: Container[int]) -> None:
    database = services.database
    record = await database.read(partial(personal.record, fight_id=fight_id))
    if record is None:
        return
    state, traces, erasure = await asyncio.to_thread(_work_out, record, user, saved)
    unposted = [
        it for it in await database.read(partial(posts.pending, shards=services.shards)) if it.fight == fight_id
    ]
    change = None
    to_post: list[Post] = []
    if not state.ended:
        change = _as_change(record.fight, user, history.play_on(state, traces, services.dice), services.now())
        to_post = _posts_for(change, state, unposted)

    def store(connection: Connection) -> dict[int, int]:
        personal.erase_from_fight(connection, erasure)
        personal.erase_posts(connection, [each.id for each in unposted])
        return changes.store(connection, change, to_post) if change else {}

    closed = await database.write(store)
    if unposted:
        await _requeue(services, record.fight.place.channel)
    else:
        services.postman.send(to_post)
    services.postman.strip_buttons(record.fight.place, closed.values())


def _work_out(record: Record, user: int, saved: Container[int]) -> tuple[Encounter, Traces, Erasure]:
    entries, state = [log.decode(row) for row in record.rows], record.fight.state
    players = {seat: each.player for seat, each in record.seats.items()}
    traces = find_traces(state, user, [(each.user, each.events) for each in entries], players, saved)
    state = history.forget(state, user, rules.game_for(state.system).read_sheet("").sheet, traces)
    rewritten = ((each, forget_events(each.events, traces, own_move=each.user == user)) for each in entries)
    erasure = Erasure(
        fight=record.fight.id,
        user=user,
        state=dump_state(state),
        names={seat: history.erased_name(seat) for seat in traces.seats},
        events={entry.number: events for entry, events in rewritten if events != entry.events},
    )
    return state, traces, erasure


def _as_change(fight: Fight, user: int, outcome: Outcome, now: float) -> Change:
    """A move that nobody made, and that nobody can undo."""
    overtaken = {key: each for key, each in fight.overtaken.items() if key != user}
    fight = replace(fight, members=fight.members - {user}, overtaken=overtaken)
    change = changes.of_move(fight, moves.Refresh(), outcome, now, by=None)
    return replace(change, after=replace(change.after, undo_top=fight.undo_top, undo_depth=0))


def _posts_for(change: Change, forgotten: Encounter, unposted: Sequence[Post]) -> list[Post]:
    """The news, and new copies of any tracker or open prompt that is withdrawn before it was seen."""
    after = change.after
    trackers = [announcing.tracker_post(after) for each in unposted if each.tracker]
    news = announcing.move_posts(forgotten, after, change.entry.events, None)
    unseen, deadline = {each.prompt for each in unposted}, deadline_of(after.state.settings)
    prompts = [announcing.prompt_post(after, each) for each in after.state.prompts if each.id in unseen]
    return [*trackers, *news, *(replace(each, deadline=deadline) for each in prompts)]
