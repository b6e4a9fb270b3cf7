"""Defenses that are declared before any attack, and desperate defense."""

import pytest

from tests.rules.driver import play


def test_a_dodge_declared_on_ones_turn_needs_no_abort_and_meets_the_first_attack():
    script = """
        Mira /dodge
          turn Thug
        Thug /attack target:Mira
          attack Thug 3d @6 = 1
          defense Mira 5d @6 = 1
        Ox /attack target:Mira
          attack Ox 3d @6 = 0
    """
    play("Mira, Thug, Ox", script)


def test_a_dodge_can_be_declared_before_ones_turn_and_kept_for_one_attacker():
    script = """
        Mira /dodge against:Ox
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
        Ox /attack target:Mira
          attack Ox 3d @6 = 1
          defense Mira 5d @7 = 1
          round 2
    """
    play("Thug, Ox, Mira", script)


@pytest.mark.parametrize(("maneuver", "dice"), [("block", 4), ("parry", 6)])
def test_a_declared_block_or_parry_names_its_attacker_and_waits_for_an_attack_that_it_can_meet(maneuver, dice):
    script = f"""
        Mira /{maneuver}
          refused against
        Mira /{maneuver} against:Thug
        Thug /plan extra:1
        Thug /attack target:Mira weapon:light
          attack Thug 3d @6 = 0
        Thug /attack target:Mira weapon:club
          attack Thug 3d @6 = 1
          defense Mira {dice}d @6 = 1
    """
    play("Mira, Thug", script)


def test_declaring_commits_a_reserved_defense_before_an_ordinary_action():
    script = """
        Mira /plan defenses:1
        Mira /dodge
          turn Mira
        Mira /attack target:Thug
        Thug /take
          attack Mira 4d @6 = 0
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          defense Mira 2d @6 = 0
    """
    play("Mira, Thug", script)


def test_out_of_turn_an_ordinary_action_is_committed_only_while_the_plan_can_change():
    script = """
        Mira /plan defenses:1
        Thug /attack target:Mira
        Mira /dodge
          attack Thug 3d @6 = 0
          defense Mira 3d @6 = 0
        Mira /dodge
          refused used an action
    """
    play("Thug, Ox, Mira", script)


def test_one_who_declares_with_nobody_left_to_act_is_warned():
    play("Thug, Mira", "Thug /pass\nMira /dodge\n  says Nobody else is left to act")


def test_desperate_defense_starts_at_full_pool_and_loses_a_die_each_time():
    script = """
        Mira /plan actions:2 defenses:1
        Mira /parry desperate:true
        Thug /plan extra:2
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          defense Mira 6d @6 = 0
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          defense Mira 5d @6 = 0
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          defense Mira 4d @6 = 0
          round 2
          turn Mira
    """
    play("Mira, Thug", script)


def test_desperate_defense_takes_the_whole_round():
    script = """
        Mira /plan actions:2
        Mira /attack target:Thug
        Thug /dodge desperate:true
          abort Thug 3d @6 = 1
          attack Mira 4d @6 = 0
          defense Thug 2d @6 = 0
        Mira /dodge desperate:true
          refused whole round
        Mira /attack target:Thug
          attack Mira 3d @6 = 0
          defense Thug 1d @6 = 0
          round 2
    """
    play("Mira, Thug", script)


def test_desperate_defense_against_an_open_attack_needs_an_abort_even_with_a_defense_reserved():
    script = """
        Mira /pass hold:true
        Thug /attack target:Mira
        Mira /dodge desperate:true
          abort Mira 5d @6 = 0
          attack Thug 3d @6 = 0
    """
    play("Mira, Thug", script)


def test_an_attack_that_the_one_maneuver_cannot_meet_is_undefended_and_costs_no_die():
    script = """
        Mira /block desperate:true
        Thug /attack target:Mira weapon:knife
          attack Thug 3d @6 = 0
        Ox /attack target:Mira weapon:punch
          attack Ox 4d @6 = 0
          defense Mira 4d @7 = 0
    """
    play("Mira, Thug, Ox", script)


def test_where_any_maneuver_will_do_such_an_attack_meets_the_largest_legal_pool():
    script = """
        Mira /block desperate:true
        Thug /attack target:Mira weapon:knife
          attack Thug 3d @6 = 0
          defense Mira 6d @6 = 0
        Ox /attack target:Mira weapon:punch
          attack Ox 4d @6 = 0
          defense Mira 3d @7 = 0
    """
    play("Mira, Thug, Ox", script, desperate_maneuvers="any")


def test_a_desperate_defense_spends_willpower_only_once():
    script = """
        Mira /dodge desperate:true willpower:true
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          defense Mira 2 2 2 2 2 @6 = 1
        Ox /attack target:Mira
          attack Ox 3d @6 = 0
          defense Mira 4d @7 = 0
          Mira.points 4
    """
    play("Mira, Thug, Ox", script)


def test_a_declared_defense_locks_the_plan():
    script = """
        Mira /dodge
        Mira /plan actions:2
          refused declare a defense
    """
    play("Thug, Mira", script)
