"""What only a database server can do wrong."""

import asyncio
from contextlib import suppress

import asyncpg
import pytest

from bot.errors import StartupError, StorageError
from bot.store.database import Database
from tests.store.rows import add_fact, all_facts, opened


@pytest.fixture
def url(postgres_url):
    return postgres_url


@pytest.fixture
async def other(url):
    connection = await asyncpg.connect(url)
    yield connection
    await connection.close()


async def test_bots_that_start_together_create_the_schema_once_and_share_it(url):
    databases = await asyncio.gather(*(Database.open(url) for _ in range(3)))
    for number, db in enumerate(databases):
        await db.write(add_fact(str(number)))
        assert len(await db.read(all_facts)) == number + 1
        await db.close()


async def test_a_lost_connection_fails_one_use_and_is_then_replaced(db, other):
    await db.read(all_facts)
    await other.execute(
        "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
        " WHERE datname = current_database() AND application_name = 'riposte'"
    )
    with pytest.raises(StorageError):
        await db.write(add_fact("lost"))
    with suppress(StorageError):
        await db.read(all_facts)
    await db.write(add_fact("kept"))
    assert await db.read(all_facts) == {"kept": "yes"}


async def test_a_lock_fails_the_write(db, other):
    async with other.transaction():
        await other.execute("LOCK facts")
        with pytest.raises(StorageError, match="lock timeout"):
            await db.write(add_fact("a"))
    assert await db.write(add_fact("a")) == 1


async def test_a_newer_database_is_refused(url, other):
    await (await Database.open(url)).close()
    await other.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StartupError, match="newer Riposte"):
        await Database.open(url)


async def test_a_missing_database_is_explained(url):
    with pytest.raises(StartupError, match="does not exist"):
        await Database.open(f"{url}_missing")


async def test_the_address_may_be_spelled_as_providers_do(url):
    async with opened(url.replace("postgresql:", "postgres:") + "?sslmode=prefer") as db:
        assert await db.read(all_facts) == {}


@pytest.mark.parametrize("option", ["colour", "sslmode"])
async def test_a_bad_option_in_the_address_is_explained(url, option):
    with pytest.raises(StartupError, match=option):
        await Database.open(f"{url}?{option}=blue")


async def test_an_absent_server_is_explained_without_the_password(unused_tcp_port):
    with pytest.raises(StartupError, match="Cannot use the database") as raised:
        await Database.open(f"postgresql://riposte:hunter2@127.0.0.1:{unused_tcp_port}/riposte")
    assert "hunter2" not in str(raised.value)
