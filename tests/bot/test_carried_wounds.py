"""Wounds and spent points, from one fight to the next."""

import pytest

from tests.bot.driver import THUG, VEX, text_of
from tests.bot.sheets import create, sheet, submit


@pytest.fixture
async def wounded(table):
    """Ann's saved Mira is in a fight, where she has taken two lethal wounds."""
    await create(table)
    await table.slash("GM", "encounter start")
    await table.slash("Ann", "encounter join", initiative=1)
    await table.slash("GM", "damage", character="Mira", amount=2, type="lethal")
    return table


async def test_wounds_and_willpower_go_into_the_next_fight_and_changes_for_one_fight_do_not(wounded):
    table = wounded
    await table.slash("Ann", "encounter edit", character="Mira", stats="Str 5")
    await table.slash("GM", "encounter add", name="Thug", stats=THUG, initiative=9)
    await table.slash("GM", "encounter begin")
    await table.slash("GM", "attack", target="Mira")
    table.dice.faces = [2] * 10
    await table.slash("Ann", "dodge", abort="spend")
    await table.restart()
    await table.slash("GM", "encounter end")
    assert "Strength 2" in await sheet(table)
    await table.slash("GM", "encounter start")
    await table.press("Ann", "Join")
    mira = await table.combatant("Mira")
    assert (mira["health"], mira["willpower"]) == ("XX", 4)


async def test_removal_writes_back_once_and_undo_cannot_cross_it(wounded):
    await wounded.slash("Ann", "encounter remove", character="Mira")
    assert "[X][X][ ]" in await sheet(wounded)
    assert "nothing to undo" in await wounded.refused("GM", "undo")
    await wounded.slash("Ann", "heal", character="Mira", amount=1)
    await wounded.slash("GM", "encounter end")
    assert "[X][ ]" in await sheet(wounded)
    assert "[X][X]" not in await sheet(wounded)


async def test_an_undone_wound_is_not_written_back(wounded):
    await wounded.slash("GM", "damage", character="Mira", amount=1)
    await wounded.slash("GM", "undo")
    await wounded.slash("GM", "encounter end")
    assert "[X][X][ ]" in await sheet(wounded)


async def test_undoing_the_join_frees_the_character(wounded):
    assert "in a fight" in text_of(await wounded.slash("Ann", "character list"))
    await wounded.slash("GM", "undo")
    await wounded.slash("GM", "undo")
    assert "in a fight" not in text_of(await wounded.slash("Ann", "character list"))
    assert "unhurt" in await sheet(wounded)


@pytest.mark.parametrize("copy_ends_first", [True, False])
async def test_a_second_fight_gets_a_copy_that_writes_nothing_back(wounded, copy_ends_first):
    other = wounded.guild.create_text_channel("other")
    await wounded.slash("GM", "encounter start", channel=other)
    assert "this is a copy" in text_of(await wounded.slash("Ann", "encounter join", channel=other))
    await wounded.slash("GM", "damage", character="Mira", amount=5, channel=other)
    for channel in (other, wounded.channel) if copy_ends_first else (wounded.channel, other):
        await wounded.slash("GM", "encounter end", channel=channel)
    assert "[X][X][ ]" in await sheet(wounded)


async def test_wounds_never_reach_a_namesake(wounded):
    await create(wounded, "Bob")
    assert "stays there" in text_of(await wounded.slash("Ann", "character delete", name="Mira"))
    await create(wounded)
    await wounded.slash("GM", "encounter end")
    assert "unhurt" in await sheet(wounded)
    assert "unhurt" in await sheet(wounded, "Bob")


async def test_edits_during_and_across_the_end_of_a_fight_lose_no_wounds(wounded):
    assert "keeps its own sheet" in text_of(await wounded.slash("Ann", "character edit", stats="Dodge 4"))
    opened = await wounded.slash("Ann", "character edit")
    await wounded.slash("GM", "encounter end")
    shown = text_of(await submit(wounded, opened, name="Mirabel"))
    assert all(each in shown for each in ("Mirabel", "Dodge 4", "[X][X][ ]", "stay until you"))


async def test_unspent_willpower_follows_a_new_rating(wounded):
    await wounded.slash("GM", "encounter end")
    assert "Willpower 7/7" in text_of(await wounded.slash("Ann", "character edit", stats="Willpower 7"))


async def test_healing_between_fights(table):
    await create(table, stats="Willpower 1/5; Wounds: 1 lethal, 2 bashing")
    assert await table.complete("Ann", "heal", "character") == ["Mira"]
    shown = text_of(await table.slash("Ann", "heal", character="mira", type="lethal", willpower_points=2))
    assert "`[/][/][ ]" in shown
    assert "Willpower 3/5" in shown
    assert "no use for plot" in await table.refused("Ann", "heal", character="Mira", plot_points=1)
    assert "no saved character" in await table.refused("Bob", "heal", character="Mira")
    await table.slash("Ann", "heal", character="Mira")
    assert "unhurt\nWillpower 5/5" in await sheet(table)


async def test_a_character_in_a_fight_is_healed_only_there(wounded):
    other = wounded.guild.create_text_channel("other")
    assert "is in a fight" in await wounded.refused("Ann", "heal", character="Mira", channel=other)
    await wounded.slash("Ann", "heal", character="Mira", amount=1)
    assert (await wounded.combatant("Mira"))["health"] == "X"


async def test_zerospace_carries_its_health_level_and_plot_points(table):
    await create(table, name="Vex", stats=VEX, system="zerospace")
    await table.slash("GM", "encounter start", system="zerospace")
    await table.slash("Ann", "encounter join")
    await table.slash("GM", "damage", character="Vex", amount=2)
    await table.slash("GM", "heal", character="Vex", plot_points=2)
    await table.slash("GM", "encounter end")
    assert "impaired\nPlot points 3\n" in await sheet(table)
    assert "weakened" in text_of(await table.slash("Ann", "heal", character="Vex", amount=1))


async def test_wounds_taken_under_another_player_are_not_written_back(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", player=wounded.user("Bo"))
    await wounded.slash("GM", "damage", character="Mira", amount=3, type="lethal")
    await wounded.slash("GM", "encounter end")
    assert "[X][X][ ]" in await sheet(wounded)


async def test_a_saved_character_whose_name_is_taken_joins_with_a_number(table):
    await create(table)
    await table.slash("GM", "encounter start")
    await table.slash("GM", "encounter add", name="Mira", stats=THUG)
    assert "Mira 2 joins" in text_of(await table.slash("Ann", "encounter join"))
