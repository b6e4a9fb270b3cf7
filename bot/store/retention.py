"""Servers that have removed the bot, and rows that have been kept long enough."""

from sqlalchemy import ColumnElement, Connection, delete, func, select, union, update

from bot.place import Shards
from bot.store import facts, schema, scrubs
from bot.store.sql import in_shards, upsert

_BATCH = 4

# Every other table's rows go with the encounter or the character that they belong to.
_BY_SERVER = (
    schema.characters,
    schema.deleted_characters,
    schema.encounters,
    schema.settings,
    schema.standalone_rolls,
    schema.dispatches,
    schema.prepared_fights,
)
_departures = schema.departures


def servers(connection: Connection, shards: Shards) -> set[int]:
    """The ids of these shards' servers that have any data stored."""
    queries = (select(each.c.guild_id).where(in_shards(each.c.guild_id, shards)) for each in _BY_SERVER)
    return set(connection.scalars(union(*queries)))


def departures(connection: Connection, shards: Shards) -> set[int]:
    return set(connection.scalars(select(_departures.c.guild_id).where(in_shards(_departures.c.guild_id, shards))))


def long_gone(connection: Connection, shards: Shards, left_before: float, used_before: float) -> list[int]:
    c = _departures.c
    is_idle = c.used_at.is_(None) | (c.used_at <= used_before)
    query = select(c.guild_id).where(c.left_at <= left_before, is_idle, in_shards(c.guild_id, shards))
    return list(connection.scalars(query))


def note_departure(connection: Connection, guild: int, now: float) -> None:
    upsert(connection, _departures, {"guild_id": guild, "left_at": facts.stamp(connection, now)}, update=False)


def note_use(connection: Connection, guild: int, now: float) -> None:
    """Note when a server with no bot user was last used. The time only moves forward."""
    note_departure(connection, guild, now)
    used_at = facts.stamp(connection, now)
    is_earlier = func.coalesce(_departures.c.used_at, 0.0) < used_at
    connection.execute(update(_departures).filter_by(guild_id=guild).where(is_earlier).values(used_at=used_at))


def cancel_departure(connection: Connection, guild: int) -> None:
    connection.execute(delete(_departures).filter_by(guild_id=guild))


def delete_server(connection: Connection, guild: int) -> set[int]:
    """Delete all of a server's data. Returns the channels that had an encounter or a waiting dispatch."""
    queries = (select(each.c.channel_id).filter_by(guild_id=guild) for each in (schema.encounters, schema.dispatches))
    channels = set(connection.scalars(union(*queries)))
    for table in (*_BY_SERVER, _departures):
        connection.execute(delete(table).filter_by(guild_id=guild))
    scrubs.owe(connection)
    return channels


def delete_some_ended(connection: Connection, shards: Shards, before: float) -> list[int]:
    """Delete a few encounters that ended by `before`, and return their ids. A small batch lets moves write too."""
    table = schema.encounters
    return _delete_some(connection, (table.c.ended_at <= before) & in_shards(table.c.guild_id, shards))


def delete_some_ended_on(connection: Connection, guild: int) -> list[int]:
    """Delete a few of a server's ended encounters, and return their ids. This leaves `delete_server` little to do."""
    table = schema.encounters
    return _delete_some(connection, (table.c.guild_id == guild) & table.c.ended_at.is_not(None))


def _delete_some(connection: Connection, where: ColumnElement[bool]) -> list[int]:
    table = schema.encounters
    query = select(table.c.id).where(where).limit(_BATCH)
    if ids := list(connection.scalars(query)):
        connection.execute(delete(table).where(table.c.id.in_(ids)))
        scrubs.owe(connection)
    return ids


def delete_standalone_rolls(connection: Connection, shards: Shards, before: float) -> None:
    table = schema.standalone_rolls
    old = delete(table).where(table.c.made_at <= before, in_shards(table.c.guild_id, shards))
    # Only an attack that nobody answered holds any text, and so is worth a scrub.
    if connection.execute(old.where(table.c.attack.is_not(None))).rowcount:
        scrubs.owe(connection)
    connection.execute(old)
