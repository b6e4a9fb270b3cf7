"""Fights as tables really play them."""

from tests.bot.driver import MIRA, labels_of, text_of

MISS = [2] * 40


async def test_a_mage_ambush_with_a_spell_a_hold_and_reinforcements(table):
    await table.slash("GM", "encounter start", name="The alley")
    await table.slash(
        "GM", "encounter add", name="Mira", stats=f"{MIRA}; Arete 3", player=table.user("Mira"), initiative=5
    )
    await table.slash("GM", "encounter add", name="Thug", template="thug", initiative=9)
    await table.slash("GM", "encounter begin", surprised="players")

    table.dice.faces = [9, *MISS]
    assert "hits Mira with hold: held" in text_of(await table.slash("GM", "attack", target="Mira", weapon="hold"))
    await table.slash("GM", "encounter add", name="Backup", template="thug", count=2, initiative=1)
    await table.slash("GM", "pass")
    table.dice.faces = [9, 9, *MISS]
    assert "Mira breaks free" in text_of(await table.press("Mira", "Escape"))

    await table.slash("GM", "pass")
    table.dice.faces = [9, 8, 2]
    spell = {"weapon": "Rip the Pattern", "kind": "direct", "pool": "arete", "damage": "2 per success aggravated"}
    cast = await table.slash("Mira", "attack", target="Thug", **spell)
    assert "Mira hits Thug with Rip the Pattern: 4 aggravated" in text_of(cast)
    assert (await table.log())["turn"] == "Backup 1"


async def test_a_v20_fight_with_celerity(table):
    vera = "Str 3, Dex 4, Sta 3, Athletics 2, Brawl 3, Celerity 2, Willpower 6; Creature: vampire"
    await table.fight("v20", Vera=vera, Hunter=MIRA, foes=["Hunter"])
    await table.slash("GM", "orders", character="foes", defense="take")
    await table.slash("Vera", "plan", extra=2)
    await table.slash("Vera", "encounter edit", character="Vera", stats="Str 5")
    table.dice.faces = list(MISS)
    await table.press("Vera", "Attack Hunter")

    prompt = await table.slash("GM", "attack", target="Vera", weapon="light pistol")
    assert "uses an extra action" in text_of(prompt)
    assert "Vera's further turn" in text_of(await table.press("Vera", "Dodge"))
    await table.press("Vera", "Stand")
    log = await table.log()
    assert (log["round"], log["combatants"][0]["conditions"], log["combatants"][0]["willpower"]) == (2, [], 6)


async def test_a_rough_magic_duel_of_powers(table):
    cast = {"Witch": "Willpower 5; Powers: Torment, Blast", "Seer": "Willpower 4; Powers: Telepathy, Blast"}
    await table.fight("rough-magic", settings={"forced_bonus_ends": "spent_turn"}, **cast)

    table.dice.faces = [4, 4]
    assert labels_of((await table.press("Witch", "Attack Seer")).followups[0]) == [
        "Block with Telepathy",
        "Block with Blast",
        "Take it",
        "Why not?",
    ]
    asked = await table.press("Seer", "Block with Telepathy")
    assert table.user("GM").mention in asked.followups[0].content
    assert "Seer blocks Witch's Torment" in text_of(await table.press("GM", "Allow"))

    table.dice.faces = [4, 4]
    assert labels_of((await table.press("Witch", "Attack Seer")).followups[0]) == ["Block", "Take it", "Why not?"]
    await table.press("Seer", "Block")
    await table.pick("Witch", "Weapon: Blast")
    table.dice.faces = [4, 4]
    assert labels_of((await table.press("Witch", "Attack Seer")).followups[0]) == ["Block", "Dodge", "Take it"]
    assert await table.complete("Seer", "block", "power", "tel") == ["Telepathy"]
    assert "no use for abort" in await table.refused("Seer", "block", abort="spend")
