"""What Discord's clients send, and how they show what they get."""

import re

import pytest

import rules
from bot.messages.command_links import CommandLinks
from bot.messages.markdown import as_title, escape
from bot.messages.message import Message
from tests.bot.driver import MIRA, THUG, text_of


@pytest.mark.parametrize("label", ["Mira · unhurt", "Mira · hurt"])
async def test_a_label_is_read_as_its_value(table, label):
    await table.fight(Thug=THUG, Mira=MIRA)
    await table.slash("Thug", "attack", target=label)
    assert (await table.log())["waiting_for"] == ["Mira"]


async def test_a_name_may_look_like_a_label(table):
    await table.fight(Thug=THUG, Mira=MIRA, **{"Mira · twin": MIRA})
    await table.slash("Thug", "attack", target="Mira · twin")
    assert (await table.log())["waiting_for"] == ["Mira · twin"]


async def test_a_name_that_only_begins_like_a_label_is_another_name(table):
    await table.fight(Ogre=THUG, foes=["Ogre"])
    for name in ("Docks", "Docks · night"):
        await table.slash("GM", "encounter save", name=name)
    for name in ("Docks · day", "Docks · wounded"):
        await table.refused("GM", "encounter forget", "unknown name", name=name)
    assert await table.complete("GM", "encounter forget", "name") == ["Docks", "Docks · night"]

    offered = await table.user("GM").autocomplete(table.channel, "encounter forget", "name", "")
    await table.slash("GM", "encounter forget", name=offered[1]["name"])
    assert await table.complete("GM", "encounter forget", "name") == ["Docks"]


async def test_a_label_that_is_out_of_date_or_another_commands_is_still_read(table):
    await table.fight("v20", Mira=f"{MIRA}; Creature: vampire", Ox=THUG, foes=["Ox"])
    for _ in range(2):
        await table.slash("Mira", "spend", points="blood · 10 of 10")
    await table.slash("GM", "damage", character="Ox · unhurt", amount=1)
    assert (await table.points("Mira"), (await table.combatant("Ox"))["health"]) == ({"blood": 8}, "/")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("encounter remove", {"character": "Ox · twin"}),
        ("damage", {"character": "Ox · twin", "amount": 1}),
        ("attack", {"character": "Ox", "target": "Mira · twin"}),
        ("attack", {"character": "Ox", "target": "Mira", "weapon": "punch · thrown"}),
    ],
)
async def test_words_that_no_label_has_are_not_dropped(table, command, options):
    await table.fight(Ox=THUG, Mira=MIRA, foes=["Ox"])
    assert " · t" in await table.refused("GM", command, **options)


@pytest.mark.parametrize("typed", ["Ox · unhurt, Rat, Jr. · hurt", "Rat, Jr. · in torpor,ox · dead"])
async def test_each_name_in_a_list_may_come_with_its_health(table, typed):
    await table.fight(Thug=f"{THUG}; Weapons: SMG", Ox=MIRA, **{"Rat, Jr.": MIRA})
    await table.slash("Thug", "attack", target=typed, weapon="spray")
    assert sorted((await table.log())["waiting_for"]) == ["Ox", "Rat, Jr."]


async def test_orders_take_a_list_of_labels(table):
    await table.fight(Mira=MIRA, Ox=THUG, Elk=THUG, foes=["Ox", "Elk"])
    shown = text_of(await table.slash("GM", "orders", character="Ox · unhurt, Elk · unhurt", defense="dodge"))
    assert "Ox" in shown
    assert "Elk" in shown


@pytest.mark.parametrize("system", rules.systems())
async def test_a_game_lists_every_word_for_health(table, system):
    await table.fight(system, Mira="", Ox="", foes=["Ox"])
    for _ in range(4):
        await table.slash("GM", "damage", character="Ox", amount=1)
        offered = await table.user("GM").autocomplete(table.channel, "attack", "target", "Ox")
        assert offered[0]["name"].removeprefix("Ox · ") in rules.game_for(system).health_words


