"""Prompts that wait out an outage or an upgrade cost nobody a ping, a choice or a clock."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing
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
async def test_one_who_awaits_a_ruling_is_asked_again_after_it_and_then_has_a_deadline(table, meanwhile):
    await with_two_mental_attacks(table)
    async with outage(table):
        await table.slash("GM", "undo")
        if meanwhile == "an edit":
            await table.slash("GM", "encounter edit", character="Vex", stats="Powers: Telekinesis, Telepathy, Fear")
        await table.slash("Vex", "block", power="Telekinesis")
        if meanwhile == "an erasure":
            await table.slash("Zed", "privacy delete", confirm=True)

    seen = len(table.history())
    await table.press("GM", "Refuse")
    [asked] = mentioning(table, "Vex", table.history()[seen:])
    assert "Take it" in labels_of(asked)
    await table.wait(hours=25)
    assert [labels_of(each) for each in table.history() if each.id == asked.id] == [[]]


def leave_prompts_undrawn(table):
    """Rewrite the waiting messages as release 1.1.0 stored them: a prompt was only its ping until it was sent."""
    with closing(sqlite3.connect(table.database)) as other, other:
        for key, text in other.execute("SELECT id, message FROM posts").fetchall():
            stored = json.loads(text)
            stored["undrawn"] = stored["prompt"] is not None
            if stored["undrawn"]:
                stored["message"] |= {"embeds": [], "rows": []}
            other.execute("UPDATE posts SET message = ? WHERE id = ?", (json.dumps(stored), key))


async def test_a_prompt_that_an_earlier_release_left_undrawn_comes_whole_and_in_its_place(table):
    await table.fight(Thug=THUG, Ash=MIRA, Mira=MIRA, foes=["Thug"], settings=BY_POST)
    async with outage(table) as posted:
        await table.slash("GM", "pass")
        await table.slash("Ash", "pass")
        await table.slash("Ann", "roll", dice="3 # afterwards")
        await table.bot.close()
        leave_prompts_undrawn(table)
        await table.restart()

    assert not mentioning(table, "Ash", posted)
    [asked] = mentioning(table, "Mira", posted)
    assert "Pass" in labels_of(asked)
    assert " by <t:" in asked.content
    assert "afterwards" in text_of(posted[-1])
    assert "Mira passes" in text_of(await table.press("Mira", "Pass"))


async def test_an_undrawn_prompt_that_cannot_be_drawn_still_pings_and_lets_the_bot_start(table):
    await table.fight(Thug=THUG, Ash=MIRA, foes=["Thug"])
    async with outage(table) as posted:
        await table.slash("GM", "pass")
        await table.bot.close()
        leave_prompts_undrawn(table)
        with patch("bot.fights.upgrading.prompt_dispatch", side_effect=ZeroDivisionError):
            await table.env.restart_bot(table.new_bot())
        assert "ZeroDivisionError" in table.errors.lines.pop()
    assert mentioning(table, "Ash", posted)
    assert "Ash passes" in text_of(await table.slash("Ash", "pass"))
