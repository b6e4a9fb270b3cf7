"""Resisted and extended rolls, and what a roll takes from a sheet."""

import json

import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, controls_of, labels_of, text_of
from tests.bot.sheets import GRIM, VERA

SNEAK = f"{MIRA}; Stealth 2; Rolls: sneak (dex+stealth diff 7), dodge (dex+dodge)"


async def save(table, name, stats, **options):
    return await table.slash(name, "character create", name=name, stats=stats, **options)


async def set_for_channel(table, name, value):
    table.user("Admin", manage_channels=True)
    await table.slash("Admin", "settings set", name=name, value=value)


async def sheet(table, who):
    return text_of(await table.slash(who, "character show"))


async def submit(table, who, opened, **values):
    return table.check(await table.user(who).submit_modal(opened, {"character": "", **values}))


def latest(table):
    return table.history()[-1]


async def test_only_the_opponent_resists_and_one_press_does_it_after_a_restart(table):
    await save(table, "Mira", MIRA)
    await save(table, "Rex", THUG)
    table.dice.faces = [9, 8, 7, 2, 9, 2, 2, 2, 2]
    await table.slash("Mira", "roll", dice="str+brawl+1 diff 7", against=table.user("Rex"))
    challenge = latest(table)
    assert labels_of(challenge) == ["Resist: Str + Brawl", "Other dice…"]
    assert f"<@{table.user('Rex').id}>" in challenge.content
    await table.restart()
    for label in labels_of(challenge):
        assert "for someone else" in text_of(await table.press("Mira", label))
    await table.press("Rex", "Resist")
    assert text_of(latest(table)).startswith("Mira wins by 2")
    assert "Str 3 + Brawl 2 = 5 dice at difficulty 7" in text_of(latest(table))
    assert not any(map(controls_of, table.history()))


async def test_someone_with_no_character_resists_by_form_and_only_once(table):
    await save(table, "Mira", MIRA)
    table.dice.faces = [9, 2, 8, 3]
    await table.slash("Mira", "roll", dice="str", against=table.user("Rex"))
    forms = [await table.press("Rex", "Resist") for _ in range(4)]
    assert "answer in kind" in text_of(await submit(table, "Rex", forms[0], dice="2d6"))
    assert "no character here" in text_of(await submit(table, "Rex", forms[1], dice="str"))
    await submit(table, "Rex", forms[2], dice="2")
    assert text_of(latest(table)).startswith("A tie")
    assert "has passed" in text_of(await submit(table, "Rex", forms[3], dice="2"))
    assert table.dice.rolled == 4


async def test_totals_are_resisted_in_zerospace(table):
    await save(table, "Vex", VEX, system="zerospace")
    await save(table, "Brute", BRUTE, system="zerospace")
    table.dice.faces = [3, 3, 4, 4]
    await table.slash("Vex", "roll", dice="brawn", against=table.user("Brute"))
    await table.press("Brute", "Resist: Brawn")
    assert text_of(latest(table)).startswith("Brute wins by 4")


async def test_a_foe_resists_with_its_traits_and_shows_only_the_dice(table):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    table.dice.faces = [9, 2, 9, 9, 2]
    await table.slash("Mira", "roll", dice="str", against=table.user("GM"))
    form = await table.press("GM", "Resist")
    assert "Str 3" in text_of(await submit(table, "GM", form, dice="str", character="Thug"))
    shown = text_of(latest(table))
    assert shown.startswith("Thug wins by 1")
    assert "\n3 dice at difficulty 6\n" in shown
    assert "Str" not in shown


async def test_a_foe_is_resisted_without_its_traits_being_named(table):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    rolled = await table.slash("GM", "roll", dice="str+brawl # shoves", character="Thug", against=table.user("Mira"))
    assert rolled.ephemeral
    assert labels_of(latest(table)) == ["Resist…"]
    assert "> shoves" in text_of(latest(table))
    await submit(table, "Mira", await table.press("Mira", "Resist"), dice="str")
    assert "**Thug**" in text_of(latest(table))
    assert "Brawl" not in text_of(*table.history()[-2:])


