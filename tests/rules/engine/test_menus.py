"""Playing by buttons alone."""

import random

import pytest

import rules
from rules import moves
from rules.views.menus import choose
from tests.rules.driver import Table, play


def offered(menu):
    return {each.key: each for each in menu.actions}


@pytest.mark.parametrize("system", list(rules.systems()))
def test_a_whole_fight_can_be_played_by_pressing_the_first_button(system):
    table, dice = Table("", system, begin=False, soak="player"), random.Random(3)
    stock = rules.game_for(system).stock_characters(system)
    table.apply(moves.Join(template=stock[2].name), "Player")
    table.apply(moves.Add(template=stock[0].name, count=2))
    table.apply(moves.Begin(), dice=dice)
    for _ in range(2000):
        prompt = table.state.prompts[0]
        actions = offered(rules.menu(table.state, prompt))
        if "end" in actions:
            table.apply(actions["end"].move)
            break
        table.apply(next(iter(actions.values())).move, "Player" if prompt.owner else "GM", dice)
    assert table.state.ended


def test_a_turn_offers_what_can_be_done_now():
    table = play("Mira, Thug", "Mira /condition name:prone\nGM /condition name:cramped")
    keys = ["attack", "guarded", "stand", "hold", "desperate-block", "desperate-parry", "pass", "delay", "flee"]
    assert list(offered(table.menu("Mira"))) == keys


def test_an_attack_goes_where_the_pickers_say():
    table = Table("Mira, Nell, foe Thug, foe Ox")
    targets, weapons, _ = ({pick.label: pick.key for pick in each.picks} for each in table.menu("Mira").pickers)
    assert list(targets) == ["Thug", "Ox", "Nell"]
    table.apply(table.menu("Mira", target=targets["Ox"], weapon=weapons["club"]).actions[0].move, "Mira")
    assert table.told() == "Mira attacks Ox with club"


def test_a_picked_target_who_has_left_is_not_swapped_for_another():
    table = Table("Mira, Thug, Ox")
    gone = str(table["Ox"].seat)
    table.play("GM /remove character:Ox")
    with pytest.raises(rules.Refusal, match="no longer there"):
        choose(table.state, table.prompt("Mira"), rules.Selection(target=gone), "attack")


def test_a_turns_choices_say_what_defense_they_leave():
    actions = offered(play("Mira, Thug", "Mira /condition name:prone").menu("Mira"))
    assert all("no defense left" in actions[key].about for key in ("attack", "stand", "pass"))
    assert "block 1, dodge 2, parry 3" in actions["guarded"].about


def test_standing_with_an_action_to_spare_leaves_a_defense_and_passing_does_not():
    actions = offered(play("Mira, Thug", "Mira /condition name:prone\nMira /plan actions:2").menu("Mira"))
    assert (actions["stand"].about, actions["pass"].about) == (
        "can still abort to a defense",
        "no defense left this round",
    )


@pytest.mark.parametrize(("plan", "is_last"), [("", True), ("defenses:1", False), ("actions:0 defenses:1", True)])
def test_the_last_defense_of_a_round_says_so(plan, is_last):
    menu = play("Thug, Mira", f"Mira /plan {plan}\nThug /attack target:Mira").menu("Mira")
    assert ("leaving no other" in menu.notes[0]) == is_last


def test_a_defense_prompt_gives_each_pool_the_cost_and_why_the_rest_are_ruled_out():
    menu = play("Thug, Mira", "Thug /attack target:Mira").menu("Mira")
    assert [each.label for each in menu.actions] == ["Dodge", "Parry", "Take it"]
    assert "Dodge (5 dice) or Parry (6 dice) takes your action and a Willpower roll (84% to pass)" in menu.notes[0]
    assert "lethal" in dict(menu.ruled_out)["Block"]


@pytest.mark.parametrize(
    ("weapon", "label", "options"),
    [
        ("punch", "Spend Willpower to abort", {"abort": "spend"}),
        ("punch", "Keep my action", {"keep_action": True}),
        ("punch", "Willpower for a success", {"willpower": True}),
        ("punch", "Desperate defense", {"desperate": True}),
        ("punch", "No counter", {"riposte": False}),
        ("punch", "Parry with club", {"weapon": "club"}),
        ("punch", "Always do this", {"always": True}),
        ("light", "Dodge into cover", {"to": "cover"}),
    ],
)
def test_a_prompt_offers_each_choice_that_the_commands_have(weapon, label, options):
    table = play("Thug, Mira", f"Thug /attack target:Mira weapon:{weapon}")
    key = next(each.key for each in table.menu("Mira").pickers[0].picks if each.label == label)
    maneuver = "parry" if weapon == "punch" else "dodge"
    move = offered(table.menu("Mira", toggles=(key,)))[maneuver].move
    assert move == moves.Defend(maneuver=maneuver, prompt=table.prompt("Mira").id, **options)


def test_of_two_options_that_set_the_same_thing_only_the_later_stands():
    menu = Table("Mira, Thug").menu("Mira", toggles=("rt", "f", "ad", "r"))
    [picker] = [each for each in menu.pickers if each.field == "toggles"]
    assert [each.label for each in picker.picks if each.chosen] == ["Aim at the head", "From the rear"]
    assert menu.selection.toggles == ("ad", "r")
    assert menu.actions[0].move.game_options == {"aim": "head", "position": "rear"}


@pytest.mark.parametrize(("points", "kept"), [(1, ("w",)), (2, ("s", "w"))])
def test_a_last_willpower_point_goes_to_one_option(points, kept):
    menu = play(f"Thug, Mira [Willpower {points}]", "Thug /attack target:Mira").menu("Mira", toggles=("s", "w"))
    assert menu.selection.toggles == kept
    assert "dodge" in offered(menu)
