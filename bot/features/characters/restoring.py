"""Bringing back a character that was deleted by mistake."""

from bot.features.characters import saved
from bot.features.characters.editing import namesake_of, require_room
from bot.features.characters.managing import show
from bot.features.characters.screens import title_of
from bot.interactions.call import Call, Caller
from bot.interactions.suggestions import Suggestions
from bot.store import characters, deleted_characters
from bot.store.characters import SavedCharacter
from bot.store.database import Connection
from bot.store.deleted_characters import DAYS_KEPT, Deleted
from rules import Refusal
from rules.text.names import clean_name, find


def _restorable(connection: Connection, caller: Caller) -> dict[str, Deleted]:
    return deleted_characters.restorable(connection, caller.place.guild, caller.user, caller.services.now())


async def names(caller: Caller) -> Suggestions:
    found = await caller.services.database.read(_restorable, caller)
    return {name: title_of(each.system) for name, each in found.items()}


async def restore(call: Call, name: str, new_name: str | None = None) -> None:
    def bring_back(connection: Connection) -> SavedCharacter:
        if not (restorable := _restorable(connection, call)):
            raise Refusal(
                f"You have no character to restore: I keep one for {DAYS_KEPT} days after it is deleted. "
                "If you have its file, use /character import."
            )
        deleted = find(name, restorable, "deleted character of yours")
        wanted = deleted.name if new_name is None else clean_name(new_name)
        mine = characters.of_user(connection, call.place, call.user)
        if namesake := namesake_of(mine, wanted):
            raise Refusal(f"You already have {namesake.name}. Give new_name to restore this one beside them.")
        require_room(mine)
        return saved.owned(connection, call, deleted_characters.restore(connection, deleted, wanted))

    character = await call.services.database.write(bring_back)
    await show(call, character, said=f"{character.name} is back. Choose them for a channel with /character use.")
