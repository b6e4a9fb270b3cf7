"""Who can reach a shared character, and how sharing begins and ends."""

import discord
import pytest

from tests.bot.chronicle import MORTAL, VAMPIRE, gather, open_thread, posted, share, turned_down
from tests.bot.driver import controls_of, labels_of, text_of
from tests.bot.sheets import create, saved, sheet, submit

GMS = ("Keeper", "Warden", "GM")

# Each command that changes a character, and what Mira's export has once it has followed those above it.
CHANGES = (
    ("damage", {"amount": 2, "type": "lethal"}, "Wounds: 2 lethal"),
    ("heal", {"amount": 1}, "Wounds: 1 lethal"),
    ("spend", {"points": "Willpower", "amount": 2}, "Willpower 2/5"),
    ("gain", {"points": "Willpower"}, "Willpower 3/5"),
    ("use", {"power": "New night"}, "Blood Pool 8/13"),
)
# Each command that reaches shared characters, the option that names them, and its other options.
REACHING = (
    ("character show", "name", {}),
    ("roll", "character", {"dice": "dex+brawl"}),
    ("roll", "ask", {"dice": "dex+brawl"}),
    *((command, "character", options) for command, options, _ in CHANGES),
)
OWNERS_ONLY = (
    ("character edit", "name", {"stats": "Dex 5"}),
    ("character edit", "name", {}),
    ("character export", "name", {}),
    ("character delete", "name", {}),
    ("character use", "name", {"share": False}),
)


@pytest.fixture
async def roles(table):
    """Keeper has the GM role, Warden has Manage Channels here, and Neighbour has it only in `table.elsewhere`."""
    manages = discord.PermissionOverwrite(manage_channels=True)
    table.channel = table.guild.create_text_channel("chronicle", overwrites={table.user("Warden"): manages})
    table.elsewhere = table.guild.create_text_channel("elsewhere", overwrites={table.user("Neighbour"): manages})
    table.role = table.guild.create_role("Storytellers")
    for who in ("Keeper", "Former"):
        table.user(who, roles=[table.role])
    await gather(table)
    await table.slash("GM", "settings set", name="gm_role", value="Storytellers", scope="server")
    return table


def take_role(table, who):
    table.env.backend.remove_member_role(table.guild.id, table.user(who).id, table.role.id)


async def is_shared(table, name="Mira", channel=None):
    return name in await table.complete("GM", "character show", "name", channel=channel)


@pytest.mark.parametrize(
    ("who", "named"), [("Ann", "Mira"), *((who, named) for who in GMS for named in ("Mira", "Mira, Rex", "party"))]
)
async def test_the_owner_and_each_kind_of_gm_show_roll_and_change(roles, who, named):
    has_rex, rex = named != "Mira", await saved(roles, "Bob")
    shown = await roles.in_private(who, "character show", name=named)
    assert ("Wits 4" in shown, "Wits 1" in shown) == (True, has_rex)

    await roles.slash(who, "roll", dice="wits+alertness", character=named)
    assert roles.dice.rolled == 6 + 2 * has_rex

    for command, options, expected in CHANGES:
        (line,) = await posted(roles, roles.slash(who, command, character=named, **options))
        assert ("Mira" in line.content, "Rex" in line.content) == (True, has_rex)
        assert roles.user(who).mention in line.content
        assert expected in await saved(roles)
    assert (await saved(roles, "Bob") != rex) == has_rex


async def test_only_gms_call_for_a_roll_and_roll_for_others(roles):
    for who in GMS:
        await roles.slash(who, "roll", dice="wits", ask="Mira")
        rolled = roles.dice.rolled
        await roles.pick(who, "Mira")
        assert roles.dice.rolled == rolled + 4

    await turned_down(roles, roles.slash("Ann", "roll", dice="wits", ask="Mira"), "not the GM")
    await roles.slash("Former", "roll", dice="wits", ask="party")
    take_role(roles, "Former")
    for who in ("Bob", "Neighbour", "Stranger", "Former"):
        await turned_down(roles, roles.pick(who, "Mira"), "not the GM")
    for who in ("GM", "Neighbour", "Stranger", "Former"):
        await turned_down(roles, roles.press(who, "Roll"), "not yours")


