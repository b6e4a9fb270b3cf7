import sqlite3
from contextlib import closing

import pytest

from bot.features.rolls import commands
from bot.interactions.admission import COSTLY_PER_MINUTE
from tests.bot.driver import MIRA, THUG, text_of


async def test_a_roll_shows_how_it_was_read_and_every_face(table):
    table.dice.faces = [9, 5, 1]
    result = await table.slash("Ann", "roll", dice="3 5 # up the *wall* @everyone")
    assert not result.ephemeral
    assert text_of(result).splitlines() == [
        "1 success",
        "3 dice at difficulty 5",
        "`9✓` `5✓` `1✗`",
        "→ 2✓ − 1✗ = 1 success",
        "> up the \\*wall\\* @\u200beveryone",
    ]


async def test_a_public_roll_is_on_record_and_a_private_one_is_not(table):
    await table.slash("Ann", "roll", dice="2d6+4 vs 12")
    assert (await table.slash("Ann", "roll", dice="7", private=True)).ephemeral
    assert len(table.history()) == 1
    with closing(sqlite3.connect(table.database)) as database:
        assert database.execute("SELECT user_id FROM loose_rolls").fetchall() == [(table.user("Ann").id,)]


@pytest.mark.parametrize(("system", "shown"), [("mage-revised", "`10✓` `2`, then `7✓`"), ("v20", "10s count twice")])
async def test_a_specialty_follows_the_channels_game(table, system, shown):
    table.user("Admin", manage_channels=True)
    await table.slash("Admin", "settings set", name="system", value=system)
    table.dice.faces = [10, 2, 7]
    text = text_of(await table.slash("Ann", "roll", dice="2 6 Climbing"))
    assert text.startswith("2 successes")
    assert shown in text


async def test_traits_are_the_combatants_and_otherwise_the_saved_characters(table):
    assert "no character here" in await table.refused("Mira", "roll", dice="dex+brawl")
    await table.slash("Mira", "character create", name="Old Tom", stats="Dex 1, Brawl 1")
    assert "Dex 1 + Brawl 1 = 2 dice" in text_of(await table.slash("Mira", "roll", dice="dex+brawl"))
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    text = text_of(await table.slash("Mira", "roll", dice="dex+brawl"))
    assert text.startswith("Mira · ")
    assert "Dex 3 + Brawl 1 = 4 dice" in text
    assert "Dex 1" in text_of(await table.slash("Mira", "roll", dice="dex", character="old"))
    assert await table.complete("Mira", "roll", "character") == ["Mira", "Old Tom"]


async def test_willpower_with_plain_numbers_takes_no_point_and_says_so(table):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    assert "No Willpower point was taken" in text_of(await table.slash("Mira", "roll", dice="4+WP"))
    assert (await table.combatant("Mira"))["willpower"] == 5


@pytest.mark.parametrize("command", ["roll", "odds"])
async def test_a_hidden_foes_traits_stay_with_the_gm(table, command):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    whole = await table.slash("GM", command, dice="str+brawl", character="Thug")
    assert whole.ephemeral
    assert "Str 3 + Brawl 2" in text_of(whole)
    assert "not yours" in await table.refused("Mira", command, dice="str", character="Thug", private=True)
    assert "with character: Thug" in await table.refused("GM", command, dice="str+brawl")
    assert "Str 3 + Brawl 2" in text_of(
        await table.slash("GM", command, dice="str+brawl", character="Thug", private=True)
    )
    assert "Str 3" not in text_of(*table.history())


async def test_the_largest_roll_is_shown_whole(table):
    table.dice.faces = [10] * 200
    text = text_of(await table.slash("Ann", "roll", dice=f"100 6 Climbing # {'*' * 500}"))
    assert text.count("`10✓`") == 200


async def test_a_repeated_roll_is_one_message_with_a_line_for_each_throw(table):
    table.dice.faces = [9, 8, 1, 2]
    await table.slash("Ann", "roll", dice="2 2wod8 ! *claws*")
    assert text_of(*table.history()).splitlines() == [
        "2 rolls",
        "Each of 2 rolls: 2 dice at difficulty 8",
        "1. **2 successes** · `9✓` `8✓` → 2 successes",
        "2. **Botch** · `1✗` `2` → botch",
        "> \\*claws\\*",
    ]


async def test_the_largest_repeated_roll_keeps_every_result_and_its_note(table):
    table.dice.faces = [10] * 4000
    text = text_of(await table.slash("Ann", "roll", dice=f"20 100re6 # {'*' * 500}"))
    assert text.count("**200 successes**") == 20
    assert "too many dice to show" in text
    assert text.count("\\*") == 500


async def test_a_bare_specialty_brings_its_abilitys_dice(table):
    await table.slash("Ann", "character create", name="Old Tom", stats="Dex 1, Brawl 2 (Throws)")
    text = text_of(await table.slash("Ann", "roll", dice="dex+.thr"))
    assert text.startswith("Old Tom · ")
    assert "Dex 1 + Brawl 2 = 3 dice at difficulty 6, with the specialty Throws" in text


async def test_odds_come_with_a_chart_and_roll_nothing(table):
    await table.slash("Ann", "odds", dice="7", versus="3")
    message = table.history()[-1]
    assert "The first roll wins 70% of the time" in text_of(message)
    assert "**Second:** 3 dice at difficulty 6" in text_of(message)
    assert (await message.attachments[0].read()).startswith(b"\x89PNG")
    assert table.dice.rolled == 0


async def test_charts_are_rationed(table, monkeypatch):
    monkeypatch.setattr(commands, "draw_chart", lambda odds: b"chart")
    for _ in range(COSTLY_PER_MINUTE):
        await table.slash("Ann", "odds", dice="2d6")
    assert "a minute" in await table.refused("Ann", "odds", dice="2d6")


async def test_an_attribute_alone_is_a_check_in_zerospace(table):
    await table.slash("Ann", "character create", name="Vex", stats="Agility 4", system="zerospace")
    table.dice.faces = [6, 5]
    assert "2d6 + Agility 4" in text_of(await table.slash("Ann", "roll", dice="agility vs 12"))


async def test_a_phrase_after_the_dice_is_not_taken_for_a_specialty(table):
    assert "Put a # before a note" in await table.refused("Ann", "roll", dice="7 to hit the guard")


@pytest.mark.parametrize(("system", "dice"), [("v20", 3), ("zerospace", 2)])
async def test_a_trait_with_combining_marks_can_be_rolled(table, system, dice):
    await table.slash("GM", "encounter start", system=system)
    await table.slash("Ann", "character create", name="Asha", stats="Willpower 3, तीर 3")
    assert not (await table.slash("Ann", "roll", dice="तीर")).ephemeral
    assert table.dice.rolled == dice
