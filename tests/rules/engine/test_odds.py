"""The odds on a prompt, against icepool and against playing out every roll."""

from itertools import product

import icepool
import pytest

import rules
from rules import moves
from tests.rules.driver import GM, LoadedDice, play


def successes(dice, difficulty=6, *, ones_cancel=True):
    face = icepool.d10.map(lambda shown: (shown >= difficulty) - (ones_cancel and shown == 1))
    return (dice @ face).map(lambda net: max(0, net))


def odds(table, move):
    found = rules.game_for(table.state.system).odds(table.state, table.state.attacks[0], move)
    return pytest.approx((found.hit, found.harm))


def expected(attack, defense, levels):
    net = attack - defense
    return float(net.probability(">", 0)), float(net.map(lambda each: levels(each) if each > 0 else 0).mean())


def soaked(damage, soak):
    return (damage - soak).map(lambda left: max(0, left))


@pytest.mark.parametrize(
    ("move", "defense"),
    [
        (None, successes(0)),
        (moves.Defend(maneuver="block", abort="spend"), successes(4)),
        (moves.Defend(maneuver="dodge", abort="spend", willpower=True), successes(5) + 1),
        (moves.Defend(maneuver="parry", abort="spend", keep_action=True), successes(4)),
        (moves.Defend(maneuver="parry"), successes(5).map(lambda abort: successes(6) if abort else 0)),
    ],
)
def test_each_defense_against_a_kick_with_the_abort_roll_included(move, defense):
    table = play("Thug, Mira", "Thug /attack target:Mira weapon:kick")
    assert odds(table, move) == expected(successes(4, 7), defense, lambda net: soaked(successes(3 + net), successes(2)))


def test_a_vampire_halves_bullets_and_ones_may_not_cancel():
    table = play("Thug, Mira [Creature: vampire]", "Thug /attack target:Mira weapon:light", "v20")

    def levels(net):
        return soaked(successes(3 + net, ones_cancel=False), successes(2, ones_cancel=False)) // 2

    assert odds(table, moves.Defend(maneuver="dodge", abort="spend")) == expected(successes(3), successes(4), levels)


def test_damage_per_success():
    table = play("Thug, Mira [Armor 1]", 'Thug /attack target:Mira kind:ranged pool:5 damage:"2 per success lethal"')
    assert odds(table, None) == expected(successes(5), successes(0), lambda net: soaked(2 * net, successes(1)))


@pytest.mark.parametrize(("attack", "defense", "hit"), [(5, 5, "hit 40%"), (7, 3, "hit 70%")])
def test_the_prompt_shows_the_published_figures_unless_odds_are_off(attack, defense, hit):
    script = f"Mira /pass hold:true\nThug /attack target:Mira pool:{attack}"
    table = play(f"Mira [Dodge {defense - 3}], Thug", script)
    assert table.menu("Mira").actions[0].about.startswith(hit)
    assert f"Dodge ({defense} dice)" in table.menu("Mira").notes[0]
    assert "%" not in repr(table.play("set show_odds off").menu("Mira"))


@pytest.mark.parametrize("settings", [{}, {"heavy_wounds": "off"}])
@pytest.mark.parametrize("faces", [(4, 5), (5, 5), (6, 6)])
@pytest.mark.parametrize(
    "move", [None, moves.Defend(maneuver="block"), moves.Defend(maneuver="block", plot_point=True)]
)
def test_zerospace_odds_are_the_average_over_every_resistance_roll(settings, faces, move):
    attack = f"attack Brute {faces[0]} {faces[1]} @12 = {sum(faces) + 4}"
    script = f"Vex /damage amount:1\nBrute /attack target:Vex weapon:punch\n  {attack}"
    table = play("Brute, Vex [Armor 1]", script, "zerospace", **settings)
    rolls = product(range(1, 7), repeat=2)
    ends = [rules.apply(table.state, move or moves.Take(), LoadedDice(each), by=GM) for each in rolls]
    hits = sum(end.events[0].kind == "hit" for end in ends)
    levels = sum(end.state[table["Vex"].seat].status.level - 1 for end in ends)
    assert odds(table, move) == (hits / 36, levels / 36)
