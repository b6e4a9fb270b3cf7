"""The fights that each GM has saved for later, on each server."""

from sqlalchemy import Connection, delete, select

from bot.store import schema
from bot.store.codec import dump_state, load_state
from bot.store.sql import upsert
from rules import Encounter
from rules.text.names import spelling

_table = schema.prepared_fights


def _key(guild: int, user: int, name: str) -> dict[str, int | str]:
    return {"guild_id": guild, "user_id": user, "folded_name": spelling(name)}


def systems_by_name(connection: Connection, guild: int, user: int) -> dict[str, str]:
    query = select(_table.c.name, _table.c.system).filter_by(guild_id=guild, user_id=user)
    return {row.name: row.system for row in connection.execute(query.order_by(_table.c.folded_name))}


def get(connection: Connection, guild: int, user: int, name: str) -> Encounter:
    row = connection.execute(select(_table).filter_by(**_key(guild, user, name))).one()
    return load_state(row.system, row.state)


def put(connection: Connection, guild: int, user: int, name: str, fight: Encounter) -> None:
    """Save a fight, replacing any that this user has under the same name."""
    values = {"name": name, "system": fight.system, "state": dump_state(fight)}
    upsert(connection, _table, {**_key(guild, user, name), **values})


def remove(connection: Connection, guild: int, user: int, name: str) -> None:
    connection.execute(delete(_table).filter_by(**_key(guild, user, name)))
