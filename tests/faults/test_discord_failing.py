"""Discord is slow, flaky or will not take a message: each result is still posted once, and in order."""

import math

import pytest

from tests.bot.driver import THUG
from tests.faults.table import PLAYER, Table
from tests.standin import TOKEN, until

pytestmark = pytest.mark.asyncio(loop_scope="module")

TOO_LATE = {"status": 404, "code": 10062}
BAD_BODY = {"status": 400, "code": 50035}
PASSING = {
    "429": {"status": 429},
    "503": {"status": 503},
    "502 once stored": {"status": 502, "stored": True},
    "dropped": {"drop": True},
    "dropped once stored": {"drop": True, "stored": True},
}
each_passing_fault = pytest.mark.parametrize("fault", PASSING.values(), ids=PASSING)


async def assert_posted_once(table, move, label):
    await table.until_showing(label)
    await table.until_posted()
    assert await table.made(move) == [1]
    assert len(table.showing(label)) == 1


@each_passing_fault
async def test_a_result_is_posted_once_when_its_reply_fails(table, fault):
    struck = table.fail("callback", **fault)
    move = table.mark("shaken")
    await assert_posted_once(table, move, "shaken")
    assert struck.times == 0
    assert move.answer == table.showing("shaken")[0]


@each_passing_fault
async def test_a_result_is_posted_once_when_its_channel_post_fails(table, fault):
    table.fail("callback", **TOO_LATE)
    struck = table.fail("send", **fault)
    await assert_posted_once(table, table.mark("shaken"), "shaken")
    assert struck.times == 0


async def test_a_refusal_survives_a_dropped_connection(table):
    table.fail("callback", drop=True)
    await table.until_told(table.send("encounter pause", PLAYER), "GM")


async def test_an_outage_keeps_one_channels_posts_in_order_and_holds_up_no_other(host, table):
    table.fail("callback", **TOO_LATE)
    outage = table.fail("send", status=503, times=math.inf)
    table.mark("alpha")
    await until(lambda: table.calls("send", status=503))
    for label in ("beta", "gamma"):
        await table.until_told(table.mark(label), "Your move is made")

    other = await Table(host).begin()
    assert "delta" in (await other.mark("delta").reply()).text
    assert not table.showing("alpha")

    outage.lift()
    await table.until_posted()
    posted = [each for label in ("alpha", "beta", "gamma") for each in table.showing(label)]
    assert posted == host.discord.messages_in(table.channel)[-3:]


async def test_a_reply_that_hangs_holds_up_no_other_channel_and_its_own_not_for_long(host, table):
    table.fail("callback", delay=10 * 60)
    move = table.mark("hanging")
    await (await Table(host).begin()).mark("brisk").reply()
    await assert_posted_once(table, move, "hanging")
    assert move.callback is None


@pytest.mark.parametrize("fault", [None, {"drop": True, "stored": True}], ids=["plainly", "unacknowledged"])
async def test_a_slow_move_is_deferred_in_private_and_its_result_posted(host, table, fault):
    if fault:
        table.fail("callback", **fault)
    with host.being("defers"), host.being("stalled"):
        move = table.mark("tardy")
        await until(lambda: move.callback)

    await assert_posted_once(table, move, "tardy")
    await table.until_told(move, "Done.")


async def test_a_result_is_posted_in_the_channel_when_the_token_has_expired(host, table):
    expired = table.fail("edit_reply", status=401, code=50027)
    with host.being("defers"), host.being("stalled"):
        move = table.mark("tardy")
        await until(lambda: move.callback)

    await assert_posted_once(table, move, "tardy")
    await until(lambda: expired.times == 0)


async def test_a_private_answer_that_is_too_late_is_never_posted(host, table):
    earlier = len(host.discord.messages_in(table.channel))
    late = table.fail("callback", **TOO_LATE, times=3)
    table.send("status")
    table.send("encounter pause", PLAYER)
    table.send("encounter add", name="Lurker", stats=THUG)
    await table.until_showing("Lurker")
    await until(lambda: late.times == 0)
    await host.come_round()

    (announcement,) = host.discord.messages_in(table.channel)[earlier:]
    assert "knife" not in announcement.text


async def test_a_rejected_result_is_logged_and_sent_as_plain_text(host, table):
    prompt = await table.attack()
    for route in ("callback", "edit_reply", "send"):
        table.fail(route, **BAD_BODY)
    table.fail("edit", **BAD_BODY, times=math.inf)  # An edit of the tracker may come first.
    press = host.discord.press(prompt, "Take it", PLAYER)

    await table.until_told(press, "Done.")
    plain, *_ = await until(lambda: [each for each in table.showing("punch") if not each.body.get("embeds")])
    assert "Brawl" not in plain.text
    assert "difficulty" in plain.text.lower()
    await host.bot.until_output(
        f"ERROR bot.delivery.channels: Discord rejected a message to channel {table.channel.id}"
    )


async def test_a_result_rejected_in_every_form_does_not_block_the_next(table):
    table.fail("callback", **BAD_BODY)
    table.fail("send", **BAD_BODY, times=2)
    table.mark("poison")
    await table.until_showing("would not take this message")
    assert "wholesome" in (await table.mark("wholesome").reply()).text


async def test_a_rejected_private_answer_is_sent_as_plain_text_and_still_in_private(table):
    table.fail("callback", **BAD_BODY)
    answer = await table.do("status")
    assert answer.private
    assert "Mira" in answer.body["content"]


async def test_the_token_stays_out_of_the_log_even_when_an_error_quotes_it(host, table):
    table.fail("callback", **TOO_LATE)
    table.fail("send", status=503, message=f"No upstream for Bot {TOKEN}")
    table.mark("quoted")
    await host.until_logged("No upstream for Bot [token]")


async def test_a_deferral_is_completed_by_editing_it(host, table):
    with host.being("defers"), host.being("stalled"):
        table.mark("tardy")
        created = table.send("character create", name="Ines", stats=THUG)
        await until(lambda: created.callback)

    assert await created.reply() is created.original
    assert created.original.private
    assert table.calls("edit_reply", status=200)
