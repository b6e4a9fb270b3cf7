"""What users of the library, and readers of its pages, rely on."""

import re
from inspect import getmembers, isfunction
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

import rules

DOCS = Path(__file__).parents[3] / "docs"


def test_the_example_prints_what_its_page_says(capsys):
    page = (DOCS / "library.md").read_text(encoding="utf-8")
    code, output = (re.search(rf"```{kind}\n(.*?)```", page, re.DOTALL)[1] for kind in ("python", "text"))
    exec(code, {})
    assert capsys.readouterr().out == output


def test_every_exported_name_exists():
    assert all(hasattr(rules, name) for name in rules.__all__)


def classes_in(hint):
    yield from [getattr(hint, "__origin__", hint)]
    yield from (each for argument in get_args(hint) for each in classes_in(argument))


def test_a_game_can_be_written_with_exported_types_alone():
    methods = [each for _, each in getmembers(rules.Game, isfunction)]
    hints = [hint for each in (rules.Game, *methods) for hint in get_type_hints(each).values()]
    used = {each for hint in hints for each in classes_in(hint) if isinstance(each, type)}
    ours = {each.__name__ for each in used if each.__module__.startswith("rules.")}
    assert {"Overview", "StandaloneRules", "Attack"} <= ours
    assert ours - {*rules.__all__, *vars(rules.moves), *(each.__name__ for each in get_args(rules.FreeRoll))} == set()


@pytest.mark.parametrize(("page", "system"), [("storyteller.md", "v20"), ("zerospace.md", "zerospace")])
def test_each_games_page_covers_its_house_rules_and_conditions(page, system):
    game, text = rules.game_for(system), (DOCS / page).read_text(encoding="utf-8")
    names = [*(each.name for each in game.house_rules), *game.conditions]
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_preset_table_is_true():
    text = (DOCS / "storyteller.md").read_text(encoding="utf-8")
    systems = rules.game_for("v20").systems
    for name in {name for each in systems for name in each.preset}:
        assert f"| `{name}` | {' | '.join(rules.settings_for(each.name, {})[name] for each in systems)} |" in text
