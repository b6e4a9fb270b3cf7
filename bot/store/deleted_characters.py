"""Characters that their owners have deleted, kept for a few days in case that was a mistake."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Double, delete, insert, literal, null, select

from bot.place import Shards
from bot.store import characters, facts, schema, scrubs
from bot.store.characters import SavedCharacter
from bot.store.sql import in_shards
from rules import limits

DAYS_KEPT = 7

_SECONDS_KEPT = DAYS_KEPT * 24 * 3600
_COPIED = ("guild_id", "user_id", "system", "sheet", "health", "points", "named_points", "conditions", "encounter_id")

_table = schema.deleted_characters
_c = _table.c


@dataclass(frozen=True, slots=True, kw_only=True)
class Deleted:
    id: int
    name: str
    system: str
    deleted_at: float
    character_id: int | None
    """Its id as a saved character, or None if it was deleted before schema 0007."""


def _owned(guild: int, user: int) -> ColumnElement[bool]:
    return (_c.guild_id == guild) & (_c.user_id == user)


def delete_saved(connection: Connection, guild: int, user: int, character: int, now: float) -> None:
    """Move a saved character to the deleted ones. Past `limits.SAVED_CHARACTERS` of those, the user's oldest go."""
    deleted_at = literal(facts.stamp(connection, now), Double)
    row = select(*schema.characters.c[*_COPIED, "name", "id"], deleted_at).where(schema.characters.c.id == character)
    connection.execute(insert(_table).from_select([*_COPIED, "name", "character_id", "deleted_at"], row))
    characters.remove(connection, character)
    surplus = select(_c.id).where(_owned(guild, user)).order_by(_c.id.desc()).offset(limits.SAVED_CHARACTERS)
    _purge(connection, _c.id.in_(surplus))


def of_user(connection: Connection, guild: int, user: int) -> list[Deleted]:
    """List a user's deleted characters that are still stored, in the order of their deletion."""
    query = select(*_c["id", "name", "system", "deleted_at", "character_id"]).where(_owned(guild, user)).order_by(_c.id)
    return [Deleted(**row) for row in connection.execute(query).mappings()]


def restorable(connection: Connection, guild: int, user: int, now: float) -> dict[str, Deleted]:
    """A user's deleted characters that can still be restored, by name. Of namesakes, the last deleted wins."""
    return {each.name: each for each in of_user(connection, guild, user) if now - each.deleted_at < _SECONDS_KEPT}


def load(connection: Connection, deleted: Deleted) -> SavedCharacter:
    query = select(_table, null().label("channel_id")).where(_c.id == deleted.id)
    return characters.from_row(connection.execute(query).one())


def restore(connection: Connection, deleted: Deleted, name: str) -> int:
    """Make it a saved character again, in any fight that still holds it. Returns its id."""
    row = connection.execute(select(*_c[_COPIED]).where(_c.id == deleted.id)).mappings().one()
    connection.execute(delete(_table).filter_by(id=deleted.id))
    same_id = {"id": deleted.character_id} if deleted.character_id else {}
    saved = insert(schema.characters).values({**row, **same_id, "name": name, "folded_name": name.casefold()})
    return int(connection.execute(saved.returning(schema.characters.c.id)).scalar_one())


def expire(connection: Connection, shards: Shards, now: float) -> None:
    _purge(connection, (_c.deleted_at <= now - _SECONDS_KEPT) & in_shards(_c.guild_id, shards))


def _purge(connection: Connection, which: ColumnElement[bool]) -> None:
    if connection.execute(delete(_table).where(which)).rowcount:
        scrubs.owe(connection)
