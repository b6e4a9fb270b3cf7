"""Release 1.0.0 kept blood, Rage and the like as traits. They open as points, and the fights play on."""

import pytest

from tests.bot.driver import text_of
from tests.bot.sheets import sheet
from tests.releases.record import RELEASES
from tests.releases.replay import press_old, replaying


@pytest.fixture
async def table(tmp_path):
    async with replaying(RELEASES.with_name("trait-points"), tmp_path) as table:
        table.channel = table.channels["table"]
        yield table


async def dice_in(table, who, dice, **options):
    table.dice.faces, before = [2] * 40, table.dice.rolled
    assert not (await table.slash(who, "roll", dice=dice, **options)).ephemeral
    return table.dice.rolled - before


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Lucan", "Blood 9/14"),
        ("Ancient", "Blood 30/40"),
        ("Howl", "Rage 4/4"),
        ("Wen", "Quintessence 4/20 · Paradox 2/20"),
    ],
)
async def test_a_saved_characters_traits_become_points(table, name, shown):
    assert shown in await sheet(table, name=name)


async def test_the_sheet_says_that_a_low_generation_was_taken_for_dots(table):
    assert "dots" in await sheet(table, name="Lucan")
    assert "dots" not in await sheet(table, name="Ancient")


async def test_points_that_are_spent_stay_spent(table):
    await table.slash("Ann", "spend", points="blood", amount=2, character="Lucan")
    await table.restart()
    assert "Blood 7/14" in await sheet(table, name="Lucan")
    await table.slash("Ann", "gain", points="blood", amount=9, character="Lucan")
    assert "Blood 14/14" in await sheet(table, name="Lucan")


async def test_roll_still_takes_their_names(table):
    assert await dice_in(table, "Vera", "blood pool") == 7
    assert await dice_in(table, "Grim", "rage") == 4
    assert await dice_in(table, "Grim", "gnosis") == 3
    assert await dice_in(table, "Ann", "blood pool", character="Lucan") == 9
    assert await dice_in(table, "Ann", "rage", character="Howl") == 4
    assert await dice_in(table, "Ann", "quintessence", character="Wen") == 4


async def test_a_fight_plays_on_with_powers_and_writes_its_points_back(table):
    assert (await table.points("Vera"), await table.points("Grim")) == ({"blood": 7}, {"rage": 4, "gnosis": 3})
    await table.slash("Vera", "use", power="dexterity")
    await table.slash("Grim", "spend", points="rage")
    await press_old(table, "Vera", "defense", "Take it")
    assert (await table.log())["waiting_for"] == []
    await table.slash("GM", "encounter end")
    await table.restart()
    assert "Blood 6/14" in await sheet(table, "Vera")
    assert "Rage 3/4" in await sheet(table, "Grim")


async def test_undo_reaches_back_into_the_released_moves(table):
    await table.slash("Vera", "spend", points="blood")
    for blood in (7, 7, 9):
        await table.slash("GM", "undo")
        assert await table.points("Vera") == {"blood": blood}
    assert (await table.combatant("Vera"))["health"] == "X"


async def test_an_attack_with_no_encounter_plays_on(table):
    table.dice.faces = [9] * 20
    assert "Lucan hits Rook with punch" in text_of(await press_old(table, "GM", "no encounter", "No defense"))
