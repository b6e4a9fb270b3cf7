"""The limits that Discord's client puts on options. The driver checks that the bot refuses whatever is outside them."""

import pytest

from bot.hosting.reference import tree_entries
from rules import limits
from tests.bot.driver import MIRA, THUG, text_of

TEXT, NUMBER = 3, 4
POWER = 'Hex ("{}")'


def options_in(entry, path=()):
    """Each text or number option, with its command's name."""
    path = (*path, entry["name"])
    if entry["type"] in (TEXT, NUMBER):
        yield (" ".join(path[:-1]), path[-1]), entry
    for each in entry.get("options", []):
        yield from options_in(each, path)


OPTIONS = {key: option for entry in tree_entries() for key, option in options_in(entry)}


def test_every_option_has_its_limit():
    lacking = [
        key
        for key, each in OPTIONS.items()
        if not each.keys() >= ({"max_length"} if each["type"] == TEXT else {"min_value", "max_value"})
    ]
    assert not lacking
    assert all(1 <= each["max_length"] <= 6000 for each in OPTIONS.values() if each["type"] == TEXT)


def test_a_suggestions_whole_label_fits_its_option():
    assert min(each["max_length"] for each in OPTIONS.values() if each.get("autocomplete")) >= 100


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [
        ("pass", "note", {}),
        ("character create", "name", {"stats": MIRA}),
        ("encounter add", "name", {"stats": THUG}),
        ("encounter edit", "name", {"character": "Thug"}),
    ],
)
async def test_a_text_may_be_as_long_as_its_option_and_no_longer(table, command, option, others):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    who, longest = "Mira" if command == "pass" else "GM", "x" * OPTIONS[command, option]["max_length"]
    assert "at most" in await table.refused(who, command, **{option: longest + "x"}, **others)
    result = await table.slash(who, command, **{option: longest}, **others)
    assert longest in text_of(result, *table.history()).lower()


@pytest.mark.parametrize(
    ("command", "option", "others"),
    [
        ("dodge", "incoming", {"pool": "3"}),
        ("attack", "bonus", {"target": "Thug", "pool": "3"}),
        ("roll", "extended", {"dice": "3"}),
        ("damage", "amount", {"character": "Mira"}),
    ],
)
async def test_a_numbers_range_is_the_one_that_the_rules_name(table, command, option, others):
    await table.slash("Mira", "character create", name="Mira", stats=MIRA)
    least, most = OPTIONS[command, option]["min_value"], OPTIONS[command, option]["max_value"]
    for value in (least - 1, most + 1):
        assert f"{least} to {most:,}" in await table.refused("Mira", command, **{option: value}, **others)


async def test_the_most_targets_can_be_sent_as_labels(table):
    await table.fight(Mira=f"{MIRA}; Powers: Curse (on foes, Dex -1)", Thug=THUG)
    stem = "W" * (limits.NAME_LENGTH - 3)
    await table.slash("GM", "encounter add", name=stem, stats=THUG, count=limits.TARGETS)
    offered = await table.user("Mira").autocomplete(table.channel, "use", "target", stem)
    assert len(offered) == limits.TARGETS
    await table.slash("Mira", "use", power="Curse", target=", ".join(each["name"] for each in offered))
    assert text_of(*table.history()).count("Dexterity −1") == limits.TARGETS


async def test_the_longest_one_off_power_can_be_sent(table):
    await table.fight(Mira=MIRA, Thug=THUG)
    words = "x" * (limits.POWER_LENGTH - len(POWER.format("")))
    assert words in text_of(await table.slash("Mira", "use", power=POWER.format(words)))


async def test_stats_can_be_longer_than_a_sheet(table):
    pasted = MIRA.replace(";", " " * limits.SHEET_LENGTH + ";")
    assert "sword" in text_of(await table.slash("Mira", "character create", name="Mira", stats=pasted)).lower()
