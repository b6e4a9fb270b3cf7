import random

import pytest

import rules
from benchmarks import defense
from rules import moves
from rules.engine.play import is_legal
from tests.rules.driver import GM, LoadedDice, Table, play

FEEBLE = "Str 1, Dex 5, Dodge 5, Willpower 8; Weapons: none"


def advice(table, name):
    [advised] = [each.key for each in table.menu(name, "defense").actions if each.is_advised]
    return advised


@pytest.mark.parametrize(
    ("defender", "before", "attack", "expected"),
    [
        ("Vera [Str 4, Melee 4; Weapons: sword]", "", 'weapon:"light pistol"', "take"),
        ("Vera [Str 4, Melee 4; Weapons: sword]", "Vera /plan defenses:1", 'weapon:"light pistol"', "dodge"),
        (f"Mira [{FEEBLE}]", "", "weapon:shotgun bonus:4", "dodge"),
        ("Mira", "", "weapon:claw bonus:2", "parry"),
        ("Mira", "", 'weapon:knife damage:"1 bashing"', "take"),
    ],
    ids=["a small bullet", "a free defense", "a killing blow", "a counter to win", "a scratch"],
)
def test_a_prompt_marks_what_auto_does(defender, before, attack, expected):
    name = defender.split()[0]
    script = f"{before}\nGM /attack character:Thug target:{name} {attack}"
    assert advice(play(f"foe Thug, {defender}", script), name) == expected
    table = play(f"foe Thug, {defender}", f"{before}\n{name} /orders defense:auto abort:spend")
    table.apply(table.move(f"/attack target:{name} {attack}"))
    assert any(each.kind == "defense" for each in rules.rolls_in(table.events)) == (expected != "take")


def test_a_vampire_is_warned_of_a_stake_and_auto_counts_it_as_worse_than_its_wound():
    cast = "Thug [Str 4, Dex 4, Melee 4; Weapons: stake, knife], Mira [Creature: vampire; Sta 2]"
    stake, knife = (play(cast, f"Thug /attack target:Mira weapon:{it} aim:heart", "v20") for it in ("stake", "knife"))
    assert ["3 levels would stake you" in each.menu("Mira").intro[0] for each in (stake, knife)] == [True, False]
    staked, cut = (rules.game_for("v20").stakes(it.state, it.state.attacks[0], None).loss for it in (stake, knife))
    assert staked > 1.5 * cut


@pytest.mark.parametrize(
    ("others", "expected"),
    [("", "take"), (", Ann, Bo, Cy", "parry"), (", Ann, Bo, Cy, foe Ox, foe Rat, foe Elk, foe Yak", "take")],
    ids=["alone", "with allies to strike", "with as many more enemies"],
)
def test_keeping_an_enemy_busy_pays_only_while_allies_outdo_the_rest(others, expected):
    table = play(f"foe Thug, Mira{others}", "GM /attack target:Mira weapon:knife bonus:3")
    assert advice(table, "Mira") == expected


def test_the_nearer_to_falling_the_more_a_blow_is_worth_avoiding():
    def share_at_risk(wounds):
        table = play("foe Thug, Mira", f"Mira /damage amount:{wounds}\nGM /attack target:Mira weapon:knife")
        game = rules.game_for("v20")
        return game.stakes(table.state, table.state.attacks[0], None).loss / game.vigor(table["Mira"])

    assert share_at_risk(5) > 1.5 * share_at_risk(1)


@pytest.mark.parametrize("system", ["mage-revised", "zerospace"])
def test_what_auto_weighs_owes_nothing_to_a_foes_secrets(system):
    def weighed(secrets):
        if system == "zerospace":
            table = Table(f"foe Brute [{secrets}], Vex", system)
            table.play("GM /attack target:Vex weapon:punch\n  attack Brute 4 5 @12 = 13")
        else:
            table = play(f"foe Thug [{secrets}], Mira", "GM /attack target:Mira weapon:knife")
        game, state = rules.game_for(system), table.state
        answers = (None, moves.Defend(maneuver="parry"))
        return [game.stakes(state, state.attacks[0], it) for it in answers], game.action_worth(
            state, 2, moves.Attack(target=1)
        )

    secrets = "Brawn 9, Armor 4" if system == "zerospace" else "Str 7, Sta 6, Potence 3, Armor 1; Creature: vampire"
    assert weighed(secrets) == weighed("")


