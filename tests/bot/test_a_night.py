"""A whole night between and around a fight, as its GM runs it, and the wrong turns that they may take."""

from tests.bot.chronicle import posted, turned_down
from tests.bot.driver import MIRA, THUG, labels_of, text_of

CAST = {
    "Ann": ("Mira", f"{MIRA}; Creature: vampire; Perception 3"),
    "Bob": ("Rex", f"{THUG}; Creature: werewolf; Breed: homid; Perception 2; Wounds: 2 aggravated"),
}


async def standing(table):
    (embed,) = (await table.slash("GM", "party")).response.embeds
    return {each.name: each.value for each in embed.fields}


async def test_a_night_needs_nothing_on_paper(table):
    table.user("GM", manage_channels=True)
    for who, (name, stats) in CAST.items():
        await table.slash(who, "character create", name=name, stats=stats, system="v20")
        await table.slash(who, "character use")
        await table.press(who, "Share")

    await table.slash("GM", "party")
    await table.press("GM", "New night")
    woken = await standing(table)
    assert "Blood 9/10" in woken["Mira"]
    assert "[*][ ]" in woken["Rex"]

    await table.slash("GM", "roll", dice="perception diff 7", ask="party")
    table.dice.faces += [7, 8, 2]
    await table.press("Ann", "+ Willpower")
    table.dice.faces += [3, 4]
    await table.pick("GM", "Rex")
    (called,) = (each for each in table.history() if "perception diff 7" in text_of(each))
    assert [each.name for each in called.embeds[0].fields] == ["Mira · 3 successes", "Rex · Failure"]
    assert not labels_of(called)

    await table.slash("GM", "damage", character="Mira", amount=2, type="lethal")
    await table.slash("GM", "party")
    await table.press("GM", "Start a fight with them")
    assert (await table.combatant("Mira"))["player"] == str(table.user("Ann").id)
    await table.slash("GM", "encounter add", name="Thug", stats=THUG)
    await table.slash("GM", "encounter begin")
    await table.slash("GM", "damage", character="Mira", amount=1, type="lethal")
    await table.slash("GM", "encounter end")
    assert "[X][X][X][ ]" in (await standing(table))["Mira"]

    await table.slash("Ann", "use", power="heal", amount=3)
    await table.slash("GM", "party")
    form = await table.press("GM", "Award")
    table.check(await table.user("GM").submit_modal(form, {"amount": "3", "points": "XP", "character": "party"}))
    ended = await standing(table)
    assert ended["Mira"].endswith("unhurt\nWillpower 4/5 · Blood 6/10 · XP 3")
    assert ended["Rex"].endswith("XP 3")


async def test_healing_passes_over_the_unhurt_and_posts_nothing_if_all_are(chronicle):
    await chronicle.slash("GM", "damage", character="Mira", amount=1)
    (message,) = await posted(chronicle, chronicle.slash("GM", "heal", character="party", amount=1))
    mira, rex, _ = message.content.splitlines()
    assert mira.startswith("**Mira recovers")
    assert rex.startswith("-# Nothing is healed: Rex")
    await turned_down(chronicle, chronicle.slash("GM", "heal", character="party", amount=1), "no effect")


async def test_a_line_names_its_points_once(chronicle):
    for command, figures in (("gain", "XP 1 (+1)"), ("spend", "XP 0 (−1)")):
        (line,) = await posted(chronicle, chronicle.slash("GM", command, points="XP", character="Rex"))
        assert line.content == f"**Rex** · {figures} · by {chronicle.user('GM').mention}"


async def test_a_roll_that_changes_nothing_has_no_line(chronicle):
    chronicle.dice.faces = [8, 8]
    fall = chronicle.slash("GM", "damage", character="Rex", amount=1, soak=True)
    (message,) = await posted(chronicle, fall)
    assert (message.content, labels_of(message)) == ("", [])
    assert "Rex takes no damage" in text_of(message)


async def test_a_party_that_is_all_in_a_fight_has_only_its_sheets(chronicle):
    await chronicle.slash("GM", "party")
    await chronicle.press("GM", "Start a fight")
    assert labels_of((await chronicle.slash("GM", "party")).response) == ["Mira", "Rex"]


async def test_a_gm_who_guesses_at_the_word_for_everyone_is_told_it(chronicle):
    for guess in ("everyone", "players", "party, Mira"):
        assert "give only party" in await chronicle.refused("GM", "damage", character=guess, amount=1)


async def test_odds_are_for_one_and_so_do_not_offer_the_party(chronicle):
    assert await chronicle.complete("GM", "odds", "character") == ["Mira", "Rex"]


async def test_the_undo_command_points_to_the_button(chronicle):
    await chronicle.slash("GM", "damage", character="Rex", amount=1)
    assert "press the Undo" in await chronicle.refused("GM", "undo", "no encounter")
