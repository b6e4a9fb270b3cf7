import re

import pytest

import rules
from bot.features.help.screens import START, topic_embeds, topics
from bot.hosting.reference import reference
from rules.model.catalog import settings_for
from rules.sheets.powers.clauses import Clause, read_clause
from rules.sheets.powers.reading import read_power
from tests.bot.driver import text_of

TOPICS = (
    *("attack", "block", "dodge", "parry", "counter", "abort", "defending a friend", "multiple actions"),
    *("desperate defense", "damage", "powers", "clauses", "magick", "conditions", "points", "party", "play-by-post"),
    *("GM", "characters", "privacy", "rolls"),
)
STORYTELLER_ONLY = ("counter", "defending a friend", "magick")


async def test_the_first_screen_is_private_and_its_menu_turns_to_a_topic(table):
    result = await table.slash("Ann", "help")
    assert result.ephemeral
    assert "/encounter start" in text_of(result)
    await table.restart()
    await table.pick("Ann", "Parry")
    (message,) = table.history("Ann")
    assert "Dexterity + Melee" in text_of(message)


async def test_help_leads_to_privacy(table):
    assert "privacy export" in text_of(await table.slash("Ann", "help"))
    assert "privacy delete" in text_of(await table.pick("Ann", "Privacy"))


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
    is_storyteller = rules.moves.Cast in rules.game_for(system).options
    expected = [each for each in TOPICS if is_storyteller or each not in STORYTELLER_ONLY]
    assert list(topics(system, settings)) == expected
    for topic in (START, *expected):
        (shown,) = topic_embeds(system, settings, topic)
        assert len(shown) < (1400 if topic in ("clauses", "conditions") else 900)  # Those two are tables to look up.
        for name in re.findall(r"`(/[a-z]+(?: [a-z]+(?![\w:]))?)", "\n".join(shown.texts)):
            assert f"## {name}\n" in commands


@pytest.mark.parametrize("system", ["v20", "zerospace"])
def test_every_clause_in_the_help_can_be_read(system):
    game = rules.game_for(system)
    words = game.power_words(game.read_sheet("").sheet)
    _, *lines, _ = topics(system, settings_for(system, {}))["clauses"]
    clauses = [each for line in lines for each in line.partition(": ")[2].split(" · ")]
    assert len(clauses) > 20
    assert read_power(words.example, words).effects
    for clause in clauses:
        whole = f"heals 1 {clause}" if re.match("per |at |on fail", clause) else clause
        assert read_clause(whole, words, ()) != Clause()


async def test_a_library_power_is_found_by_name(table):
    told = text_of(await table.slash("Ann", "help", topic="dread gaze"))
    assert "Presence 2" in told
    assert "difficulty of their Wits + Courage" in told
    assert "`Dread Gaze (roll Cha+Intimidation," in told
    assert await table.complete("Ann", "help", "topic", "rotsch") == ["Rötschreck"]
