"""What a table sees of changes to its shared characters, and taking those changes back."""

import re

import pytest

from rules import limits
from tests.bot.chronicle import MORTAL, VAMPIRE, crowd, open_thread, posted, share, stored, turned_down
from tests.bot.driver import controls_of, labels_of, text_of
from tests.bot.sheets import create, exported, saved, submit

FALL = {"character": "Mira", "amount": 2, "type": "lethal"}


async def import_over(table, stats, **options):
    file = ("mira.txt", stats.encode())
    return await table.slash("Ann", "character import", file=file, name="Mira", replace=True, **options)


async def press_and_submit(table, label, **typed):
    await table.slash("Ann", "character show")
    await submit(table, await table.press("Ann", label), **typed)


async def paste(table, stats):
    await press_and_submit(table, "Paste", stats=stats)


@pytest.mark.parametrize("who", ["Ann", "GM"])
async def test_a_change_is_one_public_line_with_its_maker_and_an_undo(chronicle, who):
    (line,) = await posted(chronicle, chronicle.slash(who, "spend", points="blood", amount=2, character="Mira"))
    assert all(each in line.content for each in ("Mira", "7/13", chronicle.user(who).mention))
    assert ("\n" in line.content, line.embeds, labels_of(line)) == (False, [], ["Undo"])


ASIDES = {
    "another channel": lambda table: table.slash("Ann", "damage", channel=table.elsewhere, **FALL),
    "healing in another channel": lambda table: table.slash("Ann", "heal", character="Mira", channel=table.elsewhere),
    "a private thread": lambda table: table.slash("Ann", "damage", channel=table.aside, **FALL),
    "a private roll": lambda table: table.slash("Ann", "roll", dice="wits wp # Obfuscate", private=True),
    "a roll elsewhere": lambda table: table.slash("Ann", "roll", dice="wits wp", channel=table.elsewhere),
    "an edit of wounds": lambda table: table.slash("Ann", "character edit", stats="Wounds: 3 lethal"),
    "an edit of points": lambda table: table.slash("Ann", "character edit", stats="Blood Pool 13"),
    "an import": lambda table: import_over(table, f"{VAMPIRE}; Wounds: 3 lethal"),
    "a pasted sheet": lambda table: paste(table, f"{VAMPIRE}; Wounds: 3 lethal"),
}


@pytest.mark.parametrize("way", ASIDES)
async def test_a_change_made_out_of_sight_reaches_the_table_and_a_gm_can_undo_it(chronicle, way):
    chronicle.elsewhere = chronicle.guild.create_text_channel("elsewhere")
    chronicle.aside = await open_thread(chronicle, "Ann", private=True)
    before = await saved(chronicle)

    (line,) = await posted(chronicle, ASIDES[way](chronicle))
    assert all(each in line.content for each in ("Mira", chronicle.user("Ann").mention))
    assert "Obfuscate" not in text_of(line)
    assert await saved(chronicle) != before
    await chronicle.press("GM", "Undo")
    assert await saved(chronicle) == before


async def test_each_table_hears_of_only_its_own_characters_and_of_an_undo(chronicle):
    other = chronicle.guild.create_text_channel("other")
    await chronicle.slash("Ann", "character use", share=True, channel=other)
    (line,) = await posted(chronicle, chronicle.slash("GM", "gain", points="XP", character="party", note="hush"), other)
    assert [each in text_of(line) for each in ("Mira", "Rex", "hush")] == [True, False, False]
    (line,) = await posted(chronicle, chronicle.press("GM", "Undo"), other)
    assert [each in text_of(line) for each in ("Mira", "Rex")] == [True, False]


async def remove_a_power(table):
    await table.press("Ann", "Remove it")


async def change_creature(table):
    await table.slash("Ann", "character show")
    await table.pick("Ann", "Ghoul")


