"""Wounds and spent points, from one fight to the next."""

import pytest

from tests.bot.driver import BRUTE, THUG, VEX, text_of
from tests.bot.sheets import VERA, WEN, create, exported, saved, sheet, submit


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


async def test_each_move_is_saved_at_once_and_its_undo_too(wounded):
    assert "Wounds: 2 lethal\n" in await saved(wounded)
    await wounded.slash("Ann", "spend", points="Willpower", amount=2)
    assert "Willpower 3/5" in await saved(wounded)
    await wounded.slash("Ann", "undo")
    assert "Willpower 5\n" in await saved(wounded)


@pytest.mark.parametrize(
    "edit",
    ["Willpower 3", "Willpower 10", "Creature: mortal", "Health levels: 3", "Generation 13", "Wounds: 1 bashing"],
)
async def test_an_edit_for_one_fight_leaves_the_saved_character_alone(table, edit):
    await create(table, name="Vera", stats=f"{VERA}; Willpower 8; Blood Pool 12; Wounds: 5 lethal")
    before = await saved(table)
    await table.slash("GM", "encounter start")
    await table.slash("Ann", "encounter join")
    await table.slash("GM", "encounter edit", character="Vera", stats=edit)
    assert await saved(table) == before
    await table.slash("Ann", "spend", points="Willpower")
    await table.slash("GM", "heal", character="Vera", amount=1, type="bashing")
    await table.slash("GM", "encounter end")
    assert await saved(table) == before.replace("Willpower 8", "Willpower 7/8")


