"""Described powers through the bot: picking a target, pages, the GM's checks, between fights, and erasure."""

import pytest

from tests.bot.driver import THUG, labels_of, text_of
from tests.bot.sheets import VERA, create, exported, sheet
from tests.bot.test_privacy import assert_gone

LENA = f"{VERA}; Disciplines: Presence 2; Intimidation 2"
HEX = "Wits 3, Occult 2, Willpower 5; Points: Glamour 4/5; Powers: "


def prompt_of(table, who):
    return next(each for each in reversed(table.history(who)) if {"Back", "Pass"} & set(labels_of(each)))


async def test_a_power_with_a_target_takes_one_more_pick(table):
    await table.fight("v20", Lena=LENA, Thug=THUG, Ox=THUG, foes=["Thug", "Ox"])
    await table.press("Lena", "Powers")
    assert "**Dread Gaze** · action · 4 dice · takes dice" in text_of(prompt_of(table, "Lena"))
    await table.press("Lena", "Dread Gaze…")
    await table.restart()
    table.dice.faces = [9, 9, 9, 2]
    await table.pick("Lena", "Ox")
    assert "Lena uses Dread Gaze on Ox: Dice −3, fleeing" in text_of(*table.history())
    assert (await table.combatant("Ox", "Lena"))["conditions"] == ["fleeing"]


async def test_the_panel_in_status_aims_at_several(table):
    await table.fight("v20", Thug=THUG, Ox=THUG, Hex=f"{HEX}Howl (1 Glamour, on foes, cowed)", foes=["Thug", "Ox"])
    await table.slash("Hex", "status")
    await table.press("Hex", "Powers for Hex")
    await table.press("Hex", "Howl…")
    await table.pick("Hex", "Thug", "Ox")
    assert [(await table.combatant(each))["conditions"] for each in ("Thug", "Ox")] == [["cowed"], ["cowed"]]
    assert await table.points("Hex") == {"glamour": 3}


async def test_sixty_powers_come_in_pages(table):
    await table.fight("v20", Hex=HEX + ", ".join(f"Ward {n} (Soak +1)" for n in range(60)), Thug=THUG)
    await table.press("Hex", "Powers")
    for _ in range(4):
        await table.press("Hex", "Next page")
    assert labels_of(prompt_of(table, "Hex"))[-3:] == ["Ward 59", "Previous page", "Back"]
    await table.press("Hex", "Ward 59")
    assert "Hex uses Ward 59: Soak +1" in text_of(*table.history())


async def test_the_gm_calls_for_a_check_by_button(table):
    await table.fight("v20", Lena=LENA, Vera=VERA, Thug=THUG, foes=["Thug"])
    assert "Call for a check" not in labels_of((await table.slash("Lena", "status")).response)
    await table.slash("GM", "status")
    await table.press("GM", "Call for a check")
    await table.pick("GM", "Rötschreck")
    await table.pick("GM", "Lena", "Vera")
    await table.pick("GM", "Difficulty: 8")
    table.dice.faces = [7, 7, 7, 8, 2, 2]
    await table.press("GM", "Roll")
    assert [(await table.combatant(each))["conditions"] for each in ("Lena", "Vera")] == [["fleeing"], []]


async def test_between_fights_points_are_saved_and_what_would_last_is_not(table):
    await create(
        table,
        name="Hex",
        stats=f"{HEX}Ward (1 Glamour, roll Wits, Soak +1 per success, gains 1 Glamour at 3 successes)",
    )
    table.dice.faces = [9, 9, 2]
    told = text_of(await table.slash("Ann", "use", power="ward"))
    assert "Hex uses Ward: Soak +2" in told
    assert "for the table" in told
    assert "Glamour 3/5" in await sheet(table)
    assert "Now" not in await sheet(table)


async def test_between_fights_a_target_is_only_a_name(table):
    await create(table, name="Lena", stats=LENA)
    assert "difficulty:6" in await table.refused("Ann", "use", power="dread gaze", target="the clerk")
    assert "steals 2 Blood" in text_of(await table.slash("Ann", "use", power="feed", target="a drunk", amount=2))
    assert "Blood 12/14" in await sheet(table)


@pytest.mark.parametrize("settings", [{}, {"pace": "post"}, {"soak": "player"}], ids=str)
async def test_a_users_names_for_powers_and_points_are_erased_with_them(table, settings):
    blight = 'Quillblight (1 Moonsap, action, on a foe, Dice -1, deals 1 bashing each round, numb, "like yarrow")'
    await table.fight(
        "v20", Ox=THUG, Hex=f"Willpower 5; Points: Moonsap 3/5; Powers: {blight}", Thug=THUG, settings=settings
    )
    if "pace" not in settings:
        await table.slash("Ox", "pass")
    await table.slash("Hex", "use", power="quillblight", target="Thug")
    if settings:
        await (table.slash("Ox", "pass") if "pace" in settings else table.slash("Thug", "soak"))
    await table.slash("Thug", "attack", target="Ox", weapon="punch")
    assert "Quillblight on Thug" in text_of(*table.history())
    await assert_gone(table, "Hex", "Quillblight", "Moonsap", "yarrow")
    assert (await table.combatant("Thug"))["conditions"] == []


