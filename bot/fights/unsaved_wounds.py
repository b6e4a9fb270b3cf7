"""Saves the wounds and points of fights from before schema 0007, which kept them until they ended."""

import rules
from bot.fights.changes import saved_in
from bot.place import Shards
from bot.store import encounters, facts, fighting
from bot.store.database import Connection, Database
from rules import VitalsChange
from rules.engine.between_fights import in_full

_UNSAVED = "unsaved"  # The mark that the migration leaves on them.


async def catch_up(database: Database, shards: Shards) -> None:
    for fight_id in await database.read(facts.marked, _UNSAVED, shards):
        await database.write(_save, fight_id)


def _save(connection: Connection, fight_id: int) -> None:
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