def test_auto_learns_from_the_dice_that_a_foe_has_rolled():
    table = Table("Mira, foe Thug [Sta 8; Creature: vampire]")
    game, attack = rules.game_for("v20"), moves.Attack(target=2)
    guessed = game.action_worth(table.state, 1, attack)
    table.play(
        "Mira /attack target:Thug\nGM /take\n  attack Mira 6d @6 = 1\n  damage Mira 4d @6 = 1\n  soak Thug 8d @6 = 1"
    )
    assert game.action_worth(table.state, 1, attack) < guessed / 2


def test_by_post_a_foe_that_is_not_minor_uses_auto():
    script = "Mira /attack target:Thug\n  abort Thug 8d @6 = 1\n  attack Mira 6d @6 = 0\n  defense Thug 10d @6 = 0"
    play(f"Mira, foe Thug [{FEEBLE}]", script, pace="post")


def test_always_keeps_what_it_can_and_says_what_it_cannot():
    script = """
        GM /attack target:Mira weapon:"light pistol"
        Mira /dodge abort:spend to:cover willpower:true always:true
          attack Thug 3d @6 = 0
          defense Mira 2 2 2 2 2 @6 = 1
          says cannot keep willpower
        Mira /condition name:cover remove:true
        GM /attack target:Mira
          attack Thug 3d @6 = 0
          defense Mira 5d @6 = 0
          Mira.conditions cover
    """
    play("foe Thug, Mira", script)


def test_a_posted_reserve_is_the_plan_until_it_is_taken_back():
    table = play("foe Thug, Mira", "Mira /attack target:Thug reserve:1", pace="post")
    assert table["Mira"].status.actions.left.defenses == 1
    assert table.play("Mira /cancel")["Mira"].status.actions.left.defenses == 0


def test_a_reserve_that_is_posted_after_ones_turn_waits_for_the_next_round():
    script = "Mira /pass\nMira /attack target:Thug reserve:1\nGM /pass"
    table = play("foe Ox, Mira, foe Thug", f"GM /pass\n{script}", pace="post")
    assert (table.state.round, table["Mira"].status.actions.left.defenses) == (2, 1)


def test_a_dropped_attacks_prompt_aims_at_whom_they_had_chosen():
    table = play(
        "foe Thug, Mira, foe Ox", "Mira /attack target:Ox\nGM /damage character:Mira amount:1\nGM /pass", pace="post"
    )
    assert table.menu("Mira").actions[0].label == "Attack Ox"


def test_a_fallen_target_is_finished_off_only_if_it_had_fallen_when_chosen():
    fall, post = "GM /damage character:Ox amount:7", "Mira /attack target:Ox"
    play("foe Thug, Mira, foe Ox", f"{post}\n{fall}\nGM /pass\n  says incapacitated by now\n  turn Mira", pace="post")
    play("foe Thug, Mira, foe Ox", f"{fall}\n{post}\nGM /pass\n  damage Mira 10d @6 = 0", pace="post")


def test_a_wounded_player_can_attack_anyway_with_one_press():
    table = play("foe Thug, Mira", "Mira /attack target:Thug", pace="post")
    outcome = rules.apply(table.state, moves.Damage(character="Mira", amount=2), random.Random(0), by=GM)
    [notice], table.state = outcome.notices, outcome.state
    assert rules.notice_text(table.state, notice) == "Mira took a wound (now hurt)."
    [remedy] = rules.remedies(table.state, notice)
    table.apply(rules.choose_remedy(table.state, notice.seat, remedy.key), "Mira")
    table.play("GM /orders character:Thug defense:take\nGM /pass\n  attack Mira 5d @6 = 0")


@pytest.mark.parametrize("seed", range(20))
def test_following_the_guide_against_faster_foes_no_attack_is_lost_in_silence(seed):
    tough = "[Soak 9/9/9]"
    table = play(f"foe Thug {tough}, foe Ox {tough}, Mira [Armor 3, Melee 5]", "Mira /orders defense:auto", pace="post")
    dice, mira = random.Random(seed), table["Mira"].seat
    while (number := table.state.round) <= 5 and not rules.is_decided(table.state):
        table.apply(moves.Attack(target="Thug"), "Mira", dice)
        attacked = told = False
        while table.state.round == number and not rules.is_decided(table.state):
            move = moves.Pass() if table.state.turn == mira else moves.Attack(target=mira)
            outcome = rules.apply(
                table.state, move if is_legal(table.state, move, by=GM) else moves.Pass(), dice, by=GM
            )
            table.state = outcome.state
            attacked |= any((each.kind, each.by) == ("attack", mira) for each in rules.rolls_in(outcome.events))
            told |= any(each.losses or rules.is_decided(table.state) for each in outcome.notices)
        assert attacked or told


