"""`/privacy export` and `/privacy delete`."""

import json
import sqlite3
from contextlib import closing

import pytest

from bot.errors import StorageError
from tests.bot.chronicle import turned_down
from tests.bot.driver import BRUTE, MIRA, THUG, labels_of, text_of
from tests.bot.files import on_disk, rows

ZINNIA = "Str 2, Dex 3, Wits 3, Melee 3 (Flourishes), Dodge 2, Willpower 5; Weapons: moonfang (melee Str+2 lethal)"


async def exported(table, who):
    result = await table.slash(who, "privacy export")
    assert result.ephemeral
    return json.loads(await result.response.attachments[0].read())


async def assert_gone(table, who, *words):
    """Delete the user, whose words must all be there beforehand."""
    user = table.user(who).id
    assert on_disk(table, *words) == set(words)
    assert str(user) in repr(rows(table))
    assert "is deleted" in text_of(await table.slash(who, "privacy delete", confirm=True))
    assert not on_disk(table, *words, str(user))
    assert all(user.to_bytes(8) not in each.read_bytes() for each in table.database.parent.glob("riposte.db*"))


async def join_with_a_saved_character(table):
    await table.slash("Ann", "character create", name="Zinnia", stats=ZINNIA)
    await table.slash("Ann", "character use", name="Zinnia")
    await table.slash("GM", "encounter start")
    await table.slash("Ann", "encounter join", initiative=20)
    await table.slash(
        "GM", "encounter add", name="Ogre", stats=f"{THUG}, bonecrusher (melee Str+1 bashing)", initiative=9
    )
    await table.slash("GM", "encounter add", name="Mira", stats=MIRA, player=table.user("Mira"), initiative=5)
    await table.slash("GM", "encounter begin")


async def test_an_export_has_the_senders_data_and_nobody_elses(table):
    await join_with_a_saved_character(table)
    await table.slash("Mira", "character create", name="Understudy", stats=MIRA)
    await table.slash("Ann", "attack", target="Ogre", note="for the lighthouse")
    await table.slash("GM", "take")
    await table.slash("Ann", "roll", dice="5")

    data = await exported(table, "Ann")
    assert [(each["name"], each["used_in"]) for each in data["characters"]] == [("Zinnia", [str(table.channel.id)])]
    (fight,) = data["encounters"]
    assert "moonfang" in fight["combatants"][0]["stats"]
    assert [each["note"] for each in fight["moves"]] == [None, "for the lighthouse"]
    assert len(data["rolls_outside_encounters"]) == 1
    assert not any(word in json.dumps(data) for word in ("bonecrusher", "Understudy", str(table.user("Mira").id)))


async def test_a_former_gms_export_keeps_the_foes_secrets(table):
    await table.fight(Thug=f"{THUG}, bonecrusher (melee Str+1 bashing)", Mira=MIRA, foes=["Thug"])
    assert "bonecrusher" in json.dumps(await exported(table, "GM"))
    await table.slash("GM", "encounter gm", user=table.user("Heir"))
    await table.slash("Heir", "encounter gm", user=table.user("GM"), remove=True)
    assert "bonecrusher" not in json.dumps(await exported(table, "GM"))


async def keep_the_party(table):
    await table.slash("Ann", "character edit", stats="Weapons: moonfang (melee Str+2 lethal)")
    await table.slash("GM", "damage", character="party", amount=2)
    await table.slash("GM", "heal", character="party", amount=1)
    await table.slash("GM", "roll", dice="wits # by the lighthouse", ask="party")
    table.dice.faces = [9, 8, 3, 2]
    await table.press("Ann", "Roll")


async def test_an_export_has_what_is_kept_for_a_shared_character_and_a_gms_has_none_of_it(chronicle):
    await keep_the_party(chronicle)
    data = await exported(chronicle, "Ann")
    (mira,) = data["characters"]
    assert mira["shared_in"] == [str(chronicle.channel.id)]
    assert ("1 bashing" in mira["stats"], "2 bashing" in mira["stats_before_last_change"]) == (True, True)
    assert "[9, 8, 3, 2]" in json.dumps(mira["called_rolls"])
    assert "Rex" not in json.dumps(data)

    gms = json.dumps(await exported(chronicle, "GM"))
    assert [word in gms for word in ("lighthouse", "Mira", "moonfang")] == [True, False, False]


async def test_a_player_takes_their_sharing_last_change_and_called_rolls_along(chronicle):
    await keep_the_party(chronicle)
    await assert_gone(chronicle, "Ann", "Mira", "moonfang")
    assert [len(rows(chronicle)[each]) for each in ("chosen_characters", "last_changes", "called_rolls")] == [1, 1, 1]
    await turned_down(chronicle, chronicle.press("GM", "Undo"), "passed")
    await chronicle.press("Bob", "Roll")
    assert "Mira" not in text_of(chronicle.history()[-1])


async def test_a_gm_takes_their_called_rolls_along_and_leaves_the_players_characters(chronicle):
    await keep_the_party(chronicle)
    characters = rows(chronicle)["characters"]
    await assert_gone(chronicle, "GM", "lighthouse")
    assert "called_rolls" not in rows(chronicle)
    assert rows(chronicle)["characters"] == characters
    await turned_down(chronicle, chronicle.press("Bob", "Roll"), "passed")


