"""Powers and spells, by command and by button."""

import pytest

from tests.bot.driver import MIRA, THUG, controls_of, labels_of, text_of
from tests.bot.sheets import GRIM, VERA, WEN


def latest(table, who="Bystander"):
    return table.history(who)[-1]


def rows_of(message):
    """Each row's labels. A menu's row is empty."""
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [[each["label"] for each in row["components"] if "label" in each] for row in rows]


def picked(message):
    return [it["label"] for each in controls_of(message) for it in each.get("options", []) if it.get("default")]


@pytest.fixture
async def coterie(table):
    await table.fight("v20", Vera=VERA, Thug=THUG, Ox=THUG, foes=["Thug", "Ox"])
    return table


@pytest.fixture
async def sabbat(table):
    """It is the turn of a vampire who is a hidden foe."""
    await table.fight("v20", Lasombra=VERA, Grim=GRIM, Mira=MIRA, foes=["Lasombra"])
    return table


async def test_the_usual_moves_are_one_press_and_the_rest_are_one_further_in(coterie):
    prompt = latest(coterie)
    assert rows_of(prompt) == [["Attack Thug", "Attack, keep a defense"], [], [], ["Powers…", "More…", "Pass"]]
    assert "Blood 10/14" in text_of(prompt)
    await coterie.press("Vera", "Powers")
    assert latest(coterie).id == prompt.id
    assert "**Potence** · 1 Blood" in text_of(latest(coterie))
    await coterie.press("Vera", "Back")
    await coterie.press("Vera", "More")
    assert {"Hold for defense", "Desperate dodge", "Delay", "Back"} <= set(labels_of(latest(coterie)))


async def test_a_power_draws_the_turn_again_with_new_pools_and_the_same_picks(coterie):
    await coterie.pick("Vera", "Target: Ox")
    await coterie.pick("Vera", "Weapon: kick")
    old = latest(coterie)
    assert "kick, 7 dice" in text_of(old)
    await coterie.press("Vera", "Powers")
    await coterie.press("Vera", "Dexterity")
    new = coterie.history()[-2]
    assert picked(new) == ["Target: Ox", "Weapon: kick"]
    assert "kick, 8 dice" in text_of(new)
    assert "Blood 9/14" in text_of(new)
    assert (new.id, new.content) == (old.id, old.content)
    assert "Vera attacks Ox with kick" in text_of(await coterie.press("Vera", "Attack Ox"))


async def test_a_weapon_that_goes_with_a_form_is_no_longer_picked(table):
    await table.fight("w20", Grim=GRIM, Thug=THUG, foes=["Thug"])
    await table.press("Grim", "Powers")
    await table.press("Grim", "Crinos")
    await table.pick("Grim", "Weapon: bite")
    await table.press("Grim", "Powers")
    await table.press("Grim", "Homid")
    assert labels_of(table.history()[-3])[0] == "Attack Thug"


async def test_the_defense_prompt_offers_what_would_help_and_keeps_its_options(coterie):
    await coterie.slash("GM", "attack", character="Thug", target="Vera")
    await coterie.pick("Vera", "Spend Willpower to abort")
    answers, powers, _ = rows_of(latest(coterie))
    assert "Take it" in answers
    assert powers[:2] == ["Celerity", "Stamina"]
    assert "Dodge (7 dice" in text_of(latest(coterie))
    await coterie.press("Vera", "More…")
    assert "Strength" not in labels_of(latest(coterie))
    await coterie.press("Vera", "Dexterity")
    redrawn = next(each for each in reversed(coterie.history()) if "Take it" in labels_of(each))
    assert "Dodge (8 dice" in text_of(redrawn)
    assert picked(redrawn) == ["Spend Willpower to abort"]
    await coterie.press("Vera", "Dodge")
    vera = await coterie.combatant("Vera")
    assert (vera["willpower"], vera["points"]) == (4, {"blood": 9})


async def test_a_power_that_can_no_longer_be_paid_for_is_refused(coterie):
    panel = (await coterie.press("Vera", "Powers for", on=(await coterie.slash("Vera", "status")).response)).response
    await coterie.slash("Vera", "spend", points="blood", amount=10)
    refused = await coterie.press("Vera", "Potence", on=panel)
    assert refused.ephemeral
    assert "Nothing was spent" in text_of(refused)


async def test_status_opens_powers_out_of_turn_and_the_panel_stays(sabbat):
    status = (await sabbat.slash("Grim", "status")).response
    assert labels_of(status) == ["Powers for Grim"]
    await sabbat.press("Grim", "Powers for")
    await sabbat.restart()
    await sabbat.press("Grim", "Crinos")
    assert "Crinos" in text_of(latest(sabbat))
    panel = next(each for each in sabbat.history("Grim") if "Grim's powers" in text_of(each))
    assert "Rage 3/4 · Crinos" in text_of(panel)
    assert "Homid" in labels_of(panel)


async def test_someone_with_no_powers_has_no_button_for_them(coterie):
    assert labels_of((await coterie.slash("GM", "status")).response) == ["Call for a check"]


