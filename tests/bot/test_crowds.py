"""Squads, several targets, brief results, and the GM's panel."""

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, controls_of, labels_of, text_of
from tests.bot.sheets import VERA


async def gather(table, *, orders="take", **crowd):
    """Three thugs act first, then their boss, then Rex and Ilse."""
    await table.slash("GM", "encounter start", system="v20")
    await table.slash("GM", "encounter add", name="Thug", stats=THUG, count=3, initiative=20, **crowd)
    await table.slash("GM", "encounter add", name="Boss", stats=f"{THUG}, SMG", initiative=15)
    for place, name in enumerate(("Rex", "Ilse")):
        await table.slash("GM", "encounter add", name=name, stats=MIRA, initiative=9 - place, player=table.user(name))
        await table.slash(name, "orders", defense=orders)
    await table.slash("GM", "encounter begin")
    table.dice.faces = [2] * 200


def panels(table):
    return [each for each in table.history("GM") if each.flags.ephemeral and each.components]


async def test_a_squad_attacks_in_one_message_and_the_panel_moves_on_without_a_ping(table):
    await gather(table, squad=True)
    earlier = len(table.history()) - 1  # The result takes the place of the GM's ping.
    await table.press("GM", "Answer for Thug ×3")
    await table.press("GM", "Attack Rex and Ilse")
    (result,) = table.history()[earlier:]
    assert result.content.count("Attack vs 6") == 3
    assert " attacks " not in result.content
    assert table.user("GM").mention not in result.content
    assert labels_of(result) == ["Answer for Boss", "Breakdown"]
    (panel,) = panels(table)
    assert "Boss's turn" in text_of(panel)
    await table.press("GM", "Attack")
    await table.env.settle()
    assert not panels(table)
    assert "Done." not in [each.content for each in table.history("GM")]
    assert labels_of(table.history()[earlier]) == ["Breakdown"]


async def test_a_squad_is_one_entry_on_the_tracker(table):
    await gather(table, squad=True)
    await table.slash("GM", "condition", name="prone", character="Thug 2")
    await table.wait(minutes=1)
    assert "▶ `20` **Thug ×3**\n↳ 1, 3: unhurt · 2: unhurt, prone" in text_of(table.history()[0])


async def test_a_spray_is_aimed_by_menu(table):
    await gather(table, squad=True, orders="ask")
    await table.slash("GM", "pass", character="Thug")
    await table.press("GM", "Answer for Boss")
    await table.pick("GM", "Weapon: SMG spray")
    await table.pick("GM", "Target: Rex", "Target: Ilse")
    await table.press("GM", "Attack Rex and Ilse")
    assert (await table.log())["waiting_for"] == ["Rex", "Ilse"]


async def test_targets_picked_on_one_page_stay_on_the_next(table):
    await gather(table, squad=True)
    await table.slash("GM", "encounter add", name="Rat", stats=THUG, count=30)
    await table.press("GM", "Answer for Thug")
    await table.pick("GM", "More…")
    await table.pick("GM", "Target: Rex", "Target: Rat 30")
    assert "Attack Rex and Rat 30" in labels_of(panels(table)[-1])


async def test_a_called_shot_is_set_under_more(table):
    await table.fight("v20", Mira=MIRA, Thug=THUG)
    assert "Aim at the head" not in str(controls_of(table.history()[-1]))
    await table.press("Mira", "More…")
    await table.pick("Mira", "Aim at the head")
    assert {"Attack Thug", "Flee", "Back"} <= set(labels_of(table.history()[-1]))
    await table.press("Mira", "Attack Thug")
    await table.slash("Thug", "take")
    assert (await table.log())["rolls"][0]["difficulty"] == 8


async def test_fleeing(table):
    await table.fight("v20", Mira=MIRA, Thug=THUG)
    assert "Mira flees" in text_of(await table.slash("Mira", "pass", flee=True))


async def test_the_last_name_of_a_list_is_completed(table):
    await gather(table)
    assert await table.complete("GM", "attack", "target", "Rex, il") == ["Rex, Ilse"]
    assert await table.complete("GM", "attack", "target", "rex,b") == ["rex,Boss"]
    assert "Rex, Rex" not in await table.complete("GM", "attack", "target", "Rex,")


async def test_a_breakdown_is_private_redacted_and_outlasts_a_restart_and_the_fight(table):
    await table.fight("v20", foes=["Thug"], settings={"detail": "brief"}, Thug=THUG, Mira=MIRA)
    await table.slash("GM", "attack", target="Mira")
    brief = (await table.slash("Mira", "take")).response
    assert brief.content.index("Attack vs 6") < brief.content.index(table.user("Mira").mention)
    await table.press("Mira", "More…")
    await table.press("Mira", "Back")
    assert "Breakdown" in labels_of(table.history()[-1])
    await table.slash("GM", "encounter end")
    await table.restart()
    for_mira, for_gm = await table.press("Mira", "Breakdown"), await table.press("GM", "Breakdown")
    assert for_mira.ephemeral
    assert "Melee" in text_of(for_gm)
    assert "Melee" not in text_of(for_mira)


async def test_a_result_is_not_under_someone_elses_ping(table):
    await table.fight("v20", Rex=MIRA, Ilse=MIRA, Thug=THUG)
    await table.slash("Thug", "orders", defense="take")
    table.dice.faces = [2] * 20
    result = (await table.slash("Rex", "attack", target="Thug")).response
    assert not result.content
    assert table.user("Ilse").mention in table.history()[-1].content


async def test_foes_are_added_from_the_tracker(table):
    await table.slash("GM", "encounter start", system="v20")
    assert "Only the GM" in text_of(await table.press("Mira", "Add foes"))
    await table.press("GM", "Add foes")
    await table.pick("GM", "Thug")
    await table.pick("GM", "How many: 3")
    await table.press("GM", "Add them")
    for _ in range(2):
        await table.pick("GM", "Thug")
        await table.press("GM", "Add them")
    await table.wait(minutes=1)
    assert "Thug ×3" in text_of(table.history()[0])
    assert len((await table.log())["combatants"]) == 5


async def test_a_brief_result_says_what_befell_the_target_and_leaves_out_the_sums(table):
    await table.fight("v20", settings={"detail": "brief"}, Vera=VERA, Mira=f"{MIRA}, stake")
    await table.slash("Vera", "pass")
    table.dice.faces = [10] * 11 + [2] * 20
    shown = text_of(await table.slash("Mira", "attack", target="Vera", weapon="stake", aim="heart"))
    assert "staked through the heart" in shown
    assert "soaked" not in shown


async def test_a_brief_result_of_another_game(table):
    await table.fight("zerospace", settings={"detail": "brief"}, Vex=VEX, Brute=BRUTE)
    table.dice.faces = [6, 6, 1, 1]
    await table.slash("Vex", "attack", target="Brute")
    await table.slash("Brute", "dodge")
    assert "Breakdown" in labels_of(table.history()[-1])


async def test_a_result_is_not_under_the_ping_for_another_foe(table):
    await table.fight("v20", foes=["Guard", "Thug"], Rex=MIRA, Guard=THUG, Thug=THUG)
    await table.slash("GM", "orders", character="Thug", defense="take")
    table.dice.faces = [2] * 20
    assert not (await table.slash("Rex", "attack", target="Thug")).response.content
    assert "Guard's turn" in table.history()[-1].content
