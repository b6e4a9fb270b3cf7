"""Choosing the character that one plays in a channel, and sharing it with that channel's GMs."""

from bot.features.characters import saved
from bot.interactions.call import Call, Controls
from bot.messages.control_ids import control_id
from bot.messages.markdown import prose
from bot.messages.message import Button, Message
from bot.store import choices
from bot.store.characters import Listing
from bot.store.database import Connection
from rules import Refusal
from rules.text.names import listed


def share_button(character: Listing) -> Button:
    return Button(id=control_id("share", character.id), label=f"Share {character.name} with the GMs")


async def use(call: Call, name: str | None = None, share: bool | None = None) -> None:
    await call.reply.private(await _choose(call, (await saved.require(call, name)).id, share))


async def _press_share(call: Call, character: str) -> None:
    await call.reply.replace(await _choose(call, int(character), share=True))


async def _choose(call: Call, character_id: int, share: bool | None) -> Message:
    def store(connection: Connection) -> tuple[Listing, bool]:
        character = saved.owned(connection, call, character_id)
        choices.choose(connection, call.place, character, share)
        return character, any(
            each in call.place.channels for each in choices.channels_sharing(connection, character.id)
        )

    character, is_shared = await call.services.database.write(store)
    name = character.name
    playing = prose(
        f"You play {name} here: /encounter join and /roll need no name, and /party shows everyone their health and "
        "points. /character unuse ends that."
    )
    status = f"{name} is shared with" if is_shared else f"{name} is not shared. You can share them with"
    terms = (
        f"{prose(status)} the GMs here: {await _who_the_gms_are(call)}. A GM can {'' if is_shared else 'then '}see the "
        "sheet, roll it, change its wounds and points, and bring it into a fight. Only you can edit, export or delete "
        "it. Every change to wounds or points, yours too, is posted here, and so is the fact of an edit."
    )
    rows = () if is_shared else ((share_button(character),),)
    return Message(content=f"{playing}\n\n{terms}", rows=rows)


async def _who_the_gms_are(call: Call) -> str:
    role = await call.gm_role()
    if role == call.place.guild:
        return "everyone, for this server's GM role is everyone's"
    here = "this thread's channel" if call.place.parent else "this channel (its threads included)"
    grounds = (f"the <@&{role}> role" if role else "", f"Manage Channels in {here}", "Manage Server")
    return f"anyone with {listed(filter(None, grounds), 'or')}"


async def unuse(call: Call) -> None:
    if not await call.services.database.write(choices.unchoose, call.place, call.user):
        raise Refusal("You have chosen no character for this channel, so /party shows none of yours.")
    where = "this thread or its channel" if call.place.parent else "this channel"
    await call.reply.tell(f"You have no character chosen or shared for {where} now, so /party shows none of yours.")


CONTROLS: Controls = {"share": _press_share, "unuse": unuse}
