"""A turn's prompt that a move has outdated is edited where it stands, and posted anew only where that is the point."""

import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest

from tests.bot.driver import MIRA, THUG, labels_of, mentioning, text_of
from tests.bot.sheets import VERA
from tests.bot.test_outages import BY_POST, outage


def copies(table, name="Vera"):
    """The public messages that show this combatant's turn."""
    return [each for each in table.history() if any(f"{name}'s turn" in (it.title or "") for it in each.embeds)]


def calls_for(table, message):
    """The method of each call so far that read or edited this message through its channel."""
    path = f"/channels/{table.channel.id}/messages/{message.id}"
    return [each.method for each in table.env.http_requests if each.path.endswith(path)]


async def veras_turn(table, **settings):
    """Returns Vera's prompt."""
    await table.fight("v20", Thug=THUG, Vera=VERA, Mira=MIRA, foes=["Thug"], settings=settings)
    await table.slash("GM", "pass")
    (prompt,) = copies(table)
    return prompt


async def veras_turn_under_a_result(table):
    """Returns Vera's prompt, come back after an attack on her. It pings nobody, so it shares the result's message."""
    await veras_turn(table)
    await table.slash("GM", "attack", character="Mira", target="Vera")
    table.dice.faces = [2] * 20
    await table.slash("Vera", "take")
    assert "Mira misses" in text_of(copies(table)[-1])
    return copies(table)[-1]


async def veras_turn_under_a_brief_result(table):
    """Returns Vera's prompt, which shares its message with an attack's result and its Breakdown button."""
    await table.fight("v20", Mira=MIRA, Vera=VERA, Thug=THUG, foes=["Thug"], settings={"detail": "brief"})
    await table.slash("GM", "orders", character="Thug", defense="take")
    table.dice.faces = [2] * 20
    await table.slash("Mira", "attack", target="Thug")
    (prompt,) = copies(table)
    assert labels_of(prompt)[-1] == "Breakdown"
    return prompt


async def spend(table):
    return await table.slash("Vera", "spend", points="blood")


async def test_a_turn_has_one_prompt_however_often_it_changes(table):
    old = await veras_turn(table, **BY_POST)
    seen = len(table.history())
    answers = [
        await spend(table),
        await table.slash("Vera", "use", power="strength"),
        await table.slash("Vera", "condition", name="prone"),
    ]
    (prompt,) = copies(table)
    assert (prompt.id, prompt.content, prompt.embeds[:-1]) == (old.id, old.content, old.embeds[:-1])
    assert " by <t:" in prompt.content
    assert "Blood 8/14" in text_of(prompt)
    assert "Stand" in labels_of(prompt)
    assert [each.id for each in table.history()[seen:]] == [each.response.id for each in answers]
    assert not [each for each in table.history()[seen:] if labels_of(each) or each.content]
    assert calls_for(table, prompt) == ["GET", "PATCH"] * 3
    assert "Vera passes" in text_of(await table.press("Vera", "Pass", on=prompt))


async def test_a_pressed_power_brings_the_turn_back_to_its_message_with_no_call_to_the_channel(table):
    old = await veras_turn(table)
    await table.press("Vera", "Powers")
    (result,) = (await table.press("Vera", "Strength")).followups
    (prompt,) = copies(table)
    assert (prompt.id, labels_of(prompt), prompt.embeds[:-1]) == (old.id, labels_of(old), old.embeds[:-1])
    assert "Blood 9/14" in text_of(prompt)
    assert (table.history()[-1].id, labels_of(result)) == (result.id, [])
    assert "9/14" in text_of(result)
    assert not calls_for(table, prompt)


async def test_a_power_pressed_in_private_edits_the_public_prompt(table):
    old = await veras_turn(table)
    await table.press("Vera", "Answer", on=(await table.slash("Vera", "status")).response)
    await table.press("Vera", "Powers…")
    await table.press("Vera", "Strength")
    (prompt,) = copies(table)
    assert (prompt.id, prompt.embeds[:-1]) == (old.id, old.embeds[:-1])
    assert "Blood 9/14" in text_of(prompt)


async def test_a_brief_result_and_its_breakdown_outlast_edits_and_the_prompt(table):
    old = await veras_turn_under_a_brief_result(table)
    await spend(table)
    await table.restart()
    await spend(table)
    (prompt,) = copies(table)
    assert (prompt.content, labels_of(prompt)) == (old.content, labels_of(old))
    assert "Blood 8/14" in text_of(prompt)
    await table.slash("Vera", "pass")
    assert [labels_of(each) for each in copies(table)] == [["Breakdown"]]


async def test_an_edit_leaves_the_clock_alone(table):
    await veras_turn(table, **BY_POST)
    await table.wait(hours=17)
    await spend(table)
    await table.wait(hours=2)
    assert "a reminder" in table.history()[-1].content
    await table.wait(hours=6)
    assert (await table.log())["turn"] == "Mira"


