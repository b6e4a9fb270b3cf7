"""A stand-in for Discord on loopback, for tests that run the real `riposte` command as its own process.

    async with StandIn() as discord:
        channel = discord.add_channel()
        async with discord.riposte("run", cwd=tmp_path) as bot:
            await bot.until_ready()
            started = await discord.slash(channel, GM, "encounter start", system="v20").reply()
            discord.fail("send", status=503, times=2)
            joined = await discord.press(started, "Join", PLAYER).reply()
            await bot.kill()

A user is any number. `StandIn` is the whole interface; it hands back the records in `records.py`, the `Fault` in
`faults.py` and the `BotProcess` in `process.py`. Every wait gives up after `PATIENCE` seconds unless told otherwise.

It keeps Discord's three-second window, one reply per interaction, nonces, archived threads, sharding and resuming, and
after `impose_limits` the rate limits too. It checks no permission and no size limit: inject those refusals with `fail`.
It sends no autocomplete, modal or upload.
"""

from tests.standin.payloads import APPLICATION_ID, GUILD_ID
from tests.standin.server import TOKEN, StandIn
from tests.standin.waiting import PATIENCE, until

__all__ = ["APPLICATION_ID", "GUILD_ID", "PATIENCE", "TOKEN", "StandIn", "until"]
