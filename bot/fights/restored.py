"""Resumes the running fights of a restored backup, whose channels still show moves made after the backup."""

from dataclasses import replace

from bot.fights import prompt_dispatches
from bot.fights.referee import Referee
from bot.fights.trackers import Trackers
from bot.messages.message import Message
from bot.store import dispatches, encounters, facts, prompts, restores
from bot.store.codec import pack_state
from bot.store.database import Connection
from bot.store.dispatches import Dispatch
from bot.store.encounters import Fight

_LEAST_SEAT_GAP = 100  # A button has room for ten seats only if they are short.
_NOTICE = Message(
    content="The host has restored a backup, so this fight is back where it stood then. "
    "The tracker shows it, and any later moves must be made again."
)


async def announce(referee: Referee, trackers: Trackers) -> None:
    """Store a notice and the open prompts of each such fight, for the outbox to find as it starts."""
    await referee.database.write(restores.skip_row_ids)
    for fight_id in await referee.database.read(facts.marked, restores.RESTORED, referee.shards):
        await referee.database.write(_take_up, fight_id, referee.now())
        trackers.pin_again(fight_id)  # It was unpinned if the fight ended after the backup.


def _past_lost_ids(fight: Fight) -> Fight:
    """Skip a fight's prompt, seat and move numbers past any that buttons sent after the backup may carry."""
    seats = fight.state.last_seat + restores.gap(_LEAST_SEAT_GAP)
    state = replace(fight.state, last_id=fight.state.last_id + restores.gap(), last_seat=seats)
    return replace(fight, state=state, packed=pack_state(state), last_move=fight.last_move + restores.gap())


def _take_up(connection: Connection, fight_id: int, now: float) -> None:
    fight = encounters.by_id(connection, fight_id)
    if fight is None:
        return
    encounters.save(connection, fight, _past_lost_ids(fight), now)
    to_send = [Dispatch(place=fight.place, fight=fight.id, message=_NOTICE)]
    for wait in prompts.of_fight(connection, fight_id).values():
        prompt = fight.state.prompt(wait.prompt)
        # One with no message is still among the waiting dispatches.
        if prompt and wait.message and not prompt.suspended:
            to_send.append(prompt_dispatches.reminder_dispatch(fight, prompt, None if wait.stopped else wait.due_at))
    dispatches.add(connection, to_send)
    facts.unmark(connection, restores.RESTORED, fight_id)
