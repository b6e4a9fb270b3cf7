"""Defending a friend, by command and by button."""

import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, controls_of, labels_of, refusals, text_of

MISS = [2, 2, 2, 2]


async def attacked(table, weapon="punch", **options):
    """Begin a fight in which a foe's attack waits for Mira, and Ox could step in."""
    await table.fight(foes=["Thug"], Thug=f"{THUG}, light pistol", Mira=MIRA, Ox=THUG, **options)
    await table.slash("GM", "attack", target="Mira", weapon=weapon)


async def rolls(table):
    return [(each["kind"], each["by"]) for each in (await table.log())["rolls"]]


@pytest.mark.parametrize("command", ["block", "parry", "take"])
async def test_protect_suggests_whoever_is_attacked_first_and_no_hidden_foe(table, command):
    await attacked(table)
    await table.slash("GM", "encounter add", name="Lurker", stats=THUG, hidden=True)
    assert await table.complete("Ox", command, "protect") == ["Mira", "Thug", "Ox"]


async def test_a_defense_that_comes_just_after_someone_stepped_in_is_refused_once(table):
    await attacked(table)
    table.dice.faces = list(MISS)
    await table.slash("Ox", "take", protect="Mira", abort="spend")
    assert "stepped in" in await table.refused("Mira", "dodge")
    assert "readies a dodge" in text_of(await table.slash("Mira", "dodge"))


async def test_the_next_attack_on_the_friend_can_be_answered_at_once(table):
    await table.fight(Thug=THUG, Rat=THUG, Mira=MIRA, Ox=THUG)
    for name in ("Thug", "Rat"):
        await table.slash(name, "attack", target="Mira", weapon="punch")
    table.dice.faces = list(MISS)
    await table.slash("Ox", "take", protect="Mira", abort="spend")
    await table.slash("Mira", "dodge", abort="spend")
    assert ("defense", "Mira") in await rolls(table)


async def test_undo_gives_the_attack_back_to_the_friend(table):
    await attacked(table)
    await table.slash("Ox", "block", protect="Mira", abort="spend")
    await table.slash("GM", "undo")
    assert (await table.log())["waiting_for"] == ["Mira"]
    assert (await table.combatant("Ox"))["willpower"] == 3


async def test_a_declared_protection_shows_in_status_with_the_name_as_text(table):
    await table.fight(**{"Ox": THUG, "M*i*ra": MIRA, "Thug": THUG})
    await table.slash("Ox", "block", protect="M*i*ra")
    assert r"will block for M\*i\*ra" in await table.in_private("Ox", "status")


@pytest.mark.parametrize("command", ["block", "take"])
async def test_a_foes_declared_protection_is_answered_in_private(table, command):
    await table.fight(foes=["Ox", "Thug"], Ox=THUG, Mira=MIRA, Thug=THUG)
    result = await table.slash("GM", command, protect="Thug")
    assert result.ephemeral
    assert "for Thug" in text_of(result)
    assert "for Thug" not in text_of(*table.history("Mira"), await table.slash("Mira", "status"))


async def test_protect_needs_an_encounter_and_a_game_that_has_the_rule(table):
    assert "no use for protect" in await table.refused("Ox", "block", protect="Mira", pool="4")
    await table.refused("Ox", "take", "no encounter", protect="Mira")
    await table.fight("zerospace", Vex=VEX, Brute=BRUTE)
    assert "no rule for defending someone else" in await table.refused("Vex", "block", protect="Brute")


def options_of(message):
    return [each["label"] for control in controls_of(message) for each in control.get("options", [])]


async def refused_press(table, who, label, **on):
    rolled = table.dice.rolled
    with refusals() as reasons:
        result = await table.press(who, label, **on)
    assert (len(reasons), result.ephemeral, table.dice.rolled) == (1, True, rolled)
    return text_of(result)


async def test_two_presses_step_in_and_the_first_shows_cost_and_odds_in_private(table):
    await attacked(table)
    opened = await table.press("Ox", "Step in")
    assert opened.ephemeral
    assert labels_of(opened.response) == ["Block", "Parry", "Take the hit"]
    for words in (
        "Ox steps in for Mira against Thug?",
        "Mira, undefended: hit ",
        "**Block** · hit ",
        "takes your action",
    ):
        assert words in text_of(opened)
    await table.restart()
    table.dice.faces = [8, 8, 8, *MISS]
    await table.press("Ox", "Block")
    assert await rolls(table) == [("abort", "Ox"), ("attack", "Thug"), ("defense", "Ox")]
    assert "Ox steps in for Mira" in text_of(*table.history())
    assert not any("Step in" in labels_of(each) for each in table.history())


