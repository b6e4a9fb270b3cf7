"""What was released keeps working. Never record a release again to make these pass."""

import discord
import pytest

from tests.bot.driver import text_of
from tests.releases.record import BUTTONS, RELEASES
from tests.releases.replay import has_all_of, replaying

pytestmark = pytest.mark.parametrize(
    "release",
    sorted(each for each in RELEASES.iterdir() if not each.name.endswith(BUTTONS)),
    ids=lambda folder: folder.name,
)


@pytest.fixture
async def table(release, tmp_path):
    async with replaying(release, tmp_path) as table:
        table.channel = table.channels["table"]
        yield table


async def press_old(table, who, place, label):
    view = discord.ui.View().add_item(discord.ui.Button(label=label, custom_id=table.recorded["buttons"][place][label]))
    view.stop()
    message = await table.bot.get_channel(table.channels[place].id).send("An old prompt", view=view)
    return text_of(await table.press(who, label, on=message))


async def test_the_log_opens_whole(table):
    assert has_all_of(table.recorded["log"], await table.log())


async def test_a_storyteller_fight_plays_on_and_writes_back(table):
    table.dice.faces = [9, 9, 2, *[2, 2, 2], *[9, 2, 2, 2, 2], *[2] * 20]
    assert "Thug 2 hits Mira with knife: 1 lethal" in await press_old(table, "Mira", "table", "Dodge")
    assert "posted attack is not made" in text_of(*table.history()[-3:])
    await table.slash("GM", "encounter end")
    assert "[X][/][ ]" in text_of(await table.slash("Mira", "character show"))


async def test_undo_reaches_back_into_the_released_moves(table):
    await table.slash("GM", "undo")
    assert (await table.log())["turn"] == "Thug 2"


async def test_its_deadlines_still_fall_due(table):
    await table.wait(hours=25)
    assert "Time ran out for Mira" in text_of(*table.history())


async def test_a_rough_magic_ruling_plays_on(table):
    assert "Seer blocks Witch's Torment" in await press_old(table, "GM", "duel", "Allow")


async def test_an_attack_with_no_encounter_plays_on(table):
    table.dice.faces = [9, 2, 2, 2, *[9, 2, 2, 2]]
    assert "Mira dodges" in await press_old(table, "Mira", "lobby", "Dodge")