async def test_a_fallen_werewolf_is_offered_their_rage(table):
    await table.fight("w20", Thug=THUG, Grim=GRIM, Vera=VERA, foes=["Thug"])
    await table.slash("GM", "damage", character="Grim", amount=7, type="lethal")
    assert "not yours" in text_of(await table.press("Vera", "Powers for Grim"))
    await table.press("Grim", "Powers for Grim")
    table.dice.faces = [9, 9, 2, 2]
    await table.press("Grim", "Rage back")
    log = await table.log()
    assert (log["rolls"][-1]["kind"], log["rolls"][-1]["result"]) == ("check", 2)
    assert (await table.combatant("Grim"))["health"] == "XXXXX"


async def test_a_foes_panel_is_drawn_again_in_private(sabbat):
    shown = text_of(*sabbat.history())
    await sabbat.press("GM", "Answer")
    await sabbat.pick("GM", "Target: Mira")
    await sabbat.press("GM", "Powers")
    await sabbat.press("GM", "Dexterity")
    panel = latest(sabbat, "GM")
    assert labels_of(panel)[0] == "Attack Mira"
    assert "Blood 9/14" in text_of(panel)
    assert text_of(*sabbat.history()) == shown


async def test_a_foes_points_and_powers_stay_secret(sabbat):
    for command, options in (
        ("use", {"power": "potence"}),
        ("spend", {"points": "blood", "amount": 6}),
        ("condition", {"name": "shrouded", "stats": "Soak +3"}),
    ):
        assert (await sabbat.slash("GM", command, character="Lasombra", **options)).ephemeral
    await sabbat.wait(seconds=60)
    assert await sabbat.points("Lasombra") == {"blood": 3}
    assert await sabbat.points("Lasombra", "Grim") == {}
    seen = text_of(*sabbat.history(), await sabbat.slash("Grim", "status")) + str(await sabbat.log("Grim"))
    assert [each for each in ("Potence", "Blood 3", " 3/14", "Soak +3") if each in seen] == []
    for command, option in (("use", "power"), ("spend", "points"), ("cast", "sphere")):
        assert await sabbat.complete("Grim", command, option, character="Lasombra") == []
    assert "Potence" in await sabbat.complete("GM", "use", "power")
    assert "Blood" not in await sabbat.refused("Grim", "spend", points="blood", amount=9, character="Lasombra")


@pytest.fixture
async def duel(table):
    await table.fight(Wen=WEN, Sable=WEN)
    return table


async def test_a_spell_is_countered_by_button(duel):
    await duel.slash("Wen", "cast", sphere="Forces 3", magick="vulgar", target="Sable", kind="direct")
    await duel.pick("Sable", "Spend Willpower to abort")
    duel.dice.faces = [9, 9, 2, *[9, 8, 2]]
    await duel.press("Sable", "Counter")
    assert [(each["kind"], each["result"]) for each in (await duel.log())["rolls"]] == [("attack", 2), ("defense", 2)]
    assert await duel.points("Wen") == {"quintessence": 3, "paradox": 3}


async def test_counter_is_a_command(duel):
    await duel.slash("Wen", "cast", sphere="Lightning", target="Sable")
    duel.dice.faces = [9, 2, 2, *[9, 2, 2]]
    assert "Sable counters" in text_of(await duel.slash("Sable", "counter", abort="spend"))


async def test_counter_is_a_standing_order(duel):
    await duel.slash("Sable", "orders", defense="counter", abort="spend")
    duel.dice.faces = [9, 2, 2, *[9, 2, 2]]
    assert "Sable counters" in text_of(await duel.slash("Wen", "cast", sphere="Forces 2", target="Sable"))


async def test_only_a_spell_can_be_countered(duel):
    await duel.slash("Wen", "attack", target="Sable", weapon="punch")
    assert "Counter" not in text_of(*duel.history()[-2:])
    assert "spell" in await duel.refused("Sable", "counter")


async def test_quintessence_for_a_saved_spell_is_among_the_powers(duel):
    await duel.pick("Wen", "Weapon: Lightning")
    assert rows_of(latest(duel))[0] == ["Attack Sable", "Attack, keep a defense"]
    await duel.press("Wen", "Powers")
    await duel.press("Wen", "Cast with 2")
    await duel.press("Sable", "Take it")
    assert (await duel.points("Wen"))["quintessence"] == 1


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ("cast", {"sphere": "Mind 2"}, "Mind"),
        ("cast", {"sphere": "Forces 3", "quintessence": 3}, "2"),
        ("use", {"power": "crinos"}, "crinos"),
        ("condition", {"name": "blessed", "stats": "lots"}, "cannot read"),
    ],
)
async def test_bad_input_is_refused_and_spends_nothing(duel, command, options, reason):
    assert reason.lower() in (await duel.refused("Wen", command, **options)).lower()
    assert await duel.points("Wen") == {"quintessence": 3, "paradox": 0}