async def test_the_panel_has_only_options_that_a_protector_can_use_and_a_press_keeps_them(table):
    await attacked(table, "light pistol")
    panel = (await table.press("Ox", "Step in")).response
    assert labels_of(panel) == ["Take the hit", "Why not?"]
    assert options_of(panel) == ["Spend Willpower to abort", "Keep my action"]
    assert "ranged" in text_of(await table.press("Ox", "Why not?", on=panel))
    await table.pick("Ox", "Spend Willpower to abort")
    await table.press("Ox", "Take the hit")
    assert ("abort", "Ox") not in await rolls(table)
    assert (await table.combatant("Ox"))["willpower"] == 2


async def test_after_a_failed_abort_the_friend_still_answers_and_the_button_says_why_not(table):
    await attacked(table)
    await table.press("Ox", "Step in")
    table.dice.faces = [2, 2, 2]
    await table.press("Ox", "Block")
    assert "failed to abort" in await refused_press(table, "Ox", "Step in")
    await table.press("Mira", "Take it")
    assert ("attack", "Thug") in await rolls(table)


async def test_a_panel_that_outlives_its_attack_declares_nothing(table):
    await attacked(table)
    await table.press("Ox", "Step in")
    table.dice.faces = list(MISS)
    await table.press("Mira", "Take it")
    await refused_press(table, "Ox", "Block")
    assert "will block" not in await table.in_private("Ox", "status")


async def test_a_friend_who_presses_one_of_the_defenders_buttons_is_pointed_to_step_in(table):
    await attacked(table)
    assert "press Step in" in text_of(await table.press("Ox", "Block"))


async def test_the_button_tells_the_friend_and_a_bystander_that_it_is_not_for_them(table):
    await attacked(table)
    assert "for Mira's friends" in await refused_press(table, "Mira", "Step in")
    assert "nobody on Mira's side" in await refused_press(table, "Bystander", "Step in")


@pytest.mark.parametrize(
    ("foes", "first", "attack"),
    [(["Thug", "Ox"], None, {}), (["Thug"], "pass", {}), (["Thug"], None, {"target": "Mira, Ox", "kind": "melee"})],
)
async def test_there_is_no_button_unless_someone_on_that_side_could_step_in(table, foes, first, attack):
    await table.fight(foes=foes, Ox=THUG, Thug=THUG, Mira=MIRA)
    await table.slash("GM", first or "delay", character="Ox")
    await table.slash("GM", "attack", character="Thug", **{"target": "Mira", "weapon": "punch", **attack})
    labels = [label for each in table.history() for label in labels_of(each)]
    assert "Take it" in labels
    assert "Step in" not in labels


async def test_the_gm_picks_which_foe_steps_in_and_the_table_sees_no_button(table):
    await table.fight(foes=["Thug", "Rat", "Ox"], Mira=MIRA, Thug=THUG, Rat=THUG, Ox=THUG)
    await table.slash("GM", "encounter add", name="Lurker", stats=THUG, hidden=True)
    await table.slash("Mira", "attack", target="Thug", weapon="punch")
    assert not any("Step in" in labels_of(each) for each in table.history("Mira"))
    await table.press("GM", "Answer for Thug")
    for label in ("Step in", "Back", "Step in"):
        await table.press("GM", label, on=table.history("GM")[-1])
    assert options_of(table.history("GM")[-1])[:3] == [
        "Stepping in: Rat",
        "Stepping in: Ox",
        "Spend Willpower to abort",
    ]
    await table.pick("GM", "Stepping in: Ox")
    table.dice.faces = [8, 8, 8, *MISS]
    await table.press("GM", "Block")
    assert "Ox steps in for Thug" in text_of(*table.history("Mira"))


@pytest.mark.parametrize("by_button", [False, True])
async def test_only_the_gm_learns_that_a_foe_failed_to_step_in(table, by_button):
    await table.fight(foes=["Thug", "Ox"], Mira=MIRA, Thug=THUG, Ox=THUG)
    await table.slash("Mira", "attack", target="Thug", weapon="punch")
    table.dice.faces = [2, 2, 2]
    if by_button:
        await table.press("GM", "Answer for Thug")
        for label in ("Step in", "Block"):
            await table.press("GM", label, on=table.history("GM")[-1])
    else:
        await table.slash("GM", "block", protect="Thug")
    assert "Ox fails to step in for Thug" in text_of(*table.history("GM"))
    assert "step in" not in text_of(*table.history("Mira"))
    await table.press("GM", "Answer for Thug")


async def test_the_panel_shows_no_odds_at_a_table_that_hides_them(table):
    await attacked(table, settings={"show_odds": "off"})
    assert "%" not in text_of(await table.press("Ox", "Step in"))


async def test_the_panel_is_the_same_whatever_the_foes_secret_strength(table):
    shown = []
    for strength in (1, 5):
        thug = THUG.replace("Str 3", f"Str {strength}")
        await table.fight(foes=["Thug"], Thug=thug, Mira=MIRA, Ox=THUG)
        await table.slash("GM", "attack", target="Mira", weapon="club")
        shown.append(text_of(await table.press("Ox", "Step in")))
        await table.slash("GM", "encounter end")
    assert shown[0] == shown[1]
    assert "wounds" in shown[0]
