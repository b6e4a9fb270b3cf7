"""A press's own answer turns its prompt into the result, or else retires it. Neither calls the channel."""

import pytest

from tests.bot.driver import MIRA, THUG, labels_of, mentioning, text_of


@pytest.fixture
async def table(table):
    """Thug's attack on Mira and Ox's on Ash are both open."""
    await table.fight("v20", Thug=THUG, Ox=THUG, Mira=MIRA, Ash=MIRA)
    await table.slash("Thug", "attack", target="Mira")
    await table.slash("Ox", "attack", target="Ash")
    table.dice.faces = [2] * 40
    return table


def prompt_of(table, who):
    (prompt,) = mentioning(table, who, (each for each in table.history() if "Take it" in "".join(labels_of(each))))
    return prompt


def as_it_is_now(table, message):
    return next(each for each in table.history() if each.id == message.id)


def channel_calls(table):
    """The calls to the channel so far, the tracker's aside."""
    paths = (each.path for each in table.env.http_requests)
    return [each for each in paths if "/channels/" in each and str(table.history()[0].id) not in each]


async def test_a_result_takes_its_prompts_place_and_the_next_ping_comes_in_a_new_message(table):
    prompts, calls, seen = [prompt_of(table, each) for each in ("Mira", "Ash")], channel_calls(table), table.history()
    await table.press("Mira", "Take it", on=prompts[0])
    await table.press("Ash", "Take it", on=prompts[1])

    first, second = (as_it_is_now(table, each) for each in prompts)
    assert (first.embeds[0].title, first.content, labels_of(first)) == ("Thug misses Mira with knife", "", [])
    assert (second.embeds[0].title, second.content, labels_of(second)) == ("Ox misses Ash with knife", "", [])
    (turn,) = table.history()[len(seen) :]
    assert mentioning(table, "Mira", [turn])
    assert [each.title for each in turn.embeds] == ["Mira's turn"]
    assert channel_calls(table) == calls


async def test_results_stay_in_the_order_of_their_moves(table):
    earlier = prompt_of(table, "Mira")
    await table.press("Ash", "Take it", on=prompt_of(table, "Ash"))
    calls = channel_calls(table)
    await table.press("Mira", "Take it", on=earlier)

    shown = text_of(*table.history())
    assert shown.index("Ox misses Ash") < shown.index("Thug misses Mira") < shown.rindex("Mira's turn")
    retired = as_it_is_now(table, earlier)
    assert (text_of(retired), labels_of(retired)) == ("Thug attacks Mira with knife", [])
    assert channel_calls(table) == calls


@pytest.mark.parametrize("gap", ["wait", "restart"])
async def test_the_result_of_an_old_prompt_comes_at_the_foot_of_the_channel(table, gap):
    prompt = prompt_of(table, "Mira")
    await getattr(table, gap)(hours=5)
    calls = channel_calls(table)
    await table.press("Mira", "Take it", on=prompt)

    result = table.history()[-2]
    assert (result.id != prompt.id, "Thug misses Mira" in text_of(result)) == (True, True)
    assert not labels_of(as_it_is_now(table, prompt))
    assert channel_calls(table) == calls


async def test_a_typed_answer_takes_an_old_prompts_buttons_off_through_the_channel(table):
    recent, old, calls = prompt_of(table, "Mira"), prompt_of(table, "Ash"), channel_calls(table)
    await table.slash("Mira", "take")
    assert channel_calls(table) == calls
    await table.wait(hours=5)
    await table.slash("Ash", "take")

    assert [labels_of(as_it_is_now(table, each)) for each in (recent, old)] == [[], []]
    assert [each.rpartition("/")[2] for each in channel_calls(table)[len(calls) :]] == [str(old.id)]


async def test_a_result_that_pings_is_a_new_message(table):
    await table.slash("GM", "settings set", name="detail", value="brief")
    prompt = prompt_of(table, "Mira")
    await table.press("Mira", "Take it", on=prompt)

    last = table.history()[-1]
    assert last.id != prompt.id
    assert last.content.index("Thug misses Mira") < last.content.index(table.user("Mira").mention)


async def test_a_foes_result_takes_the_place_of_the_gms_ping(table):
    await table.slash("GM", "encounter end")
    await table.fight("v20", Mira=MIRA, Thug=THUG, foes=["Thug"])
    await table.slash("Mira", "attack", target="Thug")
    ping, calls = table.history()[-1], channel_calls(table)
    await table.press("GM", "Answer for Thug")
    await table.press("GM", "Take it")

    result = as_it_is_now(table, ping)
    assert (result.embeds[0].title, result.content, labels_of(result)) == ("Mira misses Thug with sword", "", [])
    assert not [
        each for each in channel_calls(table)[len(calls) :] if str(ping.id) in each or each.endswith("messages")
    ]


async def test_a_brief_result_outlasts_the_prompt_and_the_ping_that_shared_its_message(table):
    await table.slash("GM", "settings set", name="detail", value="brief")
    shared = (await table.slash("Mira", "take")).response
    result, _, ping = shared.content.rpartition("\n\n")
    await table.press("Mira", "Pass", on=shared)

    retired = as_it_is_now(table, shared)
    assert table.user("Mira").mention in ping
    assert (text_of(retired), labels_of(retired)) == (result, ["Breakdown"])
