"""Three rounds of each game by commands, and again by buttons alone."""

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, labels_of, text_of


async def test_storyteller_by_commands(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])

    await table.slash("GM", "attack", target="Mira", weapon="punch")
    await table.restart()
    table.dice.faces = [7, 2, 3, 4, *[8, 8, 7, 2, 3, 4], *[9, 2, 3, 4, 5, 5], *[8, 2, 2, 3, 4, 5]]
    countered = await table.slash("Mira", "parry", abort="spend")
    assert "Mira parries, and counters Thug with sword: 1 lethal" in text_of(countered)

    await table.slash("Mira", "plan", defenses=1)
    await table.slash("GM", "attack", target="Mira", weapon="club")
    table.dice.faces = [8, 2, 3, *[9, 2, 3]]
    assert "Mira dodges Thug's club" in text_of(await table.slash("Mira", "dodge"))
    table.dice.faces = [9, 8, 2, *[9, 9, 2, 3, 4]]
    await table.slash("Mira", "attack", target="thug")

    assert (await table.log())["round"] == 3
    await table.slash("GM", "pass")
    table.dice.faces = [9, 9, 9, 2, 2, 2, *[9, 9, 9, 9, 2, 2]]
    await table.slash("Mira", "attack", target="Thug")
    assert (await table.combatant("Thug"))["health"] == "XXXXXXX"
    ended = await table.slash("GM", "encounter end")
    assert "Thug: incapacitated" in text_of(ended)


async def test_zerospace_by_commands(table):
    await table.fight("zerospace", Brute=BRUTE, Vex=VEX, foes=["Brute"])

    table.dice.faces = [4, 5]
    await table.slash("GM", "attack", target="Vex")
    await table.restart()
    assert "Vex blocks Brute's punch" in text_of(await table.slash("Vex", "block"))

    table.dice.faces = [1, 2]
    assert "Brute misses Vex with punch" in text_of(await table.slash("GM", "attack", target="Vex"))
    table.dice.faces = [4, 4, *[3, 3]]
    await table.slash("Vex", "attack", target="Brute")
    assert "Vex hits Brute with blaster: weakened" in text_of(await table.slash("GM", "take"))

    await table.slash("GM", "dodge")
    table.dice.faces = [4, 4]
    assert "12 against 13" in text_of(await table.slash("Vex", "attack", target="Brute"))
    assert (await table.log())["round"] == 4


async def test_storyteller_by_buttons(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])

    await table.press("GM", "Answer")
    await table.pick("GM", "Weapon: punch")
    await table.press("GM", "Attack Mira")
    await table.restart()
    assert labels_of(table.history()[-1]) == ["Block", "Dodge", "Parry", "Take it"]
    await table.pick("Mira", "Spend Willpower to abort", "No counter")
    table.dice.faces = [7, 2, 3, 4, *[8, 8, 7, 2, 3, 4]]
    assert "Mira parries Thug's punch" in text_of(await table.press("Mira", "Parry"))
    assert (await table.combatant("Mira"))["willpower"] == 4

    await table.press("GM", "Answer")
    await table.press("GM", "More")
    await table.press("GM", "Hold for defense")
    await table.press("Mira", "Attack Thug")
    await table.press("GM", "Answer")
    table.dice.faces = [9, 9, 2, 2, 2, 2, *[9, 2, 2], *[9, 2, 2, 2]]
    await table.press("GM", "Parry")
    assert (await table.combatant("Thug"))["health"] == "X"

    await table.press("GM", "Answer")
    await table.press("GM", "More")
    await table.press("GM", "Desperate dodge")
    table.dice.faces = [2, 2, 2, 2, *[9, 2]]
    assert "Mira misses Thug with sword" in text_of(await table.press("Mira", "Attack, keep a defense"))
    assert (await table.log())["round"] == 4


async def test_zerospace_by_buttons(table):
    await table.fight("zerospace", Vex=VEX, Brute=BRUTE, foes=["Brute"])

    table.dice.faces = [4, 4]
    await table.press("Vex", "Attack Brute")
    await table.restart()
    await table.press("GM", "Answer")
    await table.press("GM", "Dodge")
    assert "Brute dodges Vex's blaster" in text_of(*table.history())

    await table.press("Vex", "Pass")
    await table.press("GM", "Answer")
    table.dice.faces = [6, 6, *[5, 5]]
    await table.press("GM", "Attack Vex")
    await table.pick("Vex", "Spend a plot point")
    assert "Brute hits Vex with punch: resisted" in text_of(await table.press("Vex", "Take it"))

    await table.press("Vex", "Block")
    await table.press("GM", "Answer")
    table.dice.faces = [4, 5]
    await table.press("GM", "Attack Vex")
    assert "13 against 14" in text_of(table.history()[-2])
    assert (await table.log())["round"] == 4
