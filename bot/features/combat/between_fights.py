"""Moves that need no fight. They are for a combatant where there is one, and otherwise change saved characters."""

from collections.abc import Sequence
from typing import Any

import rules
from bot.features.characters import saved
from bot.features.characters.reach import Reach
from bot.features.combat import saved_moves
from bot.fights.referee import checked_note
from bot.interactions.call import Call, Caller
from bot.interactions.commands import Command, GameOptions, Option
from bot.interactions.options import encounter_of, several, undescribed
from bot.interactions.suggestions import SAVED, Suggestions
from bot.store.characters import Listing
from rules import Combatant, Encounter, Refusal, limits, moves
from rules.engine import between_fights
from rules.text.names import fold, matches, split_names


def at_any_time(move: type[moves.Move], name: str, about: str, *options: Option | GameOptions) -> Command:
    """A command whose options are those of a move, and which works in a fight or out of one."""

    async def handler(call: Call, note: str | None = None, **given: Any) -> None:
        made, typed = move.from_options(**given), given.get("character")
        if await _is_for_the_fight(call, typed, has_target="target" in given, takes_several=move is moves.Use):
            await call.play(made, note=note)
            return
        reach = await Reach.of(call)
        await saved_moves.play(call, reach, await _meant(call, reach, typed), made, checked_note(note))
        for each in reach.left_out_by(typed or ""):
            await call.reply.tell(each)

    return Command(name, about, options, handler)


async def _candidates(caller: Caller) -> Suggestions:
    """Suggest the combatants that the caller controls here, and the saved characters in reach who are in no fight."""
    fight, reach = await caller.running(), await Reach.of(caller)
    fighting = undescribed(rules.controlled_by(fight.state, caller.user) if fight else ())
    busy = {*fighting, *(name for name, each in reach.by_name.items() if each.fighting_in)}
    free = {name: about for name, about in reach.suggestions.items() if name not in busy}
    return {**fighting, **free, **dict.fromkeys(free.keys() & reach.own.by_name.keys(), SAVED)}


def whose(about: str, *, required: bool = False) -> Option:
    """The option that says whom such a command is for."""
    return several("character", about, _candidates, most=limits.COMBATANTS, required=required)


async def subject(caller: Caller) -> tuple[Encounter, Combatant]:
    """The encounter and combatant that a half-typed command is for. A saved character gets an encounter to itself."""
    typed = caller.option("character")
    if await _is_for_the_fight(caller, typed):
        state = await encounter_of(caller)
        return state, rules.meant_by(state, caller.user, typed)
    reach = await Reach.of(caller)
    first, *_ = await _meant(caller, reach, typed)
    state = await saved.alone(caller, await caller.services.database.read(reach.load, first.id))
    return state, state[between_fights.SEAT]


async def _is_for_the_fight(
    caller: Caller, typed: str | None, *, has_target: bool = False, takes_several: bool = False
) -> bool:
    """Whether a command is for this channel's fight. `takes_several` says that the fight can make it for several."""
    fight = await caller.running()
    if fight is None:
        return False
    state = fight.state
    if typed is None:
        takes_part = has_target or caller.user in state.gms or rules.played_by(state, caller.user)
        return bool(takes_part) or await saved.character_for(caller, None) is None
    combatants = {each.name: each for each in state.known_to(caller.user).combatants.values()}
    if fold(typed) in map(fold, combatants):  # The usual move, which need not wait for the database.
        return True
    names = list(split_names(typed, combatants)) if takes_several else []
    if len(names) > 1 and all(matches(each, combatants) for each in names):
        return True
    return not (await Reach.of(caller)).means(typed, rather_than=combatants)


async def _meant(caller: Caller, reach: Reach, typed: str | None) -> Sequence[Listing]:
    if not (reach.by_name or (typed and (reach.is_gm or reach.is_party(typed)))):
        raise Refusal(
            "There is no encounter in this channel, and you have no saved character. "
            "Use /encounter start or /character create."
        )
    if typed is not None:
        return reach.named(typed)
    if not reach.own.by_name:
        raise Refusal("Say who that is for with character: a name, several with commas, or party.")
    return [await saved.require(caller, None, option="character")]
