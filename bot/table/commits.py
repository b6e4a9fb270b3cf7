"""A commit can land and still be reported as failed, as when the connection to a database server drops."""

from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from bot.errors import StorageError
from bot.store.database import Connection, Database

T = TypeVar("T")

_CHECKS = 2  # The first may only find out that its own connection has gone too.


class InDoubt(StorageError):
    """The commit was sent, and the database cannot be asked what came of it."""


async def commit(
    database: Database,
    work: Callable[[Connection], T],
    *,
    has_landed: Callable[[Connection], bool],
    if_in_doubt: Callable[[T], None],
) -> T:
    """Write a few rows. Any `StorageError` other than `InDoubt` means that nothing was written."""
    results: list[T] = []

    def noting_result(connection: Connection) -> T:
        results.append(work(connection))
        return results[0]

    try:
        return await database.write(noting_result, brief=True)
    except StorageError as error:
        landed = await _ask(database, has_landed) if results else False
        if landed is None:
            if_in_doubt(results[0])
            raise InDoubt(str(error)) from None
        if not landed:
            raise
        return results[0]


async def _ask(database: Database, question: Callable[[Connection], bool]) -> bool | None:
    for _ in range(_CHECKS):
        with suppress(StorageError):
            return await database.read(question)
    return None
