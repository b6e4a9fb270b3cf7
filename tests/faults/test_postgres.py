"""Several processes on one PostgreSQL database, and a database server that goes away in mid-commit."""

import asyncio
import re

import asyncpg

from bot.store.backends.postgres import _SCHEMA_LOCK
from tests.faults.host import HOUR, Host
from tests.faults.relay import Relay
from tests.faults.table import PLAYER, Table
from tests.postgres import fresh_postgres
from tests.standin import GUILD_ID, PATIENCE, StandIn, until


def shard(discord, folder, url, number):
    arguments = ("--shard-count", "2", "--shard-ids", str(number))
    return Host(discord, folder / str(number), postgres=url, arguments=arguments)


async def start_together(url, *hosts):
    """Let them all reach the empty database at one moment. Any that made the schema again would fail to start."""
    gate = await asyncpg.connect(url)
    try:
        await gate.execute("SELECT pg_advisory_lock($1)", _SCHEMA_LOCK)
        for each in hosts:
            await each.start(wait=False)
        await hosts[0].until_rows(
            "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory' "
            f"HAVING COUNT(*) = {len(hosts)}"
        )
    finally:
        await gate.close()
    for each in hosts:
        await each.bot.until_ready()


async def play_a_fight(table):
    """Every kind of write that a fight makes. It ends with Mira asked to defend, and two hours to do it in."""
    host = table.host
    await table.begin(pace="post")
    prompt = await table.attack()
    press = table.discord.press(prompt, "Take it", PLAYER)
    await press.reply()
    assert await table.made(press) == [1]
    assert "Undone" in (await table.do("undo")).text
    await table.until_posted()
    assert await table.time_left() == [24]

    await table.do("encounter pause")
    host.skip(30 * HOUR)
    await table.do("encounter resume")
    assert await table.time_left() == [24]

    await table.do("settings set", name="deadline", value="2h", scope="server")
    await table.until_stored(f"id IN (SELECT encounter_id FROM prompts WHERE due_at < {host.now + 3 * HOUR})")
    assert re.search("`deadline` .* set for the server", (await table.do("settings show")).text)
    assert "Mira" in (await table.do("status", PLAYER)).text


async def test_two_processes_share_a_database_and_each_serves_only_its_own_servers(tmp_path):
    async with (
        fresh_postgres() as url,
        StandIn(shards=2) as discord,
        shard(discord, tmp_path, url, 0) as left,
        shard(discord, tmp_path, url, 1) as right,
    ):
        discord.reply_seconds = PATIENCE
        ours, theirs = Table(left), Table(right, guild_id=GUILD_ID + (1 << 22))
        await start_together(url, left, right)
        await asyncio.gather(play_a_fight(ours), play_a_fight(theirs))

        # The right process dies with a post still to make. The left one runs on, past both deadlines, and restarts.
        theirs.fail("callback", status=404, code=10062)
        outage = theirs.fail("send", status=503, times=1000)
        theirs.mark("stranded")
        await until(lambda: theirs.calls("send", status=503))
        await right.bot.kill()
        outage.lift()
        left.skip(1.6 * HOUR)
        await ours.until_showing("a reminder")
        left.skip(HOUR)
        await ours.until_showing("Time ran out")
        assert await left.bot.stop() == 0
        assert " ERROR " not in left.bot.output + right.bot.output
        left.skip(5 * HOUR)
        await left.start()
        await left.come_round()
        assert not [each for text in ("stranded", "a reminder", "Time ran out") for each in theirs.showing(text)]
        assert await theirs.time_left() == [2]

        # Its downtime is measured from its own heartbeat, and not from its neighbour's.
        right.skip(left.now - right.now)
        await right.start()
        await theirs.until_showing("stranded")
        assert await theirs.time_left() == [2]
        right.skip(3 * HOUR)
        await theirs.until_showing("Time ran out")

        for table in (ours, theirs):
            assert (await table.do("encounter end")).files
            await table.until_quiet()
            assert len(table.showing("Time ran out")) == 1
            assert " ERROR " not in table.host.bot.output


async def test_a_commit_whose_answer_is_lost_is_never_denied_and_its_result_is_posted(tmp_path):
    async with (
        fresh_postgres() as url,
        Relay(url) as relay,
        StandIn() as discord,
        Host(discord, tmp_path, postgres=url) as host,
    ):
        discord.reply_seconds = PATIENCE
        host.configure(relay.url)
        table = Table(host)
        await host.start()
        await table.begin()

        relay.lose_commit_of("blip", stay_down=False)
        blip = table.mark("blip")
        assert "blip" in (await blip.reply()).text
        await table.until_quiet()

        relay.lose_commit_of("outage", stay_down=True)
        doubtful = table.mark("outage")
        await table.until_told(doubtful, "cannot tell yet")
        refused = table.mark("meanwhile")
        await table.until_told(refused, "That was not done")
        relay.is_down = False

        await table.until_showing("outage")
        assert "after" in (await table.mark("after").reply()).text
        assert await table.made(blip, doubtful, refused) == [1, 1, 0]
        assert relay.cuts == 2
        assert "Traceback" not in host.bot.output
