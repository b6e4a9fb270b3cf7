"""`/privacy delete`: takes one user out of everything that is kept for a server, and lets its fights go on."""

import asyncio
from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import rules
from bot.fights import announcements, changes, late_defenses, next_notes, prompt_dispatches
from bot.fights.changes import Change
from bot.fights.referee import Referee
from bot.store import dispatches, log, personal
from bot.store.codec import pack_events, pack_state
from bot.store.database import Connection
from bot.store.dispatches import Dispatch, Spent
from bot.store.encounters import Fight
from bot.store.personal import Erasure, Person, Record
from rules import Encounter, Outcome, deadline_of, moves
from rules.views import erasure

# A channel is locked while its erasure is planned, so that must not wait behind imports, nor hold up others' recaps.
_PLANNER = ThreadPoolExecutor(1, thread_name_prefix="erasure")


async def erase(referee: Referee, person: Person) -> bool:
    """Erase a user's data, or return False if there is none.

    Each encounter is its own transaction, so asking again finishes whatever a failure left.
    """
    database = referee.database
    held = await database.read(personal.holdings, person)
    if not held:
        return False
    for fight_id, channel in held.fights.items():
        async with referee.fights.locked(channel):
            try:
                await _erase_from_fight(referee, fight_id, person.user, held.character_ids)
            finally:
                referee.fights.forget(channel)
    if held.rolls or held.character_ids:
        # The result of a roll or a change outside an encounter does not say whose it is.
        await withdraw_dispatches(
            referee, lambda dispatch: dispatch.place.guild == person.guild and dispatch.fight is None
        )
    await database.write(personal.erase_the_rest, person)
    return True


async def withdraw_dispatches(referee: Referee, is_unwanted: Callable[[Dispatch], bool]) -> None:
    unwanted = list(filter(is_unwanted, await referee.database.read(dispatches.pending, referee.shards)))
    for channel in {each.place.channel for each in unwanted}:
        async with referee.fights.locked(channel, limited=False):
            ids = [each.id for each in unwanted if each.place.channel == channel]
            await referee.database.write(personal.erase_dispatches, ids)
            await _requeue(referee, channel)


async def _requeue(referee: Referee, channel: int) -> None:
    """Have the outbox carry just what is now stored for a channel."""
    referee.outbox.discard(channel)
    waiting = await referee.database.read(dispatches.pending, referee.shards)
    referee.outbox.send([each for each in waiting if each.place.channel == channel])


async def _erase_from_fight(referee: Referee, fight_id: int, user: int, saved: Container[int]) -> None:
    database = referee.database
    record = await database.read(personal.record, fight_id)
    if record is None:
        return
    state, theirs, rows = await asyncio.get_running_loop().run_in_executor(_PLANNER, _plan_erasure, record, user, saved)
    unsent = [it for it in await database.read(dispatches.pending, referee.shards) if it.fight == fight_id]
    change = None
    to_send: list[Dispatch] = []
    if not state.ended:
        change = _as_change(record.fight, user, erasure.play_on(state, theirs, referee.dice), referee.now())
        to_send = _dispatches_for(change, state, unsent)

    def store(connection: Connection) -> list[Spent]:
        personal.erase_from_fight(connection, rows)
        personal.erase_dispatches(connection, [each.id for each in unsent])
        return changes.store(connection, change, to_send) if change else []

    closed = await database.write(store)
    referee.fights.forget(record.fight.place.channel)  # Before a delivery has the tracker drawn from it.
    if unsent:
        await _requeue(referee, record.fight.place.channel)
    else:
        referee.outbox.send(to_send)
    referee.outbox.strip_buttons(record.fight.place, closed)


def _plan_erasure(record: Record, user: int, saved: Container[int]) -> tuple[Encounter, erasure.Contributions, Erasure]:
    entries, state = [log.decode(row) for row in record.rows], record.fight.state
    players = {seat: each.player for seat, each in record.seats.items()}
    theirs = erasure.find_contributions(state, user, [(each.user, each.events) for each in entries], players, saved)
    state = erasure.forget(state, user, rules.game_for(state.system).read_sheet("").sheet, theirs)
    rewritten = ((each, erasure.forget_events(each.events, theirs, own_move=each.user == user)) for each in entries)
    rows = Erasure(
        fight=record.fight.id,
        user=user,
        state=pack_state(state),
        names={seat: erasure.erased_name(seat) for seat in theirs.seats},
        events={entry.number: pack_events(events) for entry, events in rewritten if events != entry.events},
    )
    return state, theirs, rows


def _as_change(fight: Fight, user: int, outcome: Outcome, now: float) -> Change:
    """Wrap an erasure's outcome as a move with no author that cannot be undone, and drop the user from the fight."""
    fight = replace(next_notes.without(late_defenses.without(fight, user), user), members=fight.members - {user})
    change = changes.of_move(fight, moves.Refresh(), outcome, now, by=None)
    return replace(change, after=replace(change.after, undo_top=fight.undo_top, undo_depth=0))


def _dispatches_for(change: Change, forgotten: Encounter, unsent: Sequence[Dispatch]) -> list[Dispatch]:
    """An erasure's announcements, plus new copies of any tracker or open prompt among the withdrawn `unsent`."""
    after = change.after
    trackers = [announcements.tracker_dispatch(after) for each in unsent if each.tracker]
    news = announcements.move_dispatches(forgotten, after, change.entry.events, None)
    unseen, deadline = {each.prompt for each in unsent}, deadline_of(after.state.settings)
    asked = (each for each in after.state.prompts if each.id in unseen and not each.suspended)
    prompts = [prompt_dispatches.prompt_dispatch(after, each) for each in asked]
    return [*trackers, *news, *(replace(each, deadline=deadline) for each in prompts)]
