import pytest

from tests.bot.driver import MIRA, THUG, controls_of, labels_of, text_of


@pytest.fixture
async def table(table):
    await table.fight(Thug=THUG, Ox=THUG, Mira=MIRA, foes=["Thug", "Ox"])
    return table


def pinged(table):
    """For each new message, the users whom Discord would notify."""
    bodies = (
        each.json.get("data") or each.json for each in table.env.http_requests if each.method == "POST" and each.json
    )
    allowed = ((body.get("content") or "", body.get("allowed_mentions", {}).get("users", [])) for body in bodies)
    return [[int(user) for user in users if f"<@{user}>" in content] for content, users in allowed]


async def test_the_prompt_gives_pools_cost_odds_and_what_is_ruled_out(table):
    prompt = text_of(await table.slash("GM", "attack", target="Mira"))
    assert "**Parry** · hit 27%, 0.5 wounds" in prompt
    assert "Parry (6 dice) takes your action and a Willpower roll (84% to pass)" in prompt
    assert "Ruled out: Block" in prompt
    assert "takes armor" not in prompt


async def test_why_a_defense_is_ruled_out_is_a_private_press_away(table):
    await table.slash("GM", "attack", target="Mira")
    shown = text_of(*table.history())
    reasons = await table.press("Mira", "Why not?")
    assert reasons.ephemeral
    assert "**Block** · Blocking a lethal or aggravated attack takes armor" in text_of(reasons)
    assert text_of(*table.history()) == shown


async def test_why_a_foes_defense_is_ruled_out_is_for_the_gm_alone(table):
    await table.slash("GM", "attack", target="Ox")
    await table.press("GM", "Answer for Ox")
    assert "takes armor" in text_of(await table.press("GM", "Why not?"))
    assert "Ruled out" not in text_of(*table.history("Mira"))


@pytest.mark.parametrize(
    ("first", "second"), [("Keep my action", "Desperate defense"), ("Desperate defense", "Keep my action")]
)
async def test_an_option_displaces_the_one_that_it_excludes(table, first, second):
    await table.slash("GM", "attack", target="Mira")
    await table.pick("Mira", first)
    await table.pick("Mira", first, second, "Spend Willpower to abort")
    options = (it for each in table.history("Mira") for menu in controls_of(each) for it in menu.get("options", ()))
    assert {each["label"] for each in options if each.get("default")} == {second, "Spend Willpower to abort"}


async def test_only_those_who_must_act_are_pinged(table):
    table.user("Other GM", manage_guild=True)
    earlier = len(pinged(table))
    await table.slash("GM", "attack", target="Mira", note="@everyone look")
    assert pinged(table)[earlier:] == [[], [table.user("Mira").id], [table.user("GM").id]]


async def test_someone_elses_button_is_refused_in_private(table):
    await table.slash("GM", "attack", target="Mira")
    for who, label in (("Bystander", "Dodge"), ("Mira", "Answer for Ox")):
        refused = await table.press(who, label)
        assert refused.ephemeral
        assert "not yours" in text_of(refused)
    assert table.dice.rolled == 0


async def test_an_old_turns_button_has_passed_and_its_message_is_unchanged(table):
    old = (await table.slash("GM", "status")).response
    await table.slash("GM", "pass")
    await table.slash("GM", "pass")
    shown = text_of(*table.history())
    stale = await table.press("GM", "Answer", on=old)
    assert stale.ephemeral
    assert "has passed" in text_of(stale)
    assert text_of(*table.history()) == shown


async def test_a_button_from_an_earlier_encounter_does_not_reach_the_next(table):
    old = (await table.slash("GM", "status")).response
    await table.slash("GM", "encounter end")
    await table.fight(Thug=THUG, Ox=THUG, Mira=MIRA, foes=["Thug", "Ox"])
    assert "is over" in text_of(await table.press("GM", "Answer", on=old))


async def test_an_answered_prompt_loses_its_buttons(table):
    prompt = (await table.slash("GM", "attack", target="Mira")).response
    await table.slash("Mira", "take")
    assert labels_of(prompt) == []


