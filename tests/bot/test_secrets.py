"""What players may not learn of a foe, wherever they look."""

import pytest

from tests.bot.driver import MIRA, text_of

BOSS = "Str 3, Dex 4, Sta 3, Brawl 2, Dodge 3, Occult 4, Willpower 7; Weapons: club, hidden dagger (melee Str+1 lethal)"
SECRETS = (
    "Dex 4",
    "Dodge 3",
    "Occult",
    "occult",
    "hidden dagger",
    "reserved",
    "tries to abort",
    "standing orders",
    "(6 left)",
)


@pytest.fixture
async def table(table):
    await table.fight(Mira=MIRA, Boss=BOSS, foes=["Boss"])
    table.dice.faces = [9, 2, 2, 2, 2, 2, 2, *[2] * 40]
    await table.slash("Mira", "attack", target="Boss")
    await table.slash("GM", "dodge", willpower=True)
    await table.slash("GM", "plan", defenses=2, extra=1)
    await table.slash("GM", "orders", character="foes", defense="dodge")
    await table.slash("GM", "attack", character="Boss", target="Mira", pool="dex+occult")
    await table.slash("GM", "damage", character="Boss", amount=2)
    await table.wait(minutes=1)
    return table


async def story(table, who):
    return (await (await table.slash(who, "encounter log")).response.attachments[0].read()).decode()


async def test_nothing_that_a_player_sees_gives_them_away(table):
    await table.slash("Mira", "status")
    everything = [text_of(*table.history("Mira")), await story(table, "Mira"), str(await table.log("Mira"))]
    await table.slash("GM", "encounter remove", character="Boss")
    recap = await (await table.slash("GM", "encounter end")).response.attachments[0].read()
    everything += [recap.decode(), await story(table, "Mira")]
    assert [each for each in SECRETS if each in "\n".join(everything)] == []


async def test_the_gms_copy_has_them_all(table):
    copy = await story(table, "GM")
    assert [each for each in SECRETS if each not in copy + str(await table.log())] == []


async def test_players_see_dice_overrides_and_a_word_for_health(table):
    boss = await table.combatant("Boss", "Mira")
    assert (boss["health"], boss["willpower"]) == ("hurt", None)
    assert [each["kind"] for each in (await table.log("Mira"))["rolls"]] == ["attack", "defense"]
    assert "Boss has 1 extra action" in text_of(*table.history())
    assert "Given: another pool" in text_of(*table.history())


async def test_a_command_with_a_foes_stats_is_answered_in_private(table):
    added = await table.slash("GM", "encounter add", name="Rat", stats="Str 1, Dex 5, Wibble")
    assert added.ephemeral
    assert "Wibble" in text_of(added)
    public = text_of(table.history()[-1])
    assert public == "**Rat joins the fight**\nThey act from the next round."
    assert [each for each in ("Wibble", "Dex 5") if each in public] == []


async def test_autocomplete_offers_a_foes_weapons_only_to_the_gm(table):
    assert await table.complete("GM", "attack", "weapon", "hid", character="Boss") == ["hidden dagger"]
    assert await table.complete("Mira", "attack", "weapon", "hid", character="Boss") == []


async def test_a_table_can_play_with_foes_in_the_open(table):
    await table.slash("GM", "settings set", name="hide_foes", value="off")
    assert (await table.combatant("Boss", "Mira"))["willpower"] == 6
