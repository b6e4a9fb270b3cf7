import discord
import pytest

from bot.fights.announcements import tracker_dispatch
from tests.bot.driver import MIRA, THUG, text_of


@pytest.fixture
async def table(table):
    table.user("GM", manage_messages=True)
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])
    await table.wait(minutes=1)
    await table.wait(minutes=1)
    return table


def trackers(table):
    return [each for each in table.history() if "Mage Revised fight · " in text_of(each)]


def edits(table):
    path = f"/messages/{trackers(table)[0].id}"
    return sum(each.method == "PATCH" and each.path.endswith(path) for each in table.env.http_requests)


async def test_it_shows_order_turn_health_actions_conditions_and_open_attacks(table):
    await table.slash("GM", "damage", character="Mira", amount=2, type="lethal")
    await table.slash("Mira", "condition", name="prone")
    await table.wait(minutes=1)
    assert "▶ `20` **Thug** · unhurt\n`19` **Mira** · hurt (−1) · prone" in text_of(*trackers(table))
    assert "`[X][X][ ][ ][ ][ ][ ]` · Willpower 5 · 1 action" in text_of(*trackers(table))
    await table.slash("GM", "attack", target="Mira")
    await table.wait(minutes=1)
    assert "Thug → Mira: knife" in text_of(*trackers(table))


async def test_the_first_change_shows_at_once_and_the_next_ones_share_an_edit(table):
    before = edits(table)
    for name in ("soaked", "cold", "cross", "hungry"):
        await table.slash("Mira", "condition", name=name)
    assert edits(table) == before + 1
    await table.wait(minutes=1)
    assert edits(table) == before + 2
    assert "soaked, cold, cross, hungry" in text_of(*trackers(table))


async def test_an_edit_that_a_restart_cut_off_is_made_afterwards(table):
    for name in ("soaked", "cold"):
        await table.slash("Mira", "condition", name=name)
    await table.restart()
    assert "soaked, cold" in text_of(*trackers(table))


async def test_a_deleted_tracker_is_posted_again_and_kept_true(table):
    await table.user("GM").delete(trackers(table)[0])
    await table.slash("Mira", "condition", name="soaked")
    await table.slash("Mira", "condition", name="cold")
    await table.wait(minutes=1)
    (tracker,) = trackers(table)
    assert "soaked, cold" in text_of(tracker)


async def test_it_is_pinned_where_allowed_until_the_fight_ends(table):
    allowed = discord.PermissionOverwrite(manage_messages=True)
    den = table.guild.create_text_channel("den", overwrites={table.guild.default_role: allowed})
    await table.slash("GM", "encounter start", channel=den)
    assert len(den.pinned_messages()) == 1
    await table.slash("GM", "encounter end", channel=den)
    await table.wait(minutes=1)
    assert not den.pinned_messages()
    assert "· over" in text_of(table.history(channel=den)[0])


async def test_a_condition_shows_in_the_status_at_once(table):
    await table.slash("Mira", "condition", name="blinded", rounds=2)
    assert "blinded (to round 2)" in text_of(await table.slash("Mira", "status"))


async def test_status_tells_what_was_missed_and_links_to_the_prompt(table):
    await table.slash("GM", "condition", name="cramped")
    await table.slash("Mira", "condition", name="soaked")
    await table.slash("GM", "settings set", name="deadline", value="1d 12h")
    await table.slash("GM", "attack", target="Mira", note="He lunges")
    prompt, status = table.history()[-1], await table.slash("Mira", "status")
    missed, _, waiting = (each.description for each in status.response.embeds)
    assert status.ephemeral
    assert missed == "Thug attacks Mira with knife\n> He lunges"
    assert f"<t:{int(table.now.timestamp()) + 36 * 3600}:R>" in waiting
    assert f"/{table.channel.id}/{prompt.id})" in waiting


async def test_status_elsewhere_lists_the_fights_that_wait_for_you(table):
    den, lobby = table.guild.create_text_channel("den"), table.guild.create_text_channel("lobby")
    await table.fight("v20", Mira=MIRA, Thug=THUG, channel=den)
    waiting = text_of(await table.slash("Mira", "status", channel=lobby))
    assert den.mention in waiting
    assert table.channel.mention not in waiting
    assert "No fight" in text_of(await table.slash("Thug", "status", channel=lobby))


async def test_of_two_copies_the_newer_is_kept_true(table):
    """An erasure sends a second copy of a tracker that was on its way."""
    services = table.bot.services
    services.outbox.send([tracker_dispatch(await services.fights.running(table.channel.id))])
    await table.slash("Mira", "condition", name="prone")
    await table.wait(minutes=1)
    assert ["prone" in text_of(each) for each in trackers(table)] == [False, True]