async def test_a_weapon_and_a_fire_that_they_left_on_another_are_erased_with_them(table):
    lines = "Arm (on an ally, gives quillsword (melee Str+2 lethal)), Yarrowfire (on a foe, deals 1 bashing each round)"
    await table.fight("v20", Ox=THUG, Hex=f"Wits 2; Powers: {lines}", Thug=THUG, settings={"soak": "player"})
    await table.slash("Hex", "use", power="arm", target="Ox")
    await table.slash("Hex", "use", power="yarrowfire", target="Ox")
    await table.slash("Ox", "soak")
    await table.slash("Ox", "attack", target="Thug", weapon="quillsword")
    await table.slash("GM", "encounter remove", character="Hex")
    await assert_gone(table, "Hex", "quillsword", "Yarrowfire")


async def test_erasure_spares_anothers_power_of_the_same_name(table):
    sheet = "Wits 2; Powers: Zap (action, on a foe, ranged, Dice -1), Mark (on a foe, numb)"
    await table.fight("v20", Hal=sheet, Ivy=sheet, Thug=THUG)
    await table.slash("Hal", "use", power="mark", target="Thug")
    await table.slash("Ivy", "use", power="mark", target="Thug")
    await table.slash("Hal", "use", power="zap", target="Thug")
    await table.slash("Thug", "take")
    await table.slash("Ivy", "use", power="zap", target="Thug")
    await assert_gone(table, "Hal")
    await table.slash("Thug", "take")
    assert "Ivy hits Thug with Zap" in text_of(*table.history())
    assert (await table.combatant("Thug"))["conditions"] == ["numb"]


async def test_a_one_off_that_waits_is_erased_with_whoever_typed_it(table):
    await table.fight("v20", Ox=THUG, Hex=THUG, Thug=THUG)
    await table.slash("GM", "encounter gm", user=table.user("Cogm"))
    await table.slash("Ox", "attack", target="Thug")
    await table.slash("Cogm", "use", character="Hex", power='Quill (action, on a foe, numb, "yarrow")', target="Thug")
    await assert_gone(table, "Cogm", "Quill", "yarrow")


async def test_only_the_gm_is_offered_a_foes_powers_to_end(table):
    await table.fight("v20", Boss="Wits 2; Powers: Shroud (Soak +1), Shell (always, Soak +1)", Ox=THUG, foes=["Boss"])
    await table.slash("GM", "use", power="shroud")
    assert [await table.complete(each, "condition", "name", "sh") for each in ("GM", "Ox")] == [["Shroud"], []]


async def test_between_fights_a_power_for_its_user_takes_no_target(table):
    await create(table, name="Lena", stats=f"{LENA}; Wounds: 1 lethal")
    assert "only on its user" in await table.refused("Ann", "use", power="heal", target="Bobby")
    assert "target's name" in await table.refused("Ann", "use", power="feed", target=table.user("Ann").mention)


async def add_a_power(table, who, line, button="Add a power"):
    form = await table.press(who, button)
    return form, text_of(table.check(await table.user(who).submit_modal(form, {"line": line})))


async def test_a_power_is_added_by_a_form_and_explained(table):
    await create(table, name="Hex", stats="Wits 3, Willpower 5")
    _, told = await add_a_power(table, "Ann", "Evil Eye (1 wp, roll Wits, on a foe, cowed, summons a crow)")
    assert "You roll Wits at difficulty 6. The foe will have the condition cowed." in told
    assert "summons a crow" in told.partition("Check this")[2]
    assert "**Evil Eye** · It costs 1 Willpower" in await sheet(table)
    _, told = await add_a_power(table, "Ann", "Broken (1 wp")
    assert "You wrote: Broken (1 wp" in told
    assert "Broken" not in await sheet(table)


async def test_a_power_can_start_from_a_library_line(table):
    await create(table, name="Hex", stats="Wits 3, Willpower 5")
    await add_a_power(table, "Ann", "resist pain")
    form, _ = await add_a_power(table, "Ann", "Grit (numb, 2 rounds)", "Change its line")
    assert "Resist Pain (1 Willpower, numb)" in str(form.modal)
    await table.press("Ann", "Remove it")
    assert not {"Grit", "Resist"} & set((await sheet(table)).replace("*", " ").split())


async def test_a_power_that_is_added_in_a_fight_is_saved_and_can_be_used_at_once(table):
    await create(table, name="Hex", stats="Wits 3, Willpower 5")
    await table.slash("GM", "encounter start")
    await table.slash("Ann", "encounter join")
    await table.slash("Ann", "character show")
    _, told = await add_a_power(table, "Ann", "Grit (numb)")
    assert "have the condition numb" in told
    await table.slash("Ann", "use", power="grit")
    assert (await table.combatant("Hex"))["conditions"] == ["numb"]
    assert b"Grit (" in await exported(table)
    await table.slash("GM", "undo")
    await table.slash("GM", "undo")
    await table.press("Ann", "Remove it")
    assert b"Grit (" not in await exported(table)


async def test_a_defense_prompt_shows_the_two_best_powers_and_the_rest_are_a_press_away(table):
    powers = ", ".join(
        f"Ward {name} (1 Glamour, Soak +{dice})" for name, dice in zip("ABCD", (1, 4, 2, 3), strict=True)
    )
    await table.fight("v20", Thug=THUG, Hex=f"{HEX}{powers}", foes=["Thug"])
    prompt = (await table.slash("GM", "attack", target="Hex", weapon="punch")).response
    assert [each for each in labels_of(prompt) if "Ward" in each] == ["Ward B", "Ward D"]
    await table.press("Hex", "More…")
    assert labels_of(prompt_of(table, "Hex")) == ["Ward C", "Ward A", "Back"]
    await table.press("Hex", "Ward A")
    assert "Hex uses Ward A" in text_of(*table.history())
    assert "Take it" in labels_of(table.history()[-1])
