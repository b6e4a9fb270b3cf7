import pytest

import rules
from rules import moves
from tests.rules.driver import GM, LoadedDice, Table


def against(foes, system="v20", **settings):
    table = Table("Mira, Nell" if system == "v20" else "Vex, Ace", system, begin=False, **settings)
    return table.play(f"GM /add template:Thug {foes}")


def seen_by_players(table):
    menus = [rules.menu(table.state, each) for each in table.state.prompts if each.owner]
    return f"{table.told('Mira')} {rules.view(table.state, None)} {menus} {rules.controlled_by(table.state, 101)}"


def test_a_squad_has_one_initiative_and_one_prompt_and_spreads_its_attacks():
    table = against("count:3 squad:true")
    table.apply(moves.Begin())
    assert len(list(rules.rolls_in(table.events))) == 1
    table.play("Mira /plan defenses:1\nMira /pass\nNell /plan defenses:1\nNell /pass\n  asked Thug ×3 turn")
    table.play('GM /attack character:Thug target:"Nell, Mira"\n  waiting Mira, Nell')
    assert [(each.attacker, each.target) for each in table.state.attacks] == [(3, 2), (4, 1), (5, 2)]


@pytest.mark.parametrize("system", ["v20", "zerospace"])
def test_one_press_attacks_with_all_who_can_and_the_turn_moves_on(system):
    table = against("count:3 squad:true initiative:30", system).play(
        'GM /damage character:"Thug 1" amount:7\nGM /begin'
    )
    table.play("GM /orders character:players defense:take")
    table.apply(table.menu("Thug 2").actions[0].move)
    assert [each.by for each in rules.rolls_in(table.events) if each.kind == "attack"] == [4, 5]
    assert (table.state.turn, "passed over" in table.told()) == (1, False)


def test_one_member_can_act_alone():
    table = against("count:3 squad:true initiative:30").play("GM /begin")
    table.play('GM /pass character:"Thug 1"\n  asked Thug ×2 turn\nGM /pass\n  turn Mira')


def test_a_squads_name_serves_other_commands_but_not_for_a_player():
    table = against("count:2 squad:true").play("GM /condition character:thug name:prone")
    assert [each.has("prone") for each in table.state.combatants.values()] == [False, False, True, True]
    table.play("Mira /remove character:Thug\n  refused the GM's")


@pytest.mark.parametrize("options", ["squad:true", "hidden:true player:Nell", "minor:true player:Nell"])
def test_only_several_foes_are_a_squad_and_only_a_foe_is_hidden(options):
    Table("Mira", begin=False).play(f"GM /add template:Thug {options}\n  refused squad takes|Only a foe")


@pytest.mark.parametrize("hide_foes", ["on", "off"])
def test_a_hidden_foe_shows_nowhere_until_it_acts(hide_foes):
    table = against("hidden:true initiative:19", hide_foes=hide_foes)
    for step in ("GM /condition name:cramped", "GM /begin", "GM /edit character:Thug stats:Dex4", "Mira /pass"):
        assert "Thug" not in seen_by_players(table)
        table.play(step)
    with pytest.raises(rules.Refusal, match="Choose from Mira or Nell"):
        table.apply(moves.Attack(target="Thug"), "Nell")
    assert rules.view(table.state, GM).combatants[-1].is_hidden
    table.play("GM /attack character:Thug target:Nell\n  waiting Nell\n  Thug.conditions cramped")
    assert "Thug appears" in seen_by_players(table)


def test_a_revealed_squad_acts_this_round_under_names_that_are_free():
    table = against("count:2 squad:true hidden:true initiative:30").play("GM /begin")
    table.play('Nell /edit name:"Thug 1"\nMira /reveal character:Thug\n  refused Only this')
    table.play("GM /reveal character:Thug\n  turn Mira\nMira /pass\n  asked Thug ×2 turn")
    assert len({each.name for each in table.state.combatants.values()}) == 4


def test_a_foes_prompt_pings_the_gm_who_brought_it_in():
    table = Table("Mira", begin=False).play("GM /gm user:Ann\nAnn /add template:Thug initiative:30\nGM /begin")
    assert table.state.owners(table.prompt("Thug")) == (table.user("Ann"),)
    table.play("GM /pass")


