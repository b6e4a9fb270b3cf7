"""What a block, a dodge and a parry can each meet, and what comes of them."""

import pytest

from tests.rules.driver import play


def defended(attack, defense, *expected, cast="Thug, Mira", before="", **settings):
    steps = [before, f"GM /attack character:Thug target:Mira {attack}", f"Mira /{defense} abort:spend"]
    return play(cast, "\n  ".join(["\n".join(steps), *expected]), **settings)


@pytest.mark.parametrize(("maneuver", "dice"), [("block", 4), ("dodge", 5), ("parry", 6)])
def test_each_maneuver_rolls_dexterity_and_its_ability_and_a_tie_misses(maneuver, dice):
    defended("weapon:punch", maneuver, "attack Thug 4d @6 = 2", f"defense Mira {dice}d @6 = 2", "Mira.health -")


def test_some_editions_dodge_with_athletics():
    defended("", "dodge", "attack Thug 3d @6 = 0", "defense Mira 4d @6 = 0", dodge_ability="athletics")


def test_a_defense_that_fails_still_lessens_the_blow():
    defended("weapon:punch", "dodge", "attack Thug 4d @6 = 4", "defense Mira 5d @6 = 2", "damage Thug 4d @6 = 0")


def test_a_botched_defense_counts_as_nothing_and_is_flagged():
    rolls = ("attack Thug 3d @6 = 1", "defense Mira 1 1 2 2 2 @6 = 0", "damage Thug 4d @6 = 0")
    defended("", "dodge", *rolls, "says dodge is botched")


@pytest.mark.parametrize("weapon", ["knife", "claw"])
def test_bare_hands_cannot_block_lethal_or_aggravated_attacks(weapon):
    defended(f"weapon:{weapon}", "block", "refused lethal or aggravated.*/dodge, /parry or /take")


@pytest.mark.parametrize("means", ["Armor 1", "Fortitude 1", "Do 1", "Training: Aikido"])
def test_armor_or_training_blocks_a_blade(means):
    defended("", "block", "attack Thug 3d @6 = 1", "defense Mira 4d @6 = 1", cast=f"Thug, Mira [{means}]")


def test_magic_blocks_a_blade():
    defended("", "block", "attack Thug 3d @6 = 1", "defense Mira 4d @6 = 1", before="Mira /condition name:warded")


@pytest.mark.parametrize("maneuver", ["block", "parry"])
@pytest.mark.parametrize(("attack", "why"), [("weapon:light", "ranged"), ("weapon:punch unseen:true", "unseen")])
def test_neither_block_nor_parry_meets_a_missile_or_an_unseen_attack(maneuver, attack, why):
    defended(attack, maneuver, f"refused {why}", cast="Thug, Mira [Armor 1]")


def test_a_dodge_meets_an_unseen_attack():
    defended("unseen:true", "dodge", "attack Thug 3d @6 = 1", "defense Mira 5d @6 = 1", "Mira.conditions -")


@pytest.mark.parametrize("before", ["GM /condition name:cramped", "Mira /condition name:held"])
def test_with_no_room_one_must_block_or_parry(before):
    defended("weapon:punch", "dodge", "refused no room.*/block, /parry or /take", before=before)


def test_a_shot_in_a_cramped_place_leaves_no_choice():
    play("Thug, Mira", "GM /condition name:cramped\nThug /attack target:Mira weapon:light\n  attack Thug 3d @6 = 0")


@pytest.mark.parametrize(
    ("before", "to", "place", "difficulty"),
    [("", "", "prone", 7), ("", "to:cover", "cover", 8), ("GM /condition name:no-cover", "to:cover", "prone", 7)],
)
def test_dodging_a_missile_even_in_vain_ends_prone_or_in_cover_from_the_next(before, to, place, difficulty):
    rolls = ("attack Thug 3d @6 = 1", "defense Mira 5d @6 = 0", "damage Thug 4d @6 = 0")
    table = defended("weapon:light", f"dodge {to}", *rolls, cast="Thug, Ox, Mira", before=before)
    assert [name for name in ("prone", "cover") if table["Mira"].has(name)] == [place]
    table.play(f"Ox /attack target:Mira weapon:light\n  attack Ox 3d @{difficulty} = 0")


@pytest.mark.parametrize(
    ("sheet", "option", "why"), [("Weapons: rifle", "", "no hand weapon"), ("", "weapon:light", "needs a hand weapon")]
)
def test_a_parry_needs_a_hand_weapon(sheet, option, why):
    cast = f"Thug, Nobody [{sheet or 'Weapons: sword, light pistol'}]"
    play(cast, f"Thug /attack target:Nobody\nNobody /parry {option}\n  refused {why}")


def test_a_parry_uses_the_hand_weapon_last_used():
    script = """
        Mira /attack target:Thug weapon:club reserve:1
        Thug /take
          attack Mira 4d @6 = 0
        Thug /attack target:Mira weapon:punch
        Mira /parry
          attack Thug 4d @6 = 0
          defense Mira 3d @6 = 3
          says parries with club
    """
    play("Mira, Thug", script)


def test_outrolling_a_brawler_with_a_blade_earns_an_attack_plus_the_margin():
    parried = ("attack Thug 4d @6 = 1", "defense Mira 6d @6 = 3")
    defended("weapon:punch", "parry", *parried, "attack Mira 1 1 7 2 2 2 @6 = 2", "damage Mira 5d @6 = 2")


def test_in_other_editions_the_counter_goes_straight_to_damage_and_can_be_soaked():
    rolls = ("attack Thug 4d @6 = 1", "defense Mira 6d @6 = 3", "damage Mira 6d @6 = 2", "soak Thug 1d @6 = 1")
    defended("weapon:punch", "parry", *rolls, "Thug.health X", cast="Thug [Armor 1], Mira", parry_counter="damage")


@pytest.mark.parametrize(
    ("attack", "dice", "parry"), [("punch", 4, "riposte:false"), ("punch", 4, "weapon:club"), ("knife", 3, "")]
)
def test_there_is_no_counter_if_declined_or_with_a_blunt_weapon_or_against_a_weapon(attack, dice, parry):
    defended(f"weapon:{attack}", f"parry {parry}", f"attack Thug {dice}d @6 = 1", "defense Mira 6d @6 = 3")


def test_a_counter_uses_no_action_takes_no_penalty_and_cannot_be_defended():
    script = """
        Mira /plan defenses:1
        Thug /attack target:Mira weapon:punch reserve:1
        Mira /parry
          attack Thug 2d @6 = 0
          defense Mira 4d @6 = 1
          attack Mira 2 2 2 2 2 2 @6 = 1
          damage Mira 4d @6 = 0
        Mira /attack target:Thug
        Thug /take
          attack Mira 3d @6 = 0
    """
    play("Thug [Dodge 3], Mira", script)


def test_the_attacker_is_asked_to_soak_a_counter():
    rolls = ("attack Thug 4d @6 = 0", "defense Mira 6d @6 = 1", "damage Mira 5d @6 = 2", "asked Thug soak")
    table = defended("weapon:punch", "parry", *rolls, cast="Thug [Armor 1], Mira", system="v20", soak="player")
    table.play("Thug /soak\n  soak Thug 1d @6 = 0\n  Thug.health XX\n  Mira.health -")
