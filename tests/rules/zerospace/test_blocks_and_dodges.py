"""Blocking and dodging, after the hit or on one's own turn."""

import pytest

from tests.rules.driver import play

PUNCH = "Brute /attack target:{} weapon:punch\n  attack Brute 4 5 @12 = 13\n"
SHOT = "Brute /attack target:{} weapon:blaster\n  attack Brute 5 5 @12 = 13\n"


def fight(cast, script, **settings):
    return play(cast, script, "zerospace", **settings)


@pytest.mark.parametrize("system", ["zerospace", "rough-magic"])
@pytest.mark.parametrize(("attack", "maneuver"), [(PUNCH, "block"), (PUNCH, "parry"), (SHOT, "dodge")])
@pytest.mark.parametrize(("name", "target"), [("Vex", 14), ("Ace", 17)])
def test_a_forced_defense_adds_two_and_expertise_three_and_takes_the_next_turn(system, attack, maneuver, name, target):
    script = f"{attack.format(name)}{name} /{maneuver}\n  defense {name} = {target}\n  round 2\n  turn Brute"
    play(f"Brute, {name}", script, system)


@pytest.mark.parametrize(("attack", "maneuver", "why"), [(PUNCH, "dodge", "only ranged"), (SHOT, "block", "only hand")])
def test_a_blow_is_not_dodged_nor_a_shot_blocked(attack, maneuver, why):
    fight("Brute, Vex", f"{attack.format('Vex')}Vex /{maneuver}\n  refused {why}")


@pytest.mark.parametrize("named", ["Brute", "Vex"])
def test_a_block_that_names_a_friends_attack_says_that_it_does_not_meet_it(named):
    fight("Brute, Ace, Vex", f"{PUNCH.format('Vex')}Ace /block against:{named}\n  says guards Ace alone, and not Vex")


def test_an_attack_with_no_endurance_damage_cannot_be_blocked():
    fight("Brute, Vex", "Brute /attack target:Vex weapon:grab\n  attack Brute 4 4 @12 = 12\n  waiting -")


@pytest.mark.parametrize(
    ("switch", "then"), [("off", "waiting -"), ("on", "waiting Vex\nVex /dodge\n  defense Vex = 13")]
)
def test_a_mental_attack_is_dodged_only_by_house_rule(switch, then):
    script = f"Witch /attack target:Vex weapon:Telepathy\n  attack Witch 3 3 @11 = 11\n  {then}"
    fight("Witch, Vex", script, dodge_mental=switch)


@pytest.mark.parametrize(
    ("maneuver", "weapon", "bonus", "other"), [("block", "punch", 4, "blaster"), ("dodge", "blaster", 3, "punch")]
)
def test_the_two_goes_on_against_that_kind_of_attack_until_the_next_turn(maneuver, weapon, bonus, other):
    script = f"""
        Brute /attack target:Ace weapon:{weapon}
          attack Brute 5 5 @12 = {10 + bonus}
        Ace /{maneuver}
          defense Ace = 17
        Hulk /attack target:Ace weapon:{weapon}
          attack Hulk 1 1 @14 = {2 + bonus}
        Lout /attack target:Ace weapon:{other}
          attack Lout 1 1 @12 = {9 - bonus}
        Brute /attack target:Ace
          attack Brute 1 1 @12 = {2 + bonus}
    """
    fight("Brute, Hulk, Lout, Ace", script, forced_bonus_ends="spent_turn")


def test_a_forced_actions_two_lasts_until_a_turn_is_really_taken():
    script = """
        Brute /attack target:Vex weapon:punch
          attack Brute 4 5 @12 = 13
        Vex /block
          defense Vex = 14
        Brute /attack target:Vex
          attack Brute 4 5 @14 = 13
        Vex /pass
        Brute /attack target:Vex
          attack Brute 2 2 @12 = 8
    """
    fight("Brute, Vex", script)


def test_a_forced_action_after_ones_turn_takes_next_rounds_and_only_one_can_be_owed():
    script = """
        Vex /pass
        Brute /attack target:Vex weapon:punch
          attack Brute 4 5 @12 = 13
        Vex /block
          defense Vex = 14
        Hulk /attack target:Vex weapon:blaster
          attack Hulk 5 5 @12 = 13
          resist Vex 6 6 @12 = 15
          round 2
          turn Brute
          says Vex is passed over: the turn went on a forced action
    """
    fight("Vex, Brute, Hulk", script)


@pytest.mark.parametrize(("before", "option"), [("", "unseen:true"), ("Vex /condition name:helpless", "")])
def test_there_is_no_forced_action_against_the_unseen_or_while_helpless(before, option):
    rolls = "attack Brute 5 5 @12 = 13\n  resist Vex 6 6 @12 = 15"
    fight("Brute, Vex", f"{before}\nBrute /attack target:Vex {option}\n  {rolls}")


def test_a_block_that_cannot_turn_the_hit_says_so_and_may_still_soften_it():
    table = fight("Brute, Vex", "Brute /attack target:Vex weapon:punch\n  attack Brute 6 6 @12 = 16")
    menu = table.menu("Vex")
    assert "Nothing can turn this hit." in menu.intro
    assert [each.about for each in menu.actions] == ["hit 100%, 1.4 wounds", "hit 100%, 1.8 wounds"]
    assert "Block (+2 → 14, takes 2 off its damage)" in menu.notes[0]
    table.play("Vex /block\n  defense Vex = 14\n  resist Vex 5 5 @13 = 13")


