from unittest.mock import Mock, call

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.dice.bars import percent
from rules.dice.free_rolls import roll_free
from rules.dice.notation import read_roll
from rules.dice.roll_odds import free_odds
from rules.errors import Refusal


def loaded(*faces):
    return Mock(randint=Mock(side_effect=faces))


def odds(text, versus=None, tens="double"):
    return free_odds(read_roll(text, None), versus and read_roll(versus, None), tens)


def bars(found):
    return {bar.label: bar.chance for band in found.bands for bar in band.bars}


@pytest.mark.parametrize(
    ("text", "faces", "headline"),
    [
        ("3", (7, 1, 1), "Failure"),
        ("3", (10, 1, 1), "Failure"),
        ("2", (5, 1), "Botch"),
        ("3+WP", (1, 1, 4), "1 success"),
        ("3+WP", (8, 7, 1), "2 successes"),
        ("2 6 Climbing", (10, 1), "1 success"),
        ("2 6 +2", (1, 3), "1 success"),
        ("2wod8", (10, 7), "1 success"),
        ("3wod7c", (10, 1, 8), "2 successes"),
        ("3d10 t6ds10", (10, 7, 1), "3 successes"),
        ("2re6", (10, 2, 7), "2 successes"),
        ("2 6 soak", (10, 2), "1 success"),
        ("2 spec", (10, 2), "2 successes"),
        ("2 no botch", (1, 3), "Failure"),
        ("2 6 -1", (7, 8), "1 success"),
        ("2d6+4", (3, 5), "12"),
        ("2d6+4 vs 12", (3, 5), "Success: 12 against 12"),
        ("2d6+4 vs 12", (3, 4), "Failure: 11 against 12"),
    ],
)
def test_headlines(text, faces, headline):
    assert roll_free(read_roll(text, None), loaded(*faces), "double").headline == headline


def test_a_specialty_follows_the_tables_rule_and_says_so():
    rolled = roll_free(read_roll("2 Climbing # up", None), loaded(10, 3, 8), "reroll")
    assert (rolled.faces, rolled.marks, rolled.rerolls, rolled.note) == ((10, 3, 8), "+.+", 1, "up")
    assert rolled.reading.endswith("Climbing (10s are rolled again)")


def test_the_odds_of_a_repeated_roll_are_for_each_throw_and_say_so():
    found = odds("3 4wod8c ds10 e10")
    assert found.bands == odds("4wod8c ds10 e10").bands
    assert found.readings == (
        "Each of 3 rolls: 4 dice at difficulty 8 (10s count twice, are rolled again once and each cancel a 1)",
    )


def test_a_sum_rolls_each_kind_of_die_in_order_and_shows_its_arithmetic():
    dice = loaded(1, 2, 4)
    rolled = roll_free(read_roll("2d6-1d4-1", None), dice, "double")
    assert dice.randint.call_args_list == [call(1, 6), call(1, 6), call(1, 4)]
    assert (rolled.result, rolled.arithmetic) == (-2, "3 on 2d6 − 4 on 1d4 − 1 = −2")


def test_a_pools_odds():
    found = odds("2")
    assert found.sentences == (
        "It succeeds 65% of the time.",
        "It botches 9% of the time.",
        "On average it scores 0.9 successes.",
        "2 or more: 25%.",
    )
    assert bars(found) == pytest.approx({"Botch": 0.09, "0": 0.26, "1": 0.4, "2": 0.25})


def test_willpower_cannot_fail():
    assert bars(odds("1 wp")) == pytest.approx({"1": 0.5, "2": 0.5})


def test_a_specialty_changes_the_odds():
    assert bars(odds("1 Kicks"))["2"] == pytest.approx(0.1)
    assert bars(odds("1 Kicks", tens="reroll"))["2 or more"] == pytest.approx(0.05)


def test_one_pool_against_another():
    found = odds("7", "3")
    assert found.sentences[0] == "The first roll wins 70% of the time."
    assert found.bands[-1].chance == pytest.approx(0.6987, abs=5e-5)
    assert found.readings == ("7 dice at difficulty 6", "3 dice at difficulty 6")


@pytest.mark.parametrize(("target", "chance"), [(12, "42%"), (14, "17%"), (17, "0%"), (6, "100%"), (0, "100%")])
def test_a_sum_against_a_target(target, chance):
    assert odds(f"2d6+4 vs {target}").sentences == (
        f"It reaches {target} or more {chance} of the time.",
        "The average total is 11.0.",
    )


def test_one_sum_against_another_agrees_with_icepool():
    margin = (3 @ icepool.d8 - icepool.d4 + 2) - (icepool.d20 + 1)
    found = odds("3d8-1d4+2", "d20+1")
    assert [band.chance for band in found.bands] == pytest.approx(
        [float(margin.probability(comparison, 0)) for comparison in ("<", "==", ">")]
    )
    assert f"by {float(margin.reroll(lambda lead: lead <= 0, depth='inf').mean()):.1f} on" in found.sentences[-1]


def test_equal_rolls_have_mirrored_bars():
    loss, _, win = odds("100", "100").bands
    assert [bar.chance for bar in loss.bars] == pytest.approx([bar.chance for bar in reversed(win.bars)])
    assert (loss.bars[0].label, win.bars[0].label) == ("−21 or less", "1 to 5")


@pytest.mark.parametrize(
    ("text", "versus", "cause"),
    [("7", "2d6", "cannot be compared"), ("2d6", "7", "cannot be compared"), ("2d6 vs 8", "2d6", "not both")],
)
def test_rolls_that_cannot_be_compared(text, versus, cause):
    with pytest.raises(Refusal, match=cause):
        odds(text, versus)


extras = st.sampled_from(["", "wp", "+30", "-30", "Kicks", "c", "ds10 e10"])
pools = st.builds("{} {} {}".format, st.integers(1, 100), st.integers(2, 10), extras)
sums = st.builds("{}d{}{:+}".format, st.integers(1, 30), st.integers(2, 100), st.integers(-200, 200))
targeted = st.builds("{} vs {}".format, sums, st.integers(11, 300))


@given(st.tuples(pools, st.none() | pools) | st.tuples(sums, st.none() | sums) | st.tuples(targeted))
def test_the_bars_are_few_and_account_for_every_result(texts):
    found = odds(*texts, tens="reroll")
    assert len(bars(found)) <= 16
    assert sum(bars(found).values()) == pytest.approx(1)
    for band in found.bands:
        assert sum(bar.chance for bar in band.bars) == pytest.approx(band.chance, abs=1e-9)


@pytest.mark.parametrize(("chance", "text"), [(0, "0%"), (0.001, "<1%"), (0.314, "31%"), (0.999, ">99%"), (1, "100%")])
def test_only_the_certain_is_called_certain(chance, text):
    assert percent(chance) == text
