"""`/roll ask:`, and one roll that a GM makes for several."""

import asyncio

import pytest

from rules import limits
from tests.bot.chronicle import crowd, posted, share, turned_down
from tests.bot.driver import VEX, controls_of, labels_of, text_of
from tests.bot.sheets import saved, sheet


async def ask(table, dice="wits+alertness", whom="party"):
    (message,) = await posted(table, table.slash("GM", "roll", dice=dice, ask=whom))
    return message


def now(table, message):
    return next(each for each in table.history() if each.id == message.id)


def result(table, message, name):
    """What the message now says of one character."""
    (field,) = (each for each in now(table, message).embeds[0].fields if each.name.startswith(name))
    return f"{field.name}\n{field.value}"


async def throw(table, who, label, *faces):
    """Press a button, which must roll exactly these dice."""
    table.dice.faces, rolled = list(faces), table.dice.rolled
    await table.press(who, label)
    assert table.dice.rolled == rolled + len(faces)


async def test_each_rolls_their_own_sheet_once_and_the_results_gather_across_a_restart(chronicle):
    call = await ask(chronicle, "wits+alertness diff 7 # a creak upstairs")
    assert {each.id for each in call.mentions} == {chronicle.user(who).id for who in ("Ann", "Bob")}
    assert chronicle.dice.rolled == 0

    await throw(chronicle, "Ann", "Roll", 7, 7, 7, 6, 6, 6)
    await chronicle.restart(days=2)
    for label in ("Roll", "+ Willpower"):
        await turned_down(chronicle, chronicle.press("Ann", label), "passed")
    await throw(chronicle, "Bob", "Roll", 8, 9)

    assert "3 successes" in result(chronicle, call, "Mira")
    assert "2 successes" in result(chronicle, call, "Rex")
    (only,) = chronicle.history()
    assert "a creak upstairs" in text_of(only)
    assert not controls_of(only)


@pytest.mark.parametrize(
    ("label", "faces", "successes", "left"),
    [("+ Willpower", (10, 2), 2, 1), ("+ Specialty", (10, 2, 8), 2, 2), ("+ Both", (10, 2, 8), 3, 1)],
)
async def test_willpower_and_a_specialty_are_a_press_away(chronicle, label, faces, successes, left):
    call = await ask(chronicle, "wits+alertness # quietly")
    news = await posted(chronicle, throw(chronicle, "Bob", label, *faces))
    await turned_down(chronicle, chronicle.press("Bob", label), "passed")
    assert f"{successes} successes" in result(chronicle, call, "Rex")
    assert f"Willpower {left}/3" in await saved(chronicle, "Bob")
    assert len(news) == 2 - left


async def test_with_no_willpower_left_the_plain_roll_is_still_open(chronicle):
    await chronicle.slash("Bob", "spend", points="Willpower", amount=2)
    await ask(chronicle)
    await turned_down(chronicle, chronicle.press("Bob", "+ Willpower"))
    await throw(chronicle, "Bob", "Roll", 8, 8)


async def test_presses_that_come_together_each_count_once(chronicle, monkeypatch):
    call = await ask(chronicle)
    button = next(each["custom_id"] for each in controls_of(call) if each.get("label") == "+ Willpower")
    pressers, arrived, handle = ("Ann", "Ann", "Bob"), [], chronicle.bot.on_interaction

    async def hold_until_the_last(interaction):
        arrived.append(interaction)
        if len(arrived) == len(pressers):
            await asyncio.gather(*map(handle, arrived))

    monkeypatch.setattr(chronicle.bot, "on_interaction", hold_until_the_last)
    chronicle.dice.faces = [8] * 8
    for each in [await chronicle.user(who).click(call, custom_id=button) for who in pressers]:
        chronicle.check(each)
    monkeypatch.undo()
    assert chronicle.dice.rolled == 8
    assert "7 successes" in result(chronicle, call, "Mira")
    assert "3 successes" in result(chronicle, call, "Rex")
    assert "Willpower 3/5" in await saved(chronicle)


async def test_a_gm_rolls_for_the_slow(chronicle):
    await share(chronicle, "Cy", "Tom")
    call = await ask(chronicle)
    await throw(chronicle, "Bob", "Roll", 8, 2)
    assert [each["label"] for each in controls_of(now(chronicle, call))[-1]["options"]] == ["Mira", "Tom"]
    await chronicle.pick("GM", "Mira", "Tom")
    assert chronicle.dice.rolled == 2 + 6 + 2
    assert ["GM" in result(chronicle, call, name) for name in ("Mira", "Rex", "Tom")] == [True, False, True]
    assert not controls_of(now(chronicle, call))