def test_on_ones_own_turn_the_two_comes_at_once_and_does_not_add_to_itself():
    script = """
        Brute /block
          refused not their turn
        Vex /block
        Brute /attack target:Vex weapon:punch
          attack Brute 5 5 @14 = 14
          resist Vex 5 5 @13 = 13
          turn Vex
    """
    fight("Vex, Brute", script)


def test_an_experts_three_waits_for_the_first_hit_and_can_then_be_forced_again():
    script = """
        Ace /dodge
        Brute /attack target:Ace
          attack Brute 5 5 @14 = 13
        Hulk /attack target:Ace
          attack Hulk 6 6 @14 = 15
          defense Ace = 17
        Lout /attack target:Ace
          attack Lout 6 6 @14 = 15
        Ace /dodge
          defense Ace = 17
          turn Brute
    """
    fight("Ace, Brute, Hulk, Lout", script)


def test_an_expert_can_keep_the_three_for_one_attacker():
    script = """
        Ace /block against:Hulk
        Brute /attack target:Ace weapon:punch
          attack Brute 5 5 @14 = 14
        Ace /take
          resist Ace 5 5 @13 = 13
        Hulk /attack target:Ace weapon:punch bonus:1
          attack Hulk 6 6 @14 = 17
          defense Ace = 17
          resist Ace 5 5 @13 = 13
    """
    fight("Ace, Brute, Hulk", script)


def test_a_turn_that_the_gm_took_early_cannot_also_pay_for_a_forced_action():
    script = """
        GM /pass character:Vex
        Brute /attack target:Vex weapon:punch
          attack Brute 4 5 @12 = 13
        Vex /block
          defense Vex = 14
          round 2
        Brute /attack target:Vex
          attack Brute 4 5 @14 = 13
          round 3
    """
    fight("Brute, Vex", script)


def test_a_turn_that_the_gm_took_early_ends_the_last_ones_bonus():
    script = """
        Brute /pass
        Vex /block
        GM /pass character:Vex
        Brute /attack target:Vex weapon:punch
          attack Brute 1 1 @12 = 6
    """
    fight("Brute, Vex", script)


def test_a_power_is_blocked_with_the_same_power_and_the_two_goes_on_against_it_and_blows():
    script = """
        Witch /attack target:Seer weapon:Telepathy
          attack Witch 4 4 @12 = 13
        Seer /block
          defense Seer = 17
        Brute /attack target:Seer weapon:punch
          attack Brute 1 1 @13 = 6
        GM /attack character:Hulk target:Seer weapon:Telepathy
          attack Hulk 1 1 @14 = 4
        GM /attack character:Lout target:Seer weapon:Torment
          attack Lout 1 1 @12 = 4
    """
    fight("Witch, Brute, Hulk, Lout, Seer [Expertise: blocking]", script)


def test_one_who_is_already_blocking_is_not_offered_a_block_of_a_hand_to_hand_power():
    script = """
        Seer /block
        Witch /attack target:Seer weapon:Dissonance
          attack Witch 5 5 @13 = 13
          resist Seer 6 6 @13 = 14
    """
    fight("Seer [Powers: Dissonance], Witch", script)


def asking():
    script = """
        Witch /attack target:Seer weapon:Torment
          attack Witch 4 4 @12 = 13
        Seer /block
          refused power:Telepathy
        Seer /block power:Telepathy
          asked Seer permission
          waiting Seer
        Seer /allow
          refused GM
    """
    return fight("Witch, Seer", script)


@pytest.mark.parametrize(("wounds", "advised"), [(1, "Take it"), (2, "Block with Telepathy")])
def test_the_star_asks_for_the_gms_permission_only_against_a_grave_risk(wounds, advised):
    script = f"""
        set heavy_wounds off
        Seer /damage amount:{wounds}
        Witch /attack target:Seer weapon:Torment damage:8
          attack Witch 4 4 @12 = 13
    """
    assert [each.label for each in fight("Witch, Seer", script).menu("Seer").actions if each.is_advised] == [advised]


def test_a_similar_power_blocks_with_the_gms_permission_which_then_stands():
    asking().play("""
        GM /allow
          defense Seer = 14
        Witch /pass
        Seer /pass
        Witch /attack target:Seer
          attack Witch 4 4 @12 = 13
        Seer /block
          defense Seer = 14
    """)


def test_a_refusal_settles_the_attack_and_stands_too():
    asking().play("""
        GM /refuse
          resist Seer 5 5 @13 = 14
        Seer /pass
        Witch /attack target:Seer
          attack Witch 4 4 @12 = 13
          resist Seer 5 5 @13 = 14
    """)


def test_after_a_refusal_another_defense_can_still_be_made():
    script = """
        Witch /attack target:Seer weapon:Blast
          attack Witch 4 4 @11 = 11
        Seer /block power:Telepathy
        GM /refuse
          asked Seer defense
        Seer /dodge
          defense Seer = 13
    """
    fight("Witch, Seer", script)


def test_while_the_gm_is_asked_the_defenders_clock_stops_and_they_cannot_ask_again():
    table = asking().play("clock /timeout character:Seer kind:defense\n  refused only reminds")
    assert [each.key for each in table.menu("Seer", "defense").actions] == ["take"]
    assert "Block with Telepathy, against Torment?" in table.menu("Seer", "permission").intro
