"""The migrations build the schema that the code expects, and an upgrade can lose nothing."""

import asyncio
import re
import shutil

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import Connection, delete, insert, inspect, select, text

from bot.errors import StartupError
from bot.store import revisions
from bot.store.backends import backend_for, sqlite_files
from bot.store.database import Database
from bot.store.schema import characters, chosen_characters, encounters, members, metadata, moves, snapshots
from tests.store.rows import add_encounter, opened

HUNG = {"guild_id": 1, "user_id": 2, "system": "v20", "sheet": "{}", "health": ""}
REBUILD_ENCOUNTERS = """
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "never"
    with op.batch_alter_table("encounters", recreate=recreate) as batch:
        batch.add_column(sa.Column("weather", sa.Text))
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Return a function that pretends a new release has come, with one more migration."""

    def install(upgrade):
        folder = shutil.copytree(revisions.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f"revision = 'next'\ndown_revision = {revisions.latest_revision()!r}\ndef upgrade():{upgrade}"
        )
        monkeypatch.setattr(revisions, "MIGRATIONS", folder)

    return install


async def store_a_member(url):
    async with opened(url) as db:
        encounter_id = await db.write(add_encounter(1))
        await db.write(lambda each: each.execute(insert(members), {"encounter_id": encounter_id, "user_id": 7}))


def stored_members(connection):
    return connection.scalars(select(members.c.user_id)).all()


def has_weather(connection):
    return "weather" in {column["name"] for column in inspect(connection).get_columns("encounters")}


async def test_the_migrations_agree_with_the_schema(url):
    def differences(connection):
        revisions.migrate(connection)
        return compare_metadata(MigrationContext.configure(connection), metadata)

    engine = backend_for(url).engine(writes=True)
    async with engine.begin() as connection:
        assert await connection.run_sync(differences) == []
    await engine.dispose()


def test_a_migrated_file_is_defined_word_for_word_as_a_new_one(tmp_path):
    """Alembic's comparison overlooks AUTOINCREMENT and the conditions of indexes."""

    def definitions(build):
        path = tmp_path / build.__name__
        path.touch()
        build(path)
        with sqlite_files.transaction(path, writes=False) as connection:
            rows = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL")
            # A column that is added stands beside the closing bracket, or on the line above it.
            return {name: set(re.split(r",\s+|\s*\n\s*|\)$", sql.replace('"', ""))) for name, sql in rows}

    assert definitions(sqlite_files.migrate) == definitions(sqlite_files.create)


async def test_after_an_upgrade_a_name_without_the_accents_is_free(url):
    def first_release(connection):
        revisions.migrate(connection, "0001")
        connection.execute(insert(characters), {**HUNG, "name": "Hùng", "folded_name": "hung"})

    engine = backend_for(url).engine(writes=True)
    async with engine.begin() as connection:
        await connection.run_sync(first_release)
    await engine.dispose()
    async with opened(url) as db:
        await db.write(lambda each: each.execute(insert(characters), {**HUNG, "name": "Hung", "folded_name": "hung"}))
        assert set(await db.read(lambda each: each.scalars(select(characters.c.folded_name)).all())) == {"hùng", "hung"}


async def test_after_an_upgrade_a_saved_character_has_no_named_points_stated(url):
    def earlier_release(connection):
        revisions.migrate(connection, "0002")
        connection.execute(insert(characters), {**HUNG, "name": "Hung", "folded_name": "hung"})

    engine = backend_for(url).engine(writes=True)
    async with engine.begin() as connection:
        await connection.run_sync(earlier_release)
    await engine.dispose()
    async with opened(url) as db:
        assert await db.read(lambda each: each.scalar(select(characters.c.named_points))) == "{}"


