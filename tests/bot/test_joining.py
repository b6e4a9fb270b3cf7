"""Getting saved and stock characters into a fight."""

import pytest

from tests.bot.driver import MIRA, THUG, VEX, controls_of, labels_of, text_of
from tests.bot.sheets import create, sheet


async def names(table, channel=None):
    return [each["name"] for each in (await table.log(channel=channel))["combatants"]]


async def test_five_inputs_lead_from_an_empty_channel_to_a_defended_attack(table):
    await table.slash("GM", "encounter start")
    await table.slash("GM", "encounter add", name="Thug", template="thug", count=3)
    await table.pick("Ann", "Duelist")
    await table.pick("Bob", "Mage")
    table.dice.faces = [10, 1, 1, 1, 1]
    await table.press("GM", "Begin")

    await table.slash("GM", "attack", target="Duelist")
    assert any(label.startswith("Parry") for message in table.history() for label in labels_of(message))
    table.dice.faces = [8] * 30
    await table.press("Ann", "Parry")
    assert ("defense", "Duelist") in [(each["kind"], each["by"]) for each in (await table.log())["rolls"]]


async def test_the_button_brings_their_only_character_for_this_game(table):
    await create(table, system="v20")
    await create(table, name="Vex", stats=VEX, system="zerospace")
    await table.slash("GM", "encounter start", system="m20")
    await table.press("Ann", "Join")
    assert await names(table) == ["Mira"]
    assert "already in this fight" in await table.refused("Ann", "encounter join")


@pytest.mark.parametrize("choice", ["Brick", "Vampire"])
async def test_with_several_a_private_menu_offers_them_and_the_stock_ones(table, choice):
    await create(table)
    await create(table, name="Brick", stats=THUG)
    await create(table, name="Vex", stats=VEX, system="zerospace")
    await table.slash("GM", "encounter start")
    asked = await table.slash("Ann", "encounter join", initiative=33)
    assert asked.ephemeral
    assert [each["label"] for each in controls_of(asked.response)[0]["options"]] == ["Brick", "Mira"]
    await table.restart()
    await table.pick("Ann", choice)
    assert await names(table) == [choice]
    assert "33" in text_of(await table.slash("GM", "encounter begin"))


async def test_a_menu_from_an_earlier_fight_brings_nobody_into_the_next(table):
    await create(table)
    await create(table, name="Brick", stats=THUG)
    await table.slash("GM", "encounter start")
    await table.press("Ann", "Join")
    await table.slash("GM", "encounter end")
    await table.slash("GM", "encounter start")
    assert "That has passed" in text_of(await table.pick("Ann", "Brick"))
    assert await names(table) == []


async def test_a_full_name_wins_and_then_their_own(table):
    await create(table, name="Thugbreaker")
    await create(table, name="Duelist", stats="Willpower 9")
    await table.slash("GM", "encounter start")
    offered = await table.complete("Ann", "encounter join", "character")
    assert offered[:2] == ["Duelist", "Thugbreaker"]
    assert offered.count("Duelist") == 1
    for typed in ("thug", "thu", "duelist", "vamp"):
        await table.slash("Ann", "encounter join", character=typed)
    assert await names(table) == ["Thug", "Thugbreaker", "Duelist", "Vampire"]
    assert (await table.combatant("Duelist"))["willpower"] == 9


async def test_a_character_of_another_game_or_another_user_is_refused(table):
    await create(table, name="Vex", stats=VEX, system="zerospace")
    await create(table, "Bob")
    await table.slash("GM", "encounter start", system="mage-revised")
    assert "Vex is a ZeroSpace character" in await table.refused("Ann", "encounter join", character="vex")
    assert "no saved or stock character" in await table.refused("Ann", "encounter join", character="Mira")
    assert {"Vex", "Mira"}.isdisjoint(await table.complete("Ann", "encounter join", "character"))
    await table.slash("Ann", "character use", name="Vex")
    assert "Vex is a ZeroSpace character" in text_of(await table.press("Ann", "Join"))
    await table.pick("Ann", "Mage")
    assert await names(table) == ["Mage"]


async def test_one_user_plays_a_different_character_in_each_channel(table):
    other = table.guild.create_text_channel("other")
    for channel, name in ((table.channel, "Mira"), (other, "Brick")):
        await create(table, name=name)
        await table.slash("Ann", "character use", name=name, channel=channel)
        await table.slash("GM", "encounter start", channel=channel)
    for channel in (table.channel, other):
        await table.press("Ann", "Join", channel=channel)
    assert (await names(table), await names(table, other)) == (["Mira"], ["Brick"])


async def test_one_user_has_separate_characters_on_each_server(table):
    await create(table)
    guild = table.env.create_guild()
    channel, ann = guild.create_text_channel("far"), guild.add_member(table.user("Ann").user)
    await table.env.settle()
    assert "no saved characters" in text_of(await ann.slash(channel, "character list"))
    assert "is saved" in text_of(await ann.slash(channel, "character create", name="Mira", stats=THUG))
    await ann.slash(channel, "encounter start")
    await ann.slash(channel, "encounter join")
    await ann.slash(channel, "damage", character="Mira", amount=2)
    await ann.slash(channel, "encounter end")
    assert "[/][/]" in text_of(await ann.slash(channel, "character show"))
    assert "unhurt" in await sheet(table)


async def test_a_gms_saved_character_is_a_template_that_stays_secret_and_unhurt(table):
    await create(table, "GM", name="Hit Mark", stats=f"{MIRA}; Willpower 8")
    await table.slash("GM", "encounter start")
    assert await table.complete("GM", "encounter add", "template", "hit") == ["Hit Mark"]
    assert await table.complete("Ann", "encounter add", "template", "hit") == []
    added = await table.slash("GM", "encounter add", name="Unit", template="hit", count=2, stats="Str 5")
    assert added.ephemeral
    assert "Strength 5" in text_of(added)
    assert "Strength" not in text_of(*table.history())
    assert (await table.combatant("Unit 2"))["willpower"] == 8
    await table.slash("GM", "damage", character="Unit 1", amount=3)
    await table.slash("GM", "encounter end")
    assert "unhurt" in await sheet(table, "GM")
