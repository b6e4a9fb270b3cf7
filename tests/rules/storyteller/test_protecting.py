"""Stepping in for a friend, at an open attack and declared ahead."""

import pytest

import rules
from tests.rules.driver import GM, LoadedDice, Table, play

PUNCH = "Thug /attack target:Mira weapon:punch"
SHOT = 'Thug /attack target:Mira weapon:"light pistol"'


def actions_of(table, name, viewer=GM):
    return next(each.actions for each in rules.view(table.state, viewer).combatants if each.name == name)


def test_a_protector_blocks_at_one_harder_and_takes_what_gets_through():
    play(
        "Thug, Ox, Mira",
        f"""
        {PUNCH}
        Ox /block protect:Mira abort:spend
          attack Thug 4d @6 = 2
          defense Ox 4d @7 = 1
          damage Thug 3d @6 = 2
          soak Ox 3d @6 = 0
          says Ox steps in for Mira
          says 6 \\+ 1 stepping in
          Ox.health //
          Ox.points 2
          Mira.health -
          turn Mira
        """,
    )


def test_a_bullet_is_worked_out_against_whoever_takes_it():
    play(
        "Thug, Mira, Vera",
        f"""
        Mira /condition name:cover
        {SHOT}
        Vera /block protect:Mira
          refused ranged. You can /take protect:Mira\\.
        Vera /take protect:Mira
          abort Vera 5d @6 = 1
          attack Thug 3d @6 = 1
          damage Thug 4d @6 = 3
          soak Vera 3d @6 = 1
          Vera.health /
        Mira /pass
          round 2
        """,
    )


def test_a_failed_abort_leaves_the_same_prompt_open_and_lets_another_try():
    table = play("Thug, Mira, Ox, Rat", PUNCH)
    asked = table.prompt("Mira")
    table.play("""
        Ox /block protect:Mira
          abort Ox 3d @6 = 0
          says Ox fails to step in for Mira
        Ox /take protect:Mira abort:spend
          refused failed to abort
        """)
    assert table.prompt("Mira") == asked
    table.play("""
        Rat /take protect:Mira abort:spend
          attack Thug 4d @6 = 0
          turn Mira
        """)


@pytest.mark.parametrize(("plan", "dice"), [("defenses:1", 2), ("extra:1", 4)])
def test_a_reserved_defense_or_an_extra_action_pays_with_no_abort(plan, dice):
    play(
        "Thug, Ox, Mira",
        f"""
        Ox /plan {plan}
        {PUNCH}
        Ox /block protect:Mira
          attack Thug 4d @6 = 1
          defense Ox {dice}d @7 = 1
          turn Ox
        """,
    )


@pytest.mark.parametrize(("system", "dice"), [("mage-revised", 1), ("v20", 4)])
def test_taking_a_hit_is_a_passed_part_of_a_multiple_action(system, dice):
    play(
        "Thug, Ox, Mira",
        f"""
        {PUNCH}
        Ox /take protect:Mira abort:spend keep_action:true
          attack Thug 4d @6 = 0
        Ox /attack target:Thug weapon:punch
          attack Ox {dice}d @6 = 0
        """,
        system,
    )


def test_a_protectors_parry_counters():
    play(
        "Thug, Mira, Nell",
        f"""
        {PUNCH}
        Nell /parry protect:Mira abort:spend
          attack Thug 4d @6 = 1
          defense Nell 6d @7 = 2
          attack Nell 10 2 2 2 2 2 @6 = 2
          damage Nell 5d @6 = 1
          Thug.health X
        """,
    )


def test_a_hold_lands_on_the_protector_who_then_cannot_step_in():
    play(
        "Thug, Rat, Mira, Ox",
        """
        Ox /plan extra:1
        Thug /attack target:Mira weapon:hold
        Ox /take protect:Mira
          attack Thug 5d @6 = 1
          Ox.conditions held
          Mira.conditions -
        Ox /block protect:Mira
          refused Ox is held
        Rat /attack target:Mira weapon:punch
        Ox /take protect:Mira
          refused Ox is held
        """,
    )


def test_a_tightening_clinch_passes_a_declared_protection_by():
    play(
        "Thug, Mira, Ox",
        """
        Thug /plan extra:1
        Thug /attack target:Mira weapon:hold
        Mira /take
          attack Thug 5d @6 = 1
        Mira /pass
        Ox /block protect:Mira
        Thug /attack target:Mira weapon:clinch
          damage Thug 3d @6 = 0
        """,
    )