@pytest.mark.parametrize(
    ("faces", "verdict"),
    [
        ([1, 2], "Nobody succeeds, and Mira botches"),
        ([2, 1], "Nobody succeeds, and rex botches"),
        ([1, 1], "Both botch"),
    ],
)
async def test_a_botch_is_never_called_a_tie(table, faces, verdict):
    await save(table, "Mira", MIRA)
    table.dice.faces = faces
    await table.slash("Mira", "roll", dice="brawl", against=table.user("Rex"))
    await submit(table, "Rex", await table.press("Rex", "Other dice"), dice="1")
    assert text_of(latest(table)).startswith(verdict)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"against": "Rex", "private": True}, "must see"),
        ({"against": "Rex", "extended": 5}, "not both"),
        ({"extended": 0}, "from 1 to"),
        ({"extended": 5, "dice": "3 4wod8"}, "once at a time"),
    ],
)
async def test_options_that_make_no_sense_are_refused(table, options, said):
    against = {"against": table.user("Rex")} if "against" in options else {}
    assert said in await table.refused("Ann", "roll", **{"dice": "5", **options, **against})


@pytest.mark.parametrize("private", [False, True])
async def test_an_extended_roll_adds_up_until_its_goal_and_a_botch_wipes_it(table, private):
    table.dice.faces = [9, 9, 1, 2, 9, 2, 9, 9]
    first = await table.slash("Ann", "roll", dice="2", extended=3, private=private)
    assert "2 of 3" in text_of(first)
    assert "wipes the total" in text_of(await table.press("Ann", "Roll again"))
    await table.restart()
    assert "1 of 3" in text_of(await table.press("Ann", "Roll again"))
    last = await table.press("Ann", "Roll again")
    assert "Goal reached in 4 rolls" in text_of(last)
    assert not labels_of(last.response)
    assert len(table.history()) == (0 if private else 4)


async def test_each_button_works_once_and_for_its_owner_alone(table):
    await set_for_channel(table, "rolls_use_sheet", "off")
    await save(table, "Mira", MIRA)
    await table.slash("Mira", "roll", dice="dex wp", extended=50)
    first = latest(table)
    for label in labels_of(first):
        assert "someone else's" in text_of(await table.press("Rex", label))
    await table.press("Mira", "Roll again", on=first)
    assert not labels_of(table.history()[1])
    second = latest(table)
    assert "has 3/5" in text_of(await table.press("Mira", "Mark 2", on=second))
    assert "has passed" in text_of(await table.press("Mira", "Mark", on=second))
    assert "Willpower 3/5" in await sheet(table, "Mira")


async def test_a_used_button_that_is_still_showing_rolls_nothing(table):
    first = await table.slash("Ann", "roll", dice="2", extended=50, private=True)
    await table.press("Ann", "Roll again", on=first.response)
    assert "has passed" in text_of(await table.press("Ann", "Roll again", on=first.response))
    assert table.dice.rolled == 4


async def test_a_combatants_willpower_is_marked_through_the_fight(table):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"], settings={"rolls_use_sheet": "off"})
    await table.slash("Mira", "roll", dice="dex+brawl wp")
    assert (await table.combatant("Mira"))["willpower"] == 5
    await table.press("Mira", "Mark 1 Willpower")
    assert (await table.combatant("Mira"))["willpower"] == 4
    await table.slash("GM", "undo")
    assert (await table.combatant("Mira"))["willpower"] == 5


async def test_a_point_is_marked_where_the_character_is_by_then(table):
    await set_for_channel(table, "rolls_use_sheet", "off")
    await save(table, "Mira", MIRA)
    await table.slash("Mira", "roll", dice="dex wp")
    await table.slash("GM", "encounter start")
    await table.slash("Mira", "encounter join")
    await table.press("Mira", "Mark")
    await table.slash("Mira", "roll", dice="dex wp")
    await table.slash("GM", "encounter end")
    await table.press("Mira", "Mark")
    assert "Willpower 3/5" in await sheet(table, "Mira")


