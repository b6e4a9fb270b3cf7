"""Makes the pictures in the docs from the real bot: `python -m tests.demo.screenshots FOLDER`."""

import asyncio
import io
import sys
from datetime import UTC, datetime
from pathlib import Path

from PIL import Image

from bot.hosting.demo.opening import open_fight
from bot.hosting.demo.server import open_demo_server
from tests.demo.browser import CHROMIUM, NO_CHROMIUM, open_tab

_EVENING = datetime(2026, 6, 5, 20, 0, tzinfo=UTC)
_SCALE = 2
_MARGIN = 8 * _SCALE
_EDGE = 4 * _SCALE  # Keeps the page's own frame out.
_COLOURS = 128


async def photograph(message):
    await message.page.mouse.move(0, 0)
    picture = Image.open(io.BytesIO(await message.screenshot(animations="disabled"))).convert("RGB")
    return picture.crop((_EDGE, 0, picture.width, picture.height))


async def play(system, defense, seed):
    """The message before the opening prompt, that prompt, the result of `defense`, and the tracker afterwards."""
    async with open_demo_server(_EVENING) as server:
        await open_fight(server, system)
        server.dice.seed(seed)
        async with server.preview() as preview, open_tab(preview.url, height=2400, scale=_SCALE) as tab:
            *_, earlier, message = await tab.messages.all()
            before, prompt = await photograph(earlier), await photograph(message)
            await tab.press(defense)
            result = await photograph(message)
            await server.env.advance_time(60)  # The tracker catches up.
            await preview.refresh()
            await tab.messages.first.filter(has_not_text="Open attacks").wait_for()
            await tab.until_idle()
            return before, prompt, result, await photograph(tab.messages.first)


def stacked(upper, lower):
    sheet = Image.new("RGB", (lower.width, upper.height + lower.height))
    sheet.paste(upper)
    sheet.paste(lower, (0, upper.height))
    return sheet


def save(file, *pictures):
    """Side by side, with few colours to keep the file small."""
    size = sum(each.width + _MARGIN for each in pictures), max(each.height for each in pictures) + 2 * _MARGIN
    sheet = Image.new("RGB", size, pictures[-1].getpixel((-1, -1)))
    left = 0
    for each in pictures:
        sheet.paste(each, (left, _MARGIN))
        left += each.width + _MARGIN
    sheet.quantize(_COLOURS, method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(file, optimize=True)
    print(f"{file}: {file.stat().st_size // 1024} kB")


def main(folder):
    if CHROMIUM is None:
        sys.exit(NO_CHROMIUM)
    folder.mkdir(parents=True, exist_ok=True)
    _, prompt, result, tracker = asyncio.run(play("mage-revised", "Parry", seed=48))
    save(folder / "prompt-and-result.png", prompt, result)
    save(folder / "tracker.png", tracker)
    shot, prompt, result, _ = asyncio.run(play("zerospace", "Dodge", seed=1))
    save(folder / "zerospace.png", stacked(shot, prompt), result)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
