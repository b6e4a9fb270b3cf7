import pytest

from rules import limits
from tests.bot.driver import MIRA, THUG, text_of

POST = "She vaults the *bar*.\n\nGlass flies."


async def use_as_note(table, who, text):
    return await choose(table, who, await table.user(who).send(table.channel, text))


async def choose(table, who, post):
    await table.env.settle()
    result = table.check(await table.user(who).context_menu(table.channel, "Use as my next note", post))
    assert result.ephemeral
    return text_of(result)


async def notes(table):
    return [each["note"] for each in (await table.log())["moves"] if each["note"]]


def link_to(table, post):
    return f"](https://discord.com/channels/{table.guild.id}/{table.channel.id}/{post.id})"


@pytest.mark.parametrize("detail", ["full", "brief"])
async def test_a_post_is_linked_from_one_move_and_logged_even_after_a_restart(table, detail):
    await table.fight(settings={"detail": detail}, Mira=MIRA, Thug=THUG)
    post = await table.user("Mira").send(table.channel, POST)
    await choose(table, "Mira", post)
    await table.restart()
    await table.slash("Mira", "orders", defense="take")
    await table.press("Mira", "Pass")
    await table.slash("Thug", "pass")
    await table.slash("Mira", "pass")
    shown = text_of(*table.history())
    assert (shown.count(link_to(table, post)), shown.count("Glass flies")) == (1, 1)
    assert await notes(table) == ["She vaults the *bar*.\nGlass flies."]


async def test_a_post_made_through_a_webhook_is_accepted(table):
    await table.fight(Mira=MIRA, Thug=THUG)
    post = await table.guild.create_webhook(table.channel, "Tupperhook").send("She ducks.", username="Mira")
    await choose(table, "Mira", post)
    await table.slash("Mira", "attack", target="Thug")
    assert link_to(table, post) in text_of(*table.history())
    assert await notes(table) == ["She ducks."]


async def test_a_result_comes_below_the_post_that_it_links_to(table):
    await table.fight(Mira=MIRA, Thug=THUG)
    await use_as_note(table, "Mira", POST)
    await table.press("Mira", "Pass")
    shown = text_of(*table.history())
    assert shown.index(POST) < shown.index("Mira passes")


async def test_a_post_can_be_taken_back(table):
    await table.fight(Mira=MIRA, Thug=THUG)
    await use_as_note(table, "Mira", POST)
    await table.press("Mira", "Never mind")
    await table.slash("Mira", "pass")
    assert not await notes(table)


async def test_refusals(table):
    assert "no encounter" in await use_as_note(table, "Mira", POST)
    await table.fight(Mira=MIRA, Thug=THUG)
    assert "your own" in await choose(table, "Mira", await table.user("Thug").send(table.channel, POST))
    assert "your own" in await choose(table, "Mira", (await table.slash("Mira", "roll", dice="3")).response.message)
    assert "no combatant" in await use_as_note(table, "Ann", POST)


async def test_a_post_that_waits_is_exported_and_erased(table):
    await table.fight(Mira=MIRA, Thug=THUG)
    await use_as_note(table, "Mira", POST)
    assert b"Glass" in await (await table.slash("Mira", "privacy export")).response.attachments[0].read()
    await table.slash("Mira", "privacy delete", confirm=True)
    assert b"Glass" not in table.database.read_bytes()


@pytest.mark.parametrize("detail", ["full", "brief"])
@pytest.mark.parametrize("letter", ["§", "*"])
async def test_the_longest_note_is_shown_whole(table, detail, letter):
    await table.fight(settings={"detail": detail}, Mira=MIRA, Thug=THUG)
    await table.slash("Mira", "orders", defense="take")
    await table.slash("Mira", "pass")
    await table.slash("Thug", "attack", target="Mira", note=letter * limits.NOTE_LENGTH)
    assert text_of(*table.history()).count("§" if letter == "§" else "\\*") == limits.NOTE_LENGTH
    await table.slash("Mira", "status")


async def test_the_longest_note_fits_with_no_encounter(table):
    note = "*" * limits.NOTE_LENGTH
    await table.slash("Mira", "attack", target="Thug", pool="100", note=note)
    await table.slash("Mira", "dodge", pool="100", incoming=3, note=note)
    await table.slash("Mira", "roll", dice=f"100 # {note}")