def test_stepping_in_is_paid_for_even_if_it_leaves_the_attack_no_dice():
    table = play(
        "Thug, Mira, Ox",
        f"""
        Mira /condition name:prone
        {PUNCH} bonus:-4
        Ox /block protect:Mira abort:spend
          says no dice left
        """,
    )
    assert actions_of(table, "Ox") == "no action left"


@pytest.mark.parametrize(
    ("attack", "answer", "why"),
    [
        (f"{PUNCH} unseen:true", "Ox /take protect:Mira", "unseen"),
        (f"Ox /condition name:blinded\n{PUNCH}", "Ox /take protect:Mira", "unseen"),
        (f"Mira /condition name:blinded\n{PUNCH}", "Ox /take protect:Mira", "blinded"),
        ("GM /cast character:Wen sphere:'Mind 2' kind:direct target:Sable", "Ox /take protect:Sable", "direct"),
        ("Thug /attack target:Mira,Wen kind:melee", "Ox /block protect:Mira", "several targets"),
        ("Thug /attack target:Mira weapon:knife", "Ox /block protect:Mira", "armor.*/parry protect:Mira or /take"),
        (PUNCH, "Thug /block protect:Mira", "their own attack"),
        (PUNCH, "Mira /block protect:Mira", "themselves"),
        (PUNCH, "Ox /dodge protect:Mira", "block, parry or take"),
        (PUNCH, "Ox /block protect:Mira desperate:true", "desperate"),
        (f"Ox /dodge desperate:true\n{PUNCH}", "Ox /block protect:Mira", "desperate"),
        (PUNCH, "Ox /block protect:Mira always:true", "standing order"),
        (PUNCH, "Ox /block protect:Mira against:Wen", "Thug comes first"),
        (PUNCH, "Ox /block protect:Nobody", "Nobody"),
        (PUNCH, "Wen /block protect:Mira character:Ox", "only for your own"),
        (PUNCH, "Mira /take abort:spend", "costs nothing"),
        (f"Ox /condition name:helpless\n{PUNCH}", "Ox /take protect:Mira", "helpless"),
        (f"GM /pass character:Ox\n{PUNCH}", "Ox /take protect:Mira", "no action left"),
        ("Mira /damage amount:9 type:aggravated", "Ox /take protect:Mira", "dead"),
        (PUNCH + "\nGM /pause", "Ox /take protect:Mira", "paused"),
    ],
)
def test_what_nobody_can_step_in_against_is_refused(attack, answer, why):
    play("Thug, Mira, Ox, Wen, Sable [Mind 1]", f"{attack}\n{answer}\n  refused {why}")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["Rat /pass"], "Ox /take protect:Mira abort:spend"),
        (["Ox /take protect:Mira", "Rat /attack target:Mira weapon:punch unseen:true"], "Mira /take"),
    ],
    ids=["open", "declared"],
)
def test_a_spray_whose_other_target_has_left_is_an_attack_on_the_friend_alone(before, after):
    table = Table("Rat, Thug [Weapons: SMG], Ox, Mira, Nell")
    for step in (*before, 'Thug /attack target:Mira,Nell weapon:"SMG spray"', "GM /remove character:Nell", after):
        by, command = step.split(" ", 1)
        table.apply(table.move(command), by)
    assert "Ox steps in for Mira" in table.told()
    assert not table.state.attacks


def test_a_hit_that_waits_for_its_soak_is_past_stepping_in():
    play(
        "Thug, Mira, Ox",
        f"""
        {PUNCH}
        Mira /take
          attack Thug 4d @6 = 1
          damage Thug 3d @6 = 1
        Ox /take protect:Mira
          refused too late
        """,
        soak="player",
    )


def test_the_attacker_now_outnumbers_the_protector_and_not_the_friend():
    play(
        "Thug, Rat, Cur, Mira, Ox",
        f"""
        Ox /plan extra:1
        {PUNCH}
        Rat /attack target:Ox weapon:punch
        Cur /attack target:Mira weapon:punch
        Ox /block protect:Mira
          attack Thug 4d @6 = 0
          defense Ox 4d @8 = 0
          waiting Mira, Ox
        Mira /dodge abort:spend
          attack Cur 4d @6 = 0
          defense Mira 5d @6 = 0
        """,
    )


