"""How each saved character stood before its latest change between fights. Any later change deletes that."""

from dataclasses import replace

from sqlalchemy import Connection, select

from bot.store import characters, schema
from bot.store.characters import SavedCharacter
from bot.store.sql import upsert

_table = schema.last_changes


def keep(connection: Connection, interaction: int, before: SavedCharacter) -> None:
    columns = characters.columns_of(before.system, before.sheet, before.vitals)
    upsert(connection, _table, {"character_id": before.id, "interaction_id": interaction, **columns})


def made_by(connection: Connection, interaction: int) -> list[int]:
    """The ids of the characters whose latest change is this interaction's."""
    return list(connection.scalars(select(_table.c.character_id).filter_by(interaction_id=interaction)))


def before(connection: Connection, character: SavedCharacter) -> SavedCharacter | None:
    """The character as it was before its latest change, if that can be undone."""
    row = connection.execute(select(_table).filter_by(character_id=character.id)).first()
    if row is None:
        return None
    sheet, vitals = characters.load_sheet(row.system, row.sheet, characters.vitals_in(row))
    return replace(character, sheet=sheet, vitals=vitals)