async def test_only_those_who_are_named_are_asked(chronicle):
    call = await ask(chronicle, whom="Rex")
    assert "Mira" not in text_of(call)
    await turned_down(chronicle, chronicle.press("Ann", "Roll"), "not yours")


async def test_a_roll_goes_on_when_someone_who_was_asked_is_deleted(chronicle):
    call = await ask(chronicle)
    await chronicle.slash("Ann", "character delete", name="Mira")
    await turned_down(chronicle, chronicle.press("Ann", "Roll"))
    await throw(chronicle, "Bob", "Roll", 8, 8)
    assert not controls_of(now(chronicle, call))


async def test_someone_in_this_channels_fight_rolls_and_pays_there(chronicle):
    await chronicle.slash("Other", "encounter start")
    for who in ("Ann", "Bob"):
        await chronicle.slash(who, "encounter join")
    await chronicle.slash("Other", "encounter edit", character="Rex", stats="Wits 3")
    call = await ask(chronicle)
    await throw(chronicle, "Bob", "+ Willpower", 8, 8, 8, 8)
    assert "Willpower 1/3" in await sheet(chronicle, "Other", name="Rex")
    assert "Willpower 1/3" in await saved(chronicle, "Bob")
    await chronicle.pick("GM", "Mira")
    assert not controls_of(now(chronicle, call))


async def test_someone_in_a_fight_elsewhere_rolls_but_cannot_spend(chronicle):
    alley = chronicle.guild.create_text_channel("alley")
    await chronicle.slash("Other", "encounter start", channel=alley)
    await chronicle.slash("Bob", "encounter join", channel=alley)
    await ask(chronicle)
    await turned_down(chronicle, chronicle.press("Bob", "+ Willpower"))
    await throw(chronicle, "Bob", "Roll", 8, 8)


async def test_a_zerospace_roll_is_a_sum_and_whoever_lacks_the_trait_is_left_out(chronicle):
    await share(chronicle, "Cy", "Vex", VEX, system="zerospace")
    asked = await chronicle.slash("GM", "roll", dice="agility", ask="party")
    (call,), (aside,) = chronicle.history(), asked.followups
    assert ["Mira" in text_of(each) for each in (call, aside)] == [False, True]
    assert labels_of(call) == ["Roll"]
    await throw(chronicle, "Cy", "Roll", 6, 5)
    assert "15" in result(chronicle, call, "Vex")


async def test_a_named_roll_is_each_sheets_own(chronicle):
    await chronicle.slash("Ann", "character edit", stats="Rolls: Skulk (dex+brawl)")
    await chronicle.slash("Bob", "character edit", stats="Rolls: Skulk (wits diff 9)")
    call = await ask(chronicle, "Skulk")
    await throw(chronicle, "Ann", "Roll", 8, 8, 2, 2)
    await throw(chronicle, "Bob", "+ Willpower", 8)
    assert "2 successes" in result(chronicle, call, "Mira")
    assert "1 success" in result(chronicle, call, "Rex")


async def test_a_call_that_cannot_be_rolled_is_refused(chronicle):
    mistakes = [{"dice": each} for each in ("wits+nonsense", "wits diff 99", "wits wp", "3 2d6", "# a note", "0d6")]
    mistakes += [{"ask": each} for each in ("Mira, Nobody", ",", " ")]
    mistakes += [{"private": True}, {"extended": 5}, {"against": chronicle.user("Bob")}, {"character": "Mira"}]
    for options in mistakes:
        await turned_down(chronicle, chronicle.slash("GM", "roll", **{"dice": "wits", "ask": "party"} | options))


async def test_a_gm_can_roll_for_everyone_in_secret(chronicle):
    rolled = await chronicle.slash("GM", "roll", dice="wits+alertness", character="party", private=True)
    assert all(name in text_of(rolled) for name in ("Mira", "Rex"))
    assert chronicle.dice.rolled == 8
    assert not chronicle.history()


async def test_huge_pools_for_the_largest_party_fit_with_pictures_of_dice(table):
    """The driver holds every message to Discord's limits."""
    table.uploads_dice = True
    await table.restart()
    await crowd(table, limits.PARTY)
    call = await ask(table, "dex # " + "*" * 100)
    await table.press("Player0", "Roll")
    assert "<:" in text_of(now(table, call))

    call = await ask(table, "dex+95 spec # " + "*" * 100)
    await table.press("Player0", "+ Willpower")
    await table.pick("GM", *(each["label"] for each in controls_of(now(table, call))[-1]["options"]))
    assert all("success" in result(table, call, f"{number:02}") for number in range(limits.PARTY))
    assert not (await table.slash("GM", "roll", dice="dex+95", character="party")).ephemeral
