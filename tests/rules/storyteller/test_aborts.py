"""Announcing a defense, and giving up an action for it."""

import pytest

from tests.rules.driver import play


def test_nothing_is_rolled_until_the_defender_has_chosen():
    play("Thug, Mira", "Thug /attack target:Mira\n  waiting Mira\nMira /take\n  attack Thug 3d @6 = 0")


def test_with_no_action_left_there_is_no_defense_but_the_attack_must_still_be_rolled():
    play("Mira, Thug", "Mira /pass\nThug /attack target:Mira\n  attack Thug 3d @6 = 0\n  Mira.health -")


def test_an_abort_is_a_roll_of_permanent_willpower_and_takes_the_planned_action():
    script = """
        Thug /attack target:Mira
        Mira /dodge
          abort Mira 5d @6 = 1
          attack Thug 3d @6 = 1
          defense Mira 5d @6 = 1
          Mira.points 2
          round 2
          says Mira is passed over: no action left
    """
    play("Thug, Mira [Willpower 2/5]", script)


def test_a_point_makes_the_abort_certain_and_leaves_another_for_a_success():
    script = """
        Thug /attack target:Mira
        Mira /dodge abort:spend willpower:true
          attack Thug 3d @6 = 1
          defense Mira 1 2 2 2 2 @6 = 1
          Mira.points 3
    """
    play("Thug, Mira", script)


def test_one_point_cannot_pay_for_both_the_abort_and_a_success():
    script = "Thug /attack target:Mira\nMira /dodge abort:spend willpower:true\n  refused no Willpower point"
    play("Thug, Mira [Willpower 1/5]", script)


def test_after_a_failed_abort_the_plan_stands_and_no_way_round_it_is_open():
    script = """
        Thug /attack target:Mira
        Mira /dodge keep_action:true willpower:true
          abort Mira 7 1 2 2 2 @6 = 0
          attack Thug 3d @6 = 0
          Mira.points 5
        Ox /attack target:Mira
          attack Ox 3d @6 = 0
          turn Mira
        Mira /dodge
          refused failed to abort
        Mira /dodge desperate:true
          refused failed to abort
        Mira /plan defenses:1
          refused failed to abort
        Mira /attack target:Thug reserve:1
          refused failed to abort
        Mira /pass hold:true
          refused failed to abort
        Mira /attack target:Thug
          attack Mira 6d @7 = 0
    """
    play("Thug, Ox, Mira, Rat", script)


@pytest.mark.parametrize(("needs", "then"), [("action_left", "waiting Mira"), ("not_acted", "attack Ox 3d @6 = 0")])
def test_whether_one_who_has_acted_may_still_abort(needs, then):
    script = f"""
        Mira /plan actions:2
        Thug /attack target:Mira
        Mira /parry abort:spend
          attack Thug 3d @6 = 0
          defense Mira 4d @6 = 0
        Ox /attack target:Mira
          {then}
    """
    play("Thug, Ox, Mira", script, abort_needs=needs)


@pytest.mark.parametrize(("system", "parry", "attack"), [("mage-revised", 4, 3), ("v20", 3, 3)])
def test_keeping_the_action_makes_a_multiple_action_of_both(system, parry, attack):
    script = f"""
        Thug /attack target:Mira
        Mira /parry abort:spend keep_action:true
          attack Thug 3d @6 = 0
          defense Mira {parry}d @6 = 0
        Mira /attack target:Thug
          attack Mira {attack}d @6 = 0
    """
    play("Thug, Mira", script, system)


def test_only_one_who_has_used_no_action_can_keep_one():
    script = """
        Mira /plan defenses:1
        Thug /attack target:Mira
        Mira /parry
          attack Thug 3d @6 = 0
          defense Mira 4d @6 = 0
        Ox /attack target:Mira
        Mira /parry keep_action:true
          refused already used an action
    """
    play("Thug, Ox, Mira", script)


def test_nothing_is_paid_against_an_attack_that_has_lost_its_last_die():
    script = """
        Thug /attack target:Mira
        GM /damage character:Thug amount:6
        Mira /dodge abort:spend
          says no dice left
          Mira.points 5
          turn Mira
    """
    play("Thug, Mira", script)