EDITS = {
    "stats": lambda table: table.slash("Ann", "character edit", stats="Disciplines: Celerity 4"),
    "the box": lambda table: press_and_submit(table, "Edit", stats=f"{VAMPIRE}; Disciplines: Celerity 4"),
    "pasting": lambda table: paste(table, f"{VAMPIRE}; Disciplines: Celerity 4"),
    "import": lambda table: import_over(table, f"{VAMPIRE}; Disciplines: Celerity 4"),
    "a new power": lambda table: press_and_submit(table, "Add a power", line="Quicksilver (Dex +1)"),
    "a removed power": remove_a_power,
    "the creature": change_creature,
}


@pytest.mark.parametrize("way", EDITS)
async def test_an_edit_is_announced_without_its_contents_and_ends_an_undo(chronicle, way):
    await press_and_submit(chronicle, "Add a power", line="Gloom (Wits +1)")
    (fall,) = await posted(chronicle, chronicle.slash("GM", "damage", **FALL))
    before = await saved(chronicle)

    (line,) = await posted(chronicle, EDITS[way](chronicle))
    assert await saved(chronicle) != before
    assert all(each in line.content for each in ("Mira", chronicle.user("Ann").mention))
    assert not any(each in text_of(line).lower() for each in ("celerity", "quicksilver", "gloom", "ghoul", "dex"))
    assert not controls_of(line)
    await turned_down(chronicle, chronicle.press("GM", "Undo", on=fall), "passed")


@pytest.mark.parametrize(
    ("stats", "shown"),
    [
        ("Health: 0, -1", "→ `[*][*][*]`"),
        ("Creature: mortal", "Blood 0/13 (−9)"),
        ("Points: none", "XP 0 (−5)"),
        ("Points: XP (max 2)", "XP 2/2 (−3)"),
    ],
)
async def test_wounds_and_points_that_a_new_sheet_has_no_room_for_do_not_go_unseen(chronicle, stats, shown):
    await chronicle.slash("Ann", "character edit", stats="Wounds: 5 aggravated; Points: XP 5")
    (line,) = await posted(chronicle, chronicle.slash("Ann", "character edit", stats=stats))
    assert shown in line.content


async def test_an_import_of_several_has_an_undo_for_each(chronicle):
    await create(chronicle, "Ann", "Spare", MORTAL)
    file = await (await chronicle.slash("Ann", "privacy export")).response.attachments[0].read()
    await chronicle.slash("Ann", "spend", points="Willpower", character="Mira, Spare")
    await chronicle.slash("Ann", "character import", file=("mine.json", file), replace=True)
    await chronicle.press("GM", "Undo")
    assert "Willpower 3/5" in await saved(chronicle)
    assert b"Willpower 2/3" in await exported(chronicle, name="Spare")


async def test_a_private_result_stands_beside_the_party_screen_that_is_redrawn(chronicle):
    await share(chronicle, "GM", "Boss", VAMPIRE)
    alley = chronicle.guild.create_text_channel("alley")
    await chronicle.slash("GM", "encounter start", channel=alley)
    await chronicle.slash("GM", "encounter add", name="Shade", template="Boss", channel=alley)
    screen = (await chronicle.slash("GM", "party")).response
    await chronicle.press("GM", "New night")
    assert "Blood 8/13" in text_of(*(each for each in chronicle.history("GM") if each.id == screen.id))
    assert ["Boss begins" in text_of(*chronicle.history(who)) for who in ("GM", "Ann")] == [True, False]


async def test_a_new_name_is_announced_and_an_edit_that_changes_nothing_is_not(chronicle):
    assert not await posted(chronicle, press_and_submit(chronicle, "Edit"))
    assert not await posted(chronicle, import_over(chronicle, (await exported(chronicle)).decode()))
    (line,) = await posted(chronicle, press_and_submit(chronicle, "Edit", name="Lucia"))
    assert all(each in line.content for each in ("Mira", "Lucia"))


async def test_an_edit_made_in_a_fight_is_announced_too(chronicle):
    await chronicle.slash("GM", "encounter start")
    await chronicle.slash("Ann", "encounter join")
    news = await posted(chronicle, EDITS["stats"](chronicle))
    assert "Mira" in text_of(*news)
    assert "Celerity" not in text_of(*news)


