import pytest

import rules
from bot.features.settings import resetting
from tests.bot.driver import MIRA, THUG, open_table, text_of


async def shown(table, channel=None):
    return text_of(await table.slash("Mira", "settings show", channel=channel))


async def test_the_nearest_setting_wins(tmp_path):
    async with open_table(tmp_path, '[settings]\ndeadline = "1h"\n') as table:
        table.user("Owner", manage_guild=True, manage_channels=True)
        await table.bot.get_channel(table.channel.id).create_thread(
            name="side", message=await table.user("Owner").send(table.channel, "hi")
        )
        (thread,) = table.channel.threads
        assert "`deadline` **1 hour** · set for the host" in await shown(table, thread)
        await table.slash("Owner", "settings set", name="deadline", value="2h", scope="server")
        assert "**2 hours** · set for the server" in await shown(table, thread)
        await table.slash("Owner", "settings set", name="deadline", value="3 hours")
        assert "**3 hours** · set for the parent channel" in await shown(table, thread)
        await table.slash("Owner", "settings set", name="deadline", value="4h", channel=thread)
        assert "**4 hours** · set for the channel" in await shown(table, thread)
        await table.slash("Owner", "settings reset", channel=thread)
        await table.restart()
        assert "**3 hours**" in await shown(table, thread)


async def test_an_ordinary_gms_change_lasts_for_their_encounter(table):
    assert "Manage Channels" in await table.refused("GM", "settings set", name="daze", value="off")
    await table.fight(Thug=THUG, Mira=MIRA, settings={"daze": "off"})
    assert "`daze` **off** · set for the encounter" in await shown(table)
    assert "Manage Channels" in await table.refused("Mira", "settings set", name="daze", value="on")
    assert "Manage Server" in await table.refused("GM", "settings set", name="daze", value="on", scope="server")
    assert "no use" in await table.refused("GM", "settings set", name="dodge_mental", value="on")
    await table.slash("GM", "encounter end")
    assert "`daze` **on**" in await shown(table)


async def test_a_servers_change_reaches_a_running_fight_at_once(table):
    table.user("Owner", manage_guild=True)
    await table.fight(Mira=MIRA, Thug=THUG, foes=["Thug"])
    await table.slash("Mira", "attack", target="Thug")
    lobby = table.guild.create_text_channel("lobby")
    await table.slash("Owner", "settings set", name="pace", value="post", scope="server", channel=lobby)
    assert (await table.log())["waiting_for"] == []


async def test_the_gm_role_decides_who_may_start(table):
    table.user("Owner", manage_guild=True)
    table.user("GM", roles=[table.guild.create_role("Storytellers")])
    await table.slash("Owner", "settings set", name="gm_role", value="storytellers", scope="server")
    assert "GM role" in await table.refused("Mira", "encounter start")
    await table.slash("GM", "settings set", name="system", value="V20")
    assert "V20 fight" in text_of(await table.slash("GM", "encounter start"))
    assert "already" in await table.refused("GM", "encounter start")
    assert "Manage Server" in await table.refused("GM", "settings reset", name="gm_role")


async def test_a_mistake_is_met_with_a_suggestion(table):
    await table.slash("GM", "encounter start")
    assert "Did you mean dodge\\_ability" in await table.refused("GM", "settings set", name="doge_ability", value="x")
    assert "dodge or athletics" in await table.refused("GM", "settings set", name="dodge_ability", value="x")


async def test_names_and_values_autocomplete(table):
    assert len(await table.complete("GM", "settings set", "name")) == 25
    assert await table.complete("GM", "settings set", "name", "ones") == ["ones_on_damage", "ones_on_soak"]
    assert await table.complete("GM", "settings set", "value", name="on_timeout") == ["defend", "take", "wait"]


async def test_manage_server_can_take_over_an_abandoned_encounter(table):
    owner = table.user("Owner", manage_guild=True)
    await table.fight(Thug=THUG, Mira=MIRA, foes=["Thug"])
    assert "GM" in await table.refused("Mira", "encounter gm", user=table.user("Mira"))
    await table.slash("Owner", "encounter gm", user=owner)
    assert "Thug passes" in text_of(await table.slash("Owner", "pass"), *table.history())


async def test_a_change_that_a_nearer_scope_overrules_says_so(table):
    table.user("Owner", manage_guild=True)
    await table.slash("Owner", "settings set", name="daze", value="off")
    said = text_of(await table.slash("Owner", "settings set", name="daze", value="on", scope="server"))
    assert "Here it stays **off**, which is set for the channel" in said


async def test_a_bare_reset_lists_what_it_dropped_and_puts_it_back(table):
    table.user("Owner", manage_guild=True)
    assert "Nothing was set" in await table.in_private("Owner", "settings reset")
    await table.fight(Thug=THUG, Mira=MIRA, settings={"dodge_ability": "athletics"})
    await table.slash("Owner", "settings set", name="deadline", value="1d 12h")
    before = await shown(table)
    assert "`dodge_ability` was `athletics`" in text_of(await table.slash("Owner", "settings reset"))
    await table.restart()
    for who in ("Mira", "GM"):
        assert "Manage Channels" in text_of(await table.press(who, "Put back"))
    assert await shown(table) != before
    await table.press("Owner", "Put back")
    assert await shown(table) == before


@pytest.mark.parametrize("system", rules.systems())
async def test_every_rule_is_explained(table, system):
    await table.slash("GM", "encounter start", system=system)
    here, explained = await shown(table), text_of(await table.slash("Mira", "help", topic="house rules"))
    for rule in rules.game_for(system).house_rules:
        assert rule.about in here
        assert all(each in explained for each in (rule.about, *rule.meanings.values()))
        assert rule.meanings or all(map(str.isdecimal, rule.values))


async def test_put_back_owes_nothing_to_the_wording_of_its_message(table, monkeypatch):
    table.user("Owner", manage_guild=True)
    for name, setting in rules.all_settings().items():
        await table.slash("Owner", "settings set", name=name, value=setting.values[-1])
    before = await shown(table)
    monkeypatch.setattr(resetting, "_listing", lambda _: ())
    await table.slash("Owner", "settings reset")
    assert await shown(table) != before
    await table.restart()
    await table.press("Owner", "Put back")
    assert await shown(table) == before


async def test_only_the_latest_resets_can_be_put_back(table, monkeypatch):
    table.user("Owner", manage_guild=True)
    monkeypatch.setattr("bot.store.settings.RESETS_KEPT", 2)
    resets = []
    for name, value in (("detail", "brief"), ("pace", "post"), ("soak", "player")):
        await table.slash("Owner", "settings set", name=name, value=value)
        resets.append((await table.slash("Owner", "settings reset", name=name)).response)
    assert "That has passed" in text_of(await table.press("Owner", "Put back", on=resets[0]))
    await table.press("Owner", "Put back", on=resets[1])
    now = await shown(table)
    assert all(each in now for each in ("`detail` **full**", "`pace` **post**", "`soak` **auto**"))
