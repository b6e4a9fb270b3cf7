"""Who may change a setting, how far the change reaches, and how it gets to the fights that are running."""

from bot.interactions.call import Call
from bot.messages.message import Message
from bot.store import encounters
from bot.store.encounters import Fight
from bot.store.settings import Scope
from rules import Refusal, moves

REACH = {"server": "this server", "channel": "this channel", "encounter": "this encounter"}


async def scope_for(call: Call, fight: Fight | None, name: str | None, asked: str | None) -> Scope:
    """The widest scope, up to the one asked for, that this user may change."""
    place = call.place
    if (asked == "server" or name == "gm_role") and not call.manages_server:
        raise Refusal(
            f"Only someone with Manage Server can change {'gm_role' if name == 'gm_role' else 'the whole server'}."
        )
    if asked == "server":
        return Scope("server", place.guild)
    if await call.is_channel_gm():
        return Scope("channel", place.channel)
    if fight is None or call.user not in fight.state.gms:
        raise Refusal(
            "A channel's settings take Manage Channels or the GM role. A GM can change their own encounter's."
        )
    if name == "system":
        if fight.state.system_choice != "fixed":
            raise Refusal("Pick this encounter's game from the menu on its tracker.")
        raise Refusal("A running encounter keeps its system. End it, then use /encounter start and choose another.")
    if name and name not in fight.state.settings:
        raise Refusal(f"This encounter's game has no use for {name}. See /settings show for those that it has.")
    return Scope("encounter", fight.id)


async def announce_and_apply(call: Call, scope: Scope, announcement: Message) -> None:
    if await call.reply.public(announcement) is None:
        await call.reply.private(announcement)
    await apply_to_fights(call, scope)


async def apply_to_fights(call: Call, scope: Scope) -> None:
    services, channels = call.services, [call.place.channel]
    if scope.kind != "encounter":
        parent = scope.id if scope.kind == "channel" else None
        channels = await services.database.read(encounters.running_channels, call.place.guild, under=parent)
    for channel in channels:
        await services.referee.act_in(channel, moves.Refresh())
