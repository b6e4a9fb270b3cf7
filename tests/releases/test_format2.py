"""Schema 0006 saved a fight's wounds only when it ended. They are saved at the upgrade, and the fight plays on."""

import pytest

from tests.bot.driver import text_of
from tests.bot.sheets import saved
from tests.releases.record import RELEASES
from tests.releases.replay import replaying


@pytest.fixture
async def table(tmp_path):
    async with replaying(RELEASES.with_name("format-2"), tmp_path) as table:
        table.channel = table.channels["table"]
        yield table


async def test_what_the_fight_had_done_is_saved_once_and_what_an_edit_did_is_not(table):
    vera = await saved(table, "Vera")
    assert all(each in vera for each in ("Willpower 7/8", "Blood Pool 6/10", "Wounds: 2 lethal\n"))
    assert "Wounds: 6 lethal, 1 bashing, dead" in await saved(table, "Ines")
    await table.restart()
    await table.slash("GM", "encounter end")
    assert await saved(table, "Vera") == vera


async def test_undo_takes_back_its_earlier_moves_from_the_saved_characters_too(table):
    for _ in ("damage", "spend", "edit", "damage"):
        await table.slash("GM", "undo")
    vera = await saved(table, "Vera")
    assert all(each in vera for each in ("Willpower 8\n", "Blood Pool 6/10"))
    assert "Wounds" not in vera
    assert "Wounds: 1 bashing\n" in await saved(table, "Ines")


async def test_a_stock_thrown_knife_loses_its_extra_die_and_a_described_weapon_does_not(table):
    shown = text_of(await table.slash("Vera", "character show"))
    assert "**thrown knife** · 4 dice · Str lethal" in shown
    assert "**star** · 5 dice · Str+1 lethal" in shown
    assert "Weapons: thrown knife, star" in await saved(table, "Vera")


async def test_handing_over_one_hidden_foe_shows_nothing_of_the_other(table):
    await table.slash("GM", "encounter edit", character="Lurker 1", player=table.user("Vera"))
    log = str(await table.log("Vera"))
    assert "Lurker 1" in log
    assert "Lurker 2" not in log
    assert "Occult" not in log


async def test_a_prepared_fight_brings_its_title_and_only_its_unusual_settings(table):
    elsewhere = table.guild.create_text_channel("elsewhere")
    loaded = await table.slash("GM", "encounter load", name="Docks", channel=elsewhere)
    assert "For this encounter, initiative = once." in text_of(loaded)
    assert (await table.log(channel=elsewhere))["name"] == "The docks"