def test_the_benchmarks_fights_can_be_played():
    assert all(0 <= defense.wins(match, "auto", 1) <= 1 for match in defense.MATCHES)


def test_a_prompt_says_what_the_damage_is_to_them_and_what_a_defense_costs():
    script = """
        Vera /plan defenses:1
        Vera /attack target:Mira weapon:hold
        Mira /take
          attack Vera 3d @6 = 1
        Thug /attack target:Vera weapon:"light pistol"
    """
    menu = play("Vera, Thug, Mira", script).menu("Vera")
    assert "It is bashing to you: you soak it with 3 dice, and halve the rest." in menu.intro[0]
    assert "lets go of Mira" in menu.notes[0]


def test_a_turn_offers_no_defense_that_would_have_no_dice():
    keys = [each.key for each in Table("Mira [Dex 1, Dodge 0, Brawl 0, Melee 2], Thug").menu("Mira").actions]
    assert (keys[0], "guarded" in keys) == ("attack", False)


def test_dice_gained_for_one_action_stay_out_of_a_split():
    script = """
        Mira /plan actions:2
        Mira /attack target:Thug bonus:3
        Thug /take
          attack Mira 6d @6 = 0
        Mira /attack target:Thug bonus:2
        Thug /take
          attack Mira 5d @6 = 0
    """
    play("Mira, Thug", script, "v20")


@pytest.mark.parametrize(("cast", "system"), [("Mira, Thug", "v20"), ("Vex, Brute", "zerospace")])
def test_heal_says_when_it_healed_nothing(cast, system):
    play(cast, f"{cast.split(',')[0]} /heal amount:2\n  says Nothing is healed", system)


def told_of(table, typed, by="GM"):
    outcome = rules.apply(table.state, table.move(typed), LoadedDice([9] * 40), by=table.user(by))
    return [rules.notice_text(outcome.state, each) for each in outcome.notices]


def test_attacking_anyway_is_no_consent_to_finish_off_the_fallen():
    script = "Mira /attack target:Ox\nGM /damage character:Mira amount:1\nGM /damage character:Ox amount:7"
    table = play("foe Thug, Mira, foe Ox", script, pace="post")
    with pytest.raises(rules.Refusal, match="That has passed"):
        rules.choose_remedy(table.state, 2, "repost")

    table = play("foe Thug, Mira, foe Ox", "Mira /attack target:Ox\nGM /damage character:Mira amount:1", pace="post")
    table.apply(rules.choose_remedy(table.state, 2, "repost"), "Mira")
    table.play("GM /damage character:Ox amount:7\nGM /pass\n  says incapacitated by now")


def test_only_the_attack_that_was_answered_goes_unmentioned():
    table = play("foe Thug, foe Ox, foe Rat, Mira", "GM /attack target:Mira", pace="post")
    assert told_of(table, "/take", "Mira") == []
    table.play("GM /attack target:Mira")
    assert told_of(table, "/dodge abort:spend", "Mira") == ["Mira took a wound (now crippled)."]


@pytest.mark.parametrize(
    ("before", "move", "told"),
    [
        ("", "/cancel character:Mira", "taken back by the GM."),
        ("", "/pass character:Mira", "played by the GM. Their posted attack waits"),
        (
            "GM /condition character:Mira name:helpless",
            "/pass",
            "lost a turn, being helpless. Their posted attack waits",
        ),
    ],
)
def test_other_losses_are_mentioned(before, move, told):
    [text] = told_of(play("foe Thug, Mira, foe Ox", f"Mira /attack target:Thug\n{before}", pace="post"), move)
    assert told in text


def test_a_plan_and_a_posted_reserve_never_overwrite_each_other():
    script = """
        Mira /plan defenses:2
        Mira /attack target:Thug reserve:1
          says 1 action and 1 reserved defense
        Mira /plan defenses:3
          refused reserve:1
        Mira /attack target:Thug
    """
    assert play("foe Thug, Mira", script, pace="post")["Mira"].status.actions.left.defenses == 2


def test_a_dropped_attacks_prompt_offers_its_weapon():
    script = "Mira /attack target:Thug weapon:light\nGM /damage character:Mira amount:1\nGM /pass"
    assert play("foe Thug, Mira", script, pace="post").menu("Mira").actions[0].move.weapon == "light pistol"


def test_a_new_order_drops_the_options_that_only_always_can_set():
    script = """
        GM /attack target:Mira weapon:"light pistol"
        Mira /dodge abort:spend to:cover keep_action:true always:true
          attack Thug 3d @6 = 0
          defense Mira 3d @6 = 0
        Mira /orders defense:auto
          says to abort, to cover$
    """
    play("foe Thug, Mira", script)
