import re

import pytest

import rules
from bot.features.help.screens import START, topic_embeds, topics
from bot.hosting.reference import reference
from rules.model.catalog import settings_for
from tests.bot.driver import text_of

TOPICS = (
    *("attack", "block", "dodge", "parry", "counter", "abort", "multiple actions", "desperate defense", "damage"),
    *("powers", "magick", "conditions", "points", "play-by-post", "GM", "characters", "rolls"),
)
SUPERNATURAL = ("counter", "powers", "magick")


async def test_the_first_screen_is_private_and_its_menu_turns_to_a_topic(table):
    result = await table.slash("Ann", "help")
    assert result.ephemeral
    assert "/encounter start" in text_of(result)
    await table.restart()
    await table.pick("Ann", "Parry")
    (message,) = table.history("Ann")
    assert "Dexterity + Melee" in text_of(message)


async def test_help_follows_the_game_and_its_house_rules(table):
    assert "Dexterity + Dodge" in text_of(await table.slash("Ann", "help", topic="dodge"))
    await table.slash("GM", "encounter start", pace="post")
    await table.slash("GM", "settings set", name="dodge_ability", value="athletics")
    await table.slash("GM", "settings set", name="deadline", value="12h")
    assert "Dexterity + Athletics" in text_of(await table.slash("Ann", "help", topic="/Dodge"))
    assert "waits 12" in text_of(await table.slash("Ann", "help", topic="play by post"))
    await table.slash("GM", "encounter end")
    await table.slash("GM", "encounter start", system="zerospace")
    assert "forced action" in text_of(await table.slash("Ann", "help", topic="abort"))


async def test_the_help_on_rolls_shows_a_specialty_and_willpower(table):
    assert "dex+brawl Grappling wp" in text_of(await table.slash("Ann", "help", topic="rolls"))


async def test_every_command_setting_and_condition_is_found_by_its_name(table):
    commands = {each.qualified_name: each.description for each in table.bot.tree.walk_commands()}
    settings = {name: each.about for name, each in rules.all_settings("mage-revised").items()}
    conditions = {name: each.about for name, each in rules.game_for("v20").conditions.items()}
    for name, about in (
        *((f"/{name}", about) for name, about in commands.items()),
        *settings.items(),
        *conditions.items(),
    ):
        assert about.partition("/")[0] in text_of(await table.slash("Ann", "help", topic=name)).replace("\\", "")
    assert "**hidden**" in text_of(await table.slash("Ann", "help", topic="encounter add"))
    assert await table.complete("Ann", "help", "topic", "torp") == ["torpor"]


async def test_an_example_is_set_as_code_to_its_end(table):
    assert "`/condition name:Shield stats:Soak +2`" in text_of(await table.slash("Ann", "help", topic="powers"))
    assert "`/cast sphere:Forces 3` rolls" in text_of(await table.slash("Ann", "help", topic="magick"))


async def test_topics_autocomplete_and_a_near_miss_is_named(table):
    assert await table.complete("Ann", "help", "topic") == [START, *TOPICS, "house rules"]
    assert "Did you mean parry?" in await table.refused("Ann", "help", topic="parrry")


@pytest.mark.parametrize("system", rules.systems())
def test_every_topic_is_short_and_names_only_commands_that_exist(system):
    settings, commands = settings_for(system, {}), reference()
    has_powers = rules.moves.Use in rules.game_for(system).options
    expected = [each for each in TOPICS if has_powers or each not in SUPERNATURAL]
    assert list(topics(system, settings)) == expected
    for topic in (START, *expected):
        (shown,) = topic_embeds(system, settings, topic)
        assert len(shown) < 900
        for name in re.findall(r"`(/[a-z]+(?: [a-z]+(?![\w:]))?)", "\n".join(shown.texts)):
            assert f"## {name}\n" in commands
