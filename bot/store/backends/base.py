"""What the store needs from a kind of database."""

from contextlib import AbstractContextManager
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine

# Short enough that a move which meets a lock can still be answered inside Discord's three seconds.
LOCK_WAIT_SECONDS = 1.5
READERS = 4


class Backend(Protocol):
    name: str
    """How messages name the database. It holds no password."""

    backup_folder: Path

    def claim(self) -> AbstractContextManager[object]:
        """Lock the database against other processes, if it is of a kind that cannot be shared."""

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

    async def scrub(self, *, unhurried: bool) -> bool:
        """Wipe deleted data from the database's files. Returns False if that would be slow and is not `unhurried`."""


def backup_path(folder: Path, label: str) -> Path:
    """Return an unused name that sorts by time."""
    stem = f"riposte-{datetime.now(UTC):%Y%m%d-%H%M%S}-{label}"
    path, number = folder / f"{stem}.db", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}.db"
    return path
