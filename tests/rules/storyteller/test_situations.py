"""Several attackers, helpless targets, range and cover, holds, spells and surprise."""

import pytest

from tests.rules.driver import Table, play

GANG = ("Thug", "Ox", "Rat", "Cur", "Eel", "Fox")


@pytest.mark.parametrize(
    ("settings", "difficulties"),
    [
        ({}, (6, 7, 8, 9, 9, 9)),
        ({"outnumbered_from": "first"}, (6, 8, 9, 9, 9, 9)),
        ({"outnumbered_cap": "10"}, (6, 7, 8, 9, 10, 10)),
    ],
)
def test_each_attacker_raises_the_difficulty_up_to_the_cap(settings, difficulties):
    table = play(f"Mira [Dodge 5], {', '.join(GANG)}", "Mira /dodge desperate:true", **settings)
    for earlier, (name, difficulty) in enumerate(zip(GANG, difficulties, strict=True)):
        rolls = f"attack {name} 3d @6 = 0\n  defense Mira {8 - earlier}d @{difficulty} = 0"
        table.play(f"{name} /attack target:Mira\n  {rolls}")


@pytest.mark.parametrize(("cap", "difficulty"), [("9", 9), ("10", 8)])
def test_under_a_cap_of_ten_attackers_add_at_most_four(cap, difficulty):
    table = Table(f"{', '.join(GANG)}, Mira", outnumbered_cap=cap)
    for name in GANG:
        table.play(f"{name} /attack target:Mira\nMira /take\n  attack {name} 3d @6 = 0")
    table.play(f"Mira /attack target:Ox weapon:light range:point-blank\n  attack Mira 5d @{difficulty} = 0")


@pytest.mark.parametrize(("counted", "difficulty"), [("all", 7), ("close", 6)])
def test_unsettled_attacks_count_and_missiles_only_in_some_editions(counted, difficulty):
    script = f"""
        Thug /attack target:Mira
        Ox /attack target:Mira weapon:light
        Mira /dodge
          abort Mira 5d @6 = 1
          attack Thug 3d @6 = 0
          defense Mira 5d @{difficulty} = 0
          attack Ox 3d @6 = 0
    """
    play("Thug, Ox, Mira", script, outnumbered_by=counted)


@pytest.mark.parametrize(
    ("since", "difficulty"),
    [
        ("", 7),
        ("GM /damage character:Ox amount:7", 6),
        ("GM /attack character:Ox target:Thug\nThug /take\n  attack Ox 3d @6 = 0", 6),
        ("Mira /pass\nThug /pass\nOx /pass", 6),
    ],
)
def test_attackers_count_into_the_next_round_until_they_fall_or_turn_away(since, difficulty):
    script = "Mira /pass\nThug /attack target:Mira\n  attack Thug 3d @6 = 0\nOx /attack target:Mira\n"
    table = play("Mira, Thug, Ox", f"{script}  attack Ox 3d @6 = 0\n{since}")
    table.play(f"Mira /attack target:Thug\nThug /take\n  attack Mira 6d @{difficulty} = 0")


def test_a_counter_is_harder_for_the_outnumbered_but_makes_nobody_an_attacker():
    script = """
        Nell /attack target:Ox
        Ox /take
          attack Nell 6d @6 = 0
        Thug /attack target:Mira
        Mira /take
          attack Thug 3d @6 = 0
        Ox /plan extra:1
        Ox /attack target:Mira weapon:punch
        Mira /parry abort:spend
          attack Ox 4d @6 = 0
          defense Mira 6d @7 = 1
          attack Mira 2 2 2 2 2 2 @7 = 1
          damage Mira 4d @6 = 0
        Ox /attack target:Nell
          attack Ox 4d @6 = 0
    """
    play("Nell, Thug, Ox, Mira", script)


@pytest.mark.parametrize(("adds", "dice"), [("on", 7), ("off", 4)])
@pytest.mark.parametrize("fate", ["condition name:helpless", "damage amount:7"])
def test_the_helpless_are_hit_with_no_roll_and_no_defense(fate, adds, dice):
    script = f"Mira /dodge\nMira /{fate}\nThug /attack target:Mira\n  damage Thug {dice}d @6 = 0"
    play("Thug, Mira", script, helpless_adds_pool=adds)


@pytest.mark.parametrize("option", ["difficulty:hard", "pool:luck", "rolled:9"])
def test_a_bad_attack_on_the_helpless_is_refused_before_it_joins_the_queue(option):
    script = f"""
        Nell /condition name:helpless
        Thug /plan actions:2
        Thug /attack target:Mira
        Thug /attack target:Nell {option}
          refused .
    """
    play("Thug, Mira, Nell", script)