async def test_always_do_this_becomes_a_standing_order(table):
    await table.slash("Mira", "plan", actions=0, defenses=2)
    await table.slash("GM", "attack", target="Mira")
    await table.pick("Mira", "Always do this")
    table.dice.faces = [2] * 30
    await table.press("Mira", "Parry")
    assert "Mira follows standing orders" in text_of(await table.slash("GM", "attack", target="Mira"))


async def test_a_shot_can_be_dodged_into_cover(table):
    await table.slash("GM", "attack", target="Mira", weapon="rifle")
    await table.pick("Mira", "Dodge into cover", "Spend Willpower to abort")
    await table.press("Mira", "Dodge")
    assert (await table.combatant("Mira"))["conditions"] == ["cover"]


async def test_a_turn_is_shown_again_when_its_target_goes_and_ending_comes_first_once_all_have(table):
    await table.slash("GM", "pass")
    await table.slash("GM", "pass")
    await table.slash("GM", "encounter remove", character="Thug")
    assert labels_of(table.history()[-2])[0] == "Attack Ox"
    await table.slash("GM", "damage", character="Ox", amount=7)
    (prompt,) = (each for each in table.history() if "Pass" in labels_of(each))
    assert labels_of(prompt) == ["End the fight", "More…", "Pass"]
    assert "The fight is over" in text_of(await table.press("GM", "End", on=prompt))


async def test_a_private_panel_that_has_gone_stale_never_attacks_someone_else_and_can_still_pass(table):
    await table.press("GM", "Answer")
    await table.slash("GM", "encounter remove", character="Mira")
    assert "no longer there" in text_of(await table.press("GM", "Attack Mira"))
    await table.press("GM", "Pass")
    assert (await table.log())["turn"] == "Ox"


async def test_a_defense_that_has_become_illegal_says_why(table):
    await table.slash("GM", "attack", target="Mira")
    panel = (await table.press("Mira", "Answer", on=(await table.slash("Mira", "status")).response)).response
    assert labels_of((await table.slash("GM", "condition", name="cramp")).response) == ["Parry", "Take it", "Why not?"]
    assert "no room to dodge" in text_of(await table.press("Mira", "Dodge", on=panel))


async def test_what_may_be_a_slip_is_pointed_out(table):
    assert "only a label" in text_of(await table.slash("Mira", "condition", name="stunned"))
    assert "template:werewolf" in text_of(await table.slash("GM", "encounter add", name="werewolf"))
    assert "this takes their action" in text_of(await table.slash("Mira", "dodge"))
    await table.slash("GM", "orders", character="Ox", defense="best")
    assert "Ox's standing orders" in await table.in_private("GM", "undo")


async def test_a_weapon_is_found_by_a_word_of_its_name(table):
    await table.slash("GM", "attack", character="Mira", target="Thug", weapon="pistol")
    assert "Mira attacks Thug with light pistol" in text_of(*table.history())


async def test_players_roll_their_own_soak_with_real_dice(table):
    for name, value in (("soak", "player"), ("typed_dice", "on")):
        await table.slash("GM", "settings set", name=name, value=value)
    attacked = await table.slash("GM", "attack", target="Mira", weapon="punch", rolled="9 9 2 2")
    assert attacked.ephemeral
    assert "9✓" not in text_of(*table.history())
    table.dice.faces = [9, 9, 2, 2]
    assert labels_of((await table.slash("Mira", "take")).followups[0]) == ["Roll"]
    assert "takes 2 dice" in await table.refused("Mira", "soak", rolled="8")
    assert "`8✓` `3` → 1 success (typed)" in text_of(await table.slash("Mira", "soak", rolled="8 3"))
    assert (await table.combatant("Mira"))["health"] == "/"


async def test_a_failure_in_the_code_still_gets_an_answer_and_changes_nothing(table, monkeypatch):
    monkeypatch.setattr("bot.fights.announcements.in_full", lambda *_: 1 / 0)
    failed = await table.user("GM").slash(table.channel, "pass")
    assert failed.ephemeral
    assert "went wrong" in text_of(failed)
    assert "ZeroDivisionError" in table.errors.lines.pop()
    assert (await table.log())["turn"] == "Thug"