async def test_undo_works_after_a_restart_and_only_once(chronicle):
    before = await saved(chronicle)
    (fall,) = await posted(chronicle, chronicle.slash("GM", "damage", **FALL))
    await chronicle.slash("GM", "damage", character="Rex", amount=1)
    await chronicle.restart(days=3)
    (line,) = await posted(chronicle, chronicle.press("Ann", "Undo", on=fall))
    assert chronicle.user("Ann").mention in line.content
    assert await saved(chronicle) == before
    assert "1 bashing" in await saved(chronicle, "Bob")

    other = chronicle.guild.create_text_channel("other")
    await chronicle.slash("Ann", "damage", channel=other, **FALL)
    await chronicle.press("Ann", "Undo", channel=other)
    await turned_down(chronicle, chronicle.press("GM", "Undo"), "passed")


async def test_undo_ends_at_the_next_change_even_if_that_is_undone(chronicle):
    (award,) = await posted(chronicle, chronicle.slash("GM", "gain", points="XP", character="party"))
    await turned_down(chronicle, chronicle.press("Ann", "Undo"), "not yours")
    await chronicle.slash("Bob", "spend", points="Willpower")
    await turned_down(chronicle, chronicle.press("GM", "Undo", on=award), "passed")
    await chronicle.press("Bob", "Undo")
    await turned_down(chronicle, chronicle.press("GM", "Undo", on=award), "passed")


@pytest.mark.parametrize("is_hurt", [True, False])
async def test_undo_waits_out_a_fight_unless_that_changes_the_character(chronicle, is_hurt):
    (fall,) = await posted(chronicle, chronicle.slash("GM", "damage", **FALL))
    await chronicle.slash("GM", "encounter start")
    await chronicle.slash("Ann", "encounter join")
    await turned_down(chronicle, chronicle.press("GM", "Undo", on=fall), "in a fight")
    if is_hurt:
        await chronicle.slash("GM", "damage", **FALL)
    await chronicle.slash("GM", "encounter end")
    await chronicle.press("GM", "Undo", on=fall)
    assert re.findall("Wounds: .*", await saved(chronicle)) == ["Wounds: 4 lethal"] * is_hurt


@pytest.mark.parametrize("shares", [True, False])
async def test_five_blood_for_an_aggravated_level_can_be_taken_back(table, shares):
    await create(table, stats=f"{VAMPIRE}; Wounds: 1 aggravated")
    await table.slash("Ann", "character use", share=shares)
    before = await saved(table)
    await table.slash("Ann", "use", power="Heal")
    assert ("Blood Pool 4/13" in await saved(table), "Wounds" in await saved(table)) == (True, False)
    await table.press("Ann", "Undo")
    assert await saved(table) == before


async def test_healing_a_character_whom_nobody_shares_is_private_and_so_is_its_undo(table):
    await create(table, stats=f"{MORTAL}; Wounds: 2 lethal")
    await table.slash("Ann", "heal", character="Mira")
    assert "Wounds" not in await saved(table)
    await table.press("Ann", "Undo")
    assert "2 lethal" in await saved(table)
    assert not table.history()


async def test_an_award_gives_a_sheet_the_points_and_its_undo_takes_them_off(chronicle):
    await chronicle.slash("Bob", "character edit", stats="Points: XP 4")
    await turned_down(chronicle, chronicle.slash("Ann", "gain", points="XP", amount=3))
    before = [await saved(chronicle, who) for who in ("Ann", "Bob")]
    await chronicle.slash("GM", "gain", points="XP", amount=3, character="party")
    assert "XP 3" in await saved(chronicle)
    assert "XP 7" in await saved(chronicle, "Bob")
    await chronicle.press("GM", "Undo")
    assert [await saved(chronicle, who) for who in ("Ann", "Bob")] == before


async def test_a_bad_award_is_refused(chronicle):
    await chronicle.slash("GM", "party")
    mistakes = [{"amount": each} for each in ("three", "0", "-1", "²", "101", "9" * 50)]
    for typed in (*mistakes, {"points": " "}, {"character": "Mira, Nobody"}, {"character": " "}, {"character": ","}):
        form = await chronicle.press("GM", "Award")
        await turned_down(chronicle, submit(chronicle, form, "GM", **{"amount": "3"} | typed))


