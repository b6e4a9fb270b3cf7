"""What only a SQLite file can do wrong."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import insert

from bot.errors import Conflict, StartupError, StorageError
from bot.store import backups
from bot.store.database import Database
from bot.store.schema import members
from tests.store.rows import add_fact, all_facts, opened

HOLD_OPEN = """
import asyncio, sys
from bot.store.database import Database
from tests.store.rows import add_fact

async def main():
    db = await Database.open(sys.argv[1])
    await db.write(add_fact("answered"))
    print("open", flush=True)
    await asyncio.sleep(60)

asyncio.run(main())
"""
PROJECT = Path(__file__).parents[2]


@pytest.fixture
def url(sqlite_url):
    return sqlite_url


def pragma(text):
    return lambda connection: connection.exec_driver_sql(f"PRAGMA {text}").scalar()


async def test_the_file_is_durable_and_private(db, path):
    names = ["journal_mode", "synchronous", "foreign_keys", "secure_delete"]
    assert [await db.write(pragma(name)) for name in names] == ["wal", 2, 1, 1]
    assert path.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("prefix", ["sqlite:///", "sqlite+aiosqlite:///"])
async def test_a_relative_path_starts_from_the_working_folder(tmp_path, prefix):
    async with opened(f"{prefix}new folder/é#.db"):
        assert (tmp_path / "new folder" / "é#.db").stat().st_size


@pytest.mark.parametrize("bad", ["riposte.db", "sqlite://", "sqlite:///:memory:", "sqlite://a.db", "mysql://u:pw@/d"])
async def test_an_unusable_url_is_refused_with_examples(bad):
    with pytest.raises(StartupError, match=r"as in sqlite:///riposte\.db"):
        await Database.open(bad)


@pytest.mark.parametrize("use", [Database.open, backups.describe], ids=["run", "doctor"])
async def test_a_sqlite_that_is_too_old_is_refused_by_name(url, path, monkeypatch, use):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(StartupError, match=r"needs SQLite 3\.35 or later, and this Python has 3\.34\.1"):
        await use(url)
    assert not path.exists()


async def test_a_folder_in_place_of_the_file_is_explained(url, path):
    path.mkdir()
    with pytest.raises(StartupError, match="Cannot use the database"):
        await Database.open(url)


async def test_a_second_process_is_refused_until_the_first_is_killed(url):
    first = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLD_OPEN, url, cwd=PROJECT, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert await first.stdout.readline() == b"open\n"
        with pytest.raises(StartupError, match="Another Riposte is running"):
            await Database.open(url)
    finally:
        first.kill()
        await first.wait()
    async with opened(url) as db:
        assert await db.read(all_facts) == {"answered": "yes"}


@pytest.mark.parametrize(
    "damage",
    [
        lambda _: b"a shopping list" * 99,
        lambda data: data[:10_000],
        lambda data: data[:8192] + b"\xff" * 4096 + data[12288:],
    ],
    ids=["not a database", "cut short", "a page overwritten"],
)
async def test_a_damaged_file_is_refused_untouched(url, path, damage):
    await (await Database.open(url)).close()
    damaged = damage(path.read_bytes())
    path.write_bytes(damaged)
    with pytest.raises(StartupError, match=r"is damaged.*riposte restore"):
        await Database.open(url)
    assert path.read_bytes() == damaged


@pytest.mark.parametrize(
    ("sql", "complaint"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Riposte"),
        ("DROP TABLE alembic_version", "not Riposte's"),
    ],
)
async def test_a_file_that_is_not_ours_to_change_is_refused_untouched(url, path, sql, complaint):
    await (await Database.open(url)).close()
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(sql)
    before = path.read_bytes()
    with pytest.raises(StartupError, match=complaint):
        await Database.open(url)
    assert path.read_bytes() == before


async def test_a_lock_fails_every_waiting_write_together_and_spares_reads(db, path):
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        errors = await asyncio.gather(*(db.write(add_fact(str(n))) for n in range(100)), return_exceptions=True)
        assert await db.read(all_facts) == {}
    assert [(type(error), str(error)) for error in set(errors)] == [(StorageError, "database is locked")]
    assert await db.write(add_fact("after")) == 1


async def test_on_a_full_disk_exactly_the_writes_that_returned_are_stored(db):
    await db.write(pragma(f"max_page_count = {await db.write(pragma('page_count')) + 5}"))
    values = {"before": "small", "huge": "x" * 100_000, "after": "small"}

    outcomes = await asyncio.gather(*(db.write(add_fact(*each)) for each in values.items()), return_exceptions=True)

    assert isinstance(outcomes[1], StorageError)
    assert "full" in str(outcomes[1])
    assert set(await db.read(all_facts)) == {name for name, result in zip(values, outcomes, strict=True) if result == 1}
    assert await db.write(add_fact("later")) == 1


async def test_a_read_only_database_fails_a_write(db):
    await db.write(lambda connection: connection.exec_driver_sql("PRAGMA query_only = ON"))
    with pytest.raises(StorageError, match="readonly"):
        await db.write(add_fact("a"))


async def test_a_failed_commit_fails_its_whole_batch_and_no_later_write(db):
    def fail_at_the_commit(connection):
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        connection.execute(insert(members), {"encounter_id": 9, "user_id": 1})

    errors = await asyncio.gather(db.write(add_fact("a")), db.write(fail_at_the_commit), return_exceptions=True)
    assert [type(error) for error in errors] == [Conflict, Conflict]
    assert await db.write(all_facts) == {}


async def test_a_file_that_this_user_may_not_write_is_refused_at_the_start(url, path, monkeypatch):
    path.touch()
    monkeypatch.setattr("os.access", lambda place, _: place != path)  # Real permissions would not stop root.
    with pytest.raises(StartupError, match=r"may not write to .*riposte\.db"):
        await Database.open(url)
