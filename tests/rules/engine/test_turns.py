"""The order of turns and of attacks, delaying, taking back, arriving and leaving."""

import pytest

import rules
from rules import moves
from rules.engine import undo
from tests.rules.driver import GM, Table, play


def test_turns_pass_on_while_defenders_answer_in_any_order():
    script = """
        GM /attack target:Mira
          turn Ox
        GM /attack target:Nell
          waiting Mira, Nell
          turn -
        Nell /take
          attack Ox 3d @6 = 0
          turn -
        Mira /take
          attack Thug 3d @6 = 0
          turn Mira
    """
    play("foe Thug, foe Ox, Mira, Nell", script)


def test_attacks_that_share_a_combatant_settle_in_order_with_the_pools_of_that_moment():
    script = """
        Thug /attack target:Mira
        Ox /attack target:Mira
          says waits for an earlier attack
        Mira /dodge against:Ox
          refused Thug comes first
        Mira /take
          attack Thug 3d @6 = 1
          damage Thug 4d @6 = 2
          waiting Mira
        Mira /dodge abort:spend
          attack Ox 3d @6 = 0
          defense Mira 4d @7 = 0
    """
    play("Thug, Ox, Mira", script)


def test_a_round_does_not_end_while_an_attack_is_unsettled():
    play("Mira, Thug", "Mira /pass hold:true\nThug /attack target:Mira\n  round 1\n  turn -\n  asked Mira defense")


@pytest.mark.parametrize(
    "mishap", ["/damage character:Thug amount:7", "/remove character:Thug", "/remove character:Mira"]
)
def test_an_attack_is_void_once_its_attacker_cannot_act_or_its_target_has_left(mishap):
    play("Thug, Mira, Ox", f"Thug /attack target:Mira\nGM {mishap}\n  says comes to nothing\n  waiting -")


def test_a_queued_attack_is_void_when_an_earlier_one_fells_its_attacker():
    script = """
        Ox /plan actions:1 extra:1
        Thug /attack target:Ox damage:"7 lethal"
        GM /attack character:Ox target:Mira
          waiting Ox
        Ox /take
          attack Thug 3d @6 = 1
          damage Thug 7d @6 = 7
          turn Mira
    """
    play("Thug, Ox, Mira", script)


def test_removing_whoever_has_the_turn_skips_nobody_and_an_empty_fight_pauses():
    script = """
        GM /remove character:Thug
          turn Mira
        GM /remove character:Mira
          turn Ox
          round 1
        GM /remove character:Ox
          paused idle
    """
    play("Thug, Mira, Ox", script)


def test_newcomers_are_numbered_and_act_from_the_next_round():
    script = """
        GM /add name:Rat template:thug count:3 initiative:30
        GM /attack character:"Rat 2" target:Mira
          refused next round
        Mira /pass
          round 2
          turn Rat 1
    """
    assert [each.name for each in play("Mira", script).state.combatants.values()] == ["Mira", "Rat 1", "Rat 2", "Rat 3"]


def test_a_round_in_which_nobody_could_be_asked_pauses_the_fight():
    script = """
        Mira /plan actions:0 defenses:1 every_round:true
          round 2
          paused idle
        Mira /plan every_round:true
          round 3
          turn Mira
    """
    play("Mira", script)


def test_a_gms_pause_holds_everything_until_a_gm_resumes():
    script = """
        Thug /attack target:Mira
        GM /pause
        Mira /take
          refused paused
        clock /timeout character:Mira
          refused paused
        Mira /resume
          refused GM
        GM /resume
          asked Mira defense
        GM /end
          asked -
        Mira /take
          refused over
    """
    play("Thug, Mira", script)


def test_a_delay_is_once_a_round_and_for_that_round():
    script = """
        Mira /delay after:Thug
        Thug /delay
        Mira /delay
          refused once a round
        Mira /pass
        Ox /pass
        Thug /pass
          turn Mira
        Mira /pass
        Thug /delay after:Mira
          refused does not act after
        Thug /pass
        Ox /delay
          refused Nobody acts after
    """
    play("Mira, Thug, Ox", script)


def test_cancelling_an_attack_gives_back_the_action_and_the_turn():
    script = """
        Thug /attack target:Mira
          turn Ox
        Mira /cancel character:Thug
          refused only for your own
        Thug /cancel
          waiting -
          turn Thug
        Thug /pass
          turn Ox
        Thug /cancel
          refused no attack that is still unsettled
    """
    play("Thug, Ox, Mira", script)


