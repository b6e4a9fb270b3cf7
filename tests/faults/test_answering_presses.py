"""Whatever becomes of a press's own answer, its result shows in order and its prompt loses its buttons."""

import asyncio
import math

import pytest
from discord import MessageFlags

from tests.bot.driver import MIRA
from tests.faults.table import GM, PLAYER, Table
from tests.standin import until

pytestmark = pytest.mark.asyncio(loop_scope="module")

FAULTS = {
    "too late": ("callback", {"status": 404, "code": 10062}),
    "answer refused": ("callback", {"status": 503}),
    "answer kept, but not acknowledged": ("callback", {"drop": True, "stored": True}),
    "token gone": ("followup", {"status": 404, "code": 10015}),
    "followup rate limited": ("followup", {"status": 429}),
}


@pytest.mark.parametrize(("route", "fault"), FAULTS.values(), ids=FAULTS)
async def test_a_pressed_move_is_shown_once_and_in_order(table, route, fault):
    prompt = await table.attack()
    struck = table.fail(route, **fault)
    press = table.discord.press(prompt, "Take it", PLAYER)

    (turn,) = await table.until_showing("Mira's turn")
    await until(lambda: not prompt.components)
    (result,) = table.showing("Thug hits Mira")
    assert (await table.made(press), struck.times) == ([1], 0)
    assert result.id < turn.id
    assert turn.body["allowed_mentions"]["users"] == [PLAYER]


async def test_a_prompt_whose_sender_has_expired_is_edited_through_the_channel(table):
    table.fail("edit_reply", status=401, code=50027, times=math.inf)
    prompt = await table.attack()
    await table.do("take", PLAYER)
    await until(lambda: not prompt.components)
    assert table.calls("edit_reply", status=401)


async def test_a_result_keeps_clear_of_a_message_that_is_about_to_lose_its_buttons(host):
    table = await Table(host).begin({"name": "Ash", "stats": MIRA, "initiative": 15, "player": PLAYER + 1})
    await table.do("settings set", name="detail", value="brief")
    await table.do("settings set", name="deadline", value="4m")
    prompt = await table.attack()
    slow = table.fail("edit_reply", until=asyncio.Event())
    host.skip(190)  # A reminder now carries the prompt.
    await until(lambda: not slow.times)
    table.discord.press(prompt, "Take it", PLAYER)
    (result,) = await table.until_showing("Thug hits Mira")
    slow.until.set()

    await until(lambda: all(each.status for each in table.calls("edit_reply")))
    assert [each["label"] for each in result.components] == ["Breakdown"]


async def test_a_result_keeps_clear_of_a_message_whose_embeds_a_moderator_has_hidden(table):
    prompt = await table.attack()
    prompt.body |= {"flags": MessageFlags(suppress_embeds=True).value, "embeds": []}
    table.discord.press(prompt, "Take it", PLAYER)
    assert await table.until_showing("Thug hits Mira") != [prompt]
    assert prompt.text


@pytest.mark.parametrize("crossing", ["a redraw", "a pick"])
async def test_an_edit_that_crosses_a_press_does_not_bring_its_buttons_back(host, crossing):
    table = await Table(host).begin({"name": "Ghoul", "stats": MIRA, "initiative": 5})
    await table.do("pass")
    await table.until_quiet()
    (prompt,) = table.showing("Mira's turn")
    next_turn = table.fail("followup", until=asyncio.Event())
    if crossing == "a redraw":
        slow = table.fail("edit", until=asyncio.Event(), times=math.inf)
        table.send("encounter add", name="Wolf", stats=MIRA, initiative=1)
    else:
        slow = table.fail("callback", until=asyncio.Event())
        table.discord.press(prompt, "More", PLAYER)
    await until(lambda: any(each.status is None for each in table.calls("edit", "callback")))
    await table.discord.press(prompt, "Pass", PLAYER).reply()
    slow.until.set()
    await until(lambda: len(prompt.edits) > 1)
    next_turn.until.set()

    await table.until_posted()
    await until(lambda: not prompt.components)


async def squad_against_eight(host):
    """Returns the table, at which the squad is to act, and the players by their combatants' names."""
    table, players = Table(host), {f"Hero{number}": PLAYER + number for number in range(8)}
    await table.do("encounter start", system="v20")
    await table.do("encounter add", name="Thug", template="thug", count=8, squad=True, initiative=30)
    for name, user in players.items():
        await table.do("encounter add", name=name, stats=MIRA, player=user, initiative=10 + PLAYER - user)
    await table.do("encounter begin")
    await table.until_quiet()
    return table, players


async def test_a_result_keeps_its_buttons_when_it_is_pressed_while_later_prompts_are_going_out(host):
    table, players = await squad_against_eight(host)
    slow = table.fail("followup", until=asyncio.Event())
    table.send("attack", character="Thug", target=", ".join(players))
    (prompt,) = await table.until_showing("defend!")
    await until(lambda: not slow.times)
    press = table.discord.press(prompt, "Take it", PLAYER)
    await host.until_rows(f"SELECT 1 FROM moves WHERE interaction_id = {press.id}")
    slow.until.set()

    await table.until_quiet()
    assert "hits Hero0" in prompt.text
    assert [each["label"] for each in prompt.components] == ["Breakdown"]
    assert len(prompt.edits) == 1


async def test_eight_players_are_asked_and_answered_within_the_rate_limits(host):
    table, players = await squad_against_eight(host)
    host.discord.impose_limits()
    try:
        table.send("attack", GM, character="Thug", target=", ".join(players))
        await until(lambda: len(table.showing("defend!")) == len(players))
        asked = zip(table.showing("defend!"), players.values(), strict=True)
        presses = [table.discord.press(prompt, "Take it", user) for prompt, user in asked]
        await table.until_showing("hits Hero7")
        await table.until_posted()
    finally:
        host.discord.rate_limits, host.discord.round_trip = None, 0

    assert [len(table.showing(f"hits {name}")) for name in players] == [1] * len(players)
    assert not [each for each in host.discord.calls if each.channel_id == table.channel.id and each.status == 429]
    assert not [each for each in host.discord.messages if each.private and each.interaction_id >= presses[0].id]
