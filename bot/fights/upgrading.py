"""Finishes, at start-up, the work that an earlier release had put off and stored."""

import logging
from dataclasses import replace

import rules
from bot.fights.changes import saved_in
from bot.fights.prompt_dispatches import prompt_dispatch
from bot.place import Shards
from bot.store import dispatches, encounters, facts, fighting
from bot.store.database import Connection, Database
from bot.store.dispatches import Dispatch
from rules import VitalsChange
from rules.engine.between_fights import in_full

log = logging.getLogger(__name__)

_UNSAVED = "unsaved"  # The mark that the migration to schema 0007 leaves on fights that hold saved characters.


async def catch_up(database: Database, shards: Shards) -> None:
    for fight_id in await database.read(facts.marked, _UNSAVED, shards):
        await database.write(_save_vitals, fight_id)
    for each in await database.read(dispatches.pending, shards):
        if each.undrawn:
            try:
                await database.write(_draw_prompt, each)
            except Exception:  # The bot must still start, and the ping can go alone.
                log.exception("Prompt %s of fight %s could not be drawn", each.prompt, each.fight)


def _draw_prompt(connection: Connection, ping: Dispatch) -> None:
    """Put a whole prompt in the place of its bare ping, or drop the ping if nothing waits for an answer."""
    dispatches.remove(connection, ping)
    fight = encounters.by_id(connection, ping.fight) if ping.fight else None
    if fight and ping.prompt and (prompt := fight.state.prompt(ping.prompt)) and not prompt.suspended:
        dispatches.add(connection, [replace(prompt_dispatch(fight, prompt), id=ping.id, deadline=ping.deadline)])


def _save_vitals(connection: Connection, fight_id: int) -> None:
    """Save a fight's wounds and points to its characters. Before schema 0007 that waited until it ended."""
    facts.unmark(connection, _UNSAVED, fight_id)
    if (fight := encounters.by_id(connection, fight_id)) is None:
        return
    system = fight.state.system
    for character, combatant in saved_in(fight.state).items():
        if kept := fighting.find(connection, character):
            # Fitted to the fight's sheet, so that what an edit to that sheet took away does not count as spent.
            on_joining = in_full(system, combatant.sheet, kept.vitals)
            now = rules.vitals_of(rules.game_for(system), combatant)
            fighting.save_change(connection, fight_id, VitalsChange(character=character, before=on_joining, after=now))
