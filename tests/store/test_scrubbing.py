"""Deleted rows leave a SQLite file and its log, and everything else stays."""

import asyncio
import os
import random
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, select, update

from bot.errors import StorageError
from bot.store.backends import sqlite, sqlite_scrubber
from bot.store.backends.sqlite_pages import Gaps
from bot.store.schema import facts
from tests.store.rows import add_fact, all_facts, opened

SMALL_LOG = 64 << 10


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


@pytest.fixture(autouse=True)
def _checkpoint_often(monkeypatch):
    monkeypatch.setattr(sqlite_scrubber, "LOG_BYTES", SMALL_LOG)
    monkeypatch.setattr(sqlite, "_WRITER_PRAGMAS", (*sqlite._WRITER_PRAGMAS, f"journal_size_limit = {SMALL_LOG}"))


async def churn(db, seed):
    """Have rows move between pages, some of them long enough to overflow, and then delete the secret ones."""
    rng = random.Random(seed)
    names = [str(rng.random()) for _ in range(1_500)]

    def add(connection):
        for number, name in enumerate(names):
            length = rng.randint(1, 60 if number % 49 else 2_000)
            add_fact(name, ("public" if number % 5 else "SECRET") * length)(connection)

    def grow(connection, some):
        for name in some:
            connection.execute(update(facts).where(facts.c.name == name), {"value": "public" * rng.randint(1, 90)})

    await db.write(add, brief=True)
    await db.write(grow, names[1::5], brief=True)
    await db.write(grow, names[2::5], brief=True)
    await db.write(lambda connection: connection.execute(delete(facts).where(facts.c.value.startswith("SECRET"))))
    await db.write(add_fact(f"after {seed}"))


def has_secrets(path):
    return any(b"SECRET" in file.read_bytes() for file in path.parent.iterdir())


def is_sound(connection):
    return connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


async def test_secure_delete_and_an_empty_log_are_not_enough(db, path, monkeypatch):
    monkeypatch.setattr(Gaps, "zero", lambda *_: None)
    for seed in range(3):
        await churn(db, seed)
    await db.scrub()
    assert has_secrets(path)


async def test_no_copy_is_left_or_comes_back_and_nothing_else_changes(db, path):
    for seed in range(6):
        await churn(db, seed)
        kept = await db.read(all_facts)
        await db.scrub()
        assert not has_secrets(path)
        assert await db.write(all_facts) == kept
        await db.write(lambda each: each.execute(update(facts).values(value=facts.c.value.concat("."))))
        assert not has_secrets(path)
    assert await db.read(is_sound)


async def test_copies_left_by_an_earlier_run_go_too(url, path):
    async with opened(url) as db:
        for seed in range(3):
            await churn(db, seed)
    assert has_secrets(path)
    async with opened(url) as db:
        await db.scrub()
        assert not has_secrets(path)


async def test_writes_go_on_during_a_scrub(db, path, monkeypatch):
    monkeypatch.setattr(sqlite_scrubber, "_PAGES_AT_ONCE", 10)
    await churn(db, 0)
    kept, scrub = await db.read(all_facts), asyncio.create_task(db.scrub())
    before = len(kept)
    while not scrub.done():
        await db.write(add_fact(name := str(len(kept))))
        kept[name] = "yes"
    await scrub
    assert len(kept) > before + 3
    assert not has_secrets(path)
    assert await db.read(all_facts) == kept
    assert await db.read(is_sound)


async def scrub_until_killed(url):
    """For a process of its own, which dies with half of a batch of pages zeroed and writes going on."""
    zero, batches = Gaps.zero, []

    def zero_and_die(gaps, pages):
        batches.append(pages)
        if len(batches) == 3:
            zero(gaps, pages[: len(pages) // 2])
            os.kill(os.getpid(), signal.SIGKILL)
        zero(gaps, pages)

    Gaps.zero, sqlite_scrubber._PAGES_AT_ONCE = zero_and_die, 6
    async with opened(url) as db:
        scrub, number = asyncio.create_task(db.scrub()), 0
        while not scrub.done():
            await db.write(add_fact(name := f"during {(number := number + 1)}"))
            print(name, flush=True)


async def test_a_kill_in_the_middle_of_a_scrub_loses_nothing(url, path):
    async with opened(url) as db:
        await churn(db, 0)
        kept = await db.read(all_facts)
    script = f"import asyncio, tests.store.test_scrubbing as it; asyncio.run(it.scrub_until_killed({url!r}))"
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, cwd=Path(__file__).parents[2], stdout=asyncio.subprocess.PIPE
    )
    written = (await child.communicate())[0].decode().splitlines()
    assert child.returncode == -signal.SIGKILL
    assert written

    async with opened(url) as db:
        assert await db.read(is_sound)
        assert (await db.read(all_facts)).items() >= (kept | dict.fromkeys(written, "yes")).items()
        await db.scrub()
        assert not has_secrets(path)


async def test_a_later_scrub_looks_only_at_the_pages_written_since(db, monkeypatch):
    await churn(db, 0)
    await db.scrub()
    searched = []
    monkeypatch.setattr(Gaps, "find", lambda _, pages: searched.extend(pages) or [])
    await db.write(add_fact("one more"))
    await db.scrub()
    assert 0 < len(searched) < 10


async def test_a_file_that_its_host_has_set_to_auto_vacuum_is_rewritten(url, path):
    async with opened(url):
        pass
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.executescript("PRAGMA auto_vacuum = FULL; VACUUM")
    async with opened(url) as db:
        await churn(db, 0)
        await db.scrub()
        assert not has_secrets(path)
        assert await db.read(is_sound)


async def test_the_log_does_not_grow_for_ever(db, path):
    for number in range(100):
        await db.write(add_fact(str(number)))
    assert path.with_name("riposte.db-wal").stat().st_size < 2 * SMALL_LOG


async def test_the_log_stays_small_when_writes_share_commits(db, path):
    for lap in range(100):
        await asyncio.gather(*(db.write(add_fact(f"{lap} {each} {'x' * 500}")) for each in range(32)))
        assert path.with_name("riposte.db-wal").stat().st_size < 8 * SMALL_LOG


async def test_scrubbing_says_when_a_reader_kept_it_from_finishing(db, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM facts").fetchall()
        await db.write(add_fact("a"))
        with pytest.raises(StorageError, match="still using"):
            await db.scrub()
    await db.scrub()


async def test_a_cancelled_read_lets_go_of_the_file(db):
    def interrupted(connection):
        reader.cancel()
        connection.execute(select(facts))

    await asyncio.gather(db.write(add_fact("a")), db.write(add_fact("b")))
    reader = asyncio.create_task(db.read(interrupted))
    with pytest.raises(asyncio.CancelledError):
        await reader
    await db.scrub()
    assert len(await db.read(all_facts)) == 2
