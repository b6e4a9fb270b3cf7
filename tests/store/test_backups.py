"""Backing up, restoring, and moving to PostgreSQL."""

import asyncio

import pytest
from sqlalchemy import Boolean, Double, LargeBinary, Text, delete, insert, select

from bot.errors import StartupError
from bot.store import backups, facts, restores
from bot.store.schema import encounters, metadata
from tests.store.rows import add_encounter, add_fact, all_facts, everything, opened


def fill(connection):
    """Put a row in every table, and use up the encounter numbers to 3."""
    for channel_id in (1, 2, 3):
        add_encounter(channel_id)(connection)
    connection.execute(delete(encounters).where(encounters.c.id > 1))
    samples = {Text: "Zoë ⚔", LargeBinary: b"\x00\xff", Boolean: True, Double: 1.8e9 + 0.125}
    for table in metadata.sorted_tables:
        if table is not encounters:
            columns = [column for column in table.c if column is not table.autoincrement_column]
            row = {each.name: samples.get(type(each.type), 5) for each in columns}
            row |= {key.parent.name: connection.scalar(select(key.column)) for key in table.foreign_keys}
            connection.execute(insert(table), row)
    return everything(connection)


def without_restore_marks(connection):
    facts.unmark(connection, restores.RESTORED, 1)
    facts.remove(connection, restores.IDS_OWED)
    return everything(connection)


async def assert_holds(url, rows):
    async with opened(url) as db:
        assert await db.write(without_restore_marks) == rows
        assert await db.write(add_encounter(9)) == 4


async def test_a_backup_of_a_running_bot_restores_every_row_and_counter(url, tmp_path):
    async with opened(url) as db:
        rows = await db.write(fill)
        backup = await backups.back_up(url)
    assert list((tmp_path / "backups").iterdir()) == [backup]
    assert backup.stat().st_mode & 0o077 == 0

    assert await backups.restore("sqlite:///elsewhere.db", backup) is None
    await assert_holds("sqlite:///elsewhere.db", rows)


async def test_a_restore_owes_one_gap_in_the_ids(db):
    await db.write(restores.mark)
    await db.write(restores.skip_row_ids)
    first = await db.write(add_encounter(1))
    await db.write(restores.skip_row_ids)
    assert first > 1_000_000
    assert await db.write(add_encounter(2)) == first + 1


async def test_a_backup_taken_among_writes_has_all_or_none_of_each(url):
    def add_pair(number):
        return lambda connection: [add_fact(f"{side}{number}")(connection) for side in "ab"]

    async def keep_writing():
        for number in range(1, 2_000):
            if not backing_up.done():
                await db.write(add_pair(number))

    async with opened(url) as db:
        await db.write(add_pair(0))
        backing_up = asyncio.create_task(backups.back_up(url))
        backup, _ = await asyncio.gather(backing_up, keep_writing())
    async with opened(f"sqlite:///{backup}") as copy:
        names = set(await copy.read(all_facts))
    assert names == {f"{side}{number}" for side in "ab" for number in range(max(1, len(names) // 2))}


async def test_restoring_keeps_the_database_that_it_replaces(sqlite_url):
    async with opened(sqlite_url) as db:
        rows = await db.write(fill)
        backup = await backups.back_up(sqlite_url)
        await db.write(add_fact("since"))
        with pytest.raises(StartupError, match="Stop it first"):
            await backups.restore(sqlite_url, backup)

    replaced = await backups.restore(sqlite_url, backup)

    await assert_holds(sqlite_url, rows)
    async with opened(f"sqlite:///{replaced}") as old:
        assert "since" in await old.read(all_facts)


async def test_restoring_mends_a_damaged_database(sqlite_url, path):
    async with opened(sqlite_url) as db:
        rows = await db.write(fill)
    backup = await backups.back_up(sqlite_url)
    path.write_bytes(b"ruined" * 999)
    await backups.restore(sqlite_url, backup)
    await assert_holds(sqlite_url, rows)


@pytest.mark.parametrize("contents", [None, b"", b"not a database" * 99], ids=["missing", "empty", "damaged"])
async def test_a_bad_backup_replaces_nothing(sqlite_url, tmp_path, contents):
    async with opened(sqlite_url) as db:
        rows = await db.write(fill)
    if contents is not None:
        (tmp_path / "bad.db").write_bytes(contents)
    with pytest.raises(StartupError, match=r"bad\.db is"):
        await backups.restore(sqlite_url, tmp_path / "bad.db")
    await assert_holds(sqlite_url, rows)


async def test_a_backup_overwrites_nothing_and_needs_a_database(sqlite_url, path, tmp_path):
    with pytest.raises(StartupError, match="nothing to back up"):
        await backups.back_up(sqlite_url)
    async with opened(sqlite_url):
        with pytest.raises(StartupError, match="already exists"):
            await backups.back_up(sqlite_url, path)
        assert len({await backups.back_up(sqlite_url, tmp_path) for _ in range(3)}) == 3


async def test_copying_to_postgres_carries_every_row_and_counter_once(sqlite_url, postgres_url):
    async with opened(sqlite_url) as db:
        rows = await db.write(fill)
        with pytest.raises(StartupError, match="Stop it first"):
            await backups.copy_to_postgres(sqlite_url, postgres_url)

    await backups.copy_to_postgres(sqlite_url, postgres_url)

    with pytest.raises(StartupError, match="already holds data"):
        await backups.copy_to_postgres(sqlite_url, postgres_url)
    await assert_holds(postgres_url, rows)