@pytest.mark.parametrize(
    ("who", "where"),
    [
        ("Stranger", "channel"),
        ("Bob", "channel"),
        ("Neighbour", "channel"),
        ("Neighbour", "elsewhere"),
        ("GM", "elsewhere"),
        ("Starter", "channel"),
        ("Former", "channel"),
    ],
)
async def test_anyone_else_is_refused_just_as_if_there_were_no_such_character(roles, who, where):
    channel = getattr(roles, where)
    if who == "Starter":
        roles.user(who, roles=[roles.role])
        await roles.slash(who, "encounter start")
    if who in ("Starter", "Former"):
        take_role(roles, who)

    async def answers():
        tried = [(*each, named) for each in REACHING for named in ("Mira", "Mirra", "Mira, Rex", "party")]
        tried += [(*each, "Mira") for each in (*OWNERS_ONLY, ("odds", "character", {"dice": "dex"}))]
        return [
            await turned_down(roles, roles.slash(who, command, channel=channel, **{option: named}, **options))
            for command, option, options, named in tried
        ]

    for command, option, _ in (*REACHING, *OWNERS_ONLY):
        assert not {"Mira", "party"} & set(await roles.complete(who, command, option, channel=channel))
    while_she_exists = await answers()
    await roles.slash("Ann", "character delete", name="Mira")
    assert await answers() == while_she_exists


async def test_starting_an_encounter_makes_nobody_a_gm_where_there_is_no_gm_role(chronicle):
    await chronicle.slash("Starter", "encounter start")
    for command, option, options in (*REACHING, ("encounter add", "template", {"name": "Copy"})):
        await turned_down(chronicle, chronicle.slash("Starter", command, **{option: "Mira"}, **options))
    assert not labels_of((await chronicle.slash("Starter", "party")).response)


async def test_a_gm_is_offered_shared_characters_but_cannot_edit_export_or_delete_them(roles):
    await create(roles, "Ann", "Secret")
    for who in GMS:
        for command, option, _ in REACHING:
            assert set(await roles.complete(who, command, option)) == {"party", "Mira", "Rex"}
        for command, option, options in OWNERS_ONLY:
            assert not await roles.complete(who, command, option)
            await turned_down(roles, roles.slash(who, command, **{option: "Mira"}, **options))
        assert not controls_of((await roles.slash(who, "character show", name="Mira")).response)


async def test_suggestions_of_a_sheets_points_and_rolls_are_only_for_those_who_reach_it(roles):
    await roles.slash("Ann", "character edit", stats="Points: Vitriol 3; Rolls: Skulk (dex+wits)")
    take_role(roles, "Former")
    for who in ("Ann", *GMS, "Bob", "Neighbour", "Stranger", "Former"):
        points = await roles.complete(who, "spend", "points", character="Mira")
        rolls = await roles.complete(who, "roll", "dice", character="Mira")
        assert ["vitriol" in map(str.lower, points), "Skulk" in rolls] == [who in ("Ann", *GMS)] * 2, who


@pytest.mark.parametrize("who", GMS)
async def test_each_kind_of_gm_keeps_the_party_by_its_buttons(roles, who):
    await roles.slash(who, "party")
    await roles.restart()
    opened = await roles.press(who, "Mira")
    assert opened.ephemeral
    assert "Wits 4" in text_of(opened)

    await roles.press(who, "New night")
    assert "Blood Pool 8/13" in await saved(roles)
    await roles.press(who, "Undo")
    assert "Blood Pool 9/13" in await saved(roles)

    await submit(roles, await roles.press(who, "Award"), who, amount="3")
    assert ["XP 3" in await saved(roles, each) for each in ("Ann", "Bob")] == [True, True]

    await roles.press(who, "Start a fight")
    assert {each["name"] for each in (await roles.log(who))["combatants"]} == {"Mira", "Rex"}
    await roles.slash("Ann", "spend", points="blood")
    assert "Blood Pool 8/13" in await saved(roles)


async def test_nobody_else_gets_those_buttons_or_can_press_undo(roles):
    await roles.slash("Former", "damage", character="Mira", amount=1)
    take_role(roles, "Former")
    for who in ("Ann", "Bob", "Neighbour", "Stranger", "Former"):
        screen = (await roles.slash(who, "party")).response
        assert not {"Mira", "Rex", "New night", "Award", "Start a fight with them"} & set(labels_of(screen))
        if who != "Ann":
            await turned_down(roles, roles.press(who, "Undo"), "not yours")
    await roles.press("Ann", "Undo")
    assert "Wounds" not in await saved(roles)