@pytest.mark.parametrize("then", ["character show", "character unuse"])
async def test_news_of_a_shared_character_that_was_never_delivered_goes(chronicle, then):
    chronicle.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await chronicle.slash("Ann", "character edit", stats="Dex 4")
    await chronicle.slash("Ann", then)
    assert "Mira" in repr(rows(chronicle)["posts"])
    await assert_gone(chronicle, "Ann", "Mira")


async def test_deletion_waits_for_its_button_and_reaches_only_this_server(table):
    await table.slash("Ann", "character create", name="Zinnia", stats=ZINNIA)
    elsewhere = table.env.create_guild("Elsewhere")
    ann_there, there = elsewhere.add_member(table.user("Ann").user), elsewhere.create_text_channel("table")
    await table.env.settle()
    await ann_there.slash(there, "character create", name="Abroad", stats=MIRA)

    assert (await table.slash("Ann", "privacy delete")).ephemeral
    await table.press("Ann", "Keep")
    assert on_disk(table, "Zinnia")

    await table.slash("Ann", "privacy delete")
    await table.press("Ann", "Delete")
    assert "is deleted" in text_of(table.history("Ann")[-1])
    assert on_disk(table, "Zinnia", "Abroad") == {"Abroad"}


async def test_with_nothing_kept_the_file_is_not_scrubbed(table, monkeypatch):
    monkeypatch.setattr(table.bot.services.database, "scrub", None)
    assert "nothing" in text_of(await table.slash("Ann", "privacy delete"))
    assert "nothing" in text_of(await table.slash("Ann", "privacy delete", confirm=True))


@pytest.mark.parametrize("ending", ["running", "removed", "ended"])
async def test_a_players_words_leave_the_files(table, ending):
    await join_with_a_saved_character(table)
    await table.slash("Ann", "condition", name="lovelorn")
    await table.slash("Ann", "attack", target="Ogre", specialty=True, note="for the lighthouse")
    await table.slash("GM", "take")
    await table.slash(
        "Ann", "encounter edit", character="Zinnia", name="Quillon", stats="Weapons: starneedle (melee 2)"
    )
    await table.slash("GM", "heal", character="Ogre")
    await table.slash("GM", "undo")
    await table.slash("Mira", "condition", name="steadfast")
    await table.slash("Ann", "roll", dice="5")
    if ending == "removed":
        await table.slash("GM", "encounter remove", character="Quillon")
    elif ending == "ended":
        await table.slash("GM", "encounter end")
    dice = [each["dice"] for each in (await table.log())["rolls"]]

    await assert_gone(
        table, "Ann", "Zinnia", "Quillon", "moonfang", "starneedle", "Flourishes", "lovelorn", "lighthouse"
    )
    assert on_disk(table, "bonecrusher", "steadfast") == {"bonecrusher", "steadfast"}
    assert [each["dice"] for each in (await table.log())["rolls"]] == dice
    assert "Erased 1" in (await (await table.slash("Mira", "encounter log")).response.attachments[0].read()).decode()


async def test_an_attack_on_them_passes_to_the_gm_and_undo_brings_nothing_back(table):
    await table.fight(Thug=THUG, Zinnia=ZINNIA, Mira=MIRA, foes=["Thug"])
    await table.slash("GM", "attack", target="Zinnia")

    await assert_gone(table, "Zinnia", "Zinnia", "moonfang")
    assert table.user("GM").mention in table.history()[-1].content
    assert "nothing to undo" in await table.refused("GM", "undo")
    await table.press("GM", "Answer")
    await table.press("GM", "Take it")
    await table.restart()
    await table.slash("GM", "encounter remove", character="Erased 2")
    assert (await table.log())["turn"] == "Mira"
    await table.wait()
    assert "Zinnia" not in text_of(table.history()[0])
    assert not on_disk(table, "Zinnia")


async def test_their_unsettled_attack_is_void(table):
    await table.fight(Zinnia=ZINNIA, Mira=MIRA)
    await table.slash("Zinnia", "attack", target="Mira")

    await assert_gone(table, "Zinnia", "moonfang")
    log = await table.log()
    assert (log["waiting_for"], log["turn"]) == ([], "Mira")


async def test_their_power_leaves_the_rulings_and_the_guard_of_whoever_blocked_it(table):
    caster = f"{BRUTE}; Powers: Gloomspike (ranged 4)"
    await table.fight("zerospace", Zinnia=caster, Brute=f"{BRUTE}; Powers: Blast", Other=BRUTE, foes=["Brute"])
    await table.slash("GM", "encounter edit", character="Brute", initiative=1)
    table.dice.faces = [4, 5]
    await table.slash("Zinnia", "attack", target="Brute", weapon="Gloomspike")
    await table.slash("GM", "block", power="Blast")
    await table.slash("GM", "encounter pause")
    await table.slash("GM", "encounter end")

    await assert_gone(table, "Zinnia", "Gloomspike")


