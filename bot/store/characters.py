"""Saved characters."""

from sqlalchemy import update

from bot.store import schema
from bot.store.database import Connection
from rules.core.sheets import Vitals

_table = schema.characters


def enter_fight(connection: Connection, character: int, fight_id: int) -> None:
    """Only the first fight to take a character writes anything back."""
    connection.execute(update(_table).filter_by(id=character, encounter_id=None).values(encounter_id=fight_id))


def leave_fight(connection: Connection, character: int, fight_id: int, vitals: Vitals | None) -> None:
    """With no vitals, the character is left as it was before the fight."""
    carried = {} if vitals is None else {"health": vitals.health, "points": vitals.points}
    connection.execute(
        update(_table).filter_by(id=character, encounter_id=fight_id).values(encounter_id=None, **carried)
    )
