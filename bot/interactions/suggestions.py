"""Autocomplete: the choices that are offered, and reading one back when a client sends its label as the value."""

import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from discord.app_commands import Choice

import rules
from bot.errors import StorageError
from bot.interactions.call import Caller
from bot.messages.markdown import clip
from bot.messages.message import OPTION_LIMIT, OPTIONS_PER_MENU
from rules import Refusal
from rules.text.names import fold

Suggestions = Mapping[str, str]
"""Values, each with a few words about it."""
Suggest = Callable[[Caller], Awaitable[Suggestions]]

SAVED, SHARED, YOURS = "saved", "shared", "yours"
"""Descriptions that can follow a character's name in a label, as can its health word and its system's title."""

_SEPARATOR = " · "
_LAST_WORDS = re.compile(rf"{_SEPARATOR}([^,·]++)(?=,|$)")
_NUMBER = re.compile(r"\d+")


class Changeable(str):
    """A suggestion's description that may go stale. Its value is not user-named, so any text after it is dropped."""


class _Exact(str):
    pass


def exactly(suggest: Suggest) -> Suggest:
    """Wrap `suggest` so that only an exact, current label is read as its value. For options that take any text, or
    that delete or overwrite.
    """

    async def marked(caller: Caller) -> Suggestions:
        return {value: _Exact(about) for value, about in (await suggest(caller)).items()}

    return marked


async def choices(caller: Caller, suggest: Suggest, typed: str) -> list[Choice[str]]:
    offered = await _offered(caller, suggest)
    wanted = fold(typed)
    matching = sorted(
        (value for value in offered if wanted in fold(value)), key=lambda value: not fold(value).startswith(wanted)
    )
    return [
        Choice(name=_label(value, offered[value]), value=value)
        for value in matching[:OPTIONS_PER_MENU]
        if len(value) <= OPTION_LIMIT
    ]


async def read_labels(caller: Caller, suggesters: Mapping[str, Suggest]) -> None:
    """Correct each of the caller's options that holds a label."""
    # What the other options offer depends on whose move it is.
    for name in sorted(suggesters, key=lambda name: name != "character"):
        if (typed := caller.option(name)) and _SEPARATOR in typed:
            caller.corrected[name] = _value_of(typed, await _offered(caller, suggesters[name]))


def _value_of(typed: str, offered: Suggestions) -> str:
    """The value that a label stands for, or else the text as typed. A pasted label may be stale or another command's,
    so near matches count; but unknown words are kept, as they may be part of another name.
    """
    typed = _without_character_words(typed, offered)
    if offered.get(typed):
        return typed
    return next((value for value, about in offered.items() if _is_label(typed, value, about)), typed)


def _is_label(typed: str, value: str, about: str) -> bool:
    if not typed.startswith(value + _SEPARATOR):
        return False
    label = _label(value, about)
    if isinstance(about, _Exact):
        return typed == label
    return isinstance(about, Changeable) or _NUMBER.sub("0", typed) == _NUMBER.sub("0", label)


def _without_character_words(typed: str, offered: Suggestions) -> str:
    """Strip the description, such as ` · saved`, from each name. `typed` may list several; a name may hold commas."""
    names = {fold(value) for value, about in offered.items() if not isinstance(about, _Exact)}
    words = {SAVED, SHARED, YOURS}
    for name, system in rules.systems().items():
        words.update((system.title, *rules.game_for(name).health_words))

    def ends_in_a_name(text: str) -> bool:
        parts = text.split(",")
        return any(fold(",".join(parts[first:])) in names for first in range(len(parts)))

    def kept(found: re.Match[str]) -> str:
        follows_a_name = found[1].strip() in words and ends_in_a_name(typed[: found.start()])
        return "" if follows_a_name and not ends_in_a_name(typed[: found.end()]) else found[0]

    return _LAST_WORDS.sub(kept, typed)


async def _offered(caller: Caller, suggest: Suggest) -> Suggestions:
    with suppress(Refusal, StorageError):
        return await suggest(caller)
    return {}


def _label(value: str, about: str) -> str:
    has_room = len(value) + len(_SEPARATOR) < OPTION_LIMIT
    return clip(f"{value}{_SEPARATOR}{about}", OPTION_LIMIT) if about and has_room else value
