"""`/help` on one command, setting, condition or library power, by its name."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from discord import app_commands

import rules
from bot.messages.markdown import escape, prose
from bot.messages.message import Colour, Embed, embed
from rules import Setting


def commands(tree: app_commands.CommandTree) -> Iterator[tuple[str, Embed]]:
    """Each command with its options, and each group with its commands."""
    for each in tree.walk_commands():
        if isinstance(each, app_commands.Group):
            parts = [f"- `/{it.qualified_name}` · {prose(it.description)}" for it in each.commands]
        else:
            parts = [
                f"- **{escape(it.name)}**{' (needed)' * it.required} · {prose(it.description)}"
                for it in each.parameters
            ]
        yield (
            f"/{each.qualified_name}",
            embed(f"/{each.qualified_name}", [f"{prose(each.description)}.", *parts], Colour.ROUND),
        )


def settings(system: str, values: Mapping[str, str]) -> Iterator[tuple[str, Embed]]:
    for name, setting in rules.all_settings(system).items():
        lines = [escape(setting.about), *value_lines(setting, values.get(name)), "", "Change it with `/settings set`."]
        yield name, embed(f"The setting {name}", lines, Colour.ROUND)


def value_lines(setting: Setting, current: str | None) -> Iterator[str]:
    """A setting's values, with a tick on the one that applies."""
    values = dict.fromkeys((*setting.values, *filter(None, [current])))
    shown = {each: f"`{each}` ✓" if each == current else f"`{each}`" for each in values}
    if setting.meanings:
        yield from (f"- {text} {escape(setting.meanings.get(each, ''))}" for each, text in shown.items())
    else:
        yield f"- {', '.join(shown.values())}"


def conditions(system: str) -> Iterator[tuple[str, Embed]]:
    """A help entry for each condition of every game. Where games share a name, this system's condition wins."""
    own = rules.game_for(system).conditions
    every = {name: rule for each in rules.systems() for name, rule in rules.game_for(each).conditions.items()}
    for name, rule in {**every, **own}.items():
        use = "Set or remove it with `/condition`." if name in own else "In this channel's game it is only a label."
        yield (
            name,
            embed(f"The condition {name}", [f"{escape(name.capitalize())}: {escape(rule.about)}.", use], Colour.ROUND),
        )


def powers(system: str) -> Iterator[tuple[str, Embed]]:
    """A help entry for each name in this game's library, with the line from which a sheet's own can start."""
    for name, alike in groupby(rules.game_for(system).library(), key=lambda each: each.power.name):
        known, *others = alike
        source = f"{known.group} {known.rank or ''}".rstrip()
        lines = [f"{escape(source)}: {escape('; or '.join(each.about for each in (known, *others)))}."]
        if written := [each for each in (known, *others) if each.line]:
            lines += (text for each in written for text in (escape(rules.explain(each)), f"`{each.line}`"))
            lines.append("*These are the 20th Anniversary figures.*")
        yield name, embed(f"The power {escape(name)}", lines, Colour.ROUND)