def test_an_answered_prompt_is_refused_ever_after():
    table = Table("Mira, Thug")
    press = table.menu("Mira").actions[0].move
    table.play("Mira /pass\nThug /pass\n  turn Mira")
    with pytest.raises(rules.Refusal, match="has passed"):
        table.apply(press, "Mira")


def test_each_action_of_a_turn_has_its_own_prompt():
    table = play("Mira, Thug", "Mira /plan actions:2")
    press = moves.Attack(target="Thug", prompt=table.prompt("Mira").id)
    table.apply(press, "Mira")
    with pytest.raises(rules.Refusal, match="has passed"):
        table.apply(press, "Mira")


def test_undo_asks_afresh_and_the_same_step_again_counts_once():
    table = play("Mira", "Mira /condition name:burning rounds:2")
    earlier, stale = table.state, table.prompt("Mira").id
    table.play("Mira /pass\n  round 2")
    later = table.prompt("Mira").id
    table.state = undo.rewind(table.state, earlier)
    assert table.prompt("Mira").id not in (stale, later)
    table.play("Mira /pass\n  round 2\n  Mira.conditions burning\nMira /pass\n  Mira.conditions -")


def test_a_player_may_undo_only_their_own_move_and_only_if_it_rolled_nothing():
    table = play("Thug, Mira", "Thug /attack target:Mira")
    thug, mira = table.user("Thug"), table.user("Mira")
    rules.undo(table.state, table.state, table.events, by=thug, made_by=thug)
    with pytest.raises(rules.Refusal, match="not yours"):
        rules.undo(table.state, table.state, table.events, by=mira, made_by=thug)
    table.play("Mira /take\n  attack Thug 3d @6 = 0")
    rules.undo(table.state, table.state, table.events, by=GM, made_by=mira)
    with pytest.raises(rules.Refusal, match="rolled dice"):
        rules.undo(table.state, table.state, table.events, by=mira, made_by=mira)


def test_a_condition_shows_at_once_and_terrain_covers_newcomers_until_it_runs_out():
    script = """
        Mira /condition name:"On fire"
          Mira.conditions On fire
        Mira /condition name:"on fire" remove:true
        GM /condition name:cramped rounds:1
        GM /add name:Rat template:thug initiative:1
          Mira.conditions cramped
          Rat.conditions cramped
        Mira /pass
          Mira.conditions -
          Rat.conditions -
    """
    play("Mira", script)


def test_an_edit_lasts_for_the_fight_and_keeps_wounds_and_spent_points():
    script = """
        Thug /pass
        Mira /damage amount:1
        Mira /edit stats:"Dex 5"
          Mira.health /
          Mira.points 3
        Mira /attack target:Thug
          attack Mira 8d @6 = 0
    """
    play("Thug, Mira [Willpower 3/5]", script)


@pytest.mark.parametrize(
    ("cast", "fallen", "is_decided"),
    [
        ("Mira, Vera, foe Thug", ["Vera"], False),
        ("Mira, Vera, foe Thug", ["Mira", "Vera"], True),
        ("Mira, Vera, foe Thug", ["Thug"], True),
        ("Mira, Vera, Rat", ["Rat"], False),
        ("Mira, Vera, Rat", ["Vera", "Rat"], True),
    ],
)
def test_a_fight_is_decided_when_a_side_is_down_or_a_free_for_all_has_one_left(cast, fallen, is_decided):
    table = play(cast, "\n".join(f"GM /condition character:{name} name:helpless" for name in fallen))
    assert rules.is_decided(table.state) == is_decided


@pytest.mark.parametrize(
    ("name", "said"),
    [("frenzy", "in frenzy"), ("cover", "in cover"), ("prone", "prone"), ("Shield", "marked “Shield”")],
)
def test_a_condition_is_told_in_good_english(name, said):
    table = play("Mira, Thug", f"Mira /condition name:{name}\n  says Mira is {said}")
    table.play(f"Mira /condition name:{name} remove:true\n  says Mira is no longer {said}")


def test_a_mention_names_the_combatant_that_its_user_plays():
    table = Table("Mira, Nell, foe Thug, foe Ox")
    table.play(f"Mira /attack target:<@{GM}>\n  refused plays Thug and Ox")
    table.play("Mira /attack target:<@999>\n  refused plays nobody")
    table.play(f"Mira /attack target:<@!{table.user('Nell')}>\n  waiting Nell")