@pytest.mark.parametrize("lost", ["the role", "the sharing"])
async def test_buttons_and_forms_that_were_drawn_earlier_stop_working(roles, lost):
    await roles.slash("Former", "gain", points="blood", character="Mira")
    await roles.slash("Former", "roll", dice="wits", character="Mira", extended=50)
    await roles.slash("Former", "roll", dice="wits", ask="Mira")
    await roles.slash("Former", "party")
    form = await roles.press("Former", "Award")
    if lost == "the role":
        take_role(roles, "Former")
    else:
        for who in ("Ann", "Bob"):
            await roles.slash(who, "character use", share=False)

    for label in ("Mira", "New night", "Award", "Start a fight", "Undo", "Roll again"):
        await turned_down(roles, roles.press("Former", label))
    await turned_down(roles, roles.pick("Former", "Mira"))
    await turned_down(roles, submit(roles, form, "Former", amount="3"))


async def test_nothing_is_shared_until_its_owner_presses_the_button(roles):
    await create(roles, "Cy", "Tom", MORTAL)
    offer = await roles.slash("Cy", "character use", name="Tom")
    assert all(each in text_of(offer) for each in (roles.role.mention, "Manage Channels", "Manage Server"))
    assert not await is_shared(roles, "Tom")
    await turned_down(roles, roles.slash("GM", "damage", character="Tom", amount=1))
    assert "Tom" in text_of(*(await roles.slash("GM", "damage", character="party", amount=1)).followups)
    assert "Wounds" not in await saved(roles, "Cy")

    await roles.restart()
    await roles.press("Cy", "Share")
    assert await is_shared(roles, "Tom")

    await roles.slash("Cy", "character use", share=False)
    await roles.slash("Cy", "party")
    await roles.press("Cy", "Share")
    await roles.slash("Cy", "character use", name="Tom")
    assert await is_shared(roles, "Tom")


@pytest.mark.parametrize(
    "steps",
    [
        [("character use", {"share": False})],
        [("character unuse", {})],
        [("character unuse", {}), ("character use", {"name": "Mira"})],
        [("character use", {"name": "Spare"})],
        [("character use", {"name": "Spare"}), ("character use", {"name": "Mira"})],
        [("character delete", {"name": "Mira"}), ("character restore", {"name": "Mira"})],
    ],
    ids=lambda steps: ", ".join(command for command, _ in steps),
)
async def test_sharing_ends(chronicle, steps):
    await create(chronicle, "Ann", "Spare")
    for command, options in steps:
        await chronicle.slash("Ann", command, **options)
    for name in ("Mira", "Spare"):
        await turned_down(chronicle, chronicle.slash("GM", "character show", name=name))
    assert not await posted(chronicle, chronicle.slash("Ann", "character edit", name="Mira", stats="Dex 5"))


async def test_a_channels_sharing_reaches_its_threads_and_a_threads_stays_there(roles):
    thread, other = await open_thread(roles), await open_thread(roles)
    for who in GMS:
        assert "Wits 4" in await sheet(roles, who, name="Mira", channel=thread)
    await turned_down(roles, roles.slash("Neighbour", "character show", name="Mira", channel=thread))

    await create(roles, "Cy", "Tom")
    await roles.slash("Cy", "character use", share=True, channel=thread)
    assert [await is_shared(roles, "Tom", each) for each in (thread, other, roles.channel)] == [True, False, False]


@pytest.mark.parametrize(("command", "options"), [("character unuse", {}), ("character use", {"share": False})])
async def test_sharing_can_be_ended_from_a_thread(chronicle, command, options):
    thread = await open_thread(chronicle)
    await chronicle.slash("Ann", command, channel=thread, **options)
    assert not await is_shared(chronicle, channel=thread)


async def test_namesakes_are_never_picked_between_in_silence(chronicle):
    await share(chronicle, "Cy", "Mira")
    await turned_down(chronicle, chronicle.slash("GM", "damage", character="Mira", amount=1))
    first, second = [each for each in await chronicle.complete("GM", "damage", "character") if "Mira" in each]
    await chronicle.slash("GM", "damage", character=first, amount=1)
    await chronicle.slash("GM", "damage", character=second, amount=2)
    await chronicle.slash("GM", "damage", character=chronicle.user("Cy").mention, amount=1)
    await chronicle.slash("Ann", "damage", character="Mira", amount=1)
    assert "2 bashing" in await saved(chronicle)
    assert "3 bashing" in await saved(chronicle, "Cy")

    await chronicle.slash("GM", "party")
    await chronicle.press("GM", "Start a fight")
    assert len((await chronicle.log())["combatants"]) == 3


