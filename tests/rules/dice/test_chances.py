import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.odds import Damage, Prompt, ask_icepool, ask_riposte
from rules.dice.pools import Pool
from rules.games.storyteller.advice.chances import exchange
from rules.model.choices import Odds

pools = st.builds(
    Pool,
    size=st.integers(1, 7),
    difficulty=st.integers(2, 10),
    tens=st.sampled_from(["plain", "reroll", "double"]),
    ones_cancel=st.booleans(),
    willpower=st.booleans(),
    automatic=st.integers(0, 2),
)
damage_rolls = st.builds(Damage, dice=st.integers(0, 6), soak=st.none() | pools)


def unsoaked(dice, per_success=False):
    return Damage(dice=dice, per_success=per_success, ones_cancel=False, soak=None, halved=False)


@pytest.mark.parametrize(("attack", "defense", "points"), [(5, 5, 39.97), (7, 3, 69.87)])
def test_known_chances_of_a_hit(attack, defense, points):
    odds = exchange(attack=Pool(size=attack), defense=Pool(size=defense), abort=None, wounds=())
    assert (round(100 * odds.hit, 2), odds.harm) == (points, 0)


@settings(max_examples=60)
@given(attack=pools, defense=st.none() | pools, abort=st.none() | pools, damage=damage_rolls, left=st.integers(1, 8))
def test_any_exchange_agrees_with_icepool(attack, defense, abort, damage, left):
    prompt = Prompt(attack=attack, defenses=(defense,), abort=abort, damage=damage, levels_to_fall=left)
    assert ask_riposte(prompt)[0] == pytest.approx(ask_icepool(prompt)[0], abs=1e-6)


def test_a_small_exchange_agrees_with_every_way_that_it_can_fall():
    def net(*faces):
        return max(0, sum(face >= 6 for face in faces) - faces.count(1))

    # A 2 stands for the four faces that do nothing, and a 6 for the five that succeed.
    hit = harm = 0
    for faces in itertools.product((1, 2, 6), repeat=8):
        abort, first, second, defense, soak, *damage = faces
        chance = 0.1 ** faces.count(1) * 0.4 ** faces.count(2) * 0.5 ** faces.count(6)
        margin = net(first, second) - (net(defense) if net(abort) else 0)
        if margin > 0:
            hit += chance
            harm += chance * (max(0, net(*damage[: 1 + margin]) - net(soak)) // 2)
    roll = Damage(dice=2, per_success=False, ones_cancel=True, soak=Pool(size=1), halved=True)
    found = exchange(attack=Pool(size=2), defense=Pool(size=1), abort=Pool(size=1), wounds=[roll.rolls])
    assert (found.hit, found.harm) == pytest.approx((hit, harm))


@pytest.mark.parametrize(
    ("net_successes", "damage", "levels"),
    [
        (3, unsoaked(4), 3),
        (1, unsoaked(0), 0.5),
        (50, unsoaked(90), 50),
        (50, unsoaked(3, per_success=True), 150),
    ],
    ids=["extra successes add dice", "at least one die", "at most the largest pool", "levels for each success"],
)
def test_harm_of_a_certain_hit(net_successes, damage, levels):
    attack = Pool(size=0, automatic=net_successes)
    odds = exchange(attack=attack, defense=None, abort=None, wounds=[damage.rolls])
    assert (odds.hit, odds.harm) == pytest.approx((1, levels))


def test_a_defense_that_cannot_be_beaten_leaves_no_chance_at_all():
    wall = Pool(size=1, automatic=5)
    assert exchange(attack=Pool(size=3), defense=wall, abort=None, wounds=[unsoaked(4).rolls]) == Odds(0, 0)


def test_the_largest_equal_pools_win_equally_often():
    pool = Pool(size=100, tens="reroll")
    hit = exchange(attack=pool, defense=pool, abort=None, wounds=[unsoaked(100).rolls]).hit
    tie = sum(chance**2 for chance in pool.chances())
    assert 2 * hit + tie == pytest.approx(1, abs=1e-12)