def test_a_prepared_fight_keeps_its_foes_and_conditions():
    saved = against("count:2 squad:true initiative:30").play("""
        GM /condition name:cramped rounds:2
        GM /add template:Elder hidden:true initiative:1
        GM /damage character:"Thug 2" amount:1
    """)
    table = Table("Nell, foe Thug", "m20")
    table.apply(moves.Load(prepared=rules.prepare(saved.state)))
    assert [each.name for each in table.state.hidden.values()] == ["Elder"]
    view = rules.view(table.play("GM /reveal character:foes").state, GM)
    facts = [(it.name, it.health.marks, it.squad, it.conditions[0].until) for it in view.combatants]
    assert facts[1:] == [
        ("Thug", "", None, 3),
        ("Elder", "", None, 3),
        ("Thug 1", "", 3, 3),
        ("Thug 2", "/", 3, 3),
    ]
    with pytest.raises(rules.Refusal, match="prepared for V20"):
        Table("Vex", "zerospace").apply(moves.Load(prepared=rules.prepare(saved.state)))


def test_the_queue_of_attacks_has_a_limit():
    table = against("count:20 squad:true initiative:30").play("GM /plan character:Thug actions:1 extra:9\nGM /begin")
    table.play("GM /attack character:Thug target:Mira\n" * 6 + "GM /attack character:Thug target:Mira\n  refused 120")


def test_a_name_that_may_mean_a_hidden_foe_or_another_is_refused():
    table = against('name:"Guard Dog"').play('GM /add template:Guard name:"Guard Captain" hidden:true')
    table.play("GM /damage character:Guard amount:2\n  refused could be")


def test_a_hidden_foe_gives_up_its_name_to_a_player():
    table = against("hidden:true").play("Eve /join template:Thug\nGM /damage character:Thug amount:1\n  Thug.health /")
    assert [(each.name, each.status.marks) for each in table.state.hidden.values()] == [("Thug 2", "")]


def test_a_hidden_foe_appears_without_conditions_that_have_ended():
    script = """
        GM /condition name:cramped
        GM /add template:Thug hidden:true initiative:1
        GM /condition character:Thug name:blinded rounds:1
        GM /condition name:cramped remove:true
        Mira /pass
        Mira /pass
        GM /reveal character:Thug
          Thug.conditions -
    """
    Table("Mira").play(script)


def test_a_squad_that_is_revealed_in_parts_has_one_initiative_and_is_a_new_target():
    table = against("count:3 squad:true hidden:true").play("GM /begin\nGM /damage character:Nell amount:1")
    table.apply(moves.Reveal(character="Thug 1"))
    before = table.state
    table.play("GM /reveal character:Thug")
    assert len({each.initiative for each in table.state.combatants.values() if each.squad}) == 1
    assert rules.has_changed(before, table.state, table.prompt("Mira"))


def test_a_squad_cannot_have_more_targets_than_attackers():
    table = against("count:2 squad:true initiative:30").play('GM /begin\nGM /damage character:"Thug 2" amount:7')
    table.play('GM /attack character:Thug target:"Mira, Nell"\n  refused only 1 can act')


def test_a_turn_offers_the_same_whether_or_not_an_ambush_waits():
    ambushed, alone = against("hidden:true").play("GM /begin"), Table("Mira, Nell", "v20")
    assert ambushed.menu("Mira") == alone.menu("Mira")


def test_one_press_strikes_no_friend_among_several_unless_they_are_at_odds():
    table = Table("Mira, Nell, Thug", "v20")
    assert "attack" not in [each.key for each in table.menu("Mira").actions]
    table.play("Mira /attack target:Nell\nNell /take\n  attack Mira 2 2 2 2 2 2 @6 = 0")
    assert table.menu("Nell").actions[0].label == "Attack Mira"


@pytest.mark.parametrize("levels", [4, 7])
def test_a_squad_has_the_initiative_of_its_least_wounded_member_and_one_place(levels):
    table = against("count:3 squad:true").play(f'GM /damage character:"Thug 1" amount:{levels}')
    table.apply(moves.Begin(), dice=LoadedDice([9]))
    assert {table[f"Thug {each}"].initiative.total for each in (1, 2, 3)} == {9 + table["Thug 2"].initiative.rating}


def test_a_squad_does_not_wait_for_a_member_with_no_dice():
    table = against("count:3 squad:true initiative:30").play('GM /damage character:"Thug 2" amount:6\nGM /begin')
    table.play("GM /attack target:Nell\n  says Thug 2 passes\n  turn Mira")


def test_a_squad_is_not_offered_its_own_members_as_targets():
    table = against("count:3 squad:true initiative:30").play("GM /begin")
    targets = rules.menu(table.state, table.state.prompts[0]).pickers[0]
    assert [each.label for each in targets.picks] == ["Mira", "Nell"]
