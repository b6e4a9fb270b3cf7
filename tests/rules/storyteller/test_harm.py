"""Damage, soak, the health track, and the figures of the stock attacks and presets."""

import pytest

import rules
from tests.rules.driver import GM, Table, play


def struck(sheet, options, *expected, **settings):
    """Mira has passed, and the Thug's one die hits her."""
    script = f"Mira /pass\nGM /attack character:Thug target:Mira pool:1 {options}"
    return play(f"Mira [{sheet}], Thug, Ox", "\n  ".join([script, "attack Thug 1d @6 = 1", *expected]), **settings)


def test_damage_is_at_least_one_die_and_cannot_botch():
    table = struck("", "weapon:punch damage:-9", "damage Thug 1 @6 = 0")
    assert "botch" not in table.told()


@pytest.mark.parametrize(
    ("on_damage", "on_soak", "damage", "soak", "health"), [("on", "off", 1, 1, "-"), ("off", "on", 2, 0, "//")]
)
def test_whether_ones_cancel_on_damage_and_soak(on_damage, on_soak, damage, soak, health):
    rolls = (f"damage Thug 9 9 1 @6 = {damage}", f"soak Mira 9 1 @6 = {soak}", f"Mira.health {health}")
    struck("", "weapon:punch", *rolls, ones_on_damage=on_damage, ones_on_soak=on_soak)


@pytest.mark.parametrize(
    ("sheet", "pools"),
    [
        ("Creature: mortal", (2, 0, 0, 0)),
        ("Creature: mage", (2, 0, 0, 0)),
        ("Armor 3", (5, 3, 3, 0)),
        ("Fortitude 1; Creature: ghoul", (3, 3, 1, 1)),
        ("Fortitude 1, Armor 1; Creature: vampire", (4, 4, 2, 1)),
        ("Creature: werewolf", (2, 2, 2, 2)),
        ("Soak 5/4/3", (5, 4, 3, 3)),
    ],
)
def test_what_each_creature_soaks_with(sheet, pools):
    for kind, dice in zip(("bashing", "lethal", "aggravated", "fire"), pools, strict=True):
        soak = [f"soak Mira {dice}d @6 = 0"] if dice else []
        struck(sheet, f'damage:"2 {kind}"', "damage Thug 2d @6 = 2", *soak)


def test_mortals_soak_lethal_damage_by_house_rule():
    struck("", "", "damage Thug 4d @6 = 2", "soak Mira 2d @6 = 1", "Mira.health X", soak_lethal="on")


@pytest.mark.parametrize(
    ("weapon", "dice", "health"), [("light pistol", 4, "/"), ("crossbow", 5, "/"), ("knife", 4, "XXX")]
)
def test_bullets_and_bolts_are_bashing_to_a_vampire_and_bashing_is_halved_after_soak(weapon, dice, health):
    rolls = (f"damage Thug {dice}d @6 = 4", "soak Mira 2d @6 = 1", f"Mira.health {health}")
    struck("Creature: vampire", f'weapon:"{weapon}"', *rolls)


@pytest.mark.parametrize(
    ("weapon", "aim", "kind"),
    [("rifle", "heart", "bashing"), ("rifle", "head", "lethal"), ("crossbow", "heart", "lethal")],
)
def test_only_a_bolt_is_lethal_to_a_vampires_heart(weapon, aim, kind):
    table = play("Thug, Vera", f"GM /attack character:Thug target:Vera weapon:{weapon} aim:{aim}")
    assert ("It is bashing to you" in table.menu("Vera").intro[0]) == (kind == "bashing")


def test_silver_that_hits_a_werewolf_does_a_level_whatever_its_dice_show():
    table = play("Thug, Grim [Breed: metis]", 'Thug /attack target:Grim pool:1 damage:"1 silver"', "w20")
    assert next(it.about for it in table.menu("Grim").actions if it.key == "take") == "hit 50%, 0.5 wounds"
    table.play("Grim /take\n  attack Thug 1d @6 = 1\n  damage Thug 1d @6 = 0\n  Grim.health *")


@pytest.mark.parametrize(("levels", "dice"), [(1, 6), (2, 5), (3, 5), (4, 4), (5, 4), (6, 1)])
def test_the_last_marked_box_sets_the_penalty(levels, dice):
    script = f"Thug /pass\nMira /damage amount:{levels}\nMira /attack target:Thug\n  attack Mira {dice}d @6 = 0"
    play("Thug, Mira", script)


def test_a_sheet_may_give_its_own_track():
    script = """
        Thug /pass
        Mira /damage amount:2
        Mira /attack target:Thug
          attack Mira 3d @6 = 0
        Mira /damage amount:1
          says incapacitated
    """
    play("Thug, Mira [Health: 0, -3]", script)


@pytest.mark.parametrize(
    ("creature", "wounds", "health", "conditions"),
    [
        ("mortal", "1 bashing, 1 aggravated, 2 lethal", "*XX/", "-"),
        ("mortal", "9 bashing", "XX/////", "-"),
        ("mortal", "14 bashing", "XXXXXXX", "-"),
        ("mortal", "15 bashing", "XXXXXXX", "dead"),
        ("mortal", "7 bashing, 1 lethal", "///////", "dead"),
        ("vampire", "8 bashing", "///////", "torpor"),
        ("vampire", "9 lethal", "XXXXXXX", "torpor"),
        ("vampire", "8 lethal, 1 aggravated", "XXXXXXX", "dead"),
    ],
)
def test_marks_sort_and_overflow_one_at_a_time(creature, wounds, health, conditions):
    steps = [f"Mira /damage amount:{amount} type:{kind}" for amount, kind in map(str.split, wounds.split(","))]
    script = "\n".join([*steps, f"  Mira.health {health}", f"  Mira.conditions {conditions}"])
    play(f"Thug, Mira [Creature: {creature}]", script)


