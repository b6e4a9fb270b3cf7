"""Autocomplete. It offers only what the user who is typing may know."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from contextlib import suppress

import discord
from discord import app_commands

import rules
from bot.commands.spec import Completer
from bot.errors import StorageError
from bot.features import helping, loose, saved
from bot.features.configuring import system_in
from bot.interactions.call import Caller
from bot.render.message import OPTION_LIMIT, OPTIONS_PER_MENU
from bot.render.text import clip
from rules import Encounter, Refusal
from rules.core import loose_play, suggestions
from rules.core.catalog import all_settings, find_setting
from rules.core.loose import Party
from rules.text.names import fold

Suggestions = Mapping[str, str]
"""Values, each with a few words about it."""


def completer(suggest: Callable[[Caller], Awaitable[Suggestions]]) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        with suppress(Refusal, StorageError):
            return _choices(await suggest(Caller(interaction)), fold(typed))
        return []

    return complete


def _choices(offered: Suggestions, typed: str) -> list[app_commands.Choice[str]]:
    matching = sorted(
        (value for value in offered if typed in fold(value)), key=lambda value: not fold(value).startswith(typed)
    )
    return [
        app_commands.Choice(
            name=clip(f"{value} · {offered[value]}" if offered[value] else value, OPTION_LIMIT), value=value
        )
        for value in matching[:OPTIONS_PER_MENU]
        if len(value) <= OPTION_LIMIT
    ]


def _bare(values: Iterable[str]) -> Suggestions:
    return dict.fromkeys(values, "")


async def _state(caller: Caller) -> Encounter:
    return (await caller.fight()).state


async def _is_fighting(caller: Caller) -> bool:
    return await caller.services.fights.running(caller.place.channel) is not None


async def _everyone(caller: Caller) -> Suggestions:
    return {each.name: each.health.word for each in rules.view(await _state(caller), caller.user).combatants}


async def _controlled(caller: Caller) -> Suggestions:
    return _bare(suggestions.controlled(await _state(caller), caller.user))


async def _acting(caller: Caller) -> Suggestions:
    return await (_controlled(caller) if await _is_fighting(caller) else saved.names(caller))


async def _controlled_or_saved(caller: Caller) -> Suggestions:
    return {**(await _controlled(caller) if await _is_fighting(caller) else {}), **await saved.names(caller)}


async def _controlled_or_sides(caller: Caller) -> Suggestions:
    sides = {"foes": "all of them"} if caller.user in (await _state(caller)).gms else {}
    return {**sides, **await _controlled(caller)}


async def _surprised(caller: Caller) -> Suggestions:
    """Names with commas between them: what has been typed so far is kept."""
    typed, comma, _ = (caller.option("surprised") or "").rpartition(",")
    names = ("foes", "players", *await _everyone(caller))
    return _bare(f"{typed}, {name}" if comma else name for name in names)


async def _without_encounter(caller: Caller) -> tuple[str, Party | None]:
    system = await system_in(caller)
    return system, await loose.saved_party(caller, system, caller.option("character"))


async def _weapons(caller: Caller) -> Suggestions:
    if not await _is_fighting(caller):
        return loose_play.weapons(*await _without_encounter(caller))
    return suggestions.weapons(await _state(caller), caller.user, caller.option("character"))


async def _defense_tools(caller: Caller) -> Suggestions:
    if not await _is_fighting(caller):
        return _bare(loose_play.defense_tools(*await _without_encounter(caller)))
    return _bare(suggestions.defense_tools(await _state(caller), caller.user, caller.option("character")))


async def _conditions(caller: Caller) -> Suggestions:
    state = await _state(caller)
    labels = _bare(each.name for combatant in state.combatants.values() for each in combatant.conditions)
    return {**labels, **{name: rule.about for name, rule in rules.game_for(state.system).conditions.items()}}


async def stock_in(caller: Caller) -> Suggestions:
    system = caller.option("system") or await system_in(caller)
    return {each.name: each.about for each in rules.game_for(system).stock_characters(system)}


async def _setting_names(caller: Caller) -> Suggestions:
    own = {each.name for each in rules.game_for(await system_in(caller)).house_rules}
    house_rules = {each.name for system in rules.systems() for each in rules.game_for(system).house_rules}
    settings = sorted(all_settings().values(), key=lambda each: each.name in house_rules - own)
    return {each.name: each.about for each in settings}


async def _setting_values(caller: Caller) -> Suggestions:
    setting, guild = find_setting(caller.option("name") or ""), caller.interaction.guild
    roles = [each.name for each in guild.roles] if guild and setting.name == "gm_role" else []
    return _bare([*setting.values, *roles])


async def _topics(caller: Caller) -> Suggestions:
    return _bare(await helping.topic_names(caller))


everyone = completer(_everyone)
controlled = completer(_controlled)
acting = completer(_acting)
controlled_or_saved = completer(_controlled_or_saved)
controlled_or_sides = completer(_controlled_or_sides)
surprised = completer(_surprised)
weapons = completer(_weapons)
defense_tools = completer(_defense_tools)
conditions = completer(_conditions)
setting_names = completer(_setting_names)
setting_values = completer(_setting_values)
topics = completer(_topics)
