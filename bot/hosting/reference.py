"""Writes the command reference and the list of powers: `python -m bot.hosting.reference`, from the repository's top."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path
from typing import Any

import discord
from discord import app_commands

import rules
from bot.features.catalog import build_tree
from bot.messages.message import TYPED_LIMIT
from rules import Setting, all_settings, settings_for

PAGE, POWERS_PAGE = Path("docs/commands.md"), Path("docs/powers.md")
_LIST_BEGINS = "<!-- From here on, `python -m bot.hosting.reference` writes this page. -->\n"

CommandData = Mapping[str, Any]
"""A command or an option, as it is sent to Discord."""

_TYPES = discord.AppCommandOptionType
_TAKES = {
    _TYPES.string: "text",
    _TYPES.integer: "a number",
    _TYPES.boolean: "true or false",
    _TYPES.user: "a user",
    _TYPES.attachment: "a file",
}
_OPENING = """\
# Commands and settings

This page is generated from the command tree by `python -m bot.hosting.reference`. An option in **bold** must be given.
One that the channel's game has no use for is refused.
"""
_SETTINGS = """\
## Settings

Change one with `/settings set`. A setting that has no default for a system is not used by it.

| Setting | What it sets | Values | Default |
|---|---|---|---|"""


def _tree() -> app_commands.CommandTree:
    return build_tree(discord.Client(intents=discord.Intents.none()))


def tree_entries() -> list[CommandData]:
    """The slash commands."""
    tree = _tree()
    return [each.to_dict(tree) for each in tree.get_commands(type=discord.AppCommandType.chat_input)]


def reference() -> str:
    commands = [each for entry in tree_entries() for each in _commands(entry)]
    lines = [_OPENING, "| Command | What it does |", "|---|---|"]
    lines += [f"| [`/{name}`](#{name.replace(' ', '-')}) | {entry['description']} |" for name, entry in commands]
    for name, entry in commands:
        lines += ["", f"## /{name}", "", f"{entry['description']}."]
        if entry["options"]:
            lines += ["", "| Option | Takes | Meaning |", "|---|---|---|", *map(_option_row, entry["options"])]
    lines += ["", "## In a message's Apps menu", "", "| Command | What it does |", "|---|---|"]
    lines += [
        f"| {it.name} | {it.extras['about']} |" for it in _tree().get_commands(type=discord.AppCommandType.message)
    ]
    return "\n".join([*lines, "", _SETTINGS, *map(_setting_row, all_settings().values()), ""])


def _commands(entry: CommandData) -> Iterator[tuple[str, CommandData]]:
    """The command itself, or each of a group's."""
    inner = [each for each in entry["options"] if each["type"] == _TYPES.subcommand.value]
    yield from ((f"{entry['name']} {each['name']}", each) for each in inner)
    if not inner:
        yield entry["name"], entry


def _option_row(option: CommandData) -> str:
    name = f"**`{option['name']}`**" if option["required"] else f"`{option['name']}`"
    takes = ", ".join(f"`{each['value']}`" for each in option.get("choices", ())) or _takes(option)
    return f"| {name} | {takes} | {option['description']} |"


def _takes(option: CommandData) -> str:
    if "min_value" in option:
        return f"{option['min_value']:,} to {option['max_value']:,}"
    is_short = not option.get("autocomplete") and option.get("max_length", TYPED_LIMIT) < TYPED_LIMIT
    return f"up to {option['max_length']:,} characters" if is_short else _TAKES[_TYPES(option["type"])]


def _setting_row(setting: Setting) -> str:
    values = ", ".join(_value(setting, each) for each in setting.values) + (", …" if setting.reader else "")
    return f"| `{setting.name}` | {setting.about} | {values} | {_defaults(setting)} |"


def _value(setting: Setting, value: str) -> str:
    return f"`{value}` ({setting.meanings[value]})" if value in setting.meanings else f"`{value}`"


def _defaults(setting: Setting) -> str:
    systems: dict[str, list[str]] = {}
    for system in rules.systems():
        if value := settings_for(system, {}).get(setting.name):
            systems.setdefault(value, []).append(system)
    defaults = [
        f"`{value}`" if len(names) == len(rules.systems()) else f"`{value}` in {', '.join(names)}"
        for value, names in systems.items()
    ]
    by_post = [f"`{setting.post_default}` when `pace` is `post`"] if setting.post_default else []
    return "; ".join([*(defaults or [f"`{setting.default}`"]), *by_post])


def with_library(page: str) -> str:
    """The page on powers, ending in a current list of the library's lines."""
    games = dict.fromkeys(map(rules.game_for, rules.systems()))
    described = (each for game in games for each in game.library() if each.line)
    sections = (
        "\n".join((f"### {group}\n", *(f"- {f'{it.rank}: ' if it.rank else ''}`{it.line}`" for it in powers)))
        for group, powers in groupby(described, key=lambda each: each.group)
    )
    return f"{page.partition(_LIST_BEGINS)[0]}{_LIST_BEGINS}\n" + "\n\n".join(sections) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    POWERS_PAGE.write_text(with_library(POWERS_PAGE.read_text(encoding="utf-8")), encoding="utf-8", newline="\n")
