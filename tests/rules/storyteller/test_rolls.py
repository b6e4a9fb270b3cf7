"""Pools, difficulties, Willpower and initiative."""

import pytest

from tests.rules.driver import Table, play

# The Thug has passed, so an attack on him is rolled at once.
OPEN = "Thug /pass\nMira /attack target:Thug "


def test_each_one_cancels_a_success_down_to_nothing():
    table = play("Thug, Mira", OPEN + "weapon:punch\n  attack Mira 7 1 1 2 @6 = 0")
    assert "botch" not in table.told()


def test_a_botch_is_a_one_with_no_succeeding_die():
    play("Thug, Mira", OPEN + "weapon:punch\n  attack Mira 5 1 2 2 @6 = 0\n  says botched")


@pytest.mark.parametrize(
    ("options", "roll"),
    [
        ("weapon:sword", "6d @6"),
        ("weapon:kick", "4d @7"),
        ("weapon:kick difficulty:+9", "4d @10"),
        ("weapon:kick difficulty:-9", "4d @2"),
        ("weapon:kick difficulty:5", "4d @5"),
        ("weapon:kick bonus:-2", "2d @7"),
        ("pool:7", "7d @6"),
        ("pool:wits+athletics", "4d @6"),
    ],
)
def test_a_pool_is_its_traits_and_difficulty_stays_within_two_and_ten(options, roll):
    faces = "1 1 1 1 @2" if roll.endswith("@2") else roll
    play("Thug, Mira", f"{OPEN}{options}\n  attack Mira {faces} = 0")


def test_without_the_ability_the_attribute_is_rolled_alone():
    play("Thug, Mira [Melee 0]", OPEN + "weapon:sword\n  attack Mira 3d @6 = 0")


def test_accuracy_adds_dice_and_a_maneuver_may_change_the_difficulty():
    cast = "Thug, Mira [Weapons: flail (melee Str+1 bashing acc+3 diff+2)]"
    play(cast, OPEN + "weapon:flail\n  attack Mira 9d @8 = 0")


def test_a_pool_of_no_dice_cannot_be_rolled():
    play("Thug, Mira", OPEN + "weapon:punch bonus:-4\n  refused no dice\n  turn Mira")


@pytest.mark.parametrize(
    ("system", "faces", "successes"),
    [
        ("mage-revised", "10 2 2 2 10 7", 3),
        ("vampire-revised", "10 2 2 2 1", 1),
        ("v20", "10 10 2 2", 4),
        ("m20", "10 1 2 2", 1),
    ],
)
def test_a_specialty_rerolls_or_doubles_tens(system, faces, successes):
    script = f"{OPEN}weapon:punch specialty:true damage:none\n  attack Mira {faces} @6 = {successes}"
    play("Thug, Mira", script, system)


def test_willpower_buys_a_success_that_ones_cannot_cancel_once_a_round():
    script = """
        Thug /pass
        Mira /plan actions:2
        Mira /attack target:Thug weapon:sword willpower:true
          attack Mira 1 1 4 2 @6 = 1
          damage Mira 4d @6 = 0
          Mira.points 4
        Mira /attack target:Thug willpower:true
          refused once a round
        Mira /pass
        Thug /pass
        Mira /attack target:Thug willpower:true damage:none
          attack Mira 8 7 1 2 2 2 @6 = 2
          Mira.points 3
    """
    play("Thug, Mira", script)


def test_willpower_that_is_gone_cannot_be_spent():
    play("Thug, Mira [Willpower 0/5]", OPEN + "willpower:true\n  refused no Willpower")


def test_wounds_and_armor_take_dice_from_actions_but_not_from_willpower_or_soak():
    script = """
        GM /damage character:Mira amount:4
        Thug /attack target:Mira weapon:punch
        Mira /parry weapon:club
          abort Mira 5d @6 = 1
          attack Thug 4d @6 = 1
          defense Mira 3d @6 = 0
          damage Thug 3d @6 = 1
          soak Mira 5d @6 = 1
    """
    play("Thug, Mira [Armor 3]", script)