@pytest.mark.parametrize(
    ("sheet", "levels", "daze", "conditions"),
    [
        ("", 2, "on", "-"),
        ("", 3, "on", "dazed"),
        ("", 3, "off", "-"),
        ("Creature: vampire", 4, "on", "-"),
        ("Creature: vampire", 5, "on", "dazed"),
        ("Soak 0/0/0; Creature: werewolf", 4, "on", "-"),
    ],
)
def test_more_levels_than_stamina_daze(sheet, levels, daze, conditions):
    struck(sheet, 'damage:"5 agg"', f"damage Thug 5d @6 = {levels}", f"Mira.conditions {conditions}", daze=daze)


def test_a_daze_shows_at_once_but_takes_only_the_next_rounds_actions():
    script = """
        Thug /attack target:Mira
        Mira /take
          attack Thug 3d @6 = 1
          damage Thug 4d @6 = 3
          Mira.conditions dazed
          turn Mira
        Mira /pass
        Thug /attack target:Mira
          attack Thug 3d @6 = 0
          round 3
          Mira.conditions -
        Thug /pass
          turn Mira
    """
    play("Thug, Mira", script)


def test_a_daze_given_for_one_round_costs_one_round():
    script = "Mira /condition name:dazed rounds:1\nMira /pass\nThug /pass\n  turn Thug\nThug /pass\n  turn Mira"
    play("Mira, Thug", script)


def test_damage_by_hand_never_dazes_and_is_halved_only_with_a_soak():
    script = """
        Mira /damage amount:5
          Mira.health /////
          Mira.conditions -
        Mira /heal
        Mira /damage amount:6 soak:true
          soak Mira 2d @6 = 1
          Mira.health //
    """
    play("Mira [Creature: vampire], Thug", script)


def test_healing_by_amount_by_type_or_in_full():
    script = """
        Mira /damage amount:2 type:lethal
        Mira /damage amount:2
        Mira /heal amount:1
          Mira.health XX/
        Mira /heal type:lethal
          Mira.health /
        Mira /heal willpower_points:2
          Mira.health /
          Mira.points 3
        Mira /heal
          Mira.health -
          Mira.points 5
    """
    play("Mira [Willpower 1/5], Thug", script)


@pytest.mark.parametrize(
    ("weapons", "attack", "damage", "mark"),
    [
        ("punch", "4d @6", 2, "/"),
        ("kick", "4d @7", 3, "/"),
        ("claw", "4d @6", 3, "*"),
        ("bite", "5d @6", 3, "*"),
        ("sap", "6d @6", 3, "/"),
        ("club", "6d @6", 4, "/"),
        ("knife, stake", "6d @6", 3, "X"),
        ("sword", "6d @6", 4, "X"),
        ("axe", "6d @6", 5, "X"),
        ("thrown knife", "4d @6", 2, "X"),
        ("light pistol, light revolver, SMG", "5d @6", 4, "X"),
        ("heavy pistol, crossbow", "5d @6", 5, "X"),
        ("heavy revolver", "5d @6", 6, "X"),
        ("assault rifle", "5d @6", 7, "X"),
        ("rifle, shotgun", "5d @6", 8, "X"),
        ("SMG burst", "7d @7", 4, "X"),
        ("assault rifle full auto", "15d @8", 7, "X"),
    ],
)
def test_the_stock_attacks(weapons, attack, damage, mark):
    for weapon in weapons.split(", "):
        script = f"""
            Thug /pass
            GM /attack character:Mira target:Thug weapon:"{weapon}"
              attack Mira {attack} = 1
              damage Mira {damage}d @6 = 1
              Thug.health {mark}
        """
        play("Thug [Soak 0/0/0], Mira", script)


def test_a_player_needs_the_weapon_on_their_sheet():
    Table("Mira, Thug").play("Mira /attack target:Thug weapon:axe\n  refused no axe on their sheet")


def test_the_presets():
    rows = {
        "dodge_ability": "dodge dodge athletics athletics athletics",
        "specialty_tens": "reroll reroll double double double",
        "multiple_actions": "penalty penalty split split split",
        "abort_needs": "action_left not_acted not_acted action_left not_acted",
        "parry_counter": "attack damage damage attack none",
        "desperate_maneuvers": "one any any one any",
        "outnumbered_by": "all close close close close",
        "outnumbered_cap": "9 10 10 10 10",
        "ones_on_damage": "on on off on off",
        "ones_on_soak": "on on off on off",
        "helpless_adds_pool": "on off off off off",
        "outnumbered_from": "second second second first second",
        "soak_lethal": "off off off off off",
        "wounds_cut_damage": "off off off off off",
        "daze": "on on on on on",
        "daze_at": "above above above stamina stamina",
        "blinded_defends": "on on on off off",
        "burst_dice": "2 2 2 3 3",
        "dodge_difficulty": "6 6 6 6 5",
        "point_blank_dodge": "6 6 6 9 9",
        "celerity": "actions actions dice dice dice",
        "potence": "successes successes dice dice dice",
        "magick": "revised revised 20th 20th 20th",
        "counter_difficulty": "8 8 7 7 7",
    }
    presets = [rules.start(each.name, gm=GM).settings for each in rules.game_for("v20").systems]
    assert {name: " ".join(each[name] for each in presets) for name in rows} == rows
