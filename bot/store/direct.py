"""Hands a statement straight to SQLite's driver, for SQLAlchemy would spend more on it than SQLite does.

The statement runs on the event loop, even in work that is not brief, so it must change only a few rows, by key. On
PostgreSQL it goes through SQLAlchemy as usual.
"""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Protocol

from sqlalchemy import Connection, TextClause, UpdateBase
from sqlalchemy.dialects import sqlite

DIRECT = "direct connection"
"""A key in the `info` of SQLite's writer, for the same connection without its thread."""

Values = Mapping[str, Any]


class Result(Protocol):
    @property
    def rowcount(self) -> int: ...

    def __iter__(self) -> Iterator[Sequence[Any]]:
        """What a statement with one row of values returns. Read it all, and before `rowcount`."""


def execute_directly(connection: Connection, statement: UpdateBase | TextClause, *rows: Values) -> Result:
    """Run it for each row of values, which all have the same names, or once if there are none.

    Build the statement only once, for its SQL is kept for good, and without `in_`. Values reach the driver unconverted.
    """
    direct: sqlite3.Connection | None = connection.info.get(DIRECT)
    if direct is None:
        return connection.execute(statement, rows or None)
    if not connection.in_transaction():  # SQLAlchemy would otherwise find nothing to commit.
        connection.begin()
    sql, constants = _compiled(statement, *(rows[0] if rows else ()))
    bound = [{**constants, **row} for row in rows or ({},)]
    return direct.executemany(sql, bound) if len(bound) > 1 else direct.execute(sql, *bound)


@cache
def _compiled(statement: UpdateBase | TextClause, *names: str) -> tuple[str, Values]:
    """Its SQL, and the values that it was built with."""
    compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=names)
    return str(compiled), {name: bind.value for bind, name in compiled.bind_names.items() if not bind.required}
