"""Deleted rows leave a SQLite file and its log, and everything else stays."""

import asyncio
import random
import sqlite3
import threading
import time
from contextlib import closing

import pytest
from sqlalchemy import delete, select, update

from bot.errors import StorageError
from bot.store.backends import sqlite_files
from bot.store.schema import facts
from tests.store.rows import add_fact, all_facts, opened


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


@pytest.fixture
def _large(monkeypatch):
    monkeypatch.setattr(sqlite_files, "_QUICK_VACUUM_BYTES", 0)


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

    await db.write(add)
    await db.write(grow, names[1::5])
    await db.write(grow, names[2::5])
    await db.write(lambda connection: connection.execute(delete(facts).where(facts.c.value.startswith("SECRET"))))
    await db.write(add_fact(f"after {seed}"))


def has_secrets(path):
    return any(b"SECRET" in file.read_bytes() for file in path.parent.iterdir())


def is_sound(connection):
    return connection.exec_driver_sql("PRAGMA integrity_check").scalar() == "ok"


@pytest.mark.usefixtures("_large")
async def test_a_large_file_keeps_stray_copies_and_says_so_until_there_is_no_hurry(db, path):
    for seed in range(3):
        await churn(db, seed)
    assert not await db.scrub()
    assert has_secrets(path)
    assert path.with_name("riposte.db-wal").stat().st_size == 0

    assert await db.scrub(unhurried=True)
    assert not has_secrets(path)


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


async def test_a_write_waits_for_one_scrub_at_most(db, path):
    await churn(db, 0)
    kept, scrubs = await db.read(all_facts), [asyncio.create_task(db.scrub()) for _ in range(5)]
    await asyncio.sleep(0.001)
    await db.write(add_fact("meanwhile"))
    assert not scrubs[2].done()
    assert await asyncio.gather(*scrubs) == [True] * 5
    assert not has_secrets(path)
    assert await db.read(all_facts) == kept | {"meanwhile": "yes"}


async def test_closing_waits_for_a_scrub_whose_caller_has_gone(url, path, monkeypatch):
    begun, finished = threading.Event(), []

    def slowly(*args, real=sqlite_files.scrub, **options):
        begun.set()
        time.sleep(0.2)
        finished.append(real(*args, **options))

    monkeypatch.setattr(sqlite_files, "scrub", slowly)
    async with opened(url) as db:
        caller = asyncio.create_task(db.scrub())
        await asyncio.to_thread(begun.wait)
        caller.cancel()
    assert finished == [True]


async def test_a_file_that_its_host_has_set_to_auto_vacuum_is_scrubbed_too(url, path):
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
    for lap in range(40):
        await asyncio.gather(*(db.write(add_fact(f"{lap} {each}", "x" * 20_000)) for each in range(32)))
        assert path.with_name("riposte.db-wal").stat().st_size < 6_000_000
    assert path.stat().st_size > 20_000_000


async def test_scrubbing_says_when_a_reader_kept_it_from_finishing(db, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM facts").fetchall()
        await db.write(add_fact("a"))
        log_size = path.with_name("riposte.db-wal").stat().st_size
        for _ in range(3):
            with pytest.raises(StorageError, match="still using"):
                await db.scrub(unhurried=True)
        assert path.with_name("riposte.db-wal").stat().st_size == log_size
    assert await db.scrub()


async def test_it_says_so_too_when_a_reader_holds_the_file_as_it_was_before_the_rewrite(db, path):
    assert await db.scrub()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM facts").fetchall()
        with pytest.raises(StorageError, match="still using"):
            await db.scrub()
        assert path.with_name("riposte.db-wal").stat().st_size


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
