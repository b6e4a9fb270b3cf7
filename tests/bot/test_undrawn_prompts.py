"""Drawing a prompt only when it is sent costs nobody a ping, a choice or a clock."""

from contextlib import asynccontextmanager
from unittest.mock import AsyncMock, patch

import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, labels_of, mentioning, text_of

BY_POST = {"pace": "post"}


@asynccontextmanager
async def outage(table):
    """Discord takes no post, and then all that waited. Gives a list, which is filled with those."""
    seen, posted = len(table.history()), []
    with (
        patch("bot.delivery.channels.Channels.send", AsyncMock(return_value=None)),
        patch("bot.messages.reply.Reply.public", AsyncMock(return_value=None)),
    ):
        yield posted
    for _ in range(3):
        await table.wait()
    posted += table.history()[seen:]


async def test_a_wound_is_pinged_though_the_prompt_that_came_with_it_has_been_answered(table):
    await table.fight(Thug=THUG, Mira=MIRA, Ash=MIRA, foes=["Thug"], settings=BY_POST)
    await table.slash("Mira", "orders", defense="take")
    table.dice.faces = [9, 9, 2, 9, *[2] * 14]
    async with outage(table) as posted:
        await table.slash("GM", "attack", target="Mira")
        await table.slash("GM", "pass", character="Mira")
    assert "Mira took a wound" in text_of(*posted)
    assert len(mentioning(table, "Mira", posted)) == 1


async def with_two_mental_attacks(table):
    """An undo now asks Ann and Vex again, Vex in the later post. To block with Telekinesis takes the GM's ruling."""
    foes = dict.fromkeys(("Brute", "Ogre"), f"{BRUTE}; Powers: Fear")
    players = dict.fromkeys(("Ann", "Vex"), f"{VEX}; Powers: Telekinesis, Telepathy")
    await table.fight("zerospace", foes=foes, settings=BY_POST, **foes, **players, Zed=VEX)
    table.dice.faces = [6] * 30
    for target in players:
        await table.slash("GM", "attack", target=target, weapon="Fear")
    await table.slash("GM", "condition", name="shaken", character="Ann")


@pytest.mark.parametrize("meanwhile", ["nothing", "an edit", "an erasure"])
async def test_one_who_awaits_a_ruling_is_pinged_only_after_it_and_then_has_a_deadline(table, meanwhile):
    await with_two_mental_attacks(table)
    async with outage(table) as posted:
        await table.slash("GM", "undo")
        if meanwhile == "an edit":
            await table.slash("GM", "encounter edit", character="Vex", stats="Powers: Telekinesis, Telepathy, Fear")
        await table.slash("Vex", "block", power="Telekinesis")
        if meanwhile == "an erasure":
            await table.slash("Zed", "privacy delete", confirm=True)
    assert not mentioning(table, "Vex", posted)

    await table.press("GM", "Refuse")
    asked = mentioning(table, "Vex", table.history())[-1]
    assert "Take it" in labels_of(asked)
    await table.wait(hours=25)
    assert [labels_of(each) for each in table.history() if each.id == asked.id] == [[]]


async def test_a_prompt_that_cannot_be_drawn_still_pings_and_holds_up_no_other_post(table):
    await table.fight(Thug=THUG, Ash=MIRA, Mira=MIRA, foes=["Thug"])
    with patch("bot.fights.prompt_posts.with_prompt", side_effect=ZeroDivisionError):
        await table.user("GM").slash(table.channel, "attack", target="Mira")
    assert "ZeroDivisionError" in table.errors.lines.pop()
    assert table.history()[-1].content == f"{table.user('Ash').mention} your turn"
    assert "Ash passes" in text_of(await table.slash("Ash", "pass"))
