"""What the table sees is true, and in a player's words."""

import re
from copy import deepcopy

from tests.bot.driver import MIRA, THUG, controls_of, labels_of, text_of
from tests.bot.sheets import create


async def names(table):
    return [each["name"] for each in (await table.log())["combatants"]]


async def test_a_press_redraws_the_gathering_tracker_and_other_changes_show_within_three_seconds(table):
    await table.slash("GM", "encounter start", pace="post")
    await table.pick("Ann", "Duelist")
    assert "**Duelist**" in text_of(table.history()[0])
    for name in ("Thug", "Ox"):
        await table.slash("GM", "encounter add", name=name, stats=THUG)
    await table.env.advance_time(3)
    assert "**Ox**" in text_of(table.history()[0])


async def test_a_live_fights_tracker_is_right_within_three_seconds(table):
    await table.fight(Mira=MIRA, Thug=THUG)
    await table.slash("Mira", "condition", name="soaked")
    await table.env.advance_time(3)
    assert "soaked" in text_of(table.history()[0])


async def test_a_second_pick_asks_whether_to_swap_or_add_and_a_player_can_leave(table):
    await create(table)
    await table.slash("GM", "encounter start")
    await table.pick("Ann", "Duelist")
    asked = await table.pick("Ann", "Mage")
    assert asked.ephemeral
    assert labels_of(asked.response) == ["Swap Duelist for Mage", "Add Mage as well"]
    await table.press("Ann", "Swap")
    assert await names(table) == ["Mage"]
    await table.slash("Ann", "undo")
    assert await names(table) == ["Duelist"]
    await table.pick("Ann", "Mage")
    await table.press("Ann", "Swap")
    await table.press("Ann", "Join")
    await table.press("Ann", "Add Mira")
    assert "Mage and Mira" in text_of(await table.press("Ann", "Leave"))
    assert "no character" in await table.refused("GM", "encounter leave")
    await table.slash("Ann", "encounter leave", character="mage")
    await table.press("Ann", "Leave")
    assert await names(table) == []


async def test_a_spent_answer_button_is_removed(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])
    await table.slash("GM", "pass")
    assert not any("Answer for Thug" in labels_of(each) for each in table.history())


async def test_the_advised_answer_has_a_star_and_a_second_attacker_redraws_the_odds(table):
    await table.fight(Thug=THUG, Ox=THUG, Mira=MIRA, foes=["Thug", "Ox"])

    def prompts():
        return [each for each in table.history() if any(it.startswith("Dodge") for it in labels_of(each))]

    await table.slash("GM", "attack", target="Mira")
    (first,) = prompts()
    (starred,) = (each["label"] for each in controls_of(first) if each.get("emoji"))
    assert f"⭐ **{starred}**: keeps your attack" in text_of(first)
    await table.slash("GM", "attack", target="Mira")
    (second,) = prompts()
    assert re.findall(r"hit \d+%", text_of(second)) != re.findall(r"hit \d+%", text_of(first))


async def test_a_hidden_foes_share_of_a_pool_is_its_base(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])
    await table.slash("GM", "attack", target="Mira")
    table.dice.faces = [9, 9, 2]
    assert "5 dice: 4 base + 1 for extra successes" in text_of(await table.press("Mira", "Take it"))


async def test_healing_a_saved_character_says_when_it_healed_nothing(table):
    await create(table)
    assert "Nothing is healed" in text_of(await table.slash("Ann", "heal", character="Mira"))


async def test_a_second_tap_on_a_power_spends_nothing(table):
    await table.slash("GM", "encounter start")
    await table.pick("Ann", "Vampire")
    await table.press("GM", "Begin")
    await table.slash("Ann", "status")
    await table.press("Ann", "Powers for")
    use = next(each for each in controls_of(table.history("Ann")[-1]) if "Str" in each["label"])["custom_id"]
    panel = table.history("Ann")[-1]
    stored = table.env.backend.get_message(table.channel.id, panel.id)
    drawn = deepcopy(stored.components)
    await table.user("Ann").click(panel, custom_id=use)
    spent = await table.points("Vampire")
    # The second tap was sent before the panel was drawn again.
    stored.components = drawn
    assert "Nothing was spent" in text_of(await table.user("Ann").click(panel, custom_id=use))
    assert await table.points("Vampire") == spent