async def test_after_an_upgrade_a_character_that_was_in_use_is_not_shared(url):
    def earlier_release(connection):
        revisions.migrate(connection, "0008")
        connection.execute(insert(characters), {**HUNG, "name": "Hung", "folded_name": "hung"})
        connection.execute(text("INSERT INTO chosen_characters (channel_id, user_id, character_id) VALUES (3, 2, 1)"))

    engine = backend_for(url).engine(writes=True)
    async with engine.begin() as connection:
        await connection.run_sync(earlier_release)
    await engine.dispose()
    async with opened(url) as db:
        assert await db.read(Connection.scalar, select(chosen_characters.c.is_shared)) is False


async def test_after_an_upgrade_json_is_the_same_bytes_and_no_id_is_used_again(url):
    json = '{"name": "Hùng \\"−1\\" \\\\x41"}'

    def earlier_release(connection):
        revisions.migrate(connection, "0004")
        for channel in (1, 2):
            statement = (
                "INSERT INTO encounters (guild_id, channel_id, system, state, last_move, undo_top, undo_depth, "
                "tracked_move, started_at) VALUES (1, :channel, 'v20', :json, 0, 0, 0, 0, 0)"
            )
            connection.execute(text(statement), {"channel": channel, "json": json})
        connection.execute(delete(encounters).filter_by(id=2))
        connection.execute(text("INSERT INTO snapshots VALUES (1, 0, 1, :json)"), {"json": json})
        connection.execute(text("INSERT INTO moves VALUES (1, 1, 5, 6, NULL, :json, false, 0)"), {"json": json})

    engine = backend_for(url).engine(writes=True)
    async with engine.connect() as connection:
        await connection.run_sync(earlier_release)
        await connection.commit()
    await engine.dispose()
    async with opened(url) as db:
        for column in (encounters.c.state, snapshots.c.state, moves.c.events):
            assert await db.read(Connection.scalar, select(column)) == json.encode()
        assert await db.write(add_encounter(3)) == 3


def test_an_upgrade_leaves_no_free_pages_and_gives_open_prompts_their_length(path):
    path.touch()
    with sqlite_files.transaction(path, writes=True) as connection:
        revisions.migrate(connection, "0002")
        connection.exec_driver_sql("INSERT INTO encounters VALUES (1, 1, 1, NULL, 'v20', '{}', 0, 0, 0, 1, 0, 0, NULL)")
        connection.exec_driver_sql("INSERT INTO snapshots VALUES (1, 0, 1, hex(zeroblob(100000)))")
        connection.exec_driver_sql("INSERT INTO prompts VALUES (1, 1, 1, NULL, 1450, 1600, NULL)")
    sqlite_files.migrate(path)
    with sqlite_files.transaction(path, writes=False) as connection:
        assert connection.exec_driver_sql("PRAGMA freelist_count").scalar() == 0
        assert connection.exec_driver_sql("SELECT length FROM prompts").scalar() == 600


async def test_an_upgrade_backs_up_first_and_cascades_to_nothing(url, release, tmp_path):
    await store_a_member(url)
    release(REBUILD_ENCOUNTERS)

    for _ in range(2):
        async with opened(url) as db:
            assert await db.read(has_weather)
            assert await db.read(stored_members) == [7]

    [backup] = (tmp_path / "backups").iterdir()
    with sqlite_files.transaction(backup, writes=False) as connection:
        assert not has_weather(connection)
        assert stored_members(connection) == [7]


async def test_an_upgrade_that_breaks_a_foreign_key_is_taken_back(sqlite_url, path, release):
    await store_a_member(sqlite_url)
    release(REBUILD_ENCOUNTERS + "    op.execute('DELETE FROM encounters')")
    before = path.read_bytes()
    with pytest.raises(StartupError, match="rows of members pointing at nothing"):
        await Database.open(sqlite_url)
    assert path.read_bytes() == before


async def test_bots_that_start_together_on_postgres_migrate_once(postgres_url, release, tmp_path):
    await store_a_member(postgres_url)
    release(REBUILD_ENCOUNTERS)
    for db in await asyncio.gather(*(Database.open(postgres_url) for _ in range(3))):
        assert await db.read(has_weather)
        await db.close()
    assert len(list((tmp_path / "backups").iterdir())) == 1