def test_a_protectors_earlier_attack_is_settled_first_and_a_later_one_waits():
    play(
        "Rat, Thug, Cur, Mira, Ox",
        f"""
        Rat /attack target:Ox weapon:punch
        {PUNCH}
        Ox /take protect:Mira
          refused in another attack
        Ox /take
          attack Rat 4d @6 = 0
        Ox /plan extra:1
        Cur /attack target:Ox weapon:punch
        Ox /take protect:Mira
          attack Thug 4d @6 = 1
          damage Thug 3d @6 = 1
          asked Mira turn, Ox soak
        Ox /soak
          soak Ox 3d @6 = 1
          asked Mira turn, Ox defense
        """,
        soak="player",
    )


@pytest.mark.parametrize(
    "friend", ["Mira /orders defense:dodge", "Mira /dodge", "Mira /condition name:helpless", "Mira /away"]
)
def test_a_declared_protection_comes_before_whatever_the_friend_would_do(friend):
    play(
        "Ox, Thug, Mira, Rat",
        f"""
        {friend}
        Ox /block protect:Mira
        {PUNCH}
          attack Thug 4d @6 = 1
          defense Ox 4d @7 = 1
        """,
    )


def test_a_declared_protection_skips_what_it_cannot_meet_and_is_used_once():
    table = play("Ox, Thug, Rat, Cur, Eel, Mira", "Mira /orders defense:take\nOx /block protect:Mira")
    assert actions_of(table, "Ox") == "will block for Mira"
    table.play(f"""
        {SHOT}
          attack Thug 3d @6 = 0
        Rat /attack target:Ox weapon:punch
          attack Rat 4d @6 = 0
        Cur /attack target:Mira weapon:punch
          attack Cur 4d @6 = 0
          defense Ox 4d @8 = 0
        Eel /attack target:Mira weapon:punch
          attack Eel 4d @6 = 0
        """)


def test_protectors_step_in_as_they_declared_and_one_can_wait_for_an_attacker():
    play(
        "Thug, Rat, Cur, Ox, Eel, Fox, Mira",
        f"""
        Fox /block protect:Mira against:Cur
        Eel /block protect:Mira
        Ox /take protect:Mira
        {PUNCH}
          attack Thug 4d @6 = 0
          defense Eel 4d @7 = 0
        Rat /attack target:Mira weapon:punch
          attack Rat 4d @6 = 0
          says Ox steps in
        Cur /attack target:Mira weapon:punch
          attack Cur 4d @6 = 0
          defense Fox 4d @7 = 0
        """,
    )


def test_an_attack_waits_for_a_declared_protector_who_is_in_an_earlier_one():
    play(
        "Rat, Thug, Ox, Mira",
        f"""
        Ox /plan extra:1
        Ox /block protect:Mira
        Rat /attack target:Ox weapon:punch
        {PUNCH}
          waiting Ox
        Ox /take
          attack Rat 4d @6 = 0
          attack Thug 4d @6 = 0
          defense Ox 4d @8 = 0
        """,
    )


def test_a_protection_ends_with_the_round_or_when_either_leaves():
    play("Thug, Mira, Ox", f"Ox /take protect:Mira\nThug /pass\nMira /pass\n{PUNCH}\n  waiting Mira")
    play("Thug, Mira, Ox", f"Ox /take protect:Mira\nOx /remove\n{PUNCH}\n  waiting Mira")
    table = play("Thug, Mira, Ox", "Ox /take protect:Mira\nMira /remove")
    assert actions_of(table, "Ox") == "will take a hit for someone who has left"


def test_a_foes_protection_is_secret_until_it_steps_in():
    table = play("foe Ox, Mira, foe Thug", "GM /block protect:Thug")
    assert table.told("Mira") == "Ox waits"
    assert not actions_of(table, "Ox", viewer=None)
    table.play("""
        Mira /attack target:Thug weapon:punch
          attack Mira 4d @6 = 1
          defense Ox 4d @7 = 1
        """)
    assert "Ox steps in for Thug" in table.told("Mira")
    assert "Brawl 2" not in table.told("Mira")


def test_a_player_who_guards_a_foe_is_seen_to():
    assert "Mira readies a block for Thug" in play("Mira, foe Thug", "Mira /block protect:Thug").told("Mira")


def test_the_gm_is_asked_who_steps_in_only_if_several_could():
    attack = "Mira /attack target:Thug weapon:punch\nGM /take protect:Thug abort:spend"
    play("Mira, foe Thug, foe Ox, Nell", f"{attack}\n  attack Mira 4d @6 = 0\n  Ox.points 2")
    play("Mira, foe Ox, foe Thug, foe Rat", f"{attack}\n  refused Ox or Rat")
    play("Thug, Mira, foe Ox, Nell", f"{PUNCH}\nGM /take protect:Mira\n  refused Say who")


