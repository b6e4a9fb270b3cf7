"""Saved characters: a sheet, how it was read, the list of them, and the menu for joining a fight."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

import rules
from bot.controls.ids import control_id
from bot.render.events import health_text
from bot.render.message import (
    OPTION_LIMIT,
    OPTIONS_PER_MENU,
    Button,
    Colour,
    Embed,
    MenuOption,
    Message,
    SelectMenu,
    embed,
    in_messages,
)
from bot.render.text import clip, escape, prose
from bot.store.characters import Listing, Shelf
from rules.core.resting import Profile
from rules.core.sheets import Reading, StockCharacter

_LISTED_PER_EMBED = 15
_LABELLED = re.compile(r"([A-Za-z ]+?(?::|(?= \d))) (.+)")  # `Weapons: sword`, or `Armor 2`


def title_of(system: str) -> str:
    return rules.systems()[system].title


def sheet_messages(
    character: Listing, profile: Profile, system: str, *, said: str = "", reading: Reading | None = None
) -> list[Message]:
    """The sheet under `system`, with what was `said` of it above and the account of its `reading` below."""
    embeds = (
        standing_embed(character, profile, system),
        embed("Read as" if reading else "Stats", map(_stat_line, profile.stats.splitlines())),
        *(_account(reading) if reading else ()),
    )
    messages = list(in_messages(embeds))
    messages[0] = replace(messages[0], content=prose(said))
    messages[-1] = replace(messages[-1], rows=((Button(id=control_id("revise", character.id), label="Edit"),),))
    return messages


def standing_embed(character: Listing, profile: Profile, system: str) -> Embed:
    lines = [health_text(profile.health)]
    if profile.points is not None:
        out_of = f"/{profile.full_points}" if profile.points <= (profile.full_points or 0) else ""
        lines.append(f"{profile.points_name} {profile.points}{out_of}")
    if character.fighting_in:
        lines.append(f"As they were on joining [their fight]({character.fighting_in.link_to()}).")
    lines.append("")
    for each in profile.defenses:
        lines.append(
            " · ".join(filter(None, (f"**{each.maneuver.capitalize()}**", each.strength, escape(each.remark))))
        )
        if each.parts:
            lines.append(f"*{escape(each.parts)}*")
    footer = f"{title_of(system)}, with this channel's house rules"
    return embed(escape(character.name), lines, Colour.ROUND, footer=footer)


def _stat_line(line: str) -> str:
    found = _LABELLED.fullmatch(line)
    return f"**{escape(found[1])}** {escape(found[2])}" if found else escape(line)


def _account(reading: Reading) -> Iterator[Embed]:
    if reading.assumed:
        yield embed("Assumed", [escape(", ".join(reading.assumed))], Colour.PROMPT)
    if reading.left_out:
        yield embed("Left out", (f"- {escape(each)}" for each in reading.left_out), Colour.PROMPT)


def list_messages(shelf: Shelf) -> Iterator[Message]:
    lines = [_list_line(each, chosen=each == shelf.chosen) for each in shelf.by_name.values()]
    return in_messages(
        embed("" if start else "Your characters", lines[start : start + _LISTED_PER_EMBED], Colour.ROUND)
        for start in range(0, len(lines), _LISTED_PER_EMBED)
    )


def _list_line(character: Listing, *, chosen: bool) -> str:
    parts = (
        f"**{escape(character.name)}**",
        _about(character),
        "used here" if chosen else "",
        f"[in a fight]({character.fighting_in.link_to()})" if character.fighting_in else "",
    )
    return " · ".join(filter(None, parts))


def _about(character: Listing) -> str:
    return title_of(character.system) + (" · wounded" if character.vitals.health else "")


def join_menu(
    fight: int, initiative: int | None, own: Sequence[Listing], stock: Sequence[StockCharacter], said: str
) -> Message:
    """Four menus hold as many characters as anyone may save, which leaves one row for the stock ones."""
    given = "" if initiative is None else initiative
    pages = [own[start : start + OPTIONS_PER_MENU] for start in range(0, len(own), OPTIONS_PER_MENU)]
    menus = [
        SelectMenu(
            id=control_id("bring", fight, given, number),
            placeholder=f"Yours, {page[0].name} to {page[-1].name}…" if len(pages) > 1 else "One of yours…",
            options=tuple(MenuOption(value=str(each.id), label=each.name, about=_about(each)) for each in page),
        )
        for number, page in enumerate(pages)
    ]
    if stock:
        options = tuple(
            MenuOption(value=each.name, label=each.name, about=clip(each.about, OPTION_LIMIT))
            for each in stock[:OPTIONS_PER_MENU]
        )
        menus.append(
            SelectMenu(id=control_id("borrow", fight, given), placeholder="A ready-made one…", options=options)
        )
    return Message(content=prose(said), rows=tuple(menus))
