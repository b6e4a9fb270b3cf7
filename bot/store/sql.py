"""Pieces of SQL that the modules of several tables share."""

from collections.abc import Mapping

from sqlalchemy import BigInteger, ColumnElement, Connection, Table, literal, true
from sqlalchemy.dialects import postgresql, sqlite

from bot.place import SHARD_SHIFT, Shards


def in_shards(guild_id: ColumnElement[int], shards: Shards) -> ColumnElement[bool]:
    """A SQL condition that matches only the rows of the servers on these shards."""
    if shards.ids is None:
        return true()
    return ((guild_id // literal(1 << SHARD_SHIFT, BigInteger)) % shards.count).in_(shards.ids)


def upsert(connection: Connection, table: Table, *rows: Mapping[str, object], update: bool = True) -> None:
    """Insert a few rows that all name the same columns.

    Where a row's primary key is taken, set the columns that it names or, without `update`, leave the old row be.
    """
    if not rows:
        return
    # SQLite and PostgreSQL spell an upsert alike, but SQLAlchemy builds them apart.
    insert = sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
    key = list(table.primary_key)
    if update and (changes := {name: insert.excluded[name] for name in rows[0] if not table.c[name].primary_key}):
        connection.execute(insert.on_conflict_do_update(index_elements=key, set_=changes), rows)
    else:
        connection.execute(insert.on_conflict_do_nothing(index_elements=key), rows)
