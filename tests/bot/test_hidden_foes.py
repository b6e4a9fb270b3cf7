import pytest

from tests.bot.driver import BRUTE, MIRA, THUG, VEX, labels_of, text_of
from tests.bot.files import on_disk


@pytest.fixture(params=["on", "off"])
async def ambush(table, request):
    await table.fight("v20", foes=["Thug"], settings={"hide_foes": request.param}, Mira=MIRA, Thug=THUG)
    added = await table.slash("GM", "encounter add", name="Lurker", stats=THUG, count=2, squad=True, hidden=True)
    assert added.ephemeral
    assert "Lurker 1" in text_of(added)
    return table


async def all_that_mira_can_learn(table):
    await table.wait(minutes=1)
    status = await table.slash("Mira", "status")
    exported = await table.slash("Mira", "privacy export")
    parts = [
        text_of(*table.history("Mira")),
        labels_of(status.response),
        await table.log("Mira"),
        await exported.response.attachments[0].read(),
        *[await file.read() for each in table.history() for file in each.attachments],
        await table.complete("Mira", "attack", "target"),
        await table.complete("Mira", "encounter reveal", "character"),
        await table.refused("Mira", "attack", target="nobody"),
        await table.refused("Mira", "encounter reveal", character="nobody"),
    ]
    return str(parts)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("damage", {"character": "Lurker 1", "amount": 1}),
        ("condition", {"character": "Lurker", "name": "prone"}),
        ("spend", {"character": "Lurker 1", "points": "Willpower", "note": "The Lurker waits"}),
        ("encounter remove", {"character": "Lurker 1"}),
        ("undo", {}),
        ("encounter end", {}),
    ],
)
async def test_players_learn_nothing(ambush, command, options):
    result = await ambush.slash("GM", command, **options)
    assert result.ephemeral or command == "encounter end"
    assert "Lurker" not in await all_that_mira_can_learn(ambush)


async def test_the_gm_sees_them_and_reveals_them_by_button(ambush):
    assert (await ambush.combatant("Lurker 1"))["hidden"]
    assert "Lurker" in await ambush.complete("GM", "encounter reveal", "character")
    status = await ambush.slash("GM", "status")
    assert "**Lurker ×2** · unhurt, hidden" in text_of(status)
    await ambush.press("GM", "Reveal Lurker ×2")
    assert "Lurker 1 and Lurker 2 appear" in text_of(*ambush.history())
    assert "Done." not in [each.content for each in ambush.history("GM")[-3:]]


async def test_the_gm_sees_a_hidden_foes_sheet_and_rolls_for_it_with_only_the_dice_shown(ambush):
    assert "Strength 3" in text_of(await ambush.slash("GM", "character show", name="Lurker 1"))
    rolled = await ambush.slash(
        "GM", "roll", dice="dex+brawl wp # the Lurker creeps", character="Lurker 1", extended=99
    )
    assert rolled.ephemeral
    assert "Dex 2 + Brawl 2" in text_of(rolled)
    await ambush.press("GM", "Roll again")
    assert all("\n4 dice at difficulty 6\n" in text_of(each) for each in ambush.history()[-2:])
    assert (await ambush.combatant("Lurker 1"))["willpower"] == 1
    assert "Lurker" not in await all_that_mira_can_learn(ambush)


@pytest.mark.parametrize("hidden", [True, False])
@pytest.mark.parametrize("elsewhere", [False, True])
async def test_a_saved_character_who_is_a_foe_keeps_its_secrets(table, hidden, elsewhere):
    await table.slash("GM", "character create", name="Marchioness", stats="Dex 5, Brawl 4")
    await table.fight(Mira=THUG)
    await table.slash("GM", "encounter add", name="Stranger", template="Marchioness", hidden=hidden)
    channel = table.guild.create_text_channel("lounge") if elsewhere else table.channel
    for command, options in (
        ("roll", {"dice": "dex+brawl"}),
        ("roll", {"dice": "dex+brawl", "character": "Marchioness"}),
        ("odds", {"dice": "dex+brawl", "character": "Marchioness"}),
        ("spend", {"points": "Willpower", "character": "Marchioness"}),
        ("dodge", {}),
    ):
        assert (await table.slash("GM", command, channel=channel, **options)).ephemeral
    public = text_of(*table.history(channel=channel))
    assert public.count("9 dice at difficulty 6") == 2
    assert [each for each in ("Dex 5", "Marchioness", *["Stranger"] * hidden) if each in public] == []


