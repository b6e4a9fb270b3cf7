import json

import pytest

from bot.store import retention
from rules import limits
from tests.bot.driver import THUG, text_of


@pytest.fixture
async def prepared(table):
    """Made in another channel, which has a house rule of its own."""
    den = {"channel": table.guild.create_text_channel("den")}
    await table.slash("GM", "encounter start", system="v20", name="Pier 9", **den)
    await table.slash("GM", "settings set", name="initiative", value="once", **den)
    await table.slash("GM", "encounter add", name="Thug", stats=THUG, count=2, squad=True, **den)
    await table.slash("GM", "encounter add", name="Lurker", stats=THUG, hidden=True, **den)
    saved = await table.slash("GM", "encounter save", name="Dock ambush", **den)
    assert saved.ephemeral
    assert "3 foes" in text_of(saved)
    return table


async def test_loading_starts_an_encounter_with_its_house_rules(prepared):
    await prepared.restart()
    assert await prepared.complete("GM", "encounter load", "name") == ["Dock ambush"]
    loaded = await prepared.slash("GM", "encounter load", name="dock")
    assert loaded.ephemeral
    assert "initiative = once" in text_of(loaded)
    await prepared.wait(minutes=1)
    public = text_of(*prepared.history())
    assert "Thug ×2" in public
    assert "Lurker" not in public
    assert (await prepared.log())["system"] == "v20"
    await prepared.slash("GM", "encounter end")
    await prepared.slash("GM", "encounter start")
    assert "initiative = once" in text_of(await prepared.slash("GM", "encounter load", name="dock"))


@pytest.mark.parametrize("start", [None, {}, {"system": "v20"}])
async def test_it_brings_its_title_and_leaves_the_tables_own_house_rules(prepared, start):
    prepared.user("Owner", manage_channels=True)
    await prepared.slash("Owner", "settings set", name="soak_lethal", value="on")
    if start is not None:
        await prepared.slash("GM", "encounter start", **start)
    assert "For this encounter, initiative = once." in text_of(
        await prepared.slash("GM", "encounter load", name="dock")
    )
    assert "`soak_lethal` **on**" in text_of(await prepared.slash("GM", "settings show"))
    log = await prepared.log()
    assert (log["name"], log["system"]) == ("Pier 9", "v20")


async def test_it_carries_a_usual_value_that_the_gm_chose_and_nothing_of_the_servers(table):
    table.user("Owner", manage_guild=True)
    for name in ("soak_lethal", "typed_dice"):
        await table.slash("Owner", "settings set", name=name, value="on", scope="server")
    await table.fight(Thug=THUG, foes=["Thug"], settings={"soak_lethal": "off"})
    await table.slash("GM", "encounter save", name="Docks")
    await table.slash("GM", "encounter end")
    assert "For this encounter, soak_lethal = off." in text_of(
        await table.slash("GM", "encounter load", name="Docks")
    ).replace("\\", "")


async def test_handing_over_one_of_its_foes_names_no_hidden_one(table):
    await table.slash("GM", "encounter start")
    for name in ("Spy", "Sniper"):
        await table.slash("GM", "encounter add", name=name, stats=THUG, hidden=True)
    await table.slash("GM", "encounter save", name="Docks")
    await table.slash("GM", "encounter end")
    await table.slash("GM", "encounter load", name="Docks")
    await table.slash("GM", "encounter edit", character="Spy", player=table.user("Mira"))
    assert "Sniper" not in str(await table.log("Mira"))


async def test_it_is_its_gms_alone(prepared):
    assert await prepared.complete("Mira", "encounter load", "name") == []
    assert "no prepared fight" in await prepared.refused("Mira", "encounter load", name="Dock ambush")
    await prepared.slash("Mira", "encounter start", system="v20")
    assert "GM" in await prepared.refused("GM", "encounter load", name="Dock ambush")
    assert "Only the GM" in await prepared.refused("GM", "encounter save", name="Theirs")


async def test_another_games_fight_is_refused(prepared):
    await prepared.slash("GM", "encounter start", system="zerospace")
    assert "prepared for" in await prepared.refused("GM", "encounter load", name="Dock ambush")


async def test_the_limit_replacing_and_deleting(prepared, monkeypatch):
    monkeypatch.setattr(limits, "PREPARED_FIGHTS", 2)
    await prepared.slash("GM", "encounter load", name="dock")
    await prepared.slash("GM", "encounter save", name="Dock riot")
    assert "could be" in await prepared.refused("GM", "encounter load", name="dock")
    assert "at most 2" in await prepared.refused("GM", "encounter save", name="Third")
    assert "in place of" in text_of(await prepared.slash("GM", "encounter save", name="dock RIOT"))
    assert "whole name" in await prepared.refused("GM", "encounter forget", name="dock r")
    await prepared.slash("GM", "encounter forget", name="dock riot")
    assert await prepared.complete("GM", "encounter load", "name") == ["Dock ambush"]


async def test_export_and_deletion(prepared):
    exported = await prepared.slash("GM", "privacy export")
    (fight,) = json.loads(await exported.response.attachments[0].read())["prepared_fights"]
    assert [(each["name"], each["hidden"]) for each in fight["foes"]][-1] == ("Lurker", True)
    await prepared.slash("GM", "privacy delete", confirm=True)
    assert b"ambush" not in prepared.database.read_bytes()


async def test_it_goes_with_its_server(prepared):
    database = prepared.bot.services.database
    await database.write(retention.delete_server, prepared.guild.id)
    assert await prepared.complete("GM", "encounter load", "name") == []
