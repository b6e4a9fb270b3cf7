"""Makes deleted rows leave a SQLite file and its write-ahead log, while holding the writer only for moments.

Copies of them can be only in the gaps of pages that were written since the last scrub. Every such page goes through the
log, so the scrubber makes the checkpoints in SQLite's place, and notes the pages of each. What an earlier run wrote is
not known, so the first scrub searches the whole file.
"""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import OperationalError

from bot.errors import StorageError
from bot.store.backends.base import LOCK_WAIT_SECONDS, BetweenTransactions
from bot.store.backends.sqlite_cursor import waiting_for_locks
from bot.store.backends.sqlite_pages import MOST_PAGES, Gaps, pages_in_log

LOG_BYTES = 4 << 20
"""SQLite cuts the log back to this size whenever it starts it again, so a larger one is due for a checkpoint."""

_PAGES_AT_ONCE = 250
_READER_WAIT_SECONDS = 0.05
_TRIES = 15


class Scrubber:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._log = Path(f"{path}-wal")
        self._gaps: Gaps | None = None
        self._written: set[int] = set()
        self._knows_all_written = False
        self._busy = asyncio.Lock()

    def close(self) -> None:
        if self._gaps:
            self._gaps.close()

    def checkpoint_if_due(self, connection: Connection) -> None:
        """Call it before each write. As with SQLite's own checkpoints, one that fails is left for the next."""
        with suppress(FileNotFoundError, OperationalError):
            if self._log.stat().st_size > LOG_BYTES:
                _, logged, copied = connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").one()
                if copied == logged:
                    self._written |= pages_in_log(self._log)

    async def scrub(self, between_transactions: BetweenTransactions) -> None:
        async with self._busy:
            await _patiently(between_transactions, self._empty_log)
            page_size, page_count, has_pointer_maps = await between_transactions(_layout)
            if has_pointer_maps or page_count >= MOST_PAGES:
                # In such a file a page does not show what kind it is, which leaves only the slow way.
                await between_transactions(_vacuum)
                await _patiently(between_transactions, self._empty_log)
                return
            self._gaps = self._gaps or Gaps(self._path, page_size)
            pages = sorted(self._written) if self._knows_all_written else range(1, page_count + 1)
            self._written, self._knows_all_written = set(), False
            await self._clear(between_transactions, self._gaps, pages)
            self._knows_all_written = True

    async def _clear(self, between_transactions: BetweenTransactions, gaps: Gaps, pages: Sequence[int]) -> None:
        found: set[int] = set()
        for some in _in_batches(pages):
            found.update(await asyncio.to_thread(gaps.find, some))
        # The search may have misread a page that a checkpoint was just then writing.
        await _patiently(between_transactions, self._empty_log)
        for some in _in_batches(sorted(found | self._written)):
            await _patiently(between_transactions, partial(self._zero, gaps=gaps, pages=some))
        await asyncio.to_thread(gaps.sync)

    def _empty_log(self, connection: Connection) -> bool:
        """False if a reader still needs it."""
        self._written |= pages_in_log(self._log)
        with waiting_for_locks(connection, _READER_WAIT_SECONDS):
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()

    def _zero(self, connection: Connection, gaps: Gaps, pages: Sequence[int]) -> bool:
        """While we hold the write lock and the log is empty, no program has anything to write to the file."""
        if not self._empty_log(connection):
            return False
        # A cached page would bring its gap back with it, when it is next written.
        connection.exec_driver_sql("PRAGMA shrink_memory")
        with waiting_for_locks(connection, LOCK_WAIT_SECONDS):
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        if self._log.stat().st_size:
            return False
        gaps.zero(pages)  # Not on a thread, which a cancellation would leave writing after the lock had gone.
        return True


async def _patiently(between_transactions: BetweenTransactions, attempt: Callable[[Connection], bool]) -> None:
    """Wait for readers a little at a time, letting writes through in between."""
    for _ in range(_TRIES):
        if await between_transactions(attempt):
            return
        await asyncio.sleep(_READER_WAIT_SECONDS)
    raise StorageError("a long read, such as a backup, is still using the deleted data")


def _layout(connection: Connection) -> tuple[int, ...]:
    names = ("page_size", "page_count", "auto_vacuum")
    return tuple(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one() for name in names)


def _vacuum(connection: Connection) -> None:
    connection.exec_driver_sql("PRAGMA temp_store = FILE")
    try:
        with waiting_for_locks(connection, LOCK_WAIT_SECONDS):
            connection.exec_driver_sql("VACUUM")
    finally:
        connection.exec_driver_sql("PRAGMA temp_store = MEMORY")


def _in_batches(pages: Sequence[int]) -> Iterator[Sequence[int]]:
    return (pages[start : start + _PAGES_AT_ONCE] for start in range(0, len(pages), _PAGES_AT_ONCE))
