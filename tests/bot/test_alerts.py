"""Those who must hear of a move that asks them nothing."""

import pytest

from tests.bot.driver import MIRA, THUG, labels_of, mentioning, text_of

WOUNDING = [9, 9, 2, *[9, 2, 2, 2, 2], *[2] * 10]


@pytest.fixture
async def by_post(table):
    await table.fight(Thug=THUG, Ox=THUG, Mira=MIRA, foes=["Thug", "Ox"], settings={"pace": "post"})
    return table


async def after(table, who, command, **options):
    seen = len(table.history())
    await table.slash(who, command, **options)
    return table.history()[seen:]


@pytest.mark.parametrize(
    ("weapon", "faces", "said"),
    [
        ("hold", [9, *[2] * 9], "Mira is left held."),
        ("sweep", [9, *[2] * 19], "Mira is left prone."),
        ("disarm", [9, 2, 2, *[9] * 4], "Mira is left disarmed."),
    ],
)
async def test_a_player_is_told_what_an_unasked_attack_left_them_with(by_post, weapon, faces, said):
    await by_post.slash("Mira", "orders", defense="take")
    by_post.dice.faces = list(faces)
    (notice,) = mentioning(by_post, "Mira", await after(by_post, "GM", "attack", target="Mira", weapon=weapon))
    assert said in notice.content


async def test_a_player_is_told_when_orders_spend_their_extra_action(by_post):
    await by_post.slash("Mira", "plan", extra=1)
    await by_post.slash("Mira", "orders", defense="dodge")
    by_post.dice.faces = [2] * 10
    (notice,) = mentioning(by_post, "Mira", await after(by_post, "GM", "attack", target="Mira", weapon="shotgun"))
    assert "Mira spent an extra action to dodge and is left prone." in notice.content


async def test_an_unasked_wound_pings_once_and_one_press_has_them_asked_again(by_post):
    await by_post.slash("Mira", "orders", defense="take")
    by_post.dice.faces = list(WOUNDING)
    (notice,) = mentioning(by_post, "Mira", await after(by_post, "GM", "attack", target="Mira"))
    assert "Mira took a wound" in notice.content
    assert labels_of(notice) == ["Ask me next time"]
    await by_post.restart()
    assert (await by_post.press("Bystander", "Ask me")).ephemeral
    await by_post.press("Mira", "Ask me")
    assert "already done" in text_of(await by_post.press("Mira", "Ask me", on=notice))
    await by_post.slash("GM", "attack", target="Mira")
    assert (await by_post.log())["waiting_for"] == ["Mira"]


async def test_a_prompt_in_the_same_move_is_the_only_ping(by_post):
    await by_post.slash("Mira", "orders", defense="take")
    await by_post.slash("GM", "pass")
    by_post.dice.faces = list(WOUNDING)
    posted = await after(by_post, "GM", "attack", target="Mira")
    (ping,) = mentioning(by_post, "Mira", posted)
    assert "your turn" in ping.content
    assert "Mira took a wound" in text_of(*posted)


async def test_with_no_remedy_there_is_their_status_and_the_gm_is_offered_the_end(by_post):
    posted = await after(by_post, "GM", "damage", character="Mira", amount=7, type="lethal")
    (notice,) = mentioning(by_post, "Mira", posted)
    assert labels_of(notice) == ["My status"]
    assert "End the fight" in labels_of(mentioning(by_post, "GM", posted)[0])


async def test_only_the_gm_ends_a_decided_fight_and_only_while_it_is_decided(table):
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    await table.slash("GM", "damage", character="Thug", amount=9, type="lethal")
    offer = next(each for each in table.history() if "One side is down" in each.content)
    await table.wait(seconds=3)
    assert "**Thug** · dead\n" in text_of(table.history()[0])
    assert "GM" in text_of(await table.press("Mira", "End the fight", on=offer))
    await table.slash("GM", "undo")
    assert "That has passed" in text_of(await table.press("GM", "End the fight", on=offer))
    await table.slash("GM", "damage", character="Thug", amount=9, type="lethal")
    await table.press("GM", "End the fight", on=offer)
    assert (await table.log())["ended"]
