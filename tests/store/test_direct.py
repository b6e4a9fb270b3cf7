"""Direct statements bypass SQLAlchemy on SQLite, and must behave as they do through it on PostgreSQL."""

import asyncio
import traceback

import pytest
from sqlalchemy import Text, bindparam, delete, func, insert, literal, update

from bot.errors import Conflict
from bot.store.direct import execute_directly
from bot.store.schema import facts
from tests.store.rows import all_facts

pytestmark = pytest.mark.filterwarnings("error")

ADD = insert(facts)
EXCLAIM = (
    update(facts)
    .where(facts.c.name == bindparam("which"))
    .values(value=facts.c.value + func.coalesce(literal(None, Text), "!"))
)
TAKE = delete(facts).where(facts.c.name == bindparam("which")).returning(facts.c.value)


def add(*names):
    return lambda connection: execute_directly(connection, ADD, *({"name": each, "value": "yes"} for each in names))


async def test_they_count_and_return_rows_and_keep_the_values_that_they_were_built_with(db):
    def work(connection):
        add("a", "b")(connection)
        counts = [execute_directly(connection, EXCLAIM, {"which": each}).rowcount for each in "aab?"]
        return counts, [value for [value] in execute_directly(connection, TAKE, {"which": "a"})]

    assert await db.write(work) == ([1, 1, 1, 0], ["yes!!"])
    assert await db.read(all_facts) == {"b": "yes!"}


async def test_one_with_no_rows_of_values_runs_once(db):
    await db.write(execute_directly, insert(facts).values(name="a", value="built in"))
    assert await db.read(all_facts) == {"a": "built in"}


async def test_a_conflict_undoes_its_own_write_alone_and_quotes_nothing(db):
    secret = "private words"
    with pytest.raises(Conflict) as raised:
        await db.write(add("lone", secret, secret))
    assert secret not in "".join(traceback.format_exception(raised.type, raised.value, None))

    outcomes = await asyncio.gather(*map(db.write, [add("a"), add("b", "a"), add("c")]), return_exceptions=True)
    assert [isinstance(each, Conflict) for each in outcomes] == [False, True, False]
    assert set(await db.read(all_facts)) == {"a", "c"}
