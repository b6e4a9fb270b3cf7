import asyncio

import pytest

from bot.errors import Conflict
from bot.store import standalone_rolls
from tests.bot.driver import MIRA, VEX, controls_of, labels_of, text_of


async def choose(table, **settings):
    table.user("Admin", manage_channels=True)
    for name, value in settings.items():
        await table.slash("Admin", "settings set", name=name, value=value)


async def submit(table, who, opened, **values):
    return table.check(await table.user(who).submit_modal(opened, values))


async def test_a_dodge_is_a_resisted_roll_against_what_is_incoming(table):
    table.dice.faces = [9, 8, 7, 2, 3, 4]
    result = await table.slash("Ann", "dodge", pool="6", incoming=3, note="ducks *low*")
    assert not result.ephemeral
    assert text_of(result).startswith("ann dodges the enemy's attack\n> ducks \\*low\\*")
    assert "Attack 3 − defense 3: a miss." in text_of(result)


async def test_nothing_is_rolled_until_the_form_is_sent_even_after_a_restart(table):
    await table.slash("GM", "attack", target="Thug", pool="3")
    attack = table.history()[-1]
    assert labels_of(attack) == ["Block", "Dodge", "Parry", "No defense"]
    opened = await table.press("Ann", "Dodge")
    assert table.dice.rolled == 0
    await table.restart()
    table.dice.faces = [9, 9, 9, 8, 7]
    text = text_of(await submit(table, "Ann", opened, pool="2", difficulty="8"))
    assert "hits Thug: 2 successes through" in text
    assert "Answered by ann" in text
    assert not labels_of(table.history()[0])


async def test_an_attack_is_settled_once(table):
    await table.slash("GM", "attack", target="Thug", pool="3")
    first, second = await table.press("Ann", "Dodge"), await table.press("Bob", "Block")
    await submit(table, "Ann", first, pool="2")
    await table.restart()
    late = await submit(table, "Bob", second, pool="9")
    assert late.ephemeral
    assert "already answered" in text_of(late)
    assert table.dice.rolled == 5


async def test_the_store_lets_only_one_of_two_answers_through(table):
    await table.slash("GM", "attack", target="Thug", pool="3")
    attack = int(controls_of(table.history()[-1])[0]["custom_id"].split(":")[2])
    write = table.bot.services.database.write
    first, second = await asyncio.gather(
        *(write(standalone_rolls.settle, attack) for _ in range(2)), return_exceptions=True
    )
    assert first is None
    assert isinstance(second, Conflict)


@pytest.mark.parametrize("pool", ["0", "dex+dodge", "101", " "])
async def test_a_bad_pool_leaves_the_attack_waiting(table, pool):
    await table.slash("GM", "attack", target="Thug", pool="3")
    assert (await submit(table, "Ann", await table.press("Ann", "Dodge"), pool=pool)).ephemeral
    assert table.dice.rolled == 0
    assert "No defense:" in text_of(await table.press("Ann", "No defense"))


async def test_typed_faces_stay_hidden_until_the_defender_has_chosen(table):
    await choose(table, typed_dice="on")
    assert (await table.slash("GM", "attack", target="Thug", pool="2", rolled="9 7")).ephemeral
    assert "9" not in text_of(table.history()[-1])
    assert "`9✓` `7✓` → 2 successes (typed)" in text_of(await table.press("Ann", "No defense"))
    assert table.dice.rolled == 0


async def test_a_saved_character_gives_the_pool_unless_numbers_are_typed(table):
    await table.slash("Ann", "character create", name="Mira", stats=MIRA)
    assert "Dex 3 + Dodge 2" in text_of(await table.slash("Ann", "dodge"))
    assert "Mira" not in text_of(await table.slash("Ann", "dodge", pool="4"))
    await table.slash("GM", "attack", target="Mira", pool="3")
    assert "Mira parries with sword" in text_of(await table.press("Ann", "Parry"))
    await table.slash("GM", "attack", target="Thug", pool="3")
    assert "Thug dodges" in text_of(await submit(table, "Ann", await table.pick("Ann", "Dodge"), pool="2"))


