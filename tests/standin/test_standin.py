"""The stand-in behaves as Discord does, in the ways that other tests rely on."""

import math

import aiohttp
import pytest

from tests.standin import GUILD_ID, TOKEN, StandIn, until

USER = 42


@pytest.fixture
async def discord(tmp_path):
    async with StandIn(shards=2) as discord, discord.riposte(cwd=tmp_path, module="tests.standin.echo_bot") as bot:
        await bot.until_ready()
        discord.reply_seconds = 30
        yield discord


async def test_commands_and_buttons_are_answered_on_every_shard_and_in_threads(discord):
    channel = discord.add_channel()
    for place in (channel, discord.add_channel(parent=channel), discord.add_channel(guild_id=GUILD_ID + (1 << 22))):
        message = await discord.slash(place, USER, "echo now", text="hello", to=7).reply()
        assert message.text == "hello 7"
        assert await discord.press(message, "Press", USER).reply() is message
        assert (message.text, message.components) == ("42 pressed", [])
        assert discord.messages_in(place) == [message]
    assert set(discord.gateway.sessions) == {0, 1}

    deferred = await discord.slash(channel, USER, "echo later", text="secret").reply()
    assert (deferred.text, deferred.private, deferred.files) == ("secret", True, {"echo.txt": b"secret"})


async def test_faults_strike_their_route_and_channel_and_a_nonce_posts_once(discord):
    channel, other = discord.add_channel(), discord.add_channel()

    async def post(where, text):
        return (await discord.slash(where, USER, "echo pinned", text=text).reply()).text

    discord.fail("send", status=429)
    discord.fail("send", status=502, stored=True)
    assert await post(channel, "once") == "sent"
    assert [call.status for call in discord.calls if call.route == "send"] == [429, 502, 200]
    assert [(each.text, each.pinned) for each in discord.messages_in(channel)] == [("once\nedited", True)]

    forbidden = discord.fail("send", status=403, code=50013, channel=channel, times=math.inf)
    assert [await post(where, "a") for where in (channel, other, channel)] == [
        "Forbidden 50013",
        "sent",
        "Forbidden 50013",
    ]
    forbidden.lift()
    discord.fail("send", drop=True)
    assert (await post(channel, "b")).startswith(("ServerDisconnectedError", "ClientOSError"))
    assert await post(channel, "b") == "sent"


async def test_an_interaction_takes_one_reply_and_only_in_time(discord):
    channel = discord.add_channel()
    interaction = discord.slash(channel, USER, "echo now", text="first")
    await interaction.reply()
    discord.deliver(interaction)
    await until(lambda: discord.messages[-1].text == "refused with 40060")

    discord.reply_seconds = 0.05
    discord.fail("callback", delay=0.1)
    late = discord.slash(channel, USER, "echo now", text="late")
    await until(lambda: discord.messages[-1].text == "refused with 10062")
    assert late.answer is None


async def test_a_resumed_session_is_sent_what_it_missed(discord):
    channel = discord.add_channel(guild_id=GUILD_ID + (1 << 22))
    session = discord.gateway.sessions[1]
    await discord.gateway.disconnect()
    assert session.socket is None
    assert (await discord.slash(channel, USER, "echo now", text="missed").reply()).text == "missed"
    assert discord.gateway.sessions[1] is session
    assert session.resumes == 1


async def test_a_channels_bucket_counts_down_and_then_refuses():
    async with StandIn() as discord, aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as session:
        busy, quiet = discord.add_channel(), discord.add_channel()
        discord.impose_limits()
        discord.round_trip = 0

        async def post(channel):
            address = f"http://127.0.0.1:{discord.port}/api/channels/{channel.id}/messages"
            async with session.post(address, json={"content": "hello"}) as response:
                return response.status, int(response.headers["X-RateLimit-Remaining"])

        assert [await post(busy) for _ in range(6)] == [(200, 4), (200, 3), (200, 2), (200, 1), (200, 0), (429, 0)]
        assert await post(quiet) == (200, 4)
        assert len(discord.messages_in(busy)) == 5