async def test_after_a_reminder_it_is_the_reminder_that_is_edited(table):
    await veras_turn(table, **BY_POST)
    await table.wait(hours=19)
    await spend(table)
    first, reminder = copies(table)
    assert ("Blood 10/14" in text_of(first), labels_of(first)) == (True, [])
    assert "a reminder" in reminder.content
    assert "Blood 9/14" in text_of(reminder)


async def test_a_deleted_prompt_is_posted_anew_and_that_one_is_then_edited(table):
    old = await veras_turn(table)
    table.env.backend.delete_message(table.channel.id, old.id)
    await spend(table)
    await spend(table)
    (prompt,) = copies(table)
    assert (prompt.id, prompt.content) == (table.history()[-2].id, "")
    assert "Blood 8/14" in text_of(prompt)


async def test_a_prompt_that_no_longer_fits_beside_its_result_is_posted_anew(table):
    old = await veras_turn_under_a_result(table)
    with patch("bot.messages.message._EMBED_TEXT_PER_MESSAGE", len(old.embeds[-1])):
        await spend(table)
    _, first, anew = copies(table)
    assert (first.embeds, labels_of(first)) == (old.embeds, [])
    assert "Blood 9/14" in text_of(anew)


async def test_a_prompt_with_no_room_left_for_the_breakdown_leaves_it_behind(table):
    await veras_turn_under_a_brief_result(table)
    with patch("bot.delivery.outbox.with_button", return_value=None):
        await spend(table)
    first, anew = copies(table)
    assert (labels_of(first), labels_of(anew)[-1]) == (["Breakdown"], "Pass")


async def test_a_message_that_has_lost_its_prompt_keeps_its_result(table):
    old = await veras_turn_under_a_result(table)
    await table.bot.get_channel(table.channel.id).get_partial_message(old.id).edit(embeds=old.embeds[:-1])
    await spend(table)
    assert [each.embeds for each in table.history() if each.id == old.id] == [old.embeds[:-1]]
    assert [each.id for each in copies(table)[1:]] == [table.history()[-1].id]


async def test_edits_wait_out_an_outage_and_a_restart_behind_their_prompt(table):
    await table.fight("v20", Thug=THUG, Vera=VERA, foes=["Thug"])
    async with outage(table):
        await table.slash("GM", "pass")
        await spend(table)
        await spend(table)
        await table.restart()
    (prompt,) = copies(table)
    assert mentioning(table, "Vera", [prompt])
    assert "Blood 8/14" in text_of(prompt)


async def test_an_edit_is_dropped_if_its_prompt_has_closed(table):
    old = await veras_turn(table)
    async with outage(table) as posted:
        await spend(table)
        await table.slash("Vera", "pass")
    (prompt,) = copies(table)
    assert (prompt.embeds, labels_of(prompt), calls_for(table, prompt)) == (old.embeds, [], ["PATCH"])
    assert mentioning(table, "Mira", posted)
    with closing(sqlite3.connect(table.database)) as other:
        assert not other.execute("SELECT id FROM posts").fetchall()


async def test_a_changed_prompt_that_an_earlier_release_stored_is_posted_anew(table):
    await veras_turn(table)
    async with outage(table):
        await spend(table)
        await table.bot.close()
        with closing(sqlite3.connect(table.database)) as other, other:
            for key, text in other.execute("SELECT id, message FROM posts").fetchall():
                stored = json.loads(text)
                del stored["in_place"]
                other.execute("UPDATE posts SET message = ? WHERE id = ?", (json.dumps(stored), key))
        await table.restart()
    first, anew = copies(table)
    assert not labels_of(first)
    assert "Blood 9/14" in text_of(anew)


async def test_a_turn_comes_back_anew_after_an_attack_on_its_owner(table):
    await veras_turn_under_a_result(table)
    first, anew = copies(table)
    assert (labels_of(first), anew.id) == ([], table.history()[-1].id)
    assert "Pass" in labels_of(anew)


async def test_a_defense_that_changes_is_posted_anew(table):
    await table.fight("v20", Thug=THUG, Vera=VERA, foes=["Thug"])
    old = (await table.slash("GM", "attack", target="Vera")).response
    anew = (await table.slash("Vera", "condition", name="prone")).response
    assert not labels_of(old)
    assert "Take it" in labels_of(anew)


@pytest.mark.parametrize(("was", "now", "label"), [("on", "off", "Pass"), ("off", "on", "Answer for Thug")])
async def test_a_turn_that_changes_between_secret_and_open_is_posted_anew(table, was, now, label):
    await table.fight("v20", Thug=THUG, Vera=VERA, foes=["Thug"], settings={"hide_foes": was})
    old = table.history()[-1]
    await table.slash("GM", "settings set", name="hide_foes", value=now)
    (anew,) = (each for each in table.history() if label in labels_of(each))
    assert anew.id != old.id
    assert [labels_of(each) for each in table.history() if each.id == old.id] == [[]]
