"""Plans, multiple actions and extra actions."""

import pytest

from rules import moves
from tests.rules.driver import Table, play


def test_a_defense_can_come_before_the_attack_of_a_multiple_action():
    script = """
        Mira /plan actions:1 defenses:1
        Thug /attack target:Mira weapon:knife
        Mira /parry
          attack Thug 3d @6 = 1
          defense Mira 4d @6 = 1
          Mira.points 5
        Mira /attack target:Thug
          attack Mira 3d @6 = 0
    """
    play("Thug, Mira", script)


def test_a_defense_can_follow_the_attack_and_the_result_says_with_how_many_dice():
    script = """
        Mira /attack target:Thug weapon:light reserve:1
        Thug /take
          attack Mira 3d @6 = 0
          says block 1, dodge 2, parry 3
        Thug /attack target:Mira weapon:punch
        Mira /dodge
          attack Thug 4d @6 = 1
          defense Mira 2d @6 = 1
    """
    play("Mira, Thug", script)


def test_a_passed_action_counts_towards_the_penalty_and_reserved_defenses_stay():
    script = """
        Mira /plan actions:1 defenses:2
        Mira /pass
        Thug /attack target:Mira weapon:knife
        Mira /parry
          attack Thug 3d @6 = 0
          defense Mira 2d @6 = 0
        Ox /attack target:Mira weapon:knife
        Mira /dodge
          refused no dice
        Mira /parry
          attack Ox 3d @6 = 0
          defense Mira 1d @7 = 0
    """
    play("Mira, Thug, Ox", script)


def test_a_split_shares_the_smallest_pool_evenly_rounding_up():
    script = """
        Mira /attack target:Thug weapon:light reserve:2
        Thug /take
          attack Mira 2d @6 = 0
        Thug /attack target:Mira weapon:knife
        Mira /parry
          attack Thug 3d @6 = 0
          defense Mira 2d @6 = 0
        Ox /attack target:Mira weapon:knife
        Mira /dodge
          refused no dice
        Mira /parry
          attack Ox 3d @6 = 0
          defense Mira 1d @7 = 0
    """
    play("Mira, Thug, Ox", script, "v20")


def test_a_split_can_be_chosen_within_what_is_left():
    script = """
        Mira /attack target:Thug split:2
          refused multiple action
        Mira /attack target:Thug reserve:1 split:7
          refused 6 dice left
        Mira /attack target:Thug reserve:1 split:1
        Thug /take
          attack Mira 1d @6 = 0
        Thug /attack target:Mira weapon:knife
        Mira /parry
          attack Thug 3d @6 = 0
          defense Mira 5d @6 = 0
    """
    play("Mira, Thug", script, "m20")


def test_a_change_in_how_dice_are_shared_waits_for_the_next_round():
    script = """
        set multiple_actions split
        Thug /pass
        Mira /attack target:Thug reserve:1
          attack Mira 4d @6 = 0
        Thug /pass
        Mira /attack target:Thug reserve:1
          attack Mira 3d @6 = 0
    """
    play("Thug, Mira", script)


@pytest.mark.parametrize(("every_round", "turn"), [("true", "Thug"), ("false", "Mira")])
def test_a_plan_is_for_this_round_or_for_every_round(every_round, turn):
    script = f"Mira /plan actions:0 defenses:1 every_round:{every_round}\n  turn Thug\nThug /pass\n  turn {turn}"
    play("Mira, Thug", script)


def test_what_is_unused_at_the_end_of_a_round_is_lost():
    script = """
        Thug /pass
        Mira /pass hold:true
          round 2
        Thug /attack target:Mira weapon:punch
        Mira /dodge
          abort Mira 5d @6 = 0
          attack Thug 4d @6 = 0
    """
    play("Thug, Mira", script)


def test_holding_turns_an_action_into_a_defense_at_full_pool():
    script = """
        Mira /pass hold:true
        Thug /attack target:Mira weapon:punch
        Mira /dodge abort:spend
          attack Thug 4d @6 = 0
          defense Mira 5d @6 = 0
          Mira.points 5
    """
    play("Mira, Thug", script)


def test_a_plan_is_fixed_by_an_action_or_an_unsettled_attack():
    script = """
        Thug /attack target:Mira weapon:punch
        Thug /plan defenses:1
          refused used an action
        Mira /plan defenses:1
          refused unsettled
        GM /pass character:Mira hold:true
          refused unsettled
        Mira /take
          attack Thug 4d @6 = 0
        Mira /plan actions:2
          says 2 actions
    """
    play("Thug, Mira", script)


def test_extra_actions_are_further_turns_at_full_pool_after_everyone_has_had_one():
    script = """
        Thug /plan extra:1
        Mira /plan extra:2
        Mira /pass
        Thug /pass
        Ox /pass
          turn Mira
        Mira /attack target:Ox
          attack Mira 6d @6 = 0
          turn Thug
        Thug /pass
          turn Mira
        Mira /attack target:Ox
          attack Mira 6d @6 = 0
          round 2
    """
    play("Mira, Thug, Ox", script, "v20")


def test_an_extra_action_defends_once_no_reserved_defense_is_left():
    script = """
        Mira /plan actions:1 defenses:1 extra:1
        Thug /attack target:Mira weapon:knife
        Mira /parry
          attack Thug 3d @6 = 0
          defense Mira 4d @6 = 0
        Ox /attack target:Mira weapon:knife
        Mira /parry
          attack Ox 3d @6 = 0
          defense Mira 6d @7 = 0
        Mira /attack target:Thug
          attack Mira 3d @7 = 0
          round 2
    """
    play("Thug, Ox, Mira", script)


def test_extra_actions_bought_for_one_round_stay_out_of_a_standing_plan():
    script = """
        Mira /plan extra:1
        Mira /plan defenses:1 every_round:true
        Mira /pass
        Mira /pass
          round 2
        Mira /pass
          round 3
    """
    play("Mira", script)


def test_a_plan_has_at_most_ten_actions_and_at_least_one():
    script = """
        Mira /plan actions:5 defenses:5 extra:1
          refused limit for a plan is 10
        Mira /plan actions:0
          refused at least one
    """
    play("Mira, Thug", script)


@pytest.mark.parametrize(("system", "dice"), [("mage-revised", "3 dice"), ("v20", "1 die")])
def test_a_second_attack_is_previewed_with_what_the_waiting_first_will_leave(system, dice):
    table = Table("Mira, Thug", system).play("Mira /plan actions:2")
    table.apply(moves.Attack(target="Thug", split=5 if system == "v20" else None), "Mira")
    assert table.menu("Mira").actions[0].about.startswith(f"sword, {dice};")
