"""A cursor that makes fewer trips to aiosqlite's thread.

A trip costs more than most of our statements do. aiosqlite's own cursor makes one to be opened and one to be closed,
around those that do the work. This one opens with its statement, and has nothing to close once its rows are fetched.
"""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class LazyCursor:
    _cursor: aiosqlite.Cursor

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._has_rows_left = False

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._cursor = await self._connection.execute(sql, parameters)
        self._has_rows_left = self._cursor.description is not None

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> None:
        self._cursor = await self._connection.executemany(sql, parameters)

    async def fetchall(self) -> Iterable[Any]:
        rows = await self._cursor.fetchall()
        self._has_rows_left = False
        return rows

    async def close(self) -> None:
        # SQLite resets a statement after its last row, so only an interrupted query still holds anything.
        if self._has_rows_left:
            await self._cursor.close()

    @property
    def description(self) -> Any:
        return self._cursor.description

    @property
    def rowcount(self) -> int:
        return self._cursor.rowcount

    @property
    def lastrowid(self) -> int | None:
        return self._cursor.lastrowid