def test_a_player_with_two_combatants_protects_one_with_the_other():
    play(
        "Thug, Mira, Ox",
        f"""
        GM /edit character:Ox player:Mira
        {PUNCH}
        Mira /take protect:Mira abort:spend
          attack Thug 4d @6 = 0
          Ox.points 2
        """,
    )


@pytest.mark.parametrize("hidden", ["false", "true"])
def test_one_of_a_squad_steps_in_and_the_rest_keep_their_actions(hidden):
    table = Table("Mira, foe Thug", begin=False).play(f"""
        GM /add name:Guard stats:"Dex 2, Willpower 3" count:3 squad:true initiative:1 hidden:{hidden}
        GM /begin
        Mira /attack target:Thug weapon:punch
        GM /take protect:Thug character:Guard abort:spend
          attack Mira 4d @6 = 0
        """)
    assert [actions_of(table, f"Guard {each}") for each in (1, 2, 3)] == ["no action left", "1 action", "1 action"]


@pytest.mark.parametrize(("ahead", "told"), [(True, ["Ox"]), (False, [])])
def test_by_post_a_protector_is_told_only_of_a_wound_that_they_did_not_just_choose(ahead, told):
    table = Table("Thug, Mira, Ox", pace="post")
    steps = [("Thug", PUNCH.removeprefix("Thug ")), ("Ox", "/take protect:Mira abort:spend")]
    (first_by, first), (by, last) = reversed(steps) if ahead else steps
    table.apply(table.move(first), first_by)
    outcome = rules.apply(table.state, table.move(last), LoadedDice([8, 2, 2, 2, 8]), by=table.user(by))
    assert outcome.state[table["Ox"].seat].status.marks == "/"
    assert [outcome.state[each.seat].name for each in outcome.notices] == told


@pytest.mark.parametrize("maneuver", ["block", "dodge", "parry"])
@pytest.mark.parametrize("thug", ["Thug", "foe Thug"])
def test_naming_a_friends_spent_attacker_in_against_is_refused(maneuver, thug):
    play(
        f"{thug}, Ox, Mira",
        f"""
        GM /attack character:Thug target:Mira weapon:punch
        Ox /{maneuver} against:Thug
          refused protect:Mira
          turn Ox
        """,
    )


@pytest.mark.parametrize("plan", ["actions:2", "extra:1"])
@pytest.mark.parametrize("thug", ["Thug", "foe Thug"])
def test_a_block_can_still_be_readied_against_an_attacker_who_has_more_to_come(plan, thug):
    table = play(
        f"{thug}, Ox, Mira",
        f"""
        GM /plan character:Thug {plan}
        GM /attack character:Thug target:Mira weapon:punch
        Ox /block against:Thug
          says does not meet the attack on Mira.*protect:Mira
        """,
    )
    assert actions_of(table, "Ox") == "block declared"


def test_naming_the_attacked_friend_in_against_points_to_protect():
    play("Thug, Ox, Mira", "Thug /attack target:Mira weapon:punch\nOx /block against:Mira\n  says protect:Mira")


def test_naming_an_enemy_whom_a_friend_is_attacking_does_not_point_to_protect():
    table = play("Mira, Ox, foe Thug", "Mira /attack target:Thug weapon:punch")
    outcome = rules.apply(table.state, table.move("/block against:Thug"), LoadedDice(), by=table.user("Ox"))
    assert "readies a block" in str(outcome.events)
    assert "protect" not in str(outcome.events)


def test_protection_that_comes_after_the_attack_is_settled_says_how_to_take_it_back():
    play("Thug, Ox, Mira", "Thug /pass\nOx /block protect:Mira\n  says No attack on Mira is waiting.*/undo")


def test_the_refusal_of_against_does_not_give_away_a_foes_celerity():
    play(
        "foe Vera [Celerity 2], Ox, Mira",
        """
        GM /use character:Vera power:celerity
        GM /attack target:Mira weapon:punch
        Ox /block against:Vera
          refused protect:Mira
        """,
        "v20",
    )


@pytest.mark.parametrize("command", ["block", "take"])
def test_zerospace_has_no_such_rule(command):
    play("Vex, Ace, Brute", f"Vex /{command} protect:Ace\n  refused no rule for defending someone else", "zerospace")