@pytest.mark.parametrize(
    ("attacker", "target", "options", "roll"),
    [
        ("", "", "weapon:light range:point-blank", "5d @4"),
        ("", "", "weapon:light range:long", "5d @8"),
        ("", "prone", "weapon:light", "5d @7"),
        ("", "cover", "weapon:light", "5d @8"),
        ("", "full-cover", "weapon:light", "5d @9"),
        ("prone", "", "weapon:light", "5d @6"),
        ("cover", "", "weapon:light", "5d @7"),
        ("full-cover", "", "weapon:light", "5d @8"),
        ("", "prone", "weapon:sword", "7d @6"),
        ("", "cover", "weapon:sword", "6d @6"),
        ("prone", "", "weapon:sword", "4d @6"),
        ("", "held", "weapon:sword", "8d @6"),
        ("", "blinded", "weapon:light", "7d @6"),
        ("blinded", "", "weapon:sword", "6d @8"),
    ],
)
def test_range_cover_and_posture(attacker, target, options, roll):
    table = Table("Thug, Mira")
    for name, condition in (("Mira", attacker), ("Thug", target)):
        table.play(f"{name} /condition name:{condition or 'alert'}")
    table.play(f"Thug /pass\nMira /attack target:Thug {options}\n  attack Mira {roll} = 0")


def test_every_attack_on_the_blinded_is_unseen():
    script = """
        Mira /condition name:blinded
        Thug /attack target:Mira
        Mira /parry
          refused unseen
        Mira /dodge
          abort Mira 5d @6 = 1
          attack Thug 5d @6 = 0
          defense Mira 5d @8 = 0
    """
    play("Thug, Mira", script)


def test_standing_takes_one_action_and_closing_in_leaves_cover():
    script = """
        Thug /pass
        Mira /condition name:prone
        Mira /condition name:cover
        Mira /plan actions:2
        Mira /pass stand:true
          Mira.conditions cover
        Mira /attack target:Thug
          attack Mira 3d @6 = 0
          Mira.conditions -
    """
    play("Thug, Mira", script)


def holding(script):
    held = "Thug /attack target:Mira weapon:hold\nMira /take\n  attack Thug 5d @6 = 1\n  Mira.conditions held"
    return play("Thug, Mira, Ox", held).play(script)


def test_the_held_can_attack_only_the_holder():
    holding("Mira /attack target:Ox\n  refused only the holder\nMira /attack target:Thug\n  attack Mira 6d @6 = 0")


@pytest.mark.parametrize(("struggle", "conditions"), [(1, "held"), (2, "-")])
def test_an_escape_takes_an_action_and_more_successes_than_the_holder(struggle, conditions):
    rolls = f"escape Mira 3d @6 = {struggle}\n  escape Thug 5d @6 = 1"
    holding(f"Mira /escape\n  {rolls}\n  Mira.conditions {conditions}\n  turn Ox")


@pytest.mark.parametrize(
    ("then", "conditions"),
    [
        ("Thug /pass", "held"),
        ("Thug /attack target:Ox", "-"),
        ("Thug /attack target:Ox\nThug /cancel", "held"),
        ("Thug /damage amount:7", "-"),
        ("Thug /remove", "-"),
    ],
)
def test_a_hold_lasts_until_the_holder_does_something_else_or_falls(then, conditions):
    holding(f"Mira /pass\nOx /pass\n{then}\n  Mira.conditions {conditions}")


def test_an_attack_queued_behind_a_hold_lets_it_go():
    script = """
        Thug /plan actions:2
        Thug /attack target:Mira weapon:hold
        Thug /attack target:Ox weapon:punch
        Mira /take
          attack Thug 3d @6 = 1
          Mira.conditions -
          waiting Ox
    """
    play("Thug, Mira, Ox", script)


def test_a_direct_spell_meets_no_defense_and_no_armor():
    script = """
        Mira /attack target:Thug kind:direct pool:4 damage:"2 per success bashing"
          attack Mira 4d @6 = 2
          soak Thug 3d @6 = 1
          Thug.health ///
    """
    play("Mira, Thug [Armor 3]", script)


def test_a_ranged_spell_can_be_dodged_and_may_do_no_damage():
    script = """
        Mira /attack target:Thug weapon:Sleep kind:ranged pool:4 damage:none
        Thug /dodge abort:spend
          attack Mira 4d @6 = 2
          defense Thug 2d @6 = 1
          says hits Thug with Sleep: it takes effect
    """
    play("Mira, Thug", script)


def test_the_surprised_have_no_actions_in_the_first_round():
    script = """
        GM /begin surprised:Mira
          turn Thug
        Mira /dodge
          refused surprised
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          Mira.conditions -
          turn Mira
    """
    Table("Mira, Thug", begin=False).play(script)


@pytest.mark.parametrize(("was", "to"), [("cover", "prone"), ("prone", "cover")])
def test_dodging_a_missile_replaces_where_the_dodger_was(was, to):
    script = f"""
        Mira /condition name:{was}
        Thug /attack target:Mira weapon:"light pistol" difficulty:6
        Mira /dodge abort:spend to:{to}
          attack Thug 3d @6 = 0
          defense Mira 5d @6 = 0
          Mira.conditions {to}
    """
    play("Thug, Mira", script)


def test_one_kind_of_cover_replaces_the_other():
    script = """
        Mira /condition name:cover
        Mira /condition name:full-cover
          Mira.conditions full-cover
    """
    play("Thug, Mira", script)
