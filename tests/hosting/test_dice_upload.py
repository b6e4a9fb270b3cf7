"""The pictures of dice: their files, and their upload by the bot as its own process."""

import asyncio
import io

import pytest
from matplotlib.image import imread

from bot.hosting.draw_dice import draw
from bot.render.dice import PICTURED
from tests.standin import until


def test_the_files_are_what_the_script_draws():
    assert set(PICTURED[0].picture.parent.iterdir()) == {each.picture for each in PICTURED}
    for face in PICTURED:
        drawn = io.BytesIO()
        draw(face).savefig(drawn, transparent=True)
        drawn.seek(0)
        kept = imread(face.picture)
        assert kept.shape == (128, 128, 4)
        assert abs(kept - imread(drawn)).mean() < 0.002, face  # Another matplotlib may smooth edges differently.


@pytest.mark.parametrize("route", ["emojis", "upload_emoji"])
async def test_a_stalled_upload_holds_up_neither_start_nor_play_nor_shutdown(discord, riposte, route):
    channel, stall = discord.add_channel(), discord.fail(route, until=asyncio.Event())
    async with riposte("run") as bot:
        await bot.until_ready()
        await until(lambda: stall.times == 0)
        assert "`" in (await discord.slash(channel, 1, "roll", dice="7").reply()).text
        assert await bot.stop() == 0
    assert "Traceback" not in bot.output
    assert "ERROR" not in bot.output


async def test_two_bots_on_one_token_upload_each_picture_once(discord, tmp_path):
    (other := tmp_path / "other").mkdir()
    stall = discord.fail("upload_emoji", until=asyncio.Event())
    async with discord.riposte("run", cwd=tmp_path) as slow:
        await until(lambda: stall.times == 0)
        async with discord.riposte("run", cwd=other):
            await until(lambda: len(discord.emojis) == len(PICTURED))
        stall.until.set()
        await until(lambda: "Dice are shown as text" in slow.output)
        assert await slow.stop() == 0
    assert "ERROR" not in slow.output
    uploads = [each.status for each in discord.emoji_calls if each.route == "upload_emoji"]
    assert uploads == [400, *[200] * len(PICTURED)]