async def test_a_foe_keeps_its_secrets_while_its_saved_character_fights_elsewhere(table):
    other = table.guild.create_text_channel("other")
    await table.slash("GM", "character create", name="Marchioness", stats="Dex 5, Brawl 4")
    await table.slash("Bob", "encounter start", channel=other)
    await table.slash("GM", "encounter join", channel=other)
    await table.fight(Mira=THUG)
    await table.slash("GM", "encounter add", name="Stranger", template="Marchioness", hidden=True, count=2)
    for command in ("roll", "odds"):
        assert (await table.slash("GM", command, dice="dex+brawl")).ephemeral
    assert "Marchioness" not in text_of(*table.history())


async def test_newcomers_are_numbered_as_if_nobody_were_hidden(ambush):
    added = await ambush.slash("GM", "encounter add", name="Lurker", stats=THUG, count=2)
    assert "Lurker 1 and Lurker 2 join" in text_of(*ambush.history())
    assert (await ambush.combatant("Lurker 4"))["hidden"]
    assert "it is now Lurker 4" in text_of(added)


async def test_a_player_undoes_their_own_move_under_a_hidden_foes(ambush):
    await ambush.slash("Mira", "condition", name="prone")
    await ambush.slash("GM", "damage", character="Lurker 1", amount=1)
    assert "Undone" in text_of(await ambush.slash("Mira", "undo"))
    assert (await ambush.combatant("Lurker 1"))["health"] == "/"
    assert "Lurker 1 takes" in await ambush.in_private("GM", "undo")
    assert (await ambush.combatant("Lurker 1"))["health"] == ""
    assert (await ambush.combatant("Mira"))["conditions"] == []


async def test_a_player_undoes_their_own_move_under_a_foes_secret_plan(table):
    await table.fight("v20", foes=["Thug"], Mira=MIRA, Thug=THUG)
    await table.slash("Mira", "condition", name="prone")
    await table.slash("GM", "plan", character="Thug", defenses=2)
    assert "Undone" in text_of(await table.slash("Mira", "undo"))
    assert (await table.combatant("Mira"))["conditions"] == []
    assert [each["undone"] for each in (await table.log())["moves"][-3:-1]] == [True, False]


async def test_a_player_undoes_the_end_of_a_round_and_a_foe_keeps_its_new_orders(table):
    await table.fight("zerospace", foes=["Brute"], Brute=BRUTE, Vex=VEX)
    await table.slash("GM", "pass")
    await table.slash("Vex", "pass")
    await table.slash("GM", "orders", character="Brute", defense="take")
    assert "Undone" in text_of(await table.slash("Vex", "undo"))
    fight = await table.bot.services.fights.running(table.channel.id)
    assert (fight.state.round, fight.state[1].orders.defense) == (1, "take")


async def test_a_join_that_chose_the_game_is_not_undone_from_under_a_foe_of_that_game(table):
    await table.slash("Vex", "character create", name="Vex", stats=VEX, system="zerospace")
    await table.slash("GM", "encounter start")
    await table.slash("Vex", "encounter join")
    await table.slash("GM", "encounter add", name="Brute", stats=BRUTE, hidden=True)
    assert "only the GM" in await table.refused("Vex", "undo")
    await table.restart()
    assert (await table.log())["system"] == "zerospace"


async def test_they_go_with_their_gms_data(ambush):
    await ambush.slash("GM", "privacy delete", confirm=True)
    assert not on_disk(ambush, "Lurker")


async def test_a_note_stays_secret_when_its_move_also_lifts_a_pause(ambush):
    await ambush.slash("GM", "encounter remove", character="Thug")
    await ambush.slash("Mira", "away")
    assert (await ambush.log())["paused"]
    await ambush.slash("GM", "spend", character="Lurker 1", points="Willpower", note="The Lurker waits")
    assert "Lurker" not in await all_that_mira_can_learn(ambush)
