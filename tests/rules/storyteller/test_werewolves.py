import pytest

import rules
from tests.rules.driver import Table, play


@pytest.mark.parametrize(
    ("form", "weapon", "attack", "damage", "mark"),
    [
        ("glabro", "claw", "5d @6", 6, "/"),
        ("crinos", "claw", "6d @6", 8, "*"),
        ("crinos", "bite", "6d @5", 8, "*"),
        ("hispo", "claw", "7d @6", 7, "*"),
        ("hispo", "bite", "7d @5", 8, "*"),
        ("lupus", "claw", "7d @6", 5, "/"),
        ("lupus", "bite", "7d @5", 5, "*"),
    ],
)
def test_each_forms_attacks_replace_the_sheets(form, weapon, attack, damage, mark):
    script = f"""
        Grim /use power:{form}
          Grim.rage 5
        Grim /attack target:Thug weapon:{weapon}
        Thug /take
          attack Grim {attack} = 1
          damage Grim {damage}d @6 = 1
          {"soak Thug 3d @6 = 0" if mark == "/" else ""}
          Thug.health {mark}
    """
    play("Grim [Weapons: claw, bite], Thug", script, "w20")


def test_a_metis_starts_in_crinos_and_returns_to_it_for_nothing():
    script = """
        Grim /use power:crinos
          refused already in Crinos
        Grim /use power:homid
        Grim /use power:crinos
          Grim.rage 5
    """
    play("Grim [Breed: metis], Thug", script, "w20")


@pytest.mark.parametrize(("successes", "form"), [(0, "Homid"), (1, "Glabro"), (2, "Crinos"), (4, "Crinos")])
def test_shifting_by_a_roll_takes_the_action_and_moves_a_form_for_each_success(successes, form):
    script = f"""
        Grim /use power:crinos roll:true
          check Grim 5d @6 = {successes}
          Grim.powers {form}
          Grim.rage 6
          turn Thug
    """
    play("Grim, Thug", script, "w20")


def test_rage_never_goes_with_a_multiple_action():
    table = Table("Grim, Thug", "w20")
    table.play("Grim /plan actions:2\nGrim /use power:rage\n  refused multiple action")
    table.play("Grim /plan actions:1\nGrim /use power:rage\nGrim /attack target:Thug reserve:1\n  refused multiple")


@pytest.mark.parametrize(("uses", "difficulty"), [(2, 6), (3, 9)])
def test_more_rage_than_wits_makes_the_round_harder(uses, difficulty):
    table = play("Grim, Thug", "Grim /use power:rage\n" * uses, "w20")
    table.play(f"Grim /attack target:Thug\nThug /take\n  attack Grim 5d @{difficulty} = 0")


def test_regeneration_needs_another_form_and_a_botch_ends_it():
    script = """
        GM /damage character:Grim amount:2
        GM /damage character:Grim amount:1 type:lethal
        Grim /pass
        Thug /pass
        Grim /use power:glabro
        Grim /pass
        Thug /pass
          check Grim 5d @8 = 2
          Grim.health //
        Grim /pass
        Thug /pass
          check Grim 1 2 2 2 2 @8 = 0
        Grim /pass
        Thug /pass
          Grim.health //
    """
    play("Grim, Thug", script, "w20")


@pytest.mark.parametrize(
    ("sheet", "kind", "soak", "health"),
    [
        ("Breed: homid", "silver", 3, "XX"),
        ("Breed: metis", "silver", 0, "**"),
        ("Breed: metis; Armor 2", "silver", 0, "**"),
        ("Breed: lupus", "aggravated", 0, "**"),
        ("Breed: homid; Armor 2", "aggravated", 2, "**"),
        ("Breed: metis", "aggravated", 6, "**"),
        ("Breed: metis; Soak 4/4/4", "lethal", 7, "XX"),
    ],
)
def test_what_a_werewolf_soaks(sheet, kind, soak, health):
    rolled = f"soak Grim {soak}d @6 = 0" if soak else ""
    script = f"GM /damage character:Grim amount:2 type:{kind} soak:true\n  {rolled}\n  Grim.health {health}"
    play(f"Grim [{sheet}], Thug", script, "w20")


def test_one_with_no_breed_has_no_forms_and_does_not_regenerate():
    script = """
        GM /damage character:Thug amount:1
        Thug /use power:crinos
          refused no breed
        Thug /pass
        Mira /pass
          round 2
    """
    play("Thug [Creature: werewolf; Rage 3], Mira", script, "w20")


def test_raging_back_works_once_and_ends_in_frenzy():
    script = """
        Grim /use power:rage-back
          refused only for the incapacitated
        GM /damage character:Grim amount:7 type:aggravated
        Grim /use power:"rage back"
          check Grim 6d @8 = 2
          Grim.health *****
          Grim.conditions frenzy
        Thug /pass
        Grim /attack target:Thug
          attack Grim 5d @6 = 0
        GM /damage character:Grim amount:2 type:lethal
        Grim /use power:"rage back"
          refused once a fight
    """
    play("Thug, Grim", script, "w20")


@pytest.mark.parametrize(
    ("attack", "rolled", "difficulty"),
    [("weapon:knife", "3d @6", 5), ("weapon:light", "3d @6", 6), ("weapon:light range:point-blank", "3d @4", 9)],
)
def test_w20s_difficulties_for_a_dodge(attack, rolled, difficulty):
    script = f"""
        Thug /attack target:Grim {attack}
        Grim /dodge abort:spend
          attack Thug {rolled} = 0
          defense Grim 5d @{difficulty} = 0
    """
    play("Thug, Grim", script, "w20")


def test_w20s_other_switches():
    script = """
        Thug /attack target:Mira weapon:punch
        Mira /parry abort:spend
          attack Thug 4d @6 = 0
          defense Mira 6d @6 = 3
        GM /condition character:Mira name:blinded
        Thug /attack target:Mira weapon:"SMG burst"
          attack Thug 8d @7 = 1
          damage Thug 4d @6 = 2
          Mira.conditions blinded, dazed
    """
    play("Thug [Weapons: SMG], Mira", script, "w20")


def test_a_new_form_changes_the_default_attack_and_keeps_described_claws():
    table = play("Grim [Weapons: knife, razor claws (brawl Str+3 agg)], Thug", "Grim /use power:crinos", "w20")
    assert list(rules.game_for("w20").weapons(table.state, 1))[:4] == ["claw", "bite", "knife", "razor claws"]
    table.play("Grim /attack target:Thug\nGrim /use power:homid\n  refused claw is unsettled")


def test_no_change_of_form_comes_between_a_hit_and_its_soak():
    script = """
        Thug /attack target:Grim damage:silver
        Grim /take
          attack Thug 3d @6 = 1
          damage Thug 4d @6 = 2
        Grim /use power:crinos
          refused /soak first
    """
    play("Thug, Grim", script, "w20", soak="player")
