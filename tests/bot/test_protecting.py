"""Defending a friend, by command and by button."""

import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, text_of

MISS = [2, 2, 2, 2]


async def attacked(table, weapon="punch", **options):
    """Begin a fight in which a foe's attack waits for Mira, and Ox could step in."""
    await table.fight(foes=["Thug"], Thug=f"{THUG}, light pistol", Mira=MIRA, Ox=THUG, **options)
    await table.slash("GM", "attack", target="Mira", weapon=weapon)


async def rolls(table):
    return [(each["kind"], each["by"]) for each in (await table.log())["rolls"]]


@pytest.mark.parametrize("command", ["block", "parry", "take"])
async def test_protect_suggests_whoever_is_attacked_first_and_no_hidden_foe(table, command):
    await attacked(table)
    await table.slash("GM", "encounter add", name="Lurker", stats=THUG, hidden=True)
    assert await table.complete("Ox", command, "protect") == ["Mira", "Thug", "Ox"]


async def test_a_defense_that_comes_just_after_someone_stepped_in_is_refused_once(table):
    await attacked(table)
    table.dice.faces = list(MISS)
    await table.slash("Ox", "take", protect="Mira", abort="spend")
    assert "stepped in" in await table.refused("Mira", "dodge")
    assert "readies a dodge" in text_of(await table.slash("Mira", "dodge"))


async def test_the_next_attack_on_the_friend_can_be_answered_at_once(table):
    await table.fight(Thug=THUG, Rat=THUG, Mira=MIRA, Ox=THUG)
    for name in ("Thug", "Rat"):
        await table.slash(name, "attack", target="Mira", weapon="punch")
    table.dice.faces = list(MISS)
    await table.slash("Ox", "take", protect="Mira", abort="spend")
    await table.slash("Mira", "dodge", abort="spend")
    assert ("defense", "Mira") in await rolls(table)


async def test_undo_gives_the_attack_back_to_the_friend(table):
    await attacked(table)
    await table.slash("Ox", "block", protect="Mira", abort="spend")
    await table.slash("GM", "undo")
    assert (await table.log())["waiting_for"] == ["Mira"]
    assert (await table.combatant("Ox"))["willpower"] == 3


async def test_a_declared_protection_shows_in_status_with_the_name_as_text(table):
    await table.fight(**{"Ox": THUG, "M*i*ra": MIRA, "Thug": THUG})
    await table.slash("Ox", "block", protect="M*i*ra")
    assert r"will block for M\*i\*ra" in await table.in_private("Ox", "status")


@pytest.mark.parametrize("command", ["block", "take"])
async def test_a_foes_declared_protection_is_answered_in_private(table, command):
    await table.fight(foes=["Ox", "Thug"], Ox=THUG, Mira=MIRA, Thug=THUG)
    result = await table.slash("GM", command, protect="Thug")
    assert result.ephemeral
    assert "for Thug" in text_of(result)
    assert "for Thug" not in text_of(*table.history("Mira"), await table.slash("Mira", "status"))


async def test_protect_needs_an_encounter_and_a_game_that_has_the_rule(table):
    assert "no use for protect" in await table.refused("Ox", "block", protect="Mira", pool="4")
    await table.refused("Ox", "take", "no encounter", protect="Mira")
    await table.fight("zerospace", Vex=VEX, Brute=BRUTE)
    assert "no rule for defending someone else" in await table.refused("Vex", "block", protect="Brute")
