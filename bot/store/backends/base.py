"""What the store needs from a kind of database."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol, TypeVar

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

# Short enough that a move which meets a lock can still be answered inside Discord's three seconds.
LOCK_WAIT_SECONDS = 1.5
BRIEF_WORK = "brief work"
"""A key in a connection's `info`, true while it runs work that changes only a few rows."""
READERS = 4

T = TypeVar("T")


@contextmanager
def briefly(connection: Connection, *, is_brief: bool) -> Iterator[None]:
    info = connection.info  # It cannot be reached once the connection has been lost.
    info[BRIEF_WORK] = is_brief
    try:
        yield
    finally:
        info[BRIEF_WORK] = False


class BetweenTransactions(Protocol):
    async def __call__(self, work: Callable[[Connection], T]) -> T:
        """Run work on the writer's connection, while writes wait."""


class Backend(Protocol):
    name: str
    """How messages name the database. It holds no password."""

    backup_folder: Path

    def claim(self) -> AbstractContextManager[object]:
        """Keep out any other process that cannot share the database."""

    def require_writable(self) -> None:
        """Raise `StartupError` if this user could not change the database."""

    async def check(self) -> str | None:
        """Return the schema's revision, or None if there is no schema yet. Refuse a bad database; change nothing."""

    async def prepare(self) -> None:
        """Create the schema or, after a backup, migrate it."""

    async def back_up(self, target: Path) -> None:
        """Write a consistent copy as a new SQLite file, even while the bot runs."""

    async def restore(self, source: Path) -> Path | None:
        """Take on the contents of a SQLite file. Return where the old contents were put, if there were any."""

    def engine(self, *, writes: bool) -> AsyncEngine: ...

    def begin(self, connection: Connection, *, writes: bool) -> None: ...

    async def scrub(self, between_transactions: BetweenTransactions) -> None:
        """Make what has been deleted leave the files too."""


def backup_path(folder: Path, label: str) -> Path:
    """Return an unused name that sorts by time."""
    stem = f"riposte-{datetime.now(UTC):%Y%m%d-%H%M%S}-{label}"
    path, number = folder / f"{stem}.db", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.db"
    return path
