"""`/party`: the characters that their owners have chosen to use in this channel, and no others."""

from bot.features.characters import managing, saved
from bot.features.party.screens import Member, party_messages
from bot.interactions.call import Call, Controls
from bot.interactions.commands import command
from bot.store import characters
from bot.store.characters import SavedCharacter
from rules import Refusal
from rules.engine import between_fights


@command("party", "See the health and points of the characters that are played in this channel")
async def party(call: Call) -> None:
    chosen = await call.services.database.read(characters.chosen_in, call.place)
    if not chosen:
        raise Refusal("Nobody has chosen a character for this channel. Show yours here with /character use.")
    await call.reply.private(*party_messages(list(map(_member, chosen.values())), has_own=call.user in chosen))


def _member(character: SavedCharacter) -> Member:
    profile = between_fights.profile(between_fights.alone(character.system, saved.party_of(character), {}))
    return Member(name=character.name, profile=profile, is_fighting=character.fighting_in is not None)


COMMANDS = (party,)
CONTROLS: Controls = {"unuse": managing.unuse}
