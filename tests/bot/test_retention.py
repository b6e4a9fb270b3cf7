"""How long data is kept: a server's after it removes the bot, ended encounters, and rolls outside encounters."""

from functools import partial

import pytest
from simcord.backend.serializers import guild_create_payload

from bot.place import SHARD_SHIFT, Shards
from bot.store import retention
from tests.bot.chronicle import turned_down
from tests.bot.driver import MIRA, THUG, open_table, text_of
from tests.bot.files import on_disk, rows

HOST_ONLY = {"alembic_version", "facts", "sqlite_sequence"}


async def fill(table):
    await table.slash("Mira", "character create", name="Zinnia", stats=MIRA)
    await table.slash("Mira", "character use", name="Zinnia", share=True)
    await table.slash("Mira", "roll", dice="5")
    table.user("GM", manage_guild=True)
    await table.slash("GM", "gain", points="XP", character="party")
    await table.slash("GM", "roll", dice="wits", ask="party")
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"], settings={"deadline": "24h"})
    await table.slash("GM", "attack", target="Mira")
    await table.wait()


async def lose_server(table, **how):
    """Only the gateway's event, so that the server is still there to come back to."""
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), **how})
    await table.env.settle()


async def regain_server(table, unavailable=None):
    """Discord says `unavailable: false` of a server that it had listed on connecting, and nothing of a new one."""
    backend = table.env.backend
    server = guild_create_payload(backend, backend.guilds[table.guild.id])
    backend.emit("GUILD_CREATE", server | {"unavailable": unavailable})
    await table.wait()


async def test_a_servers_data_goes_thirty_days_after_it_removes_the_bot(table):
    await fill(table)
    assert {"chosen_characters", "last_changes", "called_rolls"} <= rows(table).keys()
    rolled = table.dice.rolled
    await lose_server(table)
    await table.wait(days=29)
    assert table.dice.rolled == rolled
    assert on_disk(table, "Zinnia", "Thug") == {"Zinnia", "Thug"}

    await table.wait(days=1)
    await table.wait(hours=1)
    assert rows(table).keys() <= HOST_ONLY
    assert not on_disk(table, "Zinnia", "Thug")
    await regain_server(table)
    assert "no encounter" in await table.refused("GM", "encounter pause")


@pytest.mark.parametrize("unavailable", [None, False])
async def test_coming_back_cancels_it_and_the_attack_still_waits(table, unavailable):
    await fill(table)
    await lose_server(table)
    await table.wait(days=20)
    await regain_server(table, unavailable)
    assert "departures" not in rows(table)
    await table.wait(days=20)
    assert (await table.log())["waiting_for"] == ["Mira"]
    await table.press("Mira", "Dodge")
    assert not (await table.log())["waiting_for"]


async def test_an_outage_is_no_removal(table):
    await fill(table)
    await lose_server(table, unavailable=True)
    await table.wait(days=1)
    await table.wait(days=31)
    assert "departures" not in rows(table)
    assert on_disk(table, "Zinnia")


async def test_a_removal_while_the_bot_was_down_counts_from_its_return(table):
    await table.slash("Mira", "character create", name="Zinnia", stats=MIRA)
    await table.bot.close()
    table.env.backend.remove_guild(table.guild.id)
    await table.restart(days=40)
    await table.wait()
    await table.wait(days=29)
    assert on_disk(table, "Zinnia")
    await table.wait(days=1)
    await table.wait(hours=1)
    assert not on_disk(table, "Zinnia")


async def test_a_return_while_the_bot_was_down_cancels_it(table):
    await fill(table)
    await lose_server(table)
    assert "departures" in rows(table)
    await table.restart(days=40)
    await table.wait()
    assert "departures" not in rows(table)
    assert on_disk(table, "Zinnia")


async def test_ended_encounters_and_loose_rolls_go_and_the_rest_stays(tmp_path):
    async with open_table(tmp_path, "[retention]\nended_encounter_days = 40") as table:
        await table.slash("Mira", "character create", name="Zinnia", stats=MIRA)
        await table.slash("Mira", "roll", dice="5")
        await table.fight(Ogre=THUG, foes=["Ogre"])
        await table.slash("GM", "encounter end")
        await table.fight(Troll=THUG, foes=["Troll"])

        await table.wait(days=29)
        assert "loose_rolls" in rows(table)
        await table.wait(days=10)
        await table.wait(hours=1)
        assert "loose_rolls" not in rows(table)
        assert on_disk(table, "Ogre")
        await table.wait(days=1)
        await table.wait(hours=1)
        assert on_disk(table, "Ogre", "Troll", "Zinnia") == {"Troll", "Zinnia"}


