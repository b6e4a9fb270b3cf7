"""A channel that is archived, locked, deleted or forbidden to the bot."""

import asyncio
import math

import pytest
from discord import Permissions

from bot.fights.running import MOVES_WAITING
from tests.faults.host import HOUR
from tests.faults.table import PLAYER, Table
from tests.standin import payloads, until
from tests.standin.payloads import EVERY_PERMISSION

pytestmark = pytest.mark.asyncio(loop_scope="module")

CHANNEL_CALLS = ("send", "edit", "pin")


async def waiting_on_a_deadline(host, **where):
    table = await Table(host, **where).begin(pace="post")
    prompt = await table.attack()
    await table.until_quiet()
    return table, prompt


def forbid(table, permission, code=50013):
    table.discord.app_permissions = EVERY_PERMISSION & ~Permissions(**{permission: True}).value
    return [table.fail(each, status=403, code=code, times=math.inf) for each in CHANNEL_CALLS]


def allow(table, faults):
    table.discord.app_permissions = EVERY_PERMISSION
    for each in faults:
        each.lift()


async def test_in_an_archived_thread_the_post_goes_before_the_edits(host):
    table, prompt = await waiting_on_a_deadline(host, thread=True)
    host.discord.archive(table.channel)
    table.fail("send", delay=0.2)
    host.skip(24 * HOUR)

    await table.until_showing("Time ran out")
    await until(lambda: not prompt.components)
    await table.until_quiet()
    assert not table.calls("edit", status=400)


async def test_a_locked_thread_pauses_the_fight_until_it_is_unlocked(host):
    table, _ = await waiting_on_a_deadline(host, thread=True)
    host.discord.archive(table.channel, locked=True)
    host.skip(19 * HOUR)  # The reminder finds it locked.
    await table.until_stored("id IN (SELECT encounter_id FROM prompts WHERE stopped_at IS NOT NULL)")
    host.skip(48 * HOUR)
    await host.come_round()
    assert len(table.calls(*CHANNEL_CALLS, status=403)) == 1

    host.discord.unarchive(table.channel)
    await table.do("encounter resume")
    await table.until_posted()
    assert table.showing("The fight is paused")
    assert await table.time_left() == [5]


@pytest.mark.parametrize("announced", [True, False], ids=["announced", "found out"])
async def test_a_deleted_channels_fight_ends_and_nothing_waits_for_it(host, announced):
    table, _ = await waiting_on_a_deadline(host)
    host.discord.delete_channel(table.channel, announced=announced)
    if not announced:
        host.skip(19 * HOUR)

    await table.until_stored("ended_at IS NOT NULL")
    await table.until_quiet()
    assert await table.time_left() == []
    await host.come_round()
    calls = len(host.discord.calls)
    await host.come_round()
    assert not [each for each in host.discord.calls[calls:] if each.status == 404]


async def test_a_tracker_edit_that_was_held_back_is_not_sent_to_a_deleted_channel(host, table):
    await table.until_quiet()
    slow = table.fail("edit", until=asyncio.Event(), stored=True)
    await table.mark("shown").reply()
    await until(lambda: "shown" in table.tracker.text)
    await table.mark("held back").reply()
    await table.until_posted()

    calls = len(host.discord.calls)
    host.discord.delete_channel(table.channel)
    await table.until_stored("ended_at IS NOT NULL")
    await table.until_posted()
    slow.until.set()
    await table.until_quiet()
    assert not [each for each in host.discord.calls[calls:] if each.status == 404]


async def test_a_fight_that_is_being_started_as_its_channel_is_deleted_ends(host):
    table = Table(host)
    await table.do("status")
    with host.being("stalled"):
        table.send("encounter start")
        await host.until_logged("stalled noting_result")
        host.discord.delete_channel(table.channel)
        await table.until_all_arrived()

    await table.until_stored("ended_at IS NOT NULL")
    await table.until_posted()


async def test_a_deleted_channels_fight_ends_once_the_database_works_again(host, table):
    await table.until_quiet()
    with host.being("read_only"):
        host.discord.delete_channel(table.channel)
        await host.until_logged("The database failed")

    await table.until_stored("ended_at IS NOT NULL")
    await table.until_quiet()


async def test_a_deleted_channels_fight_ends_though_its_queue_of_moves_is_full(host, table):
    await table.until_quiet()
    with host.being("stalled"):
        for number in range(MOVES_WAITING + 1):
            table.mark(f"mark {number}")
        await table.until_all_arrived()
        await table.until_told(table.mark("one too many"), "moves are waiting")
        host.discord.delete_channel(table.channel)
        await table.until_all_arrived()

    await table.until_stored("ended_at IS NOT NULL")
    await table.until_quiet()


async def test_a_channel_that_was_wrongly_reported_as_deleted_can_hold_another_fight(host):
    table, _ = await waiting_on_a_deadline(host)
    table.fail("send", status=404, code=10003)
    host.skip(19 * HOUR)
    await table.until_stored("ended_at IS NOT NULL")
    await table.until_quiet()

    await table.begin()
    await table.mark("still here").reply()
    await until(lambda: any(each.pinned and "still here" in each.text for each in host.discord.messages))


async def test_a_post_that_is_stored_after_its_channel_was_deleted_is_dropped(host):
    table = Table(host)
    forbid(table, "view_channel")  # Or the command would be taken as proof that the channel is there.
    host.discord.delete_channel(table.channel)
    await table.until_all_arrived()
    host.discord.fail("callback", status=404, code=10062)
    with host.being("stalled"):
        roll = table.send("roll", dice="3d10")
        await host.until_logged("stalled noting_result")

    await host.until_rows(f"SELECT 1 FROM loose_rolls WHERE interaction_id = {roll.id}")
    await table.until_posted()


