import contextlib
import random
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import limits
from rules.errors import Refusal
from rules.rolling.free_rolls import Handful, roll_free
from rules.rolling.pools import MOST_REROLLS, Pool
from rules.text.names import find
from rules.text.notation import read_faces, read_pool, read_roll

SHEET = {
    "Dexterity": ("Dex", 3),
    "Brawl": ("Brawl", 2),
    "Willpower": ("Willpower", 5),
    "Animal Ken": ("Animal Ken", 1),
    "Self-Control": ("Self-Control", 4),
}


def traits(typed):
    return find(typed, SHEET, "trait")


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("7", Pool(size=7)),
        *(
            (text, Pool(size=7, difficulty=5))
            for text in ("7 5", "7@5", "7 diff 5", "7 vs 5", "7 VS. 5", "7 dice at difficulty 5", "7d10 diff 5")
        ),
        ("7 5 +2", Pool(size=7, difficulty=5, automatic=2)),
        ("7 +2 auto", Pool(size=7, automatic=2)),
        ("7+2", Pool(size=9)),
        ("7 − 2", Pool(size=5)),
        ("dex+brawl", Pool(size=5)),
        ("DEX + animal ken + self-control 8", Pool(size=8, difficulty=8)),
        ("dex + brawl + 1 + WP", Pool(size=6, willpower=True)),
        ("dex + willpower", Pool(size=8)),
        ("7 5 + willpower", Pool(size=7, difficulty=5, willpower=True)),
        ("7 dice, with Willpower", Pool(size=7, willpower=True)),
        ("4wod8", Pool(size=4, difficulty=8)),
        ("8d10 t6 f1", Pool(size=8)),
        ("8d10 t7", Pool(size=8, difficulty=7, ones_cancel=False)),
        ("8d10 vs 7", Pool(size=8, difficulty=7)),
        ("8r6", Pool(size=8)),
        ("100", Pool(size=100)),
    ],
)
def test_pools_whose_tens_are_plain(text, pool):
    assert read_roll(text, traits).played_with("reroll") == pool


@pytest.mark.parametrize(
    ("text", "pool", "specialty", "note"),
    [
        ("7 5 Climbing # up the wall", Pool(size=7, difficulty=5), "Climbing", "up the wall"),
        ("7 5 +1 Rock Climbing wp", Pool(size=7, difficulty=5, automatic=1, willpower=True), "Rock Climbing", None),
        ("dex+brawl.throws", Pool(size=5), "throws", None),
        ("dex+brawl.throws+1 7", Pool(size=6, difficulty=7), "throws", None),
        ("dex+brawl (Épée) vs 8", Pool(size=5, difficulty=8), "Épée", None),
        ("7 # 2d6 + wp #1", Pool(size=7), None, "2d6 + wp #1"),
    ],
)
def test_specialties_and_notes(text, pool, specialty, note):
    asked = read_roll(text, traits)
    assert (asked.pool, asked.specialty, asked.note) == (pool, specialty, note)