async def test_a_called_roll_goes_with_the_other_loose_rolls_and_its_button_says_so(chronicle):
    await chronicle.slash("GM", "roll", dice="wits", ask="party")
    await chronicle.press("Bob", "Roll")
    await chronicle.wait(days=30)
    await chronicle.wait(hours=1)
    assert "called_rolls" not in rows(chronicle)
    await turned_down(chronicle, chronicle.press("Ann", "Roll"), "passed")


async def test_a_process_leaves_other_shards_servers_alone(table):
    await table.slash("Mira", "roll", dice="5")
    await table.fight(Ogre=THUG, foes=["Ogre"])
    await table.slash("GM", "encounter end")
    database, guild, now = table.bot.services.database, table.guild.id, table.now.timestamp()
    await database.write(partial(retention.note_departure, guild=guild, now=now))
    shard = (guild >> SHARD_SHIFT) % 2

    def sweep(connection, shards):
        found = retention.servers(connection, shards), retention.departures(connection, shards)
        retention.delete_some_ended(connection, shards, now)
        retention.delete_standalone_rolls(connection, shards, now)
        return found

    assert await database.write(partial(sweep, shards=Shards(2, (1 - shard,)))) == (set(), set())
    assert {"encounters", "loose_rolls"} <= rows(table).keys()
    assert await database.write(partial(sweep, shards=Shards(2, (shard,)))) == ({guild}, {guild})
    assert not {"encounters", "loose_rolls"} & rows(table).keys()


@pytest.mark.parametrize("restarts", [0, 2])
async def test_a_clock_that_is_briefly_far_ahead_deletes_nothing_and_stops_no_later_sweep(table, restarts):
    await table.fight(Ogre=THUG, foes=["Ogre"])
    await table.slash("GM", "encounter end")
    await table.wait(days=400)
    for _ in range(restarts):
        await table.restart(minutes=1)
        await table.wait()
    await table.wait(days=-400)
    await table.wait(hours=1)
    assert on_disk(table, "Ogre")

    await table.wait(days=366)
    await table.wait(hours=1)
    assert not on_disk(table, "Ogre")


async def with_the_clock_far_behind(table, *commands, hours=0):
    await table.wait()
    await table.wait(days=-400)
    await table.wait(hours=hours)
    for who, command, options in commands:
        await table.slash(who, command, **options)
    await table.wait(days=400)
    for _ in range(3):
        await table.wait(hours=1)


async def test_what_ends_while_the_clock_is_briefly_far_behind_is_kept_for_its_time(table):
    await table.fight(Ogre=THUG, foes=["Ogre"])
    await table.slash("Ann", "character create", name="Zinnia", stats=MIRA)
    await with_the_clock_far_behind(
        table,
        ("GM", "encounter end", {}),
        ("Ann", "character delete", {"name": "Zinnia"}),
        ("Ann", "roll", {"dice": "5"}),
    )
    assert {"encounters", "deleted_characters", "loose_rolls"} <= rows(table).keys()

    await table.wait(days=365)
    await table.wait(hours=1)
    assert rows(table).keys() <= HOST_ONLY


@pytest.mark.parametrize("hours", [0, 1])
async def test_a_clock_that_is_far_behind_does_not_age_a_server_with_no_bot_user(table, hours):
    await table.slash("Ann", "character create", name="Zinnia", stats=MIRA)
    await lose_server(table)
    await table.slash("Ann", "character list")
    await with_the_clock_far_behind(table, ("Ann", "character list", {}), hours=hours)
    assert on_disk(table, "Zinnia")


@pytest.mark.parametrize(("days", "told"), [(0, 30), (90, 90)])
async def test_a_server_with_no_bot_user_is_told_when_its_data_would_go(tmp_path, days, told):
    async with open_table(tmp_path, f"[retention]\nremoved_server_days = {days}") as table:
        await lose_server(table)
        assert f"if nobody uses me for {told} days" in text_of(await table.slash("Mira", "character list"))


@pytest.mark.parametrize("days", [0, 30])
async def test_a_server_that_plays_with_no_bot_user_is_kept_and_given_the_invite(tmp_path, days):
    async with open_table(tmp_path, f"[retention]\nremoved_server_days = {days}") as table:
        await table.slash("Mira", "character create", name="Zinnia", stats=MIRA)
        await lose_server(table)
        for _ in range(3):
            assert "scope=bot+applications.commands" in text_of(await table.slash("Mira", "character list"))
            assert "scope=bot" not in text_of(await table.slash("Mira", "character list"))
            await table.wait(days=20)
            await table.wait(hours=1)
            assert on_disk(table, "Zinnia")

        await table.wait(days=11)
        await table.wait(hours=1)
        assert not on_disk(table, "Zinnia")