async def test_the_target_picks_among_several_characters_and_nobody_defends_against_themselves(table):
    await table.slash("GM", "character create", name="Mira", stats=MIRA)
    await table.slash("GM", "attack", target="Thug")
    assert (await table.press("GM", "Dodge")).modal
    await table.slash("GM", "character create", name="Thug", stats="Dex 1, Dodge 1")
    assert "Dex 1 + Dodge 1" in text_of(await table.press("GM", "Dodge"))


async def test_what_cannot_meet_an_attack_is_ruled_out_and_a_mention_is_pinged(table):
    ann = table.user("Ann").id
    await table.slash("GM", "attack", target=f"<@{ann}>", pool="5", weapon="rifle")
    attack = table.history()[-1]
    assert attack.content == f"<@{ann}> defend!"
    assert labels_of(attack) == ["Dodge", "No defense", "Why not?"]
    assert "Ruled out: Block, Parry" in text_of(attack)
    reasons = await table.press("Ann", "Why not?")
    assert reasons.ephemeral
    assert "**Parry** · A parry meets only hand-to-hand attacks" in text_of(reasons)


async def test_zerospace_rolls_first_and_holds_the_defense_against_it(table):
    await choose(table, system="zerospace")
    table.dice.faces = [6, 5]
    assert "11 + 4 = 15" in text_of(await table.slash("GM", "attack", target="Vex", pool="4", kind="ranged"))
    text = text_of(await submit(table, "Ann", await table.press("Ann", "Dodge"), pool="4", bonus="3"))
    assert "Target: 12 + 2 dodge + 3 bonus" in text
    assert "The attack's 15 now misses" in text
    assert table.dice.rolled == 2


async def test_a_character_from_the_other_game_is_not_used(table):
    await table.slash("Ann", "character create", name="Vex", stats=VEX, system="zerospace")
    await table.slash("GM", "encounter start", system="v20")
    await table.slash("GM", "encounter end")
    assert "Add a pool" in await table.refused("Ann", "dodge")
    assert "value:zerospace" in await table.refused("Ann", "dodge", character="Vex")


async def test_names_and_weapons_autocomplete(table):
    assert await table.complete("Ann", "attack", "weapon", "shot") == ["shotgun"]
    await table.slash("Ann", "character create", name="Mira", stats="Dex 3; Weapons: katana (melee Str+3 lethal)")
    assert await table.complete("Ann", "dodge", "character") == ["Mira"]
    assert (await table.complete("Ann", "attack", "weapon"))[0] == "katana"
    assert await table.complete("Ann", "parry", "weapon") == ["katana"]


async def test_a_channel_keeps_its_last_encounters_system_until_one_is_set(table):
    await table.slash("Ann", "character create", name="Mira", stats="Dex 3, Athletics 2", system="v20")
    await table.slash("GM", "encounter start", system="v20")
    await table.slash("GM", "encounter end")
    text = text_of(await table.slash("Ann", "dodge"))
    assert "Dex 3 + Athletics 2" in text
    assert text.endswith("V20")
    await choose(table, system="m20")
    assert not text_of(await table.slash("Ann", "dodge")).endswith("V20")


async def test_a_character_that_is_not_plainly_the_target_is_not_shown_unasked(table):
    await table.slash("GM", "character create", name="Thug Prince", stats=MIRA)
    await table.slash("Ann", "attack", target="Thug", pool="3")
    assert (await table.press("GM", "Dodge")).ephemeral
    await submit(table, "GM", await table.press("GM", "Type the numbers"), pool="2")
    await table.slash("Ann", "attack", target="Thug", pool="3")
    await table.press("GM", "No defense")
    assert "Prince" not in text_of(*table.history())
    assert not any(map(labels_of, table.history()))


async def test_someone_with_several_characters_is_asked_which(table):
    await table.slash("Ann", "character create", name="Mira", stats=MIRA)
    await table.slash("GM", "attack", target=table.user("Ann").mention, pool="3")
    assert "Mira dodges" in text_of(await table.press("Ann", "Dodge"))
    await table.slash("Ann", "character create", name="Brick", stats="Dex 1, Dodge 1")
    assert "several characters: Brick and Mira" in await table.refused("Ann", "dodge")
    await table.slash("GM", "attack", target=table.user("Ann").mention, pool="3")
    await table.press("Ann", "Dodge")
    await table.pick("Ann", "Brick")
    assert "Dex 1 + Dodge 1" in text_of(table.history()[-1])
    assert not any(map(labels_of, table.history()))