async def test_in_a_fight_names_that_fit_combatants_do_not_reach_other_characters(chronicle):
    await create(chronicle, "GM", "Goblin")
    await share(chronicle, "Cy", "Thug Life")
    await chronicle.slash("GM", "encounter start")
    await chronicle.slash("Ann", "encounter join")
    for name in ("Goblin", "Thug"):
        await chronicle.slash("GM", "encounter add", name=name, stats=MORTAL, count=2)
    for command, options in (("damage", {"amount": 1}), ("roll", {"dice": "dex"})):
        for named in ("Thug, Goblin", "Rex, Goblin"):
            await turned_down(chronicle, chronicle.slash("GM", command, character=named, **options), "unknown name")
    await turned_down(chronicle, chronicle.slash("GM", "damage", character="Mir, Rex", amount=1), "in a fight")
    await chronicle.slash("GM", "roll", dice="dex", character="Mir, Rex")
    assert chronicle.dice.rolled == 5


async def test_a_foes_full_name_in_a_list_does_not_reach_its_shared_namesake(chronicle):
    await share(chronicle, "Cy", "Ilse")
    await chronicle.slash("GM", "encounter start")
    await chronicle.slash("GM", "encounter add", name="Rex", stats=MORTAL)
    for command, options in (("damage", {"amount": 1}), ("roll", {"dice": "dex"})):
        await turned_down(chronicle, chronicle.slash("GM", command, character="Rex, Ilse", **options), "unknown name")


async def test_where_there_is_no_party_the_word_still_begins_a_combatants_name(table):
    await table.slash("GM", "encounter start")
    await table.slash("GM", "encounter add", name="Partygoer", stats=MORTAL)
    for command, options in (("damage", {"amount": 1}), ("roll", {"dice": "dex"})):
        shown = await posted(table, table.slash("GM", command, character="party", **options))
        assert "Partygoer" in text_of(*shown)


async def test_odds_are_for_one_character_at_a_time(chronicle):
    for named in ("party", "Mira, Rex"):
        await chronicle.refused("GM", "odds", "several names", dice="dex", character=named)


async def test_a_name_with_a_comma_is_one_name(chronicle):
    await share(chronicle, "Cy", "Rex, Junior")
    await chronicle.slash("GM", "damage", character="Rex, Junior", amount=1)
    await chronicle.slash("GM", "damage", character="Mira, Rex, Junior", amount=1)
    assert "2 bashing" in await saved(chronicle, "Cy")
    assert "1 bashing" in await saved(chronicle)
    assert "Wounds" not in await saved(chronicle, "Bob")


async def test_a_character_called_party_does_not_take_the_word_from_the_gm(chronicle):
    await share(chronicle, "Cy", "Party", VAMPIRE)
    await chronicle.slash("Cy", "damage", character="Party", amount=1)
    (offered,) = (each for each in await chronicle.complete("GM", "damage", "character") if each.startswith("Party"))
    await chronicle.slash("GM", "damage", character=offered, amount=1)
    assert "2 bashing" in await saved(chronicle, "Cy")
    assert "Wounds" not in await saved(chronicle)

    await chronicle.slash("GM", "party")
    await chronicle.press("GM", "New night")
    await submit(chronicle, await chronicle.press("GM", "Award"), "GM", amount="3")
    for who in ("Ann", "Cy"):
        after = await saved(chronicle, who)
        assert "Blood Pool 8/13" in after
        assert "XP 3" in after


async def test_an_owner_can_end_a_sharing_from_any_channel(chronicle):
    other = chronicle.guild.create_text_channel("other")
    listing = await chronicle.slash("Ann", "character list", channel=other)
    assert f"/{chronicle.channel.id})" in text_of(listing)
    await chronicle.pick("Ann", "Mira", channel=other)
    await chronicle.refused("GM", "damage", "unknown name", character="Mira", amount=1)
    assert not (await chronicle.slash("Ann", "character list")).response.components