async def test_with_the_setting_off_wounds_are_only_mentioned(table):
    await set_for_channel(table, "rolls_use_sheet", "off")
    await save(table, "Mira", f"{MIRA}; Wounds: 4 lethal")
    text = text_of(await table.slash("Mira", "roll", dice="dex+melee"))
    assert "= 6 dice" in text
    assert "Wounds would take 2 dice" in text
    for spared in ("willpower", "sta+1 soak", "6"):
        assert "Wounds" not in text_of(await table.slash("Mira", "roll", dice=spared))


async def test_a_roll_takes_wounds_and_willpower_from_a_saved_character(table):
    await save(table, "Mira", "Str 2, Dex 3, Melee 3, Willpower 1/5; Wounds: 4 lethal")
    assert "no dice to roll (pool: 2 − 2 for wounds)" in await table.refused("Mira", "roll", dice="str wp")
    result = await table.slash("Mira", "roll", dice="dex+melee wp")
    assert "Dex 3 + Melee 3 − 2 for wounds = 4 dice" in text_of(result)
    assert "has 0/5" in text_of(result)
    assert not labels_of(result.response)
    assert "has 0" in await table.refused("Mira", "roll", dice="dex+melee wp")


@pytest.mark.parametrize(
    ("system", "dice", "reading"),
    [
        ("v20", "str+brawl", "Str 3 + Brawl 2 + 2 Potence − 1 for wounds = 6 dice"),
        ("v20", "dex+brawl", "Dex 3 + Brawl 2 + 2 Celerity − 1 for wounds − 1 armor = 5 dice"),
        ("v20", "str+potence+brawl", "Str 3 + Potence 2 + Brawl 2 − 1 for wounds = 6 dice"),
        ("v20", "str+2 damage", "Str 3 + 2 + 2 Potence = 7 dice"),
        ("v20", "willpower", "Willpower 5 = 5 dice"),
        ("v20", "blood pool", "Blood Pool 10 − 1 for wounds = 9 dice"),
        ("vampire-revised", "str+brawl", "− 1 for wounds = 4 dice at difficulty 6, with 2 successes from Potence"),
    ],
)
async def test_a_roll_of_traits_names_each_power_and_wound(table, system, dice, reading):
    await save(table, "Vera", f"{VERA}; Armor 2; Wounds: 2 lethal", system=system)
    assert reading in text_of(await table.slash("Vera", "roll", dice=dice))
    assert reading in text_of(await table.slash("Vera", "odds", dice=dice))


async def test_a_roll_in_a_fight_has_the_dice_that_its_attack_would(table):
    await table.fight("w20", Grim=GRIM, Thug=THUG, foes=["Thug"])
    await table.slash("Grim", "use", power="crinos")
    await table.slash("Grim", "condition", name="Poison", stats="Dice -2, Brawl +1")
    assert "punch, 5 dice" in text_of(await table.pick("Grim", "Weapon: punch"))
    shown = text_of(await table.slash("Grim", "roll", dice="dex+brawl"))
    assert "Dex 3 + Brawl 2 + 1 Crinos + 1 Poison − 2 Poison = 5 dice" in shown
    assert "Wits 3 = 3 dice" in text_of(await table.slash("Grim", "roll", dice="wits"))


async def test_a_roll_from_another_channel_has_the_form_that_they_fight_in(table):
    await save(table, "Grim", GRIM, system="w20")
    await table.slash("GM", "encounter start")
    await table.slash("Grim", "encounter join")
    await table.slash("Grim", "use", power="crinos")
    other = table.guild.create_text_channel("other")
    assert "+ 4 Crinos" in text_of(await table.slash("Grim", "roll", dice="str+brawl", channel=other))
    assert "is in a fight" in await table.refused("Grim", "roll", dice="str+brawl wp", channel=other)