async def test_a_tracker_that_waits_for_a_forbidden_channel_is_given_up_once_that_is_deleted(host, table):
    await table.until_quiet()
    forbid(table, "view_channel", code=50001)
    await table.until_told(table.mark("refused"), "View Channel")
    await until(lambda: table.calls("edit", status=403))
    await table.do("encounter end")
    await table.until_stored("ended_at IS NOT NULL")
    await table.until_posted()
    await host.come_round()
    await host.come_round()  # So that the tracker's rest is over.

    host.discord.delete_channel(table.channel)
    await table.until_quiet()


async def ending_slowly(host):
    """The tracker's last edit is made, and its answer waits for the event that is returned."""
    table = Table(host)
    await table.do("encounter start")
    await until(lambda: table.calls("pin", status=204) and table.calls("edit", status=200))
    slow = table.fail("edit", until=asyncio.Event(), stored=True)
    await table.do("encounter end")
    await until(lambda: not table.tracker.components)
    return table, slow.until


async def test_a_tracker_is_not_unpinned_in_a_channel_deleted_during_its_last_edit(host):
    table, answer = await ending_slowly(host)
    calls = len(host.discord.calls)
    host.discord.delete_channel(table.channel)
    await table.until_all_arrived()
    answer.set()
    await table.until_quiet()
    assert not [each for each in host.discord.calls[calls:] if each.status == 404]


async def test_a_tracker_is_unpinned_though_a_post_is_refused_during_its_last_edit(host):
    table, answer = await ending_slowly(host)
    tracker = table.tracker
    table.fail("send", status=403, code=50013)
    host.discord.fail("callback", status=404, code=10062)
    table.send("roll", dice="3d10")
    await host.until_logged("must wait")
    answer.set()
    await until(lambda: not tracker.pinned)


async def test_a_server_that_has_gone_has_its_deadlines_stopped(host):
    table, _ = await waiting_on_a_deadline(host)
    table.fail("send", status=404, code=10004, times=math.inf)
    host.skip(19 * HOUR)
    await table.until_stored("id IN (SELECT encounter_id FROM prompts WHERE stopped_at IS NOT NULL)")


@pytest.mark.parametrize(
    ("thread", "permission", "named"),
    [(False, "view_channel", "View Channel"), (True, "send_messages_in_threads", "Send Messages in Threads")],
)
async def test_a_lost_permission_is_named_at_the_next_interaction_and_never_retried(host, thread, permission, named):
    table, _ = await waiting_on_a_deadline(host, thread=thread)
    faults = forbid(table, permission)
    host.skip(24 * HOUR)
    await until(lambda: table.calls("send", status=403))

    await table.until_told(table.send("status", PLAYER), named)
    await table.until_told(table.send("encounter pause", PLAYER), named)
    await host.come_round()
    assert len(table.calls(*CHANNEL_CALLS, status=403)) == 1

    allow(table, faults)
    await table.do("status")
    await table.until_quiet()
    assert len(table.showing("Time ran out")) == 1


async def test_where_the_bot_may_not_post_the_fight_goes_on_through_its_answers(host, table):
    await table.until_quiet()
    faults = forbid(table, "view_channel", code=50001)
    for label in ("alpha", "beta", "gamma"):
        await table.until_told(table.mark(label), "View Channel")
        await host.come_round()
    # A foe's stats are answered in private, so the public result needs a followup.
    secret = table.send("encounter add", name="Lurker", stats="Str 5")
    await table.until_showing("Lurker")

    assert secret.original.private
    assert [len(table.showing(each)) for each in ("alpha", "beta", "gamma")] == [1, 1, 1]
    assert len(table.calls(*CHANNEL_CALLS, status=403)) == 1

    allow(table, faults)
    await table.do("status")
    await until(lambda: "Lurker" in table.tracker.text)


async def test_a_deleted_tracker_is_posted_again(host, table):
    await table.until_quiet()
    table.tracker.deleted = True
    await table.mark("tracked").reply()
    await until(lambda: any(each.pinned for each in host.discord.messages_in(table.channel)))
    assert "tracked" in table.tracker.text


async def test_a_thread_that_the_bot_is_not_in_is_told_how_to_add_it_and_unseen_prompts_wait(host):
    table, _ = await waiting_on_a_deadline(host, thread=True)
    faults = [table.fail(each, status=403, code=50001, times=math.inf) for each in CHANNEL_CALLS]
    host.skip(25 * HOUR)
    await host.until_rows(f"SELECT 1 FROM posts WHERE channel_id = {table.channel.id} AND message LIKE '%Time ran%'")
    await until(lambda: table.calls(*CHANNEL_CALLS, status=403))
    assert await table.time_left() == []
    await table.until_told(table.send("status"), f"mention <@{payloads.APPLICATION_ID}>")

    await host.come_round()
    allow(table, faults)
    await table.do("status")
    await table.until_showing("Time ran out")
    await table.until_posted()
    assert await table.time_left() == [24]


async def test_a_tracker_is_pinned_once_the_bot_is_added_to_its_thread(host):
    table = Table(host, thread=True)
    faults = [table.fail(each, status=403, code=50001, times=math.inf) for each in CHANNEL_CALLS]
    await table.do("encounter start")
    await until(lambda: table.calls("pin", status=403) and table.calls("edit", status=403))
    await host.come_round()

    allow(table, faults)
    await table.do("status")
    await until(lambda: any(each.pinned for each in host.discord.messages_in(table.channel)))


async def test_a_voice_chat_needs_connect(host):
    table = Table(host)
    table.channel = host.discord.add_channel(voice=True)
    forbid(table, "connect", code=50001)
    await table.until_told(table.send("encounter start"), "I lack Connect")
