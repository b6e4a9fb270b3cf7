"""Named points: spent and gained by command, in a fight and between fights, and shown wherever a character is."""

import pytest

from bot.store import characters
from tests.bot.driver import THUG, VEX, text_of
from tests.bot.sheets import GRIM, VERA, WEN, create, exported, sheet


@pytest.fixture
async def vera(table):
    """Ann has saved Vera, who has 10 blood of 14."""
    await create(table, name="Vera", stats=VERA)
    return table


@pytest.fixture
async def joined(vera):
    await vera.slash("GM", "encounter start", system="v20")
    await vera.slash("Ann", "encounter join", initiative=20)
    await vera.slash("GM", "encounter add", name="Thug", stats=THUG, initiative=1)
    await vera.slash("GM", "encounter begin")
    return vera


async def test_spending_and_gaining_in_a_fight(joined):
    assert "Blood −3, now 7/14" in text_of(await joined.slash("Ann", "spend", points="blood", amount=3))
    assert "has 7" in await joined.refused("Ann", "spend", points="blood", amount=8)
    assert "no points called" in await joined.refused("Ann", "gain", points="rage")
    assert "limit" in await joined.refused("Ann", "spend", points="blood", amount=-1)
    await joined.slash("Ann", "gain", points="blood", amount=20)
    assert await joined.points("Vera") == {"blood": 14}
    await joined.slash("GM", "undo")
    assert await joined.points("Vera", "Ann") == {"blood": 7}


async def test_points_are_written_back_and_go_into_the_next_fight(joined):
    await joined.slash("Ann", "use", power="strength", amount=2)
    await joined.restart()
    await joined.slash("GM", "encounter end")
    shown = await sheet(joined)
    assert "Blood 8/14" in shown
    assert "Strength 3" in shown
    await joined.slash("GM", "encounter start")
    await joined.press("Ann", "Join")
    assert await joined.points("Vera") == {"blood": 8}


async def test_the_tracker_shows_points_and_what_is_in_force(joined):
    await joined.slash("Ann", "use", power="potence")
    await joined.slash("Ann", "condition", name="*shield*", stats="Soak +2")
    await joined.wait(seconds=60)
    tracker = text_of(joined.history()[0])
    assert "↳ Blood 9 · Potence" in tracker
    assert tracker.count("Soak +2") == 1
    assert r"\*shield\* (Soak +2)" in tracker


async def test_the_sheet_in_mid_fight_has_the_current_figures(joined):
    await joined.slash("Ann", "use", power="dexterity")
    for channel in (joined.channel, joined.guild.create_text_channel("other")):
        shown = await sheet(joined, channel=channel)
        assert "Blood 9/14" in shown
        assert "**Dodge** · 8 dice" in shown


async def test_a_combatant_who_is_not_saved_has_a_sheet_for_those_who_may_act_for_them(joined):
    assert "Strength 3" in await sheet(joined, "GM", name="Thug")
    assert await joined.complete("GM", "character show", "name") == ["Vera", "Thug"]
    assert await joined.complete("Ann", "character show", "name") == ["Vera"]
    assert "Strength" not in await joined.refused("Ann", "character show", name="Thug")


async def test_roll_uses_traits_and_points_as_they_stand(joined):
    await joined.slash("Ann", "use", power="stamina", amount=2)
    for dice, count in (("stamina", 5), ("blood pool", 8)):
        before = joined.dice.rolled
        await joined.slash("Ann", "roll", dice=dice)
        assert joined.dice.rolled - before == count


async def test_raising_a_trait_posts_only_the_difference(joined):
    shown = text_of(await joined.slash("Ann", "encounter edit", character="Vera", stats="Str 4"))
    assert "Strength 4" in shown
    assert "Charisma" not in shown


async def test_between_fights_a_change_is_public_and_saved(vera):
    spent = await vera.slash("Ann", "spend", points="blood", amount=4, note="She wakes @everyone")
    assert not spent.ephemeral
    assert "Blood 6/14 (−4)" in text_of(spent)
    assert "She wakes @\u200beveryone" in text_of(spent)
    await vera.slash("Ann", "spend", points="willpower")
    await vera.slash("Ann", "gain", points="blood")
    assert "has 7" in await vera.refused("Ann", "spend", points="blood", amount=8)
    await vera.restart()
    assert "Willpower 4/5\nBlood 7/14" in await sheet(vera)
    await vera.slash("Ann", "heal", character="Vera")
    assert "Willpower 5/5\nBlood 7/14" in await sheet(vera)


async def test_between_fights_blood_heals_an_aggravated_wound(vera):
    await vera.slash("Ann", "damage", character="Vera", amount=1, type="aggravated")
    assert "[*]" in await sheet(vera)
    await vera.slash("Ann", "use", power="heal")
    assert "unhurt\nWillpower 5/5\nBlood 5/14" in await sheet(vera)


