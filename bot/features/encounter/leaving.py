"""Taking one's own character out of a fight. A saved one can be taken out from any channel."""

from collections.abc import Container, Mapping
from typing import TypeVar

from bot.features.characters import saved
from bot.fights.changes import saved_in
from bot.interactions.call import Call, Caller
from bot.interactions.suggestions import SAVED, Suggestions
from bot.place import Place
from bot.store.characters import Listing
from rules import Combatant, Encounter, Refusal, moves
from rules.text.names import find, listed, matches

T = TypeVar("T")

_GM_REMOVES = "A GM takes others out with /encounter remove."


def _own_in(state: Encounter, user: int, owned: Container[int | None]) -> dict[str, Combatant]:
    """The user's combatants by name: those they play, and their saved characters that someone else was handed."""
    return {each.name: each for each in state.combatants.values() if each.player == user or each.saved_as in owned}


async def _candidates(caller: Caller) -> tuple[set[int], dict[str, Combatant], dict[str, Listing]]:
    """The ids of their saved characters, their combatants here, and their characters in other channels' fights."""
    mine, fight = (await saved.characters_of(caller)).by_name, await caller.running()
    owned = {each.id for each in mine.values()}
    away = {name: it for name, it in mine.items() if it.fighting_in and it.fighting_in.channel != caller.place.channel}
    return owned, _own_in(fight.state, caller.user, owned) if fight else {}, away


async def names(caller: Caller) -> Suggestions:
    _, here, elsewhere = await _candidates(caller)
    return {**dict.fromkeys(elsewhere, SAVED), **dict.fromkeys(here, "")}


async def leave(call: Call, fight: str | None = None, *, character: str | None = None) -> None:
    """Take one of the user's characters out of its fight. `fight` is the id that the tracker's button passes."""
    owned, here, elsewhere = await _candidates(call)
    is_elsewhere = not matches(character, here) if character else not (fight or await call.running())
    if is_elsewhere and elsewhere:
        listing = _which(character, elsewhere)
        if listing.fighting_in:
            await _leave_elsewhere(call, listing, listing.fighting_in)
        return

    def move(state: Encounter) -> moves.Move:
        if not (own := _own_in(state, call.user, owned)):
            hint = f"To take {listed(elsewhere, 'or')} out of another, give character." if elsewhere else _GM_REMOVES
            raise Refusal(f"You have no character in this fight. {hint}")
        leaver = _which(character, own)
        return moves.Remove(character=leaver.seat, as_owner=leaver.saved_as in owned)

    await call.play(move, fight=int(fight) if fight else None)


def _which(typed: str | None, own: Mapping[str, T]) -> T:
    if typed is not None:
        return find(typed, own, "character of yours in a fight")
    if len(own) > 1:
        raise Refusal(f"You play {listed(own)}. Use /encounter leave and say which with character.")
    return next(iter(own.values()))


async def _leave_elsewhere(call: Call, character: Listing, place: Place) -> None:
    async with call.services.fights.locked(place.channel) as fight:
        if fight and (combatant := saved_in(fight.state).get(character.id)):
            await call.services.referee.act(fight, moves.Remove(character=combatant.seat, as_owner=True), call.user)
    await call.reply.tell(f"{character.name} has left their fight, with the wounds and points that they had there.")
