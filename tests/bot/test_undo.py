import pytest

from rules import limits
from tests.bot.driver import MIRA, THUG, controls_of, text_of


@pytest.fixture
async def table(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])
    return table


async def test_undone_rolls_stay_in_the_log_marked(table):
    await table.slash("GM", "attack", target="Mira")
    first_buttons = controls_of(table.history()[-1])
    table.dice.faces = [8, 8, 3, *[2, 2, 3, 4, 5], *[9, 9, 3, 4, 5]]
    await table.slash("Mira", "dodge", abort="spend")
    assert "GM" in await table.refused("Mira", "undo")

    undone = await table.slash("GM", "undo")

    assert "Thug hits Mira with knife: 2 lethal" in text_of(undone)
    assert table.user("Mira").mention in undone.followups[0].content
    log = await table.log()
    assert [(each["kind"], each["undone"]) for each in log["rolls"]] == [
        ("attack", True),
        ("defense", True),
        ("damage", True),
    ]
    assert (log["combatants"][1]["health"], log["combatants"][1]["willpower"]) == ("", 5)
    story = await (await table.slash("Mira", "encounter log")).response.attachments[0].read()
    assert "~~Thug hits Mira with knife: 2 lethal~~ (undone)" in story.decode()
    assert not {each["custom_id"] for each in first_buttons} & {
        each["custom_id"] for each in controls_of(undone.response)
    }


async def test_a_player_can_undo_only_their_own_latest_move(table):
    await table.slash("Mira", "condition", name="prone")
    await table.slash("Mira", "undo")
    assert (await table.combatant("Mira"))["conditions"] == []
    assert "not yours" in await table.refused("Mira", "undo")


async def test_it_goes_twenty_deep_across_a_restart(table):
    for number in range(limits.UNDO_DEPTH + 3):
        await table.slash("GM", "encounter edit", character="Mira", initiative=number)
    await table.restart()
    for _ in range(limits.UNDO_DEPTH):
        await table.slash("GM", "undo")
    assert (await table.combatant("Mira"))["initiative"] == 2
    assert "20" in await table.refused("GM", "undo")


async def test_a_step_made_again_moves_durations_once(table):
    await table.slash("Mira", "condition", name="blinded", rounds=2)
    await table.slash("GM", "pass")
    await table.slash("Mira", "pass")
    await table.slash("GM", "undo")
    await table.slash("Mira", "pass")
    assert ((await table.log())["round"], (await table.combatant("Mira"))["conditions"]) == (2, ["blinded"])
    await table.slash("GM", "pass")
    await table.slash("Mira", "pass")
    assert (await table.combatant("Mira"))["conditions"] == []


async def test_it_leaves_settings_as_they_are_now(table):
    await table.slash("GM", "pass")
    await table.slash("GM", "settings set", name="show_odds", value="off")
    await table.slash("GM", "undo")
    assert "%" not in text_of(await table.slash("GM", "attack", target="Mira"))


async def test_an_undone_arrival_keeps_its_name_in_the_log(table):
    await table.slash("GM", "encounter add", name="Rat", stats=THUG)
    await table.slash("GM", "undo")
    await table.slash("GM", "encounter add", name="Ox", stats=THUG)
    assert [each["events"] for each in (await table.log())["moves"][-3::2]] == [
        ["Rat joins the fight"],
        ["Ox joins the fight"],
    ]
