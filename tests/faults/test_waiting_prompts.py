"""What becomes of a prompt that waits behind another message."""

import math

import pytest

from tests.bot.driver import MIRA
from tests.faults.table import Table
from tests.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

ASH = 103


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


async def test_a_prompt_that_changed_while_it_waited_is_followed_by_a_true_one(host):
    table, outage = await with_ashs_turn_stuck(host)
    await table.until_told(table.send("encounter add", name="Ghoul", stats=MIRA, player=104), "Your move is made")
    outage.lift()

    await table.until_posted()
    assert len(table.showing(f"<@{ASH}> your turn")) == 1
    prompt = table.showing("Ash's turn")[-1]
    assert "Target: Ghoul" in [each["label"] for control in prompt.components for each in control.get("options", ())]


async def test_a_prompt_that_was_answered_while_it_waited_loses_its_buttons(host):
    table, outage = await with_ashs_turn_stuck(host)
    await table.until_told(table.send("pass", ASH), "Your move is made")
    outage.lift()

    await table.until_posted()
    assert table.showing("defend!")
    assert table.showing("Ash passes")
    (prompt,) = table.showing(f"<@{ASH}>")
    await until(lambda: not prompt.components)