async def test_a_roll_spends_through_a_fight_and_keeps_a_foes_secrets(table):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    assert text_of(await table.slash("Mira", "roll", dice="dex wp")).startswith("Mira · ")
    assert (await table.combatant("Mira"))["willpower"] == 4
    shown = text_of(*table.history()[1:])
    await table.slash("GM", "roll", dice="str wp", character="Thug", private=True)
    assert (await table.combatant("Thug"))["willpower"] == 2
    assert text_of(*table.history()[1:]) == shown


async def test_an_injury_comes_off_a_zerospace_total(table):
    await set_for_channel(table, "system", "zerospace")
    await set_for_channel(table, "impaired_penalty", "2")
    await save(table, "Vex", f"{VEX}; Health: impaired; Rolls: leap (agility vs 12)")
    text = text_of(await table.slash("Vex", "roll", dice="leap +1"))
    assert "leap: 2d6 + Agility 4 + 1 − 2 for wounds, needing 12 or more" in text
    await set_for_channel(table, "rolls_use_sheet", "off")
    assert "would take 2 from the total" in text_of(await table.slash("Vex", "roll", dice="leap"))


async def test_an_open_roll_is_exported_deleted_and_expired(table):
    for who in ("Ann", "Bob"):
        await table.slash(who, "roll", dice="2 # the vault", extended=50)
    result = await table.slash("Ann", "privacy export")
    (kept,) = json.loads(await result.response.attachments[0].read())["rolls_outside_encounters"]
    assert kept["open_roll"]["dice"] == "2 # the vault"
    await table.slash("Ann", "privacy delete", confirm=True)
    assert "has passed" in text_of(await table.press("Ann", "Roll again", on=table.history()[0]))
    await table.restart(days=31)
    await table.wait()
    await table.wait(hours=2)  # Nothing is deleted at the first look at the clock.
    assert "has passed" in text_of(await table.press("Bob", "Roll again"))


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("sneak", "sneak: Dex 3 + Stealth 2 = 5 dice at difficulty 7"),
        ("SNE +1", "Dex 3 + Stealth 2 + 1 = 6 dice at difficulty 7"),
        ("sneak-1 diff 9 wp # *soft*", "= 4 dice at difficulty 9, with Willpower"),
        ("sneak · dex+stealth diff 7", "= 5 dice at difficulty 7"),
        ("dodge +1", "dodge: Dex 3 + Dodge 2 + 1 = 6 dice"),
        ("dodge+wits", "\nDodge 2 + Wits 3 = 5 dice"),
    ],
)
async def test_a_named_roll_takes_additions(table, typed, read):
    await save(table, "Mira", SNEAK)
    assert read in text_of(await table.slash("Mira", "roll", dice=typed))


async def test_named_rolls_are_shown_exported_and_completed(table):
    await save(table, "Mira", SNEAK)
    await table.slash("Mira", "character edit", stats="Dex 4")
    assert "sneak (dex+stealth diff 7)" in await sheet(table, "Mira")
    exported = await table.slash("Mira", "character export")
    assert b"Rolls: sneak (dex+stealth diff 7)" in await exported.response.attachments[0].read()
    for command in ("roll", "odds"):
        assert await table.complete("Mira", command, "dice", "sn") == ["sneak"]
    assert await table.complete("Mira", "roll", "dice", "sneak +1") == ["sneak +1"]
    assert await table.complete("Rex", "roll", "dice") == []
    assert "6 dice at difficulty 7" in text_of(await table.slash("Mira", "odds", dice="sneak"))


async def test_a_roll_that_cannot_be_read_is_doubted(table):
    text = text_of(await save(table, "Mira", "Dex 3; Rolls: sneak (dex+stelth), hide, soak (7)"))
    assert "The roll “sneak” cannot be made" in text
    assert "“hide” was not used" in text
    assert "soak (7)" in text


async def test_a_saved_character_soaks_damage(table):
    await save(table, "Mira", MIRA)
    table.dice.faces = [9, 2]
    await table.slash("Mira", "damage", character="Mira", amount=3, soak=True)
    assert "[/][/][ ]" in await sheet(table, "Mira")
