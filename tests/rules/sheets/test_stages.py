"""Each stage of the reader, alone."""

import pytest

from rules.games.storyteller.sheet.details import read_details
from rules.games.storyteller.sheet.stock_names import find_named
from rules.games.storyteller.sheet.traits import VOCABULARY
from rules.sheets.items import split_items
from rules.sheets.markup import plain_text
from rules.sheets.phrases import Phrases
from rules.sheets.ratings import read_ratings
from rules.sheets.sections import find_sections
from rules.sheets.tokens import Text
from rules.sheets.values import Figure, value_at


def phrases(text):
    return Phrases(Text(text, has_lost_its_lines=True), VOCABULARY)


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("[b]Str[/b] 3 | **[[Melee (skill)|Melee]]** [4]", "Str 3\nMelee (4)"),
        ("# Tom\n## Rumors\n- None", "Tom\nRumors:\nNone"),
        ("| Str | Dex |\n|---|---|\n| 3 | 2 |", "Str: 3\nDex: 2"),
        ("Attack\tDamage\nBite\t4L", "Attacks:\nBite (Damage 4L)"),
    ],
)
def test_markup_becomes_plain_lines(marked, plain):
    assert plain_text(marked, VOCABULARY) == plain


def test_text_becomes_tokens():
    text = Text("Self-Control: ●●○ (Calm) -2")
    assert [text[index].kind for index in range(6)] == ["word", "mark", "dots", "note", "number", "end"]


@pytest.mark.parametrize(
    ("typed", "numbers"), [(": 4/6", (4, 6)), ("....3-5", (3, 5)), ("(●●)", (2,)), ("5L", None), ("3 dice", None)]
)
def test_a_value_is_a_number_that_measures_nothing_else(typed, numbers):
    value = value_at(Text(typed), 0, VOCABULARY)
    assert (value and value.numbers) == numbers


def test_a_label_or_a_known_rating_ends_a_section():
    found = find_sections(phrases("Clan: Brujah Equipment: knife, rope Willpower 5 Notes: shy"))
    assert [each.label.name for each in found] == ["clan", "equipment", "", "notes"]


def test_a_section_gives_its_ratings():
    words = phrases("Talents: Animal Ken 2 Lore (Fae) ●●●, nothing else")
    found = [(each.name, each.number, each.value.note) for each in read_ratings(words, *find_sections(words))]
    assert found == [("Animal Ken", 2, ""), ("Lore", 3, "Fae")]


def test_a_list_gives_its_items():
    text = Text("rope (20 m, silk), Bite: 4L; and a lamp")
    found = [(each.name, each.detail) for each in split_items(text, 0, len(text))]
    assert found == [("rope", "20 m, silk"), ("Bite", "4L"), ("a lamp", "")]


@pytest.mark.parametrize(
    ("said", "amount"),
    [
        (".38", None),
        ("12 gauge", None),
        ("range 20, clip 6", None),
        ("pool 6, damage 4", Figure("", 4)),
        ("Strength + 2 L", Figure("strength", 2)),
    ],
)
def test_details_hold_damage_only_on_evidence(said, amount):
    assert read_details(said).amount == amount


@pytest.mark.parametrize(
    ("words", "stock"), [("two hvy. pistols and a stake", ["heavy pistol", "stake"]), ("crossbow bolts", [])]
)
def test_words_name_stock(words, stock):
    assert [each.stock for each in find_named(words)] == stock