async def test_a_gain_beyond_the_saved_sheets_maximum_never_shows_and_is_undone_exactly(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", stats="Willpower 9")
    await wounded.slash("Ann", "gain", points="Willpower", amount=4)
    assert "Willpower 5\n" in await saved(wounded)
    await wounded.slash("Ann", "undo")
    assert "Willpower 5\n" in await saved(wounded)


@pytest.mark.parametrize(("rating", "left"), [(3, "1/3"), (7, "5/7")])
async def test_a_new_rating_on_both_sheets_starts_full_and_is_spent_from(wounded, rating, left):
    await wounded.slash("Ann", "character edit", stats=f"Willpower {rating}")
    await wounded.slash("GM", "encounter edit", character="Mira", stats=f"Willpower {rating}")
    await wounded.slash("Ann", "spend", points="Willpower", amount=2)
    assert f"Willpower {left}" in await saved(wounded)


async def test_a_gain_beyond_the_saved_sheets_maximum_pays_for_nothing_later(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", stats="Willpower 9")
    await wounded.slash("Ann", "gain", points="Willpower", amount=4)
    await wounded.slash("Ann", "spend", points="Willpower", amount=2)
    assert "Willpower 3/5" in await saved(wounded)


async def test_healing_everything_heals_what_the_fights_sheet_had_no_room_for(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", stats="Health levels: 1")
    await wounded.slash("GM", "heal", character="Mira")
    assert "Wounds" not in await saved(wounded)


async def test_healing_when_nothing_shows_heals_nothing(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", stats="Wounds: 1 bashing")
    await wounded.slash("GM", "heal", character="Mira", amount=1)
    assert "Nothing is healed" in text_of(await wounded.slash("GM", "heal", character="Mira"))
    assert "Wounds: 2 lethal" in await saved(wounded)


async def test_wounds_that_only_the_fights_sheet_has_room_for_are_healed_one_by_one(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", stats="Health levels: 10")
    await wounded.slash("GM", "damage", character="Mira", amount=7, type="lethal")
    await wounded.slash("GM", "heal", character="Mira", amount=3)
    assert (await wounded.combatant("Mira"))["health"] == "X" * 6
    assert "Wounds: 6 lethal\n" in await saved(wounded)


async def test_an_edit_for_one_fight_raises_nobody_from_the_dead(wounded):
    await wounded.slash("GM", "damage", character="Mira", amount=9, type="lethal")
    await wounded.slash("GM", "encounter edit", character="Mira", stats="Wounds: 1 lethal")
    assert (await wounded.combatant("Mira"))["conditions"] == ["dead"]


@pytest.mark.parametrize("stats", ["Wounds: 1 aggravated", "Willpower 2/5"])
async def test_an_edit_of_the_saved_sheet_cannot_state_other_vitals_than_its_fights(wounded, stats):
    before = await saved(wounded)
    assert "is in a fight" in await wounded.refused("Ann", "character edit", stats=f"Str 4; {stats}")
    assert await saved(wounded) == before


async def test_an_old_export_that_is_imported_in_mid_fight_loses_no_wounds(wounded):
    old = await exported(wounded)
    await wounded.slash("GM", "damage", character="Mira", amount=2, type="lethal")
    assert "still tracks their wounds" in text_of(
        await wounded.slash("Ann", "character import", file=("mira.toml", old), replace=True)
    )
    assert "Wounds: 4 lethal" in await saved(wounded)


@pytest.mark.parametrize(
    ("edit", "back"),
    [
        ("Creature: mortal", "Creature: vampire"),
        ("Health levels: 3", "Health levels: 7"),
    ],
)
async def test_an_edit_of_the_saved_sheet_that_is_taken_back_in_mid_fight_loses_nothing(table, edit, back):
    await create(table, name="Vera", stats=f"{VERA}; Blood Pool 14; Wounds: 5 lethal")
    await table.slash("GM", "encounter start")
    await table.slash("Ann", "encounter join")
    await table.slash("Ann", "character edit", stats=edit)
    await table.slash("Ann", "spend", points="blood", amount=2)
    await table.slash("Ann", "spend", points="Willpower")
    await table.slash("Ann", "character edit", stats=back)
    await table.slash("GM", "encounter end")
    export = await saved(table)
    assert "Wounds: 5 lethal" in export
    assert "12/14" in export
    assert "Willpower 4/5" in export


@pytest.mark.parametrize("restored_in_time", [True, False])
async def test_a_character_who_is_deleted_in_mid_fight_comes_back_with_every_wound(wounded, restored_in_time):
    await wounded.slash("Ann", "character delete", name="Mira")
    await wounded.slash("GM", "damage", character="Mira", amount=1, type="lethal")
    if restored_in_time:
        await wounded.slash("Ann", "character restore", name="Mira")
    await wounded.slash("GM", "damage", character="Mira", amount=1, type="lethal")
    await wounded.slash("GM", "encounter end")
    if not restored_in_time:
        await wounded.slash("Ann", "character restore", name="Mira")
    assert "Wounds: 4 lethal" in await saved(wounded)
    assert "in a fight" not in text_of(await wounded.slash("Ann", "character list"))


@pytest.mark.parametrize(
    ("system", "stats", "blow", "fate"),
    [
        ("v20", VERA, {"amount": 8, "type": "lethal"}, "torpor"),
        ("v20", VERA, {"amount": 8, "type": "fire"}, "dead"),
        ("zerospace", VEX, None, "dead"),
    ],
)
async def test_death_and_torpor_outlast_the_fight_and_an_export(table, system, stats, blow, fate):
    await create(table, stats=stats, system=system)
    await table.slash("GM", "encounter start", system=system)
    await table.slash("Ann", "encounter join")
    await table.slash("GM", "damage" if blow else "condition", character="Mira", **(blow or {"name": fate}))
    await table.slash("GM", "encounter end")
    assert fate in text_of(await table.slash("Ann", "character list"))
    await table.slash("Bob", "character import", file=("mira.toml", await exported(table)))
    await table.slash("GM", "encounter start")
    await table.slash("Bob", "encounter join")
    assert (await table.combatant("Mira"))["conditions"] == [fate]
    await table.slash("Ann", "heal", character="Mira", channel=table.guild.create_text_channel("other"))
    assert fate not in await saved(table)


@pytest.fixture
async def fled(wounded):
    await wounded.slash("GM", "encounter add", name="Thug", stats=THUG, initiative=0)
    await wounded.slash("GM", "encounter begin")
    await wounded.slash("Ann", "pass", flee=True)
    return wounded


async def test_fleeing_can_be_undone_and_so_can_what_came_before(fled):
    assert "in a fight" not in text_of(await fled.slash("Ann", "character list"))
    await fled.slash("GM", "undo")
    assert "in a fight" in text_of(await fled.slash("Ann", "character list"))
    for _ in ("begin", "add", "damage"):
        await fled.slash("GM", "undo")
    assert "Wounds" not in await saved(fled)


async def test_one_who_has_healed_since_fleeing_comes_back_as_they_now_are(fled):
    await fled.slash("Ann", "heal", character="Mira", amount=1)
    await fled.slash("GM", "undo")
    assert (await fled.combatant("Mira"))["health"] == "X"
    assert "Wounds: 1 lethal" in await saved(fled)
    assert "nothing to undo" in await fled.refused("GM", "undo")


async def test_one_who_has_fled_into_another_fight_comes_back_as_a_copy(fled):
    other = fled.guild.create_text_channel("other")
    await fled.slash("GM", "encounter start", channel=other)
    await fled.slash("Ann", "encounter join", channel=other)
    await fled.slash("GM", "undo")
    await fled.slash("GM", "damage", character="Mira", amount=1)
    assert "a copy" in text_of(await fled.slash("Ann", "status"))
    assert "Wounds: 2 lethal\n" in await saved(fled)


@pytest.mark.parametrize("from_elsewhere", [True, False])
async def test_an_owner_takes_a_character_out_whoever_plays_it_and_whatever_it_faces(wounded, from_elsewhere):
    await wounded.slash("GM", "encounter add", name="Thug", stats=THUG, initiative=9)
    await wounded.slash("GM", "encounter edit", character="Mira", player=wounded.user("Bo"))
    await wounded.slash("GM", "encounter begin")
    await wounded.slash("GM", "attack", target="Mira")
    assert "under attack" in await wounded.refused("Bo", "encounter leave")
    channel = wounded.guild.create_text_channel("other") if from_elsewhere else wounded.channel
    await wounded.slash("Ann", "encounter leave", channel=channel)
    assert "Mira leaves the fight" in text_of(*wounded.history())
    assert "in a fight" not in text_of(await wounded.slash("Ann", "character list"))
    assert "Wounds: 2 lethal" in await saved(wounded)


async def test_leaving_does_not_escape_a_hit_that_is_already_rolled(table):
    await create(table, name="Vex", stats=VEX, system="zerospace")
    await table.slash("GM", "encounter start", system="zerospace")
    await table.slash("Ann", "encounter join", initiative=1)
    await table.slash("GM", "encounter add", name="Brute", stats=BRUTE, initiative=30)
    await table.slash("GM", "encounter begin")
    table.dice.faces = [6, 6, 1, 1]
    await table.slash("GM", "attack", target="Vex")
    assert "Health" not in await saved(table)
    await table.slash("Ann", "encounter leave")
    assert "Health: " in await saved(table)


async def test_leaving_does_not_take_back_a_hit_that_waits_for_its_soak(wounded):
    await wounded.slash("GM", "settings set", name="soak", value="player")
    await wounded.slash("GM", "encounter add", name="Vera", stats=VERA, initiative=0)
    await wounded.slash("GM", "encounter begin")
    await wounded.slash("Ann", "attack", target="Vera", weapon="sword")
    wounded.dice.faces = [*[9] * 7, *[2] * 20]
    assert "to soak" in text_of(await wounded.slash("GM", "take"), *wounded.history())
    await wounded.slash("Ann", "encounter leave")
    assert (await wounded.combatant("Vera"))["health"] == "XX"


@pytest.mark.parametrize("command", ["encounter leave", "encounter end"])
async def test_a_spell_that_is_never_rolled_is_not_charged_to_the_saved_character(table, command):
    await create(table, "GM", name="Wen", stats=WEN)
    await table.slash("GM", "encounter start")
    await table.slash("GM", "encounter join", initiative=9)
    await table.slash("GM", "encounter add", name="Thug", stats=THUG, initiative=1)
    await table.slash("GM", "encounter begin")
    await table.slash("GM", "cast", sphere="Forces 3", target="Thug", quintessence=2)
    assert "Quintessence 1/20" in await saved(table, who="GM")
    await table.slash("GM", command)
    assert "Quintessence 3/20" in await saved(table, who="GM")


async def test_a_channel_that_was_deleted_while_the_bot_was_down_lets_its_characters_go(wounded):
    await wounded.wait(minutes=5)  # Otherwise a tracker that is still due would find the channel gone.
    gone, wounded.channel = wounded.channel, wounded.guild.create_text_channel("other")
    await wounded.bot.close()
    wounded.env.backend.delete_channel(gone.id)
    await wounded.restart()
    await wounded.wait(minutes=1)
    assert "in a fight" not in text_of(await wounded.slash("Ann", "character list"))
    assert "Wounds: 2 lethal" in await saved(wounded)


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
async def test_a_second_fight_gets_a_copy_of_how_they_stand_and_saves_nothing(wounded, copy_ends_first):
    other = wounded.guild.create_text_channel("other")
    await wounded.slash("GM", "encounter start", channel=other)
    assert "this is a copy" in text_of(await wounded.slash("Ann", "encounter join", channel=other))
    await wounded.wait(seconds=5)
    assert "**Mira** · hurt (−1) · a copy" in text_of(wounded.history(channel=other)[0])
    assert "already in this fight" in text_of(await wounded.slash("Ann", "encounter join", channel=other))
    await wounded.slash("GM", "damage", character="Mira", amount=5, channel=other)
    for channel in (other, wounded.channel) if copy_ends_first else (wounded.channel, other):
        await wounded.slash("GM", "encounter end", channel=channel)
    assert "[X][X][ ]" in await sheet(wounded)


async def test_wounds_never_reach_a_namesake(wounded):
    await create(wounded, "Bob")
    assert "stay in their fight" in text_of(await wounded.slash("Ann", "character delete", name="Mira"))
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
    assert "→ `[/][/]` hurt" in shown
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


async def test_wounds_taken_under_another_player_are_saved_too(wounded):
    await wounded.slash("GM", "encounter edit", character="Mira", player=wounded.user("Bo"))
    await wounded.slash("GM", "damage", character="Mira", amount=3, type="lethal")
    await wounded.slash("GM", "encounter end")
    assert "Wounds: 5 lethal" in await saved(wounded)


async def test_a_saved_character_whose_name_is_taken_joins_with_a_number(table):
    await create(table)
    await table.slash("GM", "encounter start")
    await table.slash("GM", "encounter add", name="Mira", stats=THUG)
    assert "Mira 2 joins" in text_of(await table.slash("Ann", "encounter join"))
