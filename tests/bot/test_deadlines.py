import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, labels_of, text_of


@pytest.fixture
async def attacked(table):
    """Mira has 24 hours to answer a knife."""
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"], settings={"pace": "post"})
    await table.slash("GM", "attack", target="Mira")
    return table


async def is_waiting(table):
    return (await table.log())["waiting_for"] == ["Mira"]


def reminders(table):
    return [each for each in table.history() if "reminder" in each.content]


async def test_the_prompt_shows_its_deadline(attacked):
    due = int(attacked.now.timestamp()) + 24 * 3600
    assert f"<t:{due}:R>" in attacked.history()[-1].content


async def test_one_reminder_comes_when_three_quarters_have_gone(attacked):
    prompt = attacked.history()[-1]
    await attacked.wait(hours=17, minutes=59)
    assert not reminders(attacked)
    await attacked.wait(minutes=2)
    await attacked.wait(hours=2)
    (reminder,) = reminders(attacked)
    assert attacked.user("Mira").mention in reminder.content
    assert labels_of(reminder) == labels_of(prompt)
    assert not next(each for each in attacked.history() if each.id == prompt.id).components
    await attacked.wait(hours=4)
    assert not await is_waiting(attacked)


async def test_running_out_defends_without_spending_and_says_so(attacked):
    attacked.dice.faces = [9, 2, 3, 4, 5, *[8, 2, 3], *[9, 2, 3, 4, 5, 5]]
    await attacked.wait(hours=25)
    assert "Time ran out for Mira" in text_of(attacked.history()[-3])
    assert "Mira parries Thug's knife" in text_of(attacked.history()[-3])
    assert (await attacked.combatant("Mira"))["willpower"] == 5


@pytest.mark.parametrize(("policy", "waiting", "first_roll"), [("take", False, ["attack"]), ("wait", True, [])])
async def test_the_other_policies(attacked, policy, waiting, first_roll):
    await attacked.slash("GM", "settings set", name="on_timeout", value=policy)
    await attacked.wait(hours=25)
    assert await is_waiting(attacked) == waiting
    assert [each["kind"] for each in (await attacked.log())["rolls"]][:1] == first_roll


async def test_a_gm_is_only_reminded(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"], settings={"pace": "post"})
    await table.wait(days=3)
    await table.wait(days=3)
    assert (await table.log())["turn"] == "Thug"
    assert len(reminders(table)) == 1


async def test_a_live_fight_has_no_deadline_until_one_is_set(table):
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])
    await table.slash("GM", "attack", target="Mira")
    await table.wait(days=9)
    await table.slash("GM", "settings set", name="deadline", value="90s")
    await table.wait(seconds=80)
    assert await is_waiting(table)
    await table.wait(seconds=11)
    assert not await is_waiting(table)


async def test_a_pause_stops_the_clock(attacked):
    await attacked.wait(hours=10)
    await attacked.slash("GM", "encounter pause")
    assert "paused" in await attacked.refused("Mira", "dodge")
    await attacked.wait(days=5)
    await attacked.restart(days=1)
    await attacked.press("GM", "Resume")
    await attacked.wait(hours=13)
    assert await is_waiting(attacked)
    await attacked.wait(hours=2)
    assert not await is_waiting(attacked)


async def test_downtime_is_given_back_and_no_more(attacked):
    await attacked.wait(hours=10)
    await attacked.restart(days=3)
    await attacked.wait(hours=13)
    assert await is_waiting(attacked)
    await attacked.wait(hours=2)
    assert not await is_waiting(attacked)


async def test_a_defenders_clock_stops_while_the_gm_is_asked(table):
    cast = {"Witch": "Willpower 5; Powers: Torment", "Seer": "Willpower 4; Powers: Telepathy, Blast"}
    await table.fight("zerospace", settings={"pace": "post"}, **cast)
    table.dice.faces = [4, 4]
    await table.slash("Witch", "attack", target="Seer")
    await table.wait(hours=10)
    await table.press("Seer", "Block with Telepathy")
    await table.wait(days=4)
    await table.press("GM", "Refuse")
    assert labels_of(table.history()[-1]) == ["Block with Blast", "Take it", "Why not?"]
    await table.wait(hours=13)
    assert (await table.log())["waiting_for"] == ["Seer"]
    await table.wait(hours=2)
    assert (await table.log())["waiting_for"] == []


async def test_undo_gives_a_fresh_deadline(attacked):
    await attacked.wait(hours=25)
    await attacked.slash("GM", "undo")
    await attacked.wait(hours=23)
    assert await is_waiting(attacked)


@pytest.mark.parametrize(("closing", "told"), [("deadline", "time ran out"), ("gm", "the GM answered")])
async def test_a_typed_defense_that_just_missed_its_prompt_is_refused_once(table, closing, told):
    await table.fight("zerospace", Brute=BRUTE, Ox=BRUTE, Vex=VEX, foes=["Brute", "Ox"], settings={"pace": "post"})
    await table.slash("GM", "settings set", name="on_timeout", value="take")
    table.dice.faces = [4, 4, *[6, 6], *[4, 4]]
    await table.slash("GM", "attack", target="Vex")
    await table.slash("GM", "attack", target="Vex")
    await (table.wait(hours=25) if closing == "deadline" else table.slash("GM", "take", character="Vex"))
    await table.restart()
    assert told in await table.refused("Vex", "block")
    assert "Vex blocks Ox's punch" in text_of(await table.slash("Vex", "block"))


async def test_a_fight_that_nobody_plays_pauses_until_someone_does(table):
    await table.fight(Thug=THUG, Mira=MIRA, settings={"pace": "post"})
    for _ in range(4):
        await table.wait(hours=25)
    log = await table.log()
    assert (log["round"], log["paused"]) == (1, True)
    await table.press("Mira", "Resume")
    assert (await table.log())["turn"] == "Thug"


@pytest.mark.parametrize("typed", ["soon", "24", "-1h"])
async def test_an_unreadable_duration_is_refused_with_an_example(attacked, typed):
    assert "24h" in await attacked.refused("GM", "settings set", name="deadline", value=typed)
