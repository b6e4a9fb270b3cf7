"""The demo: its opening in every system, and its page in a real browser."""

import asyncio
import socket
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.async_api import expect

import rules
from bot import cli
from bot.hosting.demo.opening import open_fight
from bot.hosting.demo.server import open_demo_server
from bot.hosting.demo.serving import keep_time
from tests.bot.driver import controls_of, labels_of, text_of
from tests.demo.browser import CHROMIUM, NO_CHROMIUM, open_tab
from tests.demo.process import running_demo
from tests.demo.seeded import SEED

DEMO = (sys.executable, "-m", "bot", "demo")
SEEDED_DEMO = (sys.executable, "-m", "tests.demo.seeded", "demo")

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason=NO_CHROMIUM)


@pytest.fixture(autouse=True)
def _run_this_tree(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))


@pytest.mark.parametrize("system", rules.systems())
async def test_it_opens_on_an_attack_that_is_worth_defending(system):
    async with open_demo_server(datetime.now(UTC)) as server:
        await open_fight(server, system)
        tracker, *earlier, latest = server.channel.history(viewer=server.player)
        server.env.raise_errors()
    assert "Open attacks" in text_of(tracker)
    assert not any(map(labels_of, earlier))
    assert "initiative" not in text_of(*earlier)
    assert server.player.mention in latest.content
    assert any(label.startswith("Dodge") for label in labels_of(latest))
    (starred,) = (each["label"] for each in controls_of(latest) if each.get("emoji"))
    assert starred in ("Dodge", "Parry")


@needs_chromium
@pytest.mark.parametrize("system", ["mage-revised", "zerospace"])
async def test_a_visitor_dodges_and_then_plays_a_foe(system, tmp_path):
    async with running_demo(*SEEDED_DEMO, "--system", system, folder=tmp_path) as url, open_tab(url) as tab:
        result = tab.messages.nth(await tab.messages.count() - 1)
        await tab.press("Dodge")
        await result.filter(has_text="Thug's").wait_for()
        await expect(result.get_by_text("Thug's").first).to_be_in_viewport()
        await expect(tab.messages.first).not_to_contain_text("Open attacks")

        await tab.view_as("GM")
        await tab.press("Answer")
        await tab.messages.last.get_by_role("button", name="Attack").first.wait_for()


@needs_chromium
async def test_time_passes_and_what_the_bot_posts_by_itself_appears():
    async with open_demo_server(datetime.now(UTC)) as server:
        await open_fight(server, "mage-revised")
        server.dice.seed(SEED)
        await server.gm.slash(server.channel, "settings set", name="deadline", value="10s")
        async with server.preview() as preview, open_tab(preview.url) as tab:
            stop = asyncio.Event()
            clock = asyncio.create_task(keep_time(server.env, preview, stop))
            try:
                await tab.messages.filter(has_text="Time ran out").first.wait_for()
            finally:
                stop.set()
                await clock


def test_a_missing_extra_is_explained(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert cli.main(["demo"]) == 1
    assert "demo extra" in capsys.readouterr().err


def test_a_port_that_is_taken_is_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        command = [*DEMO, "--port", str(taken.getsockname()[1])]
        ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=120, check=False)
    assert ended.returncode == 1
    assert "could not be served" in ended.stderr
    assert "Traceback" not in ended.stderr