async def test_between_fights_a_spell_follows_the_channels_rules(table):
    await create(table, name="Wen", stats=WEN)
    table.user("GM", manage_guild=True)
    for system, paradox in (("mage-revised", 3), ("m20", 4)):
        await table.slash("GM", "settings set", name="system", value=system)
        table.dice.faces = [9, 9, 2]
        assert not (await table.slash("Ann", "cast", sphere="Forces 3", magick="vulgar", quintessence=1)).ephemeral
        assert f"Paradox {paradox}/20" in await sheet(table)
    assert "Quintessence 1/20" in await sheet(table)


async def test_nothing_is_posted_if_the_save_fails(vera, monkeypatch):
    monkeypatch.setattr(characters, "save", lambda *_: 1 / 0)
    failed = await vera.user("Ann").slash(vera.channel, "spend", points="blood")
    assert failed.ephemeral
    assert "ZeroDivisionError" in vera.errors.lines.pop()
    await vera.restart()
    assert vera.history() == []


async def test_nothing_is_saved_if_the_post_cannot_be_stored(vera, monkeypatch):
    monkeypatch.setattr("bot.store.dispatches.add", lambda *_: 1 / 0)
    await vera.user("Ann").slash(vera.channel, "spend", points="blood")
    assert "ZeroDivisionError" in vera.errors.lines.pop()
    assert "Blood 10/14" in await sheet(vera)


async def test_a_character_in_a_fight_is_not_changed_behind_it(joined):
    other = joined.guild.create_text_channel("other")
    for command, options in (("spend", {"points": "blood"}), ("use", {"power": "heal"})):
        assert "is in a fight" in await joined.refused("Ann", command, channel=other, **options)


async def test_a_saved_character_outside_the_channels_fight_is_changed_alone(joined):
    await create(joined, "Bob", name="Grim", stats=GRIM)
    await create(joined, name="Wen", stats=WEN)
    await joined.slash("Bob", "spend", points="rage")
    await joined.slash("Ann", "gain", points="quintessence", character="Wen")
    assert "Rage 3/4" in await sheet(joined, "Bob")
    assert "Quintessence 4/20" in await sheet(joined, name="Wen")
    assert "no combatant" in await joined.refused("Bob", "cast", sphere="Forces 1", target="Thug")
    assert await joined.complete("Ann", "spend", "character") == ["Vera", "Wen"]


async def test_with_no_fight_it_must_be_clear_who_is_meant(vera):
    assert "no saved character" in await vera.refused("Bob", "use", power="heal")
    await create(vera, name="Vex", stats=VEX, system="zerospace")
    assert "Say which with character" in await vera.refused("Ann", "spend", points="blood")
    assert "Vex has no power to use" in await vera.refused("Ann", "use", power="heal", character="Vex")


async def test_suggestions_between_fights_are_the_saved_characters(vera):
    assert await vera.complete("Ann", "spend", "points") == ["blood", "willpower"]
    assert "Heal" in await vera.complete("Ann", "use", "power")
    await create(vera, name="Wen", stats=WEN)
    assert "lightning" in map(str.lower, await vera.complete("Ann", "cast", "sphere", character="Wen"))
    assert await vera.complete("Bob", "use", "power") == []


async def test_exports_carry_points(vera):
    await vera.slash("Ann", "spend", points="blood", amount=3)
    await vera.slash("Bob", "character import", file=("vera.toml", await exported(vera)))
    assert "Blood 7/14" in await sheet(vera, "Bob")
    data = await (await vera.slash("Ann", "privacy export")).response.attachments[0].read()
    await vera.slash("Cy", "character import", file=("data.json", data))
    assert "Blood 7/14" in await sheet(vera, "Cy")


async def test_an_edit_keeps_points_unless_it_states_them(vera):
    shown = text_of(await vera.slash("Ann", "character edit", stats="Dodge 3"))
    assert "Blood 10/14" in shown
    assert "stay until" not in shown
    assert "Blood 2/14" in text_of(await vera.slash("Ann", "character edit", stats="Blood Pool 2"))


async def test_a_template_passes_its_points_on_but_not_its_wounds(table):
    await create(table, "GM", name="Sabbat", stats=f"{VERA}; Wounds: 2 lethal")
    await table.slash("GM", "character create", name="Copy", template="Sabbat")
    assert "unhurt\nWillpower 5/5\nBlood 10/14" in await sheet(table, "GM", name="Copy")
    await table.slash("GM", "encounter start", system="v20")
    await table.slash("GM", "encounter add", name="Foe", template="Sabbat")
    foe = await table.combatant("Foe")
    assert (foe["health"], foe["points"]) == ("", {"blood": 10})
