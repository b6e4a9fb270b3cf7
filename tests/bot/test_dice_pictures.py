"""Dice as pictures: where they show, where text stays, and their upload."""

import logging
import re

import pytest

from bot.render.dice import PICTURED
from bot.render.results import in_full
from rules import Event, Roll
from tests.bot.driver import BRUTE, MIRA, THUG, VEX, text_of

SPARK = "Spark (roll Dex+Wits, Dex +1)"
EMOJIS = "/applications/*/emojis"
EMOJI = re.compile(r"<:(\w+):(\d+)>")


async def start_uploading(table):
    table.uploads_dice = True
    await table.restart()
    await table.env.settle()


@pytest.fixture
async def pictured(table):
    await start_uploading(table)
    return table


def uploaded(table):
    return {each.id: each.name for each in table.env.backend.application_emojis.values()}


def uploads(table):
    return sum(each.method == "POST" and each.path.endswith("/emojis") for each in table.env.http_requests)


def pictures_in(table, *messages):
    """The pictures shown, by their files' names. Each must be an emoji that the application has."""
    found = EMOJI.findall(text_of(*messages))
    assert all(uploaded(table)[int(number)] == name for name, number in found)
    return [name.partition("_")[0] for name, _ in found]


async def roll(table, dice, *faces):
    table.dice.faces = list(faces)
    return await table.slash("Mira", "roll", dice=dice)


async def exchange(table, *faces, **options):
    """Mira's attack on a thug who takes it. Returns the messages that it adds."""
    before = len(table.history())
    table.dice.faces = list(faces)
    await table.slash("Mira", "attack", target="Thug", weapon="sword", **options)
    await table.slash("GM", "take")
    return table.history()[before:]


@pytest.mark.parametrize(
    ("dice", "faces", "shown"),
    [
        ("4", (10, 6, 5, 1), ["d10s10", "d10s6", "d10n5", "d10x1"]),
        ("2d6+1d10", (1, 6, 10), ["d6n1", "d6n6", "d10n10"]),
        ("1d6+1d20", (3, 4), []),
    ],
)
async def test_a_roll_shows_each_die_by_its_kind(pictured, dice, faces, shown):
    result = await roll(pictured, dice, *faces)
    assert pictures_in(pictured, result) == shown
    assert ("`" in text_of(result)) == (not shown)


async def test_a_roll_too_large_for_pictures_shows_every_die_as_text(pictured):
    result = await roll(pictured, "3 60wod6", *[7] * 180)
    assert text_of(result).count("`7✓`") == 180


async def test_rolls_with_no_encounter_show_pictures(pictured):
    await pictured.slash("Mira", "character create", name="Mira", stats=MIRA)
    pictured.dice.faces = [9, 8, 1, 2, 3, 4]
    await pictured.slash("Mira", "attack", target="Thug", weapon="sword")
    answered = await pictured.press("Ann", "No defense")
    assert pictures_in(pictured, answered)[:3] == ["d10s9", "d10s8", "d10x1"]
    assert pictures_in(pictured, await pictured.slash("Mira", "dodge"))
    assert pictures_in(pictured, await pictured.slash("Mira", "use", power=SPARK))


@pytest.mark.parametrize("detail", ["full", "brief"])
async def test_a_fight_shows_pictures_and_its_log_shows_text(pictured, detail):
    await pictured.fight(Mira=MIRA, Thug=THUG, foes=["Thug"], settings={"detail": detail})
    told = await exchange(pictured, 9, 8, 1, 2, 3, 4)
    assert pictures_in(pictured, *told)[:6] == ["d10s9", "d10s8", "d10x1", "d10n2", "d10n3", "d10n4"]
    if detail == "brief":
        assert pictures_in(pictured, await pictured.press("Ann", "Breakdown")) == pictures_in(pictured, *told)
    log = (await (await pictured.slash("GM", "encounter log")).response.attachments[0].read()).decode()
    assert "`9✓` `8✓` `1✗`" in log
    assert not EMOJI.search(log)


