"""Reading and writing, which must behave alike on SQLite and PostgreSQL."""

import asyncio
import logging
import traceback

import pytest
from sqlalchemy import event, insert, select

from bot.errors import Conflict, StorageError
from bot.store.schema import facts, members, seats
from bot.store.sql import upsert
from rules.errors import Refusal
from tests.store.rows import add_encounter, add_fact, all_facts, opened


def refuse_after_writing(connection):
    add_fact("refused")(connection)
    raise Refusal("No.")


async def test_a_write_returns_its_value_and_outlasts_the_process(url):
    async with opened(url) as db:
        assert await db.write(add_encounter(1)) == 1
        await db.write(add_fact("kept"))
    async with opened(url) as db:
        assert await db.read(all_facts) == {"kept": "yes"}


async def test_a_lone_write_that_raises_changes_nothing(db):
    with pytest.raises(Refusal):
        await db.write(refuse_after_writing)
    assert await db.write(all_facts) == {}


async def test_writes_that_arrive_together_share_a_commit_but_not_their_failures(db):
    commits = []
    await db.write(lambda connection: event.listen(connection, "commit", commits.append))
    commits.clear()
    works = [refuse_after_writing, add_fact("a"), add_fact("a", "again"), refuse_after_writing, add_fact("b")]

    outcomes = await asyncio.gather(*(db.write(work) for work in works), return_exceptions=True)

    assert [type(outcome) for outcome in outcomes] == [Refusal, int, Conflict, Refusal, int]
    assert await db.read(all_facts) == {"a": "yes", "b": "yes"}
    assert len(commits) == 1


async def test_many_writes_that_read_first_each_run_once_and_in_order(db):
    def count(connection):
        number = int(all_facts(connection).get("count", 0)) + 1
        upsert(connection, facts, {"name": "count", "value": str(number)})
        return number

    assert await asyncio.gather(*(db.write(count) for _ in range(200))) == list(range(1, 201))


async def test_cancelling_a_caller_does_not_stop_its_commit(db):
    def cancel_midway(connection):
        add_fact("first")(connection)
        caller.cancel()
        add_fact("second")(connection)

    caller = asyncio.create_task(db.write(cancel_midway))
    with pytest.raises(asyncio.CancelledError):
        await caller
    assert set(await db.write(all_facts)) == {"first", "second"}


async def test_closing_finishes_queued_writes_and_refuses_later_ones(url):
    async with opened(url) as db:
        writes = [asyncio.create_task(db.write(add_fact(str(number)))) for number in range(50)]
        await asyncio.sleep(0)
        await db.close()
        assert await asyncio.gather(*writes) == [1] * 50
        for use in (db.read, db.write):
            with pytest.raises(StorageError, match="closed"):
                await use(all_facts)


async def test_an_idle_database_leaves_no_task_running(db):
    before = asyncio.all_tasks()
    await db.write(add_fact("a"))
    await asyncio.sleep(0)
    assert asyncio.all_tasks() <= before


async def test_a_read_sees_one_moment_while_writes_go_on(db):
    def read_twice(connection):
        first = all_facts(connection)
        writes.append(asyncio.ensure_future(db.write(add_fact("later"))))
        for _ in range(100_000):
            if writes[0].done():
                break
            connection.execute(select(1))
        return first, all_facts(connection)

    writes = []
    assert await db.read(read_twice) == ({}, {})
    assert writes[0].result() == 1


async def test_a_read_cannot_write(db):
    for _ in range(2):  # The second is on a connection that has been back to the pool.
        with pytest.raises(StorageError, match=r"read-?only"):
            await db.read(add_fact("a"))


async def test_a_missing_parent_row_is_a_conflict(db):
    with pytest.raises(Conflict):
        await db.write(lambda connection: connection.execute(insert(members), {"encounter_id": 9, "user_id": 1}))


async def test_a_channel_has_one_running_encounter(db):
    await db.write(add_encounter(1))
    with pytest.raises(Conflict):
        await db.write(add_encounter(1))


async def test_upsert_sets_only_the_named_columns_or_none(db):
    def work(connection):
        key = {"encounter_id": add_encounter(1)(connection)}
        upsert(connection, seats, *[key | {"seat": seat, "name": "Old", "player_id": 7} for seat in (1, 2)])
        upsert(connection, seats, key | {"seat": 1, "name": "New"})
        upsert(connection, seats, *[key | {"seat": seat, "name": "Late"} for seat in (2, 3)], update=False)
        upsert(connection, seats)
        upsert(connection, members, *[key | {"user_id": 7}] * 2)
        return connection.execute(select(seats.c.name, seats.c.player_id).order_by(seats.c.seat)).all()

    assert await db.write(work) == [("New", 7), ("Old", 7), ("Late", None)]


@pytest.mark.parametrize(
    "work",
    [
        add_fact("private words"),
        add_fact("more private words", None),
        lambda connection: connection.execute(insert(members), {"encounter_id": 1, "user_id": "private words"}),
    ],
    ids=["duplicate", "null", "wrong type"],
)
async def test_stored_text_reaches_neither_logs_nor_tracebacks(db, caplog, work):
    caplog.set_level(logging.DEBUG)
    secret = "private words"
    await db.write(add_fact(secret))
    with pytest.raises((Conflict, StorageError)) as raised:
        await db.write(work)
    assert secret not in caplog.text + "".join(traceback.format_exception(raised.type, raised.value, None))
