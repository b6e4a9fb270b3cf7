"""A gateway that stops sending without closing, while calls over HTTP still work."""

import asyncio

import pytest

from bot.place import SHARD_SHIFT
from tests.faults.host import HOUR, Host
from tests.faults.table import PLAYER, Table
from tests.standin import GUILD_ID, PATIENCE, StandIn

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def attacked(host, **options):
    """A fight in which Mira has 20 of her 24 hours left, and the message that asks her."""
    table = await Table(host, **options).begin(pace="post")
    prompt = await table.attack()
    host.skip(4 * HOUR)
    await host.come_round()
    return table, prompt


async def go_silent_past_the_deadline(host, shard=0):
    host.discord.gateway.sessions[shard].flowing.clear()
    host.skip(30 * HOUR)
    await host.until_logged(f"Shard {shard} has not answered")
    await asyncio.sleep(0.5)  # Several rounds of the loop, any of which might time her out.


async def test_a_press_made_into_the_silence_beats_its_deadline(host):
    table, prompt = await attacked(host)
    host.discord.gateway.sessions[0].flowing.clear()
    press = host.discord.press(prompt, "Dodge", PLAYER)
    await go_silent_past_the_deadline(host)

    await host.discord.gateway.disconnect()
    await press.reply()
    assert await table.made(press) == [1]
    assert not table.showing("Time ran out")


@pytest.mark.parametrize("ending", ["resume", "recovery", "kill", "stop"])
async def test_the_silence_is_given_back_but_not_the_time_before(host, ending):
    table, _ = await attacked(host)
    await go_silent_past_the_deadline(host)

    if ending == "resume":
        await host.discord.gateway.disconnect()
    elif ending == "recovery":
        host.discord.gateway.sessions[0].flowing.set()
    else:
        await (host.bot.kill() if ending == "kill" else host.bot.stop())
        await host.start()
    await host.come_round()
    assert await table.time_left() == [20]
    assert not table.showing("Time ran out")

    host.skip(21 * HOUR)
    await table.until_showing("Time ran out")


async def test_one_shard_proves_nothing_about_another(tmp_path):
    async with StandIn(shards=2) as discord, Host(discord, tmp_path) as host:
        discord.reply_seconds = PATIENCE
        await host.start()
        tables = {}
        for guild_id in (GUILD_ID, GUILD_ID + (1 << SHARD_SHIFT)):
            tables[(guild_id >> SHARD_SHIFT) % 2], _ = await attacked(host, guild_id=guild_id)

        await go_silent_past_the_deadline(host, shard=1)
        await tables[0].until_showing("Time ran out")
        await tables[0].do("status")
        await asyncio.sleep(0.5)
        assert not tables[1].showing("Time ran out")


async def test_an_acknowledged_heartbeat_is_proof_enough(tmp_path):
    async with StandIn() as discord, Host(discord, tmp_path) as host:
        discord.reply_seconds = PATIENCE
        discord.gateway.heartbeat_ms, discord.gateway.answers_member_requests = 500, False
        await host.start()
        table = await Table(host).begin(pace="post")
        await table.attack()
        host.skip(25 * HOUR)
        await table.until_showing("Time ran out")
