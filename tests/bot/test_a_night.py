"""A whole night between and around a fight, as its GM runs it."""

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
