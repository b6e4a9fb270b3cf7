"""What becomes of a prompt that waits behind another message."""

import asyncio
import math

import pytest

from tests.bot.driver import MIRA
from tests.faults.table import PLAYER, Table
from tests.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

ASH = 103


def options_of(message):
    return [each["label"] for control in message.components for each in control.get("options", ())]


async def with_ashs_turn_stuck(host):
    """Thug's attack on Mira opens Ash's turn, while Discord takes no post. Returns the table and the outage."""
    table = await Table(host).begin({"name": "Ash", "stats": MIRA, "initiative": 15, "player": ASH})
    table.fail("callback", status=404, code=10062)
    outage = table.fail("send", status=503, times=math.inf)
    table.send("attack", target="Mira", weapon="punch")
    await until(lambda: table.calls("send", status=503))
    assert not table.showing(f"<@{ASH}>")
    return table, outage


async def test_a_prompt_that_outlasts_a_kill_is_posted_whole_and_can_be_pressed(host):
    table, outage = await with_ashs_turn_stuck(host)
    await host.bot.kill()
    outage.lift()
    await host.start()

    (prompt,) = await table.until_showing(f"<@{ASH}> your turn")
    assert "Ash passes" in (await host.discord.press(prompt, "Pass", ASH).reply()).text


async def test_a_prompt_that_changed_while_it_waited_is_then_edited(host):
    table, outage = await with_ashs_turn_stuck(host)
    await table.until_told(table.send("encounter add", name="Ghoul", stats=MIRA, player=104), "Your move is made")
    outage.lift()

    await table.until_posted()
    (prompt,) = table.showing("Ash's turn")
    assert f"<@{ASH}> your turn" in prompt.text
    assert "Target: Ghoul" in options_of(prompt)


async def test_an_edit_that_a_kill_cut_off_is_made_again_and_posts_nothing(host):
    table = await Table(host).begin()
    await table.do("pass")
    await table.until_quiet()
    (prompt,) = table.showing("Mira's turn")
    unanswered = table.fail("edit", stored=True, until=asyncio.Event(), times=math.inf)
    await table.do("encounter add", name="Ghoul", stats=MIRA)
    await until(lambda: "Target: Ghoul" in options_of(prompt))
    await host.bot.kill()
    unanswered.lift()
    unanswered.until.set()
    await host.start()

    await table.until_posted()
    assert table.showing("Mira's turn") == [prompt]
    first, second = prompt.edits
    assert first == second


@pytest.mark.parametrize(("route", "status", "code"), [("fetch", 403, 50001), ("edit", 400, 50083)])
async def test_a_prompt_that_cannot_be_read_or_edited_is_posted_anew(host, route, status, code):
    table = await Table(host).begin()
    await table.do("pass")
    await table.until_quiet()
    table.fail(route, status=status, code=code, times=math.inf)
    await table.do("encounter add", name="Ghoul", stats=MIRA)

    await table.until_posted()
    _, anew = table.showing("Mira's turn")
    assert "Target: Ghoul" in options_of(anew)


async def test_a_prompt_that_is_answered_during_its_edit_loses_its_buttons(host):
    table = await Table(host).begin()
    await table.do("pass")
    await table.until_quiet()
    (prompt,) = table.showing("Mira's turn")
    slow = table.fail("fetch", until=asyncio.Event())
    await table.do("encounter add", name="Ghoul", stats=MIRA)
    await until(lambda: table.calls("fetch"))
    passing = table.send("pass", PLAYER)
    await host.until_rows(f"SELECT 1 FROM moves WHERE interaction_id = {passing.id}")
    slow.until.set()

    await table.until_quiet()
    assert "embeds" in prompt.edits[0]
    await until(lambda: not prompt.components)


async def test_a_prompt_that_was_answered_while_it_waited_loses_its_buttons(host):
    table, outage = await with_ashs_turn_stuck(host)
    await table.until_told(table.send("pass", ASH), "Your move is made")
    outage.lift()

    await table.until_posted()
    assert table.showing("defend!")
    assert table.showing("Ash passes")
    (prompt,) = table.showing(f"<@{ASH}>")
    await until(lambda: not prompt.components)
