"""A host that sleeps, whose clock is set, or whose database goes back to a backup."""

import asyncio
import time
from datetime import timedelta

import pytest

from bot.delivery.background_tasks import Ticker
from bot.fights import deadlines
from bot.store import backups
from tests.bot.driver import MIRA, THUG, labels_of, text_of

HOUR = 3600


@pytest.fixture
def set_clock(table, monkeypatch):
    """Move the system's clock along with the bot's, as sleep does."""

    def move(hours):
        earlier = deadlines.system_time
        monkeypatch.setattr(deadlines, "system_time", lambda: earlier() + hours * HOUR)
        table.now += timedelta(hours=hours)

    return move


@pytest.fixture
async def attacked(table):
    """Mira has 14 of her 24 hours left."""
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"], settings={"pace": "post"})
    await table.slash("GM", "attack", target="Mira")
    await table.wait(hours=10)
    return table


async def assert_hours_left(table, hours):
    await table.wait()
    await table.wait(hours=hours - 1)
    assert "Time ran out" not in text_of(*table.history())
    await table.wait(hours=2)
    assert "Time ran out" in text_of(*table.history())


async def test_sleep_is_downtime(attacked, set_clock):
    set_clock(30)
    await assert_hours_left(attacked, 14)


async def test_sleep_is_given_back_once_when_the_gateway_notices_first(attacked, set_clock):
    set_clock(30)
    await attacked.bot.on_shard_disconnect(0)
    await attacked.bot.on_shard_connect(0)
    await assert_hours_left(attacked, 14)


async def test_a_deadline_recovers_from_a_clock_that_was_far_ahead(attacked, set_clock):
    set_clock(9600)
    await attacked.wait()
    set_clock(-9600)
    await assert_hours_left(attacked, 14)


async def test_a_deadline_recovers_from_a_run_with_the_clock_far_ahead(attacked):
    await attacked.restart(days=400)
    await attacked.wait()
    await attacked.restart(days=-400)
    await assert_hours_left(attacked, 14)


@pytest.mark.parametrize("hours", [(9600, -9600), (9600, 0), (-9600, 0)])
async def test_a_prompt_posted_just_as_the_clock_is_set_keeps_its_length(table, set_clock, hours):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"], settings={"pace": "post"})
    set_clock(hours[0])
    await table.slash("GM", "attack", target="Mira")
    await table.wait()
    set_clock(hours[1])
    await assert_hours_left(table, 24)


async def test_missed_ticks_are_not_replayed():
    loop, times, done = asyncio.get_running_loop(), [], asyncio.Event()

    async def tick():
        times.append(loop.time())
        if len(times) == 1:
            time.sleep(0.2)  # noqa: ASYNC251 - This is the stall.
        if len(times) == 4:
            done.set()

    ticker = Ticker(0.02, tick)
    ticker.start()
    await done.wait()
    ticker.cancel()
    assert times[3] - times[1] > 0.01


@pytest.mark.parametrize("ended", [False, True])
async def test_a_restored_fight_is_asked_again_once_under_a_true_tracker(attacked, ended):
    table, url = attacked, f"sqlite:///{attacked.database}"

    def tracker():
        return text_of(next(each for each in table.history() if each.pinned))

    shown, buttons = tracker(), labels_of(table.history()[-1])
    backup = await backups.back_up(url)
    await table.press("Mira", "Dodge")
    await table.wait(hours=5)
    assert tracker() != shown
    if ended:
        await table.slash("GM", "encounter end")
        await table.wait()

    await table.bot.close()
    await backups.restore(url, backup)
    for _ in range(2):
        await table.restart()
        await table.wait()

    assert text_of(*table.history()).count("restored a backup") == 1
    asked = next(each for each in reversed(table.history()) if "defend!" in text_of(each))
    assert (tracker(), labels_of(asked)) == (shown, buttons)
    await assert_hours_left(table, 14)