async def test_a_gm_takes_their_foes_and_labels_along_and_a_manager_takes_over(table):
    await table.slash("GM", "encounter start", name="Night of lanterns")
    await table.slash("GM", "encounter add", name="Ogre", stats="Weapons: bonecrusher (melee 2)", initiative=9)
    await table.slash("GM", "encounter add", name="Mira", stats=MIRA, player=table.user("Mira"), initiative=20)
    await table.slash("GM", "encounter begin")
    await table.slash("GM", "condition", name="bewitched", character="Mira", rounds=3)
    await table.slash("GM", "condition", name="drenched", character="Mira")
    await table.slash("Mira", "condition", name="drenched", remove=True)

    await assert_gone(table, "GM", "lanterns", "Ogre", "bonecrusher", "bewitched", "drenched")
    assert "/encounter gm" in text_of(table.history()[-1])
    await table.slash("Mira", "attack", target="Erased 1", weapon="sword")
    await table.wait()
    await table.slash("Admin", "encounter gm", user=table.user("Admin", manage_guild=True))
    await table.press("Admin", "Answer")
    assert "Take it" in labels_of(table.history("Admin")[-1])


async def test_a_fight_with_nobody_left_ends(table):
    await table.fight(Ogre=THUG, foes=["Ogre"])
    await assert_gone(table, "GM", "Ogre")
    assert (await table.log("Mira"))["ended"]


async def test_posts_that_were_never_delivered_go_and_the_open_prompt_is_posted_anew(table):
    await table.fight(Zinnia=ZINNIA, Mira=MIRA)
    table.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=2)
    await table.user("Zinnia").slash(table.channel, "pass", note="for the lighthouse")
    await table.user("Zinnia").slash(table.channel, "roll", dice="5 # by moonlight")
    assert all(word in repr(rows(table)["posts"]) for word in ("lighthouse", "moonlight", "your turn"))

    await assert_gone(table, "Zinnia", "Zinnia", "lighthouse", "moonlight")
    table.env.backend.faults.clear()
    await table.wait()
    await table.wait()
    assert "lighthouse" not in text_of(*table.history())
    assert table.user("Mira").mention in table.history()[-1].content
    assert "posts" not in rows(table)


async def test_a_scrub_that_fails_is_owned_up_to_and_made_later(table, monkeypatch):
    async def fail(**_):
        raise StorageError("the disk is full")

    await table.slash("Ann", "character create", name="Zinnia", stats=ZINNIA)
    await table.wait()
    with monkeypatch.context() as patch:
        patch.setattr(table.bot.services.database, "scrub", fail)
        for confirm in (True, True, False):  # The later ones find nothing left to erase.
            assert "Traces may stay" in text_of(await table.slash("Ann", "privacy delete", confirm=confirm))
    assert on_disk(table, "Zinnia")
    await table.wait(hours=1)
    assert not on_disk(table, "Zinnia")


@pytest.mark.parametrize("then", ["idle", "restarted"])
async def test_a_large_file_is_rewritten_only_when_nobody_waits_for_it(table, monkeypatch, then):
    monkeypatch.setattr("bot.store.backends.sqlite_files._QUICK_VACUUM_BYTES", 0)
    await table.slash("Ann", "character create", name="Zinnia", stats=ZINNIA)
    assert "when I am next idle or restarted" in text_of(await table.slash("Ann", "privacy delete", confirm=True))
    for _ in range(8):
        await table.wait(minutes=9)
        await table.slash("Mira", "help")
    assert is_owed_a_scrub(table)

    await (table.wait(minutes=10) if then == "idle" else table.restart())
    assert not is_owed_a_scrub(table)
    assert not on_disk(table, "Zinnia")


def is_owed_a_scrub(table):
    with closing(sqlite3.connect(table.database)) as other:
        return bool(other.execute("SELECT 1 FROM facts WHERE name = 'scrub owed'").fetchall())


@pytest.mark.parametrize("label", ["no longer human", "cursed for 2 rounds", "away"])
async def test_a_label_on_someone_elses_combatant_goes_however_it_reads(table, label):
    await table.fight(Mira=MIRA, Rex=THUG)
    await table.slash("GM", "encounter gm", user=table.user("Keeper"))
    await table.slash("Keeper", "condition", character="Mira", name=label)
    await table.slash("Keeper", "undo")
    await table.slash("Keeper", "condition", character="Mira", name=label, rounds=3)
    await table.slash("Keeper", "privacy delete", confirm=True)
    log = await table.log()
    assert log["combatants"][0]["conditions"] == []
    assert label not in str(log["moves"])


async def test_their_power_leaves_someone_elses_question_to_the_gm(table):
    await table.fight("zerospace", Vex="Powers: Zapwhip (ranged 3)", Kay="Powers: Frostbolt (ranged 3)")
    table.dice.faces = [6, 6]
    await table.slash("Vex", "attack", target="Kay")
    assert "Zapwhip" in text_of(await table.slash("Kay", "block", power="Frostbolt"))
    await table.slash("GM", "encounter allow")
    await table.slash("Vex", "privacy delete", confirm=True)
    assert "Zapwhip" not in str(await table.log())