async def test_a_command_for_several_changes_all_or_none(chronicle):
    for options in (
        {"points": "Willpower", "amount": 3, "character": "party"},
        {"points": "blood", "character": "party"},
        {"points": "Willpower", "character": "Mira, Nobody"},
    ):
        await turned_down(chronicle, chronicle.slash("GM", "spend", **options))
    await chronicle.slash("GM", "spend", points="Willpower", character="Mira, Rex, mira")
    assert "Willpower 3/5" in await saved(chronicle)


async def test_one_who_needs_no_healing_holds_nobody_up(chronicle):
    await chronicle.slash("GM", "damage", **FALL)
    await chronicle.slash("GM", "heal", character="party", amount=1)
    assert "1 lethal" in await saved(chronicle)
    await chronicle.press("GM", "Undo")
    assert "2 lethal" in await saved(chronicle)


async def test_someone_in_a_fight_is_changed_there_and_the_refusal_links_to_it(chronicle):
    alley = chronicle.guild.create_text_channel("alley")
    await chronicle.slash("Other", "encounter start", channel=alley)
    await chronicle.slash("Bob", "encounter join", channel=alley)
    await chronicle.slash("GM", "party")
    for action in (
        lambda: chronicle.slash("GM", "damage", character="Rex", amount=1),
        lambda: chronicle.slash("GM", "gain", points="XP", character="party"),
        lambda: chronicle.slash("Bob", "spend", points="Willpower"),
        lambda: chronicle.press("GM", "New night"),
        lambda: chronicle.press("GM", "Start a fight"),
    ):
        refusal = await turned_down(chronicle, action(), "in a fight")
        assert f"https://discord.com/channels/{chronicle.guild.id}/{alley.id}" in refusal


async def test_users_text_stays_text(chronicle):
    name, escaped = "*a* [b](c) @everyone", r"\*a\* \[b"
    await share(chronicle, "Cy", name)

    async def evening():
        await chronicle.slash("GM", "damage", character=name, amount=1, soak=True)
        await chronicle.slash("GM", "gain", points="XP", character=name, note=name)
        await chronicle.press("GM", "Undo")
        await chronicle.slash("Cy", "character edit", stats="Dex 4")
        await chronicle.slash("GM", "heal", character="Mira, " + name, amount=1)
        await chronicle.slash("GM", "roll", dice=f"dex # {name}", ask=name)
        await chronicle.press("Cy", "Roll")

    for message in (*await posted(chronicle, evening()), (await chronicle.slash("GM", "party")).response.message):
        assert not re.search(r"\*a\*|(?<!\\)\[b|@everyone", text_of(message))
    assert escaped in text_of(*chronicle.history())


async def test_the_largest_party_fits_and_one_more_is_refused(table):
    """The driver holds every message to Discord's limits."""
    await crowd(table, limits.PARTY, VAMPIRE)
    before = stored(table)["characters"]
    for command, options in (
        ("damage", {"amount": 6, "type": "lethal", "soak": True}),
        ("gain", {"points": "Glory".ljust(limits.NAME_LENGTH, "y"), "note": "*" * limits.NOTE_LENGTH}),
        ("use", {"power": "New night"}),
    ):
        shown = text_of(*await posted(table, table.slash("GM", command, character="party", **options)))
        assert all(f"{number:02}\\*" in shown for number in range(limits.PARTY))
        await table.press("GM", "Undo")
        assert stored(table)["characters"] == before
    await table.slash("GM", "party")
    await table.press("GM", "New night")
    assert (await table.slash("GM", "character show", name="party")).ephemeral

    await share(table, "Late", "Latecomer", MORTAL)
    await table.slash("GM", "party")
    for command, option, options in (("damage", "character", {"amount": 1}), ("roll", "ask", {"dice": "dex"})):
        refusal = await turned_down(table, table.slash("GM", command, **{option: "party"}, **options))
        assert str(limits.PARTY) in refusal