async def test_zerospace_shows_pips(pictured):
    await pictured.fight("zerospace", Vex=VEX, Brute=BRUTE, foes=["Brute"])
    pictured.dice.faces = [6, 5]
    await pictured.slash("Vex", "attack", target="Brute")
    await pictured.slash("GM", "take")
    assert pictures_in(pictured, *pictured.history())[:2] == ["d6n6", "d6n5"]


@pytest.mark.parametrize(
    ("detail", "size", "fits"), [("full", 25, True), ("full", 30, False), ("brief", 35, True), ("brief", 50, False)]
)
async def test_no_pool_in_a_fight_loses_a_die_to_pictures(pictured, detail, size, fits):
    await pictured.fight(Mira=MIRA, Thug=THUG, foes=["Thug"], settings={"detail": detail})
    told = await exchange(pictured, *[4] * size, pool=str(size))
    shown = pictures_in(pictured, *told).count("d10n4"), len(re.findall(r"(?<=[` ])4(?=`| 4)", text_of(*told)))
    assert shown == ((size, 0) if fits else (0, size))


@pytest.mark.parametrize(("exchanges", "fits"), [(4, True), (9, False)])
async def test_pictures_never_cost_a_result_a_further_message(pictured, exchanges, fits):
    rolled = Roll(kind="attack", by=1, heading="Sword", dice=(4,) * 20, sides=10, result=0, arithmetic="0 successes")
    events = [Event(kind="miss", headline="A miss", steps=(rolled,))] * exchanges
    (message,) = in_full(events, str, None, pictured.bot.services.dice_emoji.for_table({}))
    assert [bool(EMOJI.search(each.fields[0].value)) for each in message.embeds] == [fits] * exchanges


async def test_a_table_can_choose_text(pictured):
    await pictured.slash("Mira", "character create", name="Mira", stats=MIRA)
    pictured.user("GM", manage_guild=True)
    await pictured.slash("GM", "settings set", name="dice", value="text")
    assert "`9✓` `1✗`" in text_of(await roll(pictured, "2", 9, 1))
    await pictured.slash("Mira", "use", power=SPARK)
    await pictured.slash("Mira", "dodge")
    await pictured.slash("Mira", "attack", target="Thug", weapon="sword")
    await pictured.press("Ann", "No defense")
    await pictured.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    assert "`9✓` `8✓`" in text_of(*await exchange(pictured, 9, 8))
    assert not pictures_in(pictured, *pictured.history())
    await pictured.slash("GM", "settings set", name="dice", value="pictures")
    assert pictures_in(pictured, await roll(pictured, "2", 9, 1)) == ["d10s9", "d10x1"]


async def test_a_restart_uploads_only_what_is_missing(pictured):
    first = uploaded(pictured)
    assert len(first) == uploads(pictured) == len(PICTURED)
    await start_uploading(pictured)
    assert (uploaded(pictured), uploads(pictured)) == (first, len(PICTURED))
    pictured.env.backend.delete_application_emoji(next(number for number in first if "d10x1" in first[number]))
    await start_uploading(pictured)
    assert uploads(pictured) == len(PICTURED) + 1
    assert pictures_in(pictured, await roll(pictured, "2", 9, 1)) == ["d10s9", "d10x1"]


@pytest.mark.parametrize("method", ["GET", "POST"])
async def test_dice_are_text_until_a_failed_upload_is_tried_again(table, caplog, method):
    table.env.inject_error(method, EMOJIS, status=400)
    await start_uploading(table)
    assert "`9✓` `1✗`" in text_of(await roll(table, "2", 9, 1))
    assert [each.levelno for each in caplog.records if "shown as text" in each.message] == [logging.WARNING]
    await table.env.advance_time(301)
    assert pictures_in(table, await roll(table, "2", 9, 1)) == ["d10s9", "d10x1"]


async def test_a_forbidden_upload_is_not_tried_again(table):
    table.env.inject_error("POST", EMOJIS, status=403)
    await start_uploading(table)
    await table.env.advance_time(301)
    assert "`9✓` `1✗`" in text_of(await roll(table, "2", 9, 1))
    assert uploads(table) == 1
