import pytest

import rules
from tests.rules.driver import play


@pytest.mark.parametrize(
    ("stats", "attack", "damage"),
    [("Dex +2", 8, 4), ("+1 Melee, Str -1", 7, 3), ("Dice -2", 4, 4), ("Dex -9", 3, 4), ("Potence +2", 6, 6)],
)
def test_an_effect_changes_an_attack(stats, attack, damage):
    script = f"""
        Mira /condition name:Charm stats:"{stats}"
        Mira /attack target:Thug
        Thug /take
          attack Mira {attack}d @6 = 1
          damage Mira {damage}d @6 = 0
          says Charm|Potence
    """
    play("Mira, Thug", script, "v20")


@pytest.mark.parametrize(("stats", "kind", "dice"), [("Armor +2", "lethal", 2), ("Soak +1, Armor +2", "fire", 1)])
def test_an_effect_on_soak_goes_with_its_condition(stats, kind, dice):
    script = f"""
        Mira /condition name:Ward stats:"{stats}"
        Mira /damage amount:1 type:{kind} soak:true
          soak Mira {dice}d @6 = 1
        Mira /condition name:ward remove:true
        Mira /damage amount:1 type:{kind} soak:true
          says no dice to soak
    """
    play("Mira, Thug", script)


@pytest.mark.parametrize(
    ("stats", "reason"),
    [("Dex 2", "sign"), ("Dxe +2", "no trait"), ("Blood Pool +2", "/gain"), ("Generation -4", "edit")],
)
def test_an_effect_that_cannot_be_read(stats, reason):
    play("Vera, Thug", f'Vera /condition name:Charm stats:"{stats}"\n  refused {reason}')


def test_heal_leaves_named_points_alone():
    play(
        "Vera, Thug",
        "Vera /spend points:blood amount:4\nVera /heal\n  Vera.blood 6\nVera /spend points:wp\n  Vera.points 4",
    )


def test_the_best_unarmed_ability_punches_but_does_not_hold():
    script = """
        Mira /plan actions:0 extra:2
        GM /attack character:Mira target:Thug weapon:kick
        Thug /take
          attack Mira 7d @7 = 0
        GM /attack character:Mira target:Thug weapon:hold
        Thug /take
          attack Mira 3d @6 = 0
    """
    play("Thug, Mira [Martial Arts 4]", script)


@pytest.mark.parametrize(
    ("defender", "attack", "powers"),
    [
        ("Vera [Celerity 1, Potence 1, Protean 2]", "weapon:knife", ["Celerity", "Stamina", "Dexterity"]),
        ("Vera", 'weapon:knife damage:"3 fire"', ["Dexterity"]),
        ("Vera [Blood Pool 0]", "weapon:knife", []),
        ("Grim", "weapon:knife damage:silver", ["Rage"]),
    ],
)
def test_a_defense_prompt_offers_the_powers_that_would_help(defender, attack, powers):
    name = defender.split()[0]
    table = play(f"Thug, {defender}", f"Thug /attack target:{name} {attack}", "v20")
    assert [each.label for each in table.menu(name).actions if each.key.startswith("use")] == powers


def test_the_view_has_powers_with_and_without_the_effects_of_conditions():
    table = play("Vera, Thug", 'Vera /use power:strength\nVera /condition name:Shield stats:"Soak +2"')
    vera = rules.view(table.state, None).combatants[0]
    assert (vera.powers_in_use, vera.powers) == (("Str +1",), ("Str +1", "Shield (Soak +2)"))


def test_an_effect_takes_a_sheets_short_spellings():
    script = """
        Vera /condition name:Charm stats:"armour +1, die +1, diff +1, init +1"
          says Armor .1, Dice .1, Difficulty .1, Initiative .1
    """
    play("Vera, Thug", script)
