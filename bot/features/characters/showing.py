"""`/character show`. Someone who is in a fight is shown as they stand there."""

import rules
from bot.features.characters import managing, reach, saved
from bot.features.characters.reach import Reach
from bot.features.characters.screens import combatant_messages, sheet_embeds
from bot.interactions.call import Call, Caller
from bot.interactions.suggestions import Suggestions
from bot.messages.message import in_messages
from bot.store.characters import SavedCharacter
from bot.store.encounters import Fight
from rules import Combatant, Encounter
from rules.engine import between_fights
from rules.text.names import find, fold, matches


async def show(call: Call, name: str | None = None) -> None:
    here, within = await call.running(), await Reach.of(call)
    if here and (combatant := _combatant(within, here.state.known_to(call.user), name)):
        await _show_combatant(call, here, combatant)
    elif name is None:
        await _show_saved(call, await saved.require(call, None))
    else:
        for each in within.named(name):
            await _show_saved(call, await call.services.database.read(within.load, each.id))


async def open_sheet(call: Call, character: str) -> None:
    await _show_saved(call, await reach.load(call, int(character)))


async def _show_saved(call: Call, character: SavedCharacter) -> None:
    if character.owner != call.user:
        embeds = sheet_embeds(character, *await managing.profile_here(call, character))
        await call.reply.private(*in_messages(embeds))
        return
    fight = character.fighting_in and await call.services.fights.running(character.fighting_in.channel)
    everyone = fight.state.combatants.values() if fight else ()
    if fight and (combatant := next((each for each in everyone if each.saved_as == character.id), None)):
        await _show_combatant(call, fight, combatant)
    else:
        await managing.show(call, character)


async def names(caller: Caller) -> Suggestions:
    fight = await caller.running()
    fighting = rules.controlled_by(fight.state, caller.user) if fight else ()
    return {**(await Reach.of(caller)).suggestions, **dict.fromkeys(fighting, "in this fight")}


def _combatant(within: Reach, state: Encounter, typed: str | None) -> Combatant | None:
    """The user's only combatant or, by name, any that they may act for. None if `typed` fully names the party, or a
    saved character who is not among those combatants.
    """
    if typed is None:
        played = [each for each in state.combatants.values() if each.player == within.user]
        return played[0] if len(played) == 1 else None
    theirs = {each.name: each for each in state.combatants.values() if rules.may_act_for(state, within.user, each)}
    only_saved = set(map(fold, within.suggestions)) - set(map(fold, theirs))
    return find(typed, theirs, "combatant") if matches(typed, theirs) and fold(typed) not in only_saved else None


async def _show_combatant(call: Call, fight: Fight, combatant: Combatant) -> None:
    mine = (await saved.characters_of(call)).by_name.values()
    character = next((each for each in mine if each.id == combatant.saved_as), None)
    profile = between_fights.profile(fight.state.known_to(call.user), combatant.seat)
    seat_here = combatant.seat if fight.place.channel == call.place.channel else None
    await call.reply.private(*combatant_messages(combatant.name, profile, fight, character, seat_here))
