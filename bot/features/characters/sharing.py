"""Choosing the character that one plays in a channel, and sharing it with that channel's GMs."""

from bot.features.characters import saved
from bot.interactions.call import Call, Controls
from bot.messages.control_ids import control_id
from bot.messages.markdown import escape, prose
from bot.messages.message import Button, Colour, Message, embed
from bot.store import choices
from bot.store.characters import Listing
from bot.store.database import Connection
from rules import Refusal
from rules.text.names import listed

_TERMS = (
    "They can see the sheet, roll it, change its wounds and points, and bring it into a fight, here and in threads.",
    "Only you can edit, export or delete it.",
    "The table is shown every change to wounds and points, yours too, and is told when you edit the sheet.",
)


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
        return character, choices.in_channel(connection, call.place).shares(character)

    character, is_shared = await call.services.database.write(store)
    name, gms = character.name, await _who_the_gms_are(call)
    playing = (
        f"You play {name} here: commands need no name, and /party shows everyone their health and points. "
        "/character unuse ends that, and any sharing."
    )
    title = f"{name} is shared with the GMs" if is_shared else f"If you share {name} with the GMs"
    terms = embed(escape(title), (f"- {each}" for each in _TERMS), Colour.ROUND)
    rows = () if is_shared else ((share_button(character),),)
    return Message(content=f"{prose(playing)}\n{gms}", embeds=(terms,), rows=rows)


async def _who_the_gms_are(call: Call) -> str:
    role = await call.gm_role()
    if role == call.place.guild:
        return "The GMs are everyone, for everyone has the GM role."
    grounds = listed([*([f"the <@&{role}> role"] if role else []), "Manage Channels here", "Manage Server"], "or")
    return f"The GMs are whoever has {grounds}."


async def unuse(call: Call) -> None:
    if not await call.services.database.write(choices.unchoose, call.place, call.user):
        raise Refusal("You have chosen no character for this channel, so /party shows none of yours.")
    where = "this thread or its channel" if call.place.parent else "this channel"
    await call.reply.tell(f"You have no character chosen or shared for {where} now, so /party shows none of yours.")


async def _unshare(call: Call) -> None:
    """End the picked character's sharing everywhere, even in a channel that its owner can no longer enter."""
    character = await saved.load(call, int(call.values[0]))
    await call.services.database.write(choices.unshare_everywhere, character.id)
    await call.reply.tell(f"{character.name} is no longer shared in any channel.")


CONTROLS: Controls = {"share": _press_share, "unshare": _unshare, "unuse": unuse}
