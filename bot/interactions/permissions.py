"""The permissions that the bot lacks in a channel, and the one that starting an encounter may need."""

from collections.abc import Sequence

import discord

from bot.interactions.call import Call
from bot.messages.message import Message
from rules import Refusal
from rules.text.names import listed

_NEEDED = {"view_channel": "View Channel", "embed_links": "Embed Links", "attach_files": "Attach Files"}


def missing(call: Call) -> list[str]:
    """The permissions that the bot needs here and does not have, as Discord's settings name them."""
    needed = dict(_NEEDED)
    if isinstance(call.interaction.channel, discord.Thread):
        needed["send_messages_in_threads"] = "Send Messages in Threads"
    else:
        needed["send_messages"] = "Send Messages"
    if isinstance(call.interaction.channel, discord.VoiceChannel | discord.StageChannel):
        needed["connect"] = "Connect"
    return [label for name, label in needed.items() if not getattr(call.interaction.app_permissions, name)]


def may_send(call: Call) -> bool:
    """Whether, going by what the interaction reports, the channel will take the bot's messages."""
    channel = call.interaction.channel
    return not (missing(call) or (isinstance(channel, discord.Thread) and channel.locked))


def advice(lacking: Sequence[str]) -> str:
    return (
        f"I lack {listed(lacking)} in this channel, so some results, reminders and the tracker may not show. "
        "Someone with Manage Channels can allow it in the channel's permissions."
    )


def thread_advice(call: Call) -> Message:
    """Tell the user how to add the bot to a private thread. No permission shows whether it is already a member."""
    me = call.interaction.client.user
    return Message(
        content="I have not been added to this thread, so I cannot post reminders or timeouts, or update the tracker. "
        f"To add me, mention {me.mention if me else 'me'} in a message here."
    )


async def require_gm_role(call: Call) -> None:
    role = await call.gm_role()
    if role is not None and not (call.has_role(role) or call.manages_server):
        raise Refusal(
            "Only those with this server's GM role can start an encounter. See /settings show for which it is."
        )
