"""Insert-or-update, which SQLite and PostgreSQL spell alike but SQLAlchemy builds apart."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

_Row = Mapping[str, Any]


def upsert(connection: Connection, table: Table, rows: _Row | Sequence[_Row], *, update: bool = True) -> None:
    """Insert rows that all name the same columns.

    Where a row's primary key is taken, set the columns that it names or, without `update`, leave the old row be.
    """
    if rows:
        columns = tuple(rows if isinstance(rows, Mapping) else rows[0]) if update else ()
        connection.execute(_statement(connection.dialect.name, table, columns), rows)


@cache
def _statement(dialect: str, table: Table, columns: tuple[str, ...]) -> Insert:
    insert = sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
    key = list(table.primary_key)
    if changes := {name: insert.excluded[name] for name in columns if not table.c[name].primary_key}:
        return insert.on_conflict_do_update(index_elements=key, set_=changes)
    return insert.on_conflict_do_nothing(index_elements=key)
