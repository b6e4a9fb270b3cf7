"""Which saved character a user means."""

from collections.abc import Mapping
from functools import partial

import rules
from bot.store import characters
from bot.store.characters import Listing, SavedCharacter, Shelf
from bot.store.database import Connection
from bot.table.call import Caller
from rules import Refusal
from rules.text.names import find

NONE_YET = "You have no saved characters on this server. Make one with /character create or /character import."
GONE = "That character has been deleted, or is not yours. See yours with /character list."


async def shelf_of(caller: Caller) -> Shelf:
    return await caller.services.database.read(partial(characters.shelf, place=caller.place, user=caller.user))


async def names(caller: Caller) -> Mapping[str, str]:
    """The names of their characters, each with its game."""
    return {name: rules.systems()[each.system].title for name, each in (await shelf_of(caller)).by_name.items()}


def named(shelf: Shelf, typed: str) -> Listing:
    if not shelf.by_name:
        raise Refusal(NONE_YET)
    return find(typed, shelf.by_name, "character of yours")


def _meant(shelf: Shelf, typed: str | None) -> Listing | None:
    if typed is not None:
        return named(shelf, typed)
    return shelf.chosen or (next(iter(shelf.by_name.values())) if len(shelf.by_name) == 1 else None)


def owned(connection: Connection, caller: Caller, character: int) -> SavedCharacter:
    found = characters.get(connection, caller.place.guild, caller.user, character)
    if found is None:
        raise Refusal(GONE)
    return found


async def load(caller: Caller, character: int) -> SavedCharacter:
    return await caller.services.database.read(partial(owned, caller=caller, character=character))


async def character_for(caller: Caller, typed: str | None) -> SavedCharacter | None:
    """The one named, else the one chosen for this channel or its parent, else their only one."""
    listing = _meant(await shelf_of(caller), typed)
    return await load(caller, listing.id) if listing else None


async def require(caller: Caller, typed: str | None) -> SavedCharacter:
    if character := await character_for(caller, typed):
        return character
    if (await shelf_of(caller)).by_name:
        raise Refusal("You have several characters. Give a name, or pick one for this channel with /character use.")
    raise Refusal(NONE_YET)
