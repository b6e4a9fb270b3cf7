"""Order, attack rolls, damage ratings and resisting."""

import pytest

from tests.rules.driver import Table, play


def fight(cast, script, **settings):
    return play(cast, script, "zerospace", **settings)


def test_order_is_rolled_once_and_ties_go_to_perception_then_to_who_joined_first():
    script = """
        GM /add name:Early stats:"Perception 3"
        GM /add name:Late stats:"Perception 3"
        GM /add name:Keen stats:"Perception 5"
        GM /begin
          initiative Early 3 4 = 10
          initiative Late 3 4 = 10
          initiative Keen 2 3 = 10
          turn Keen
        GM /pass
          turn Early
        GM /pass
        GM /pass
          round 2
          turn Keen
    """
    Table("", "zerospace", begin=False).play(script)


@pytest.mark.parametrize(
    ("attacker", "target", "options", "roll"),
    [
        ("Prowess 1", "Prowess 6", "weapon:punch", "@14 = 3"),
        ("Accuracy 2", "Agility 7", "weapon:blaster", "@15 = 4"),
        ("Accuracy 2", "Agility 7, Armor 4", "weapon:blaster", "@13 = 4"),
        ("Willpower 1; Powers: Telepathy", "Willpower 5", "weapon:Telepathy", "@13 = 3"),
        ("Expertise: blaster", "", "weapon:blaster", "@12 = 8"),
        ("Expertise: blaster", "", "weapon:punch", "@12 = 6"),
        ("", "", "weapon:punch plot_point:true", "@12 = 9"),
        ("", "", "weapon:punch bonus:-1 difficulty:+2", "@14 = 5"),
        ("", "", "weapon:punch pool:7", "@12 = 9"),
    ],
)
def test_what_an_attack_adds_and_what_it_must_reach(attacker, target, options, roll):
    script = f"Brute /attack target:Vex {options}\n  attack Brute 1 1 {roll}\n  waiting -\n  turn Vex"
    fight(f"Brute [{attacker}], Vex [{target}]", script)


def test_a_plot_point_is_spent_once_and_comes_back_with_a_cancelled_attack():
    script = """
        Brute /attack target:Vex weapon:punch plot_point:true
          attack Brute 2 3 @12 = 12
          Brute.points 0
        Brute /cancel
          refused GM
        GM /cancel character:Brute
        Brute /attack target:Vex plot_point:true
          attack Brute 1 1 @12 = 9
        Vex /pass
        Brute /attack target:Vex plot_point:true
          refused no plot point
    """
    fight("Brute, Vex", script)


@pytest.mark.parametrize(
    ("sheet", "weapon", "total", "resist"),
    [
        ("", "punch", 13, "@13 = 17"),
        ("Weapons: knife (melee 1)", "knife", 13, "@14 = 17"),
        ("Weapons: maul (melee 8)", "maul", 13, "@16 = 17"),
        ("", "blaster", 12, "@12 = 17"),
        ("Powers: Blast", "Blast", 12, "@10 = 17"),
        ("Powers: Dissonance", "Dissonance", 13, "@10 = 15"),
    ],
)
def test_damage_ratings_and_what_armor_stops(sheet, weapon, total, resist):
    rolls = f"attack Brute 4 5 @12 = {total}\nVex /take\n  resist Vex 6 6 {resist}\n  Vex.health unhurt"
    fight(f"Brute [{sheet}], Vex [Armor 2]", f"Brute /attack target:Vex weapon:{weapon}\n  {rolls}")


def test_a_gm_who_spells_out_a_stock_power_gets_it_and_not_a_weapon_that_begins_the_same():
    fight("Brute, Vex", "GM /attack target:Vex character:Brute weapon:blast\n  attack Brute 1 1 @12 = 5\n  says Blast")


def test_torment_is_resisted_with_willpower_and_telepathy_only_takes_effect():
    script = """
        Witch /attack target:Brute weapon:Torment
          attack Witch 2 3 @10 = 10
          resist Brute 6 5 @13 = 13
        Brute /pass
        Witch /attack target:Brute weapon:Telepathy
          attack Witch 6 6 @10 = 17
          says takes effect
          Brute.health unhurt
    """
    fight("Witch, Brute [Armor 3]", script)


@pytest.mark.parametrize(
    ("attack", "resist", "settings", "health"),
    [
        ("5 5 @12 = 14", "5 5 @13 = 13", {}, "unhurt"),
        ("5 6 @12 = 15", "5 5 @15 = 13", {}, "weakened"),
        ("5 5 @12 = 14", "3 4 @13 = 10", {}, "impaired"),
        ("5 5 @12 = 14", "1 1 @13 = 5", {"heavy_wounds": "off"}, "weakened"),
        ("5 5 @12 = 14", "3 4 @13 = 10", {"heavy_wound_margin": "4"}, "weakened"),
    ],
)
def test_a_wide_hit_is_harder_to_resist_and_a_bad_failure_costs_two_levels(attack, resist, settings, health):
    script = f"Brute /attack target:Vex weapon:punch\n  attack Brute {attack}\nVex /take\n  resist Vex {resist}"
    fight("Brute, Vex", f"{script}\n  Vex.health {health}", **settings)


@pytest.mark.parametrize(
    ("levels", "settings", "penalty"),
    [(1, {}, 1), (2, {}, 3), (1, {"weakened_penalty": "0"}, 0), (2, {"impaired_penalty": "2"}, 2)],
)
def test_injury_comes_off_attacks_and_resistance(levels, settings, penalty):
    script = f"""
        Vex /damage amount:{levels}
        Vex /attack target:Brute
          attack Vex 1 1 @11 = {6 - penalty}
        Brute /attack target:Vex
          attack Brute 4 5 @12 = 12
        Vex /take plot_point:true
          resist Vex 6 6 @12 = {18 - penalty}
          Vex.points 0
    """
    fight("Vex, Brute", script, **settings)


@pytest.mark.parametrize(("settings", "total"), [({}, 11), ({"exhausted_penalty": "4"}, 10)])
def test_the_exhausted_keep_their_target_number_but_neither_act_nor_defend(settings, total):
    script = f"""
        Vex /damage amount:3
          turn Brute
        Brute /attack target:Vex
          attack Brute 4 5 @12 = 12
          resist Vex 5 6 @12 = {total}
          Vex.health incapacitated
          turn Brute
        Vex /heal
          Vex.health unhurt
    """
    fight("Vex, Brute", script, **settings)


def test_a_player_can_make_their_own_resistance_roll():
    script = """
        Brute /attack target:Vex unseen:true
          attack Brute 4 5 @12 = 12
          asked Vex soak
        Vex /soak plot_point:true rolled:"3 3"
          resist Vex 3 3 @12 = 12
    """
    fight("Brute, Vex", script, soak="player", typed_dice="on")


@pytest.mark.parametrize("command", ["/plan", "/escape", "/dodge abort:spend", "/attack target:Vex reserve:1"])
def test_the_other_games_options_are_refused(command):
    fight("Brute, Vex", f"Brute {command}\n  refused no use for")


def test_a_power_that_the_sheet_lacks_is_not_read_as_the_start_of_a_weapon():
    script = """
        Vex /attack target:Brute weapon:Blast
          refused no Blast on their sheet
    """
    play("Vex, Brute", script, "zerospace")
