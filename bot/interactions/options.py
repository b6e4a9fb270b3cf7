"""The options that several features' commands share. Suggestions offer only what the user who is typing may know."""

from collections.abc import Iterable

import rules
from bot.interactions.call import Caller
from bot.interactions.commands import Option
from bot.interactions.suggestions import Suggest, Suggestions
from bot.messages.message import OPTION_LIMIT
from rules import Encounter, limits
from rules.text.names import fold


def undescribed(values: Iterable[str]) -> Suggestions:
    return dict.fromkeys(values, "")


async def encounter_of(caller: Caller) -> Encounter:
    return (await caller.fight()).state


async def everyone(caller: Caller) -> Suggestions:
    """Suggest every combatant who is not hidden, each with a word for their health."""
    shown = rules.view(await encounter_of(caller), None).combatants
    return {each.name: each.health.word for each in shown}


def several(option: str, about: str, suggest: Suggest, *, most: int, required: bool = False) -> Option:
    """An option for up to `most` names with commas between them. It completes the last, and keeps the others."""

    async def completions(caller: Caller) -> Suggestions:
        offered, typed = await suggest(caller), caller.option(option) or ""
        earlier, comma, last = typed.rpartition(",")
        if not comma:
            return offered
        kept, named = typed.removesuffix(last.lstrip()) if last else f"{typed} ", set(map(fold, earlier.split(",")))
        return {**offered, **{kept + name: words for name, words in offered.items() if fold(name) not in named}}

    return Option(option, about, required=required, suggest=completions, length=most * (OPTION_LIMIT + len(", ")))


async def controlled(caller: Caller) -> Suggestions:
    return undescribed(rules.controlled_by(await encounter_of(caller), caller.user))


CHARACTER = Option("character", "Who this is for, if I cannot tell", suggest=controlled)
NOTE = Option("note", "What it looks like: shown with the move, and kept for the recap", length=limits.NOTE_LENGTH)