@pytest.mark.parametrize(
    ("text", "handfuls", "modifier", "target"),
    [
        ("2d6+4", [(2, 6)], 4, None),
        ("2d6+4 vs 12", [(2, 6)], 4, 12),
        ("1d10+6", [(1, 10)], 6, None),
        ("D20 - 1 dc 15", [(1, 20)], -1, 15),
        ("d%", [(1, 100)], 0, None),
        ("2d10 vs 9", [(2, 10)], 0, 9),
        ("8d10 vs 40", [(8, 10)], 0, 40),
        ("dex + 2d6 - 1d4", [(2, 6), (1, 4, -1)], 3, None),
    ],
)
def test_sums(text, handfuls, modifier, target):
    asked = read_roll(text, traits)
    assert asked.handfuls == tuple(Handful(*handful) for handful in handfuls)
    assert (asked.modifier, asked.target) == (modifier, target)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("1", "1 die at difficulty 6"),
        ("dex + brawl + 1 + WP", "Dex 3 + Brawl 2 + 1 = 6 dice at difficulty 6, with Willpower"),
        ("7-1 5 +2 Kicks", "7 − 1 = 6 dice at difficulty 5, with 2 automatic successes and the specialty Kicks"),
        ("8d10 t6", "8 dice at difficulty 6, with 1s not cancelling"),
        ("8d10", "8d10, added up"),
        ("2d6+dex vs 12", "2d6 + Dex 3, needing 12 or more"),
    ],
)
def test_a_roll_says_how_it_was_read(text, reading):
    assert read_roll(text, traits).reading == reading


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("# only a note", "no dice in that"),
        ("2-3", "leaves no dice"),
        ("101", "at most 100 dice"),
        ("60d6-41d6", "at most 100 dice"),
        ("7 5 +101", "at most 100 automatic"),
        ("1" + "+1" * 12, "at most 12 things"),
        ("99999", "too large"),
        ("7 11", "from 2 to 10"),
        ("7 1", "from 2 to 10"),
        ("8 6 2", "two difficulties"),
        ("7 vs", "stops short"),
        ("7 5 -1", "Change the dice before it"),
        ("7 5 +2 dice", "Change the dice before it"),
        ("7x2", "“x2” could not be read"),
        ("8d10 t6 ie10", "“10” could not be read"),
        ("4d6kh3", "“kh3” could not be read"),
        ("8d10 t6 f2", "Only 1s can cancel"),
        ("8d10+2 diff 6", "a pool or a sum"),
        ("1d1", "2 to 100 sides"),
        ("1d101", "2 to 100 sides"),
        ("wp", "type willpower"),
        ("dex+brwl", "Did you mean Brawl"),
        ("7 I climb up the wall", "put any note after a #"),
        ("7 she climbs slowly up the outside of the wall", "put a # before it"),
        ("7 #" + "a" * 501, "at most 500 characters"),
    ],
    ids=lambda value: value[:16],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_roll(text, traits)


@pytest.mark.parametrize("read", [read_roll, read_pool])
def test_traits_need_a_character(read):
    with pytest.raises(Refusal, match="/character create"):
        read("dex+2", None)


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("7", (("", 7),)),
        ("7 dice", (("", 7),)),
        ("dex+animal ken", (("Dex", 3), ("Animal Ken", 1))),
        ("dex - 2", (("Dex", 3), ("", -2))),
    ],
)
def test_the_pool_option(text, terms):
    assert read_pool(text, traits) == terms


@pytest.mark.parametrize("text", ["", "0", "101", "7 5", "2d6", "dex+"])
def test_the_pool_option_takes_nothing_else(text):
    with pytest.raises(Refusal):
        read_pool(text, traits)


@pytest.mark.parametrize("text", ["8 10 1", "8,0,1", " 8, 10  1,"])
def test_faces(text):
    assert read_faces(text) == (8, 10, 1)


@pytest.mark.parametrize("text", ["", ",", "8 six", "8613", "-1", "²", "1 " * 201], ids=lambda text: text[:6])
def test_what_is_not_faces_is_refused_with_an_example(text):
    with pytest.raises(Refusal, match="8 6 1 3"):
        read_faces(text)


PIECES = [*"0127d+-@.#(),%tfr ", "10", "100", "wod", " vs ", "diff", "wp", "dex", "brawl", " auto", " Kicks", "é"]
texts = st.text() | st.builds(
    str.__add__,
    st.sampled_from(["", "7", "7 5", "dex", "8d10", "2d6"]),
    st.lists(st.sampled_from(PIECES), max_size=6).map("".join),
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(texts)
def test_any_text_is_refused_or_rolls_within_the_budget(text):
    with contextlib.suppress(Refusal):
        assert 1 <= sum(value for _, value in read_pool(text, traits)) <= limits.POOL
    with contextlib.suppress(Refusal):
        assert 1 <= len(read_faces(text)) <= limits.POOL + MOST_REROLLS
    with contextlib.suppress(Refusal):
        rolled = roll_free(read_roll(text, traits), random.Random(0), "reroll")
        assert 1 <= len(rolled.faces) - rolled.rerolls <= limits.POOL
        assert len(rolled.marks) == len(rolled.faces)


def calls_to_read(text):
    events = []
    earlier = sys.getprofile()
    sys.setprofile(lambda _frame, event, _argument: events.append(event))
    try:
        with contextlib.suppress(Refusal):
            read_roll(text, lambda typed: (typed, 1))
    finally:
        sys.setprofile(earlier)
    return events.count("call") + events.count("c_call")


@pytest.mark.parametrize("piece", ["+1", "+d6", "+dex", " wp", " word", ",", "9", "("])
def test_work_grows_no_faster_than_the_text(piece):
    short, long, past_the_limit = (calls_to_read("7" + piece * times) for times in (9, 36, 100_000))
    assert long <= 4 * short
    assert past_the_limit <= short