async def test_a_characters_label_is_read_by_other_commands(table):
    await table.slash("Ann", "character create", name="Mira", system="v20", stats=MIRA)
    [saved] = await table.user("Ann").autocomplete(table.channel, "damage", "character", "")
    [listed] = await table.user("Ann").autocomplete(table.channel, "character export", "name", "")
    assert saved["name"] != listed["name"]
    await table.slash("Ann", "damage", character=listed["name"], amount=1)
    assert "bruised" in text_of(await table.slash("Ann", "character show", name=saved["name"])).lower()


async def test_a_settings_label_is_read_after_the_setting_has_changed(table):
    await table.fight(Ogre=THUG, foes=["Ogre"])
    labels = []
    for value in ("post", "live"):
        labels.append((await table.user("GM").autocomplete(table.channel, "settings set", "name", "pace"))[0]["name"])
        assert value in text_of(await table.slash("GM", "settings set", name=labels[0], value=value))
    assert labels[0] != labels[1]


@pytest.mark.parametrize("name", ["Zed · old", "Zed · dead", "Zed · saved", "Zed · V5", "Zed · W20"])
async def test_no_character_is_changed_for_a_name_that_only_begins_like_theirs(table, name):
    await table.slash("Ann", "character create", name="Zed", system="v20", stats=MIRA)
    await table.refused("Ann", "character edit", "unknown name", name=name, stats="Str 5")
    await table.refused("Ann", "character delete", "unknown name", name=name)
    assert await table.complete("Ann", "character delete", "name") == ["Zed"]


async def test_a_note_keeps_what_follows_the_separator(table):
    assert "second try" in text_of(await table.slash("Ann", "roll", dice="5 # Stealth · second try"))


async def test_a_named_rolls_label_is_read_as_its_name(table):
    await table.slash("Ann", "character create", name="Mira", stats=f"{MIRA}; Rolls: lunge (dex+melee)")
    [offered] = await table.user("Ann").autocomplete(table.channel, "roll", "dice", "lun")
    assert offered["name"] != offered["value"]
    await table.slash("Ann", "roll", dice=offered["name"])
    assert table.dice.rolled == 6


@pytest.mark.parametrize("typed", ["Mira · unhurt, Ox · unhurt, T", "Mira · hurt, Ox, T"])
async def test_a_list_may_go_on_after_a_label(table, typed):
    await table.fight(Thug=THUG, Mira=MIRA, Ox=THUG)
    assert await table.complete("Thug", "attack", "target", typed) == ["Mira, Ox, Thug"]


@pytest.mark.parametrize("text", ["john_doe hits jane_doe", "José_M", "5* [big] <3", "#1", "-2", "a|b ~c~", "1.5"])
def test_a_title_escapes_nothing_that_is_harmless(text):
    assert as_title(escape(text)) == text


@pytest.mark.parametrize("text", ["_a_", "a__b__c", "*a*", "`a`", "~~a~~", "||a||", "<@1>", "[a](b)", "# a", "a\\"])
def test_a_title_escapes_what_could_be_markup(text):
    assert as_title(escape(text)) == escape(text)


async def test_a_name_in_a_title_keeps_its_underscore(table):
    await table.fight(john_doe=THUG, Mira=MIRA)
    titles = [each.title or "" for message in table.history() for each in message.embeds]
    assert any("john_doe" in each for each in titles)


async def test_help_and_refusals_link_the_commands_that_they_name(table):
    for _ in range(2):  # The second start does not sync.
        shown = text_of(await table.slash("Ann", "help"))
        assert re.search(r"</encounter start:\d+>", shown)
        assert "`/dodge pool:4`" in shown
        assert re.search(r"</character create:\d+>", await table.refused("Ann", "character list"))
        await table.restart()


@pytest.mark.parametrize("content", ["`/unknown`", escape("`/status`"), "`/status` " * 200])
def test_no_link_is_made_that_would_not_work(content):
    assert CommandLinks({"status": 10**18}).added_to(Message(content=content)).content == content