@pytest.mark.parametrize(("armor", "dice"), [(1, 6), (2, 5), (3, 5), (4, 4), (5, 3), ("5, Armor penalty 1", 5)])
def test_armor_costs_dexterity_dice_by_its_rating(armor, dice):
    play(f"Thug, Mira [Armor {armor}]", f"{OPEN}weapon:sword\n  attack Mira {dice}d @6 = 0")


def test_armor_leaves_a_strength_pool_alone():
    play("Thug, Mira [Armor 5]", OPEN + "weapon:hold\n  attack Mira 3d @6 = 0")


@pytest.mark.parametrize(
    ("switch", "weapon", "attack", "damage"), [("off", "sword", 4, 4), ("on", "sword", 4, 2), ("on", "light", 3, 4)]
)
def test_wounds_cut_strength_damage_only_by_house_rule(switch, weapon, attack, damage):
    script = f"GM /damage character:Mira amount:4\n{OPEN}weapon:{weapon}\n  attack Mira {attack}d @6 = 1\n"
    play("Thug, Mira", f"{script}  damage Mira {damage}d @6 = 0", wounds_cut_damage=switch)


def rolled_initiative(script, **settings):
    table = Table("", begin=False, **settings)
    table.play('GM /add name:Slow stats:"Dex 2, Wits 3"\nGM /add name:Quick stats:"Dex 4, Wits 3"')
    return table.play(script)


def test_an_initiative_tie_goes_to_the_higher_rating_and_shows_both_parts():
    script = """
        GM /begin
          initiative Slow 7 = 12
          initiative Quick 5 = 12
          turn Quick
          says 12 Quick .rating 7 . die 5.
    """
    rolled_initiative(script)


def test_wounds_slow_initiative_and_a_full_tie_goes_to_who_joined_first():
    script = """
        GM /edit character:Slow stats:"Dex 4"
        GM /damage character:Slow amount:2
        GM /begin
          initiative Slow 6 = 12
          initiative Quick 5 = 12
          turn Slow
    """
    rolled_initiative(script)


def test_initiative_is_rolled_each_round_unless_it_was_given_by_hand():
    script = """
        GM /edit character:Slow initiative:10
        GM /begin
          initiative Quick 9 = 16
        GM /pass
        GM /pass
          initiative Quick 2 = 9
          turn Slow
    """
    rolled_initiative(script)


@pytest.mark.parametrize("settings", [{"initiative": "once"}, {"pace": "post"}])
def test_initiative_can_be_rolled_once(settings):
    script = """
        GM /begin
          initiative Slow 9 = 14
          initiative Quick 1 = 8
        GM /pass
        GM /pass
          round 2
          turn Slow
    """
    rolled_initiative(script, **settings)


def test_typed_dice_must_be_allowed_and_must_fit_the_pool():
    script = """
        Thug /attack target:Mira weapon:punch rolled:"9 8 2 2"
          refused typed dice are off
        set typed_dice on
        Thug /attack target:Mira weapon:punch rolled:"9 8 2"
          refused takes 4 dice
        Thug /attack target:Mira weapon:punch rolled:"9 8 2 2"
    """
    table = play("Thug, Mira", script)
    assert "9 8" not in table.told() + repr(table.menu("Mira"))
    table.play("""
        Mira /dodge abort:spend rolled:"7 7 3 3 3"
          attack Thug 9 8 2 2 @6 = 2
          defense Mira 7 7 3 3 3 @6 = 2
    """)


def test_a_player_can_roll_their_own_soak():
    script = """
        Mira /pass
        Thug /attack target:Mira weapon:punch
          attack Thug 4d @6 = 1
          damage Thug 3d @6 = 2
          asked Mira soak
        Mira /dodge
          refused already hit
        Mira /soak
          soak Mira 2d @6 = 1
          Mira.health /
    """
    play("Mira, Thug", script, soak="player")
