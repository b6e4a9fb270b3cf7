"""The link that adds the bot to a server."""

import discord

from bot.messages.message import Message

_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=_PERMISSIONS, scopes=("bot", "applications.commands"))


def missing_bot_advice(application_id: int, idle_days: int) -> Message:
    return Message(
        content="This server has my commands but not me, so I cannot post reminders or timeouts, or update a tracker. "
        f"Someone with Manage Server can add me, and nothing will be lost: <{invite_link(application_id)}>\n"
        f"Until then, I delete this server's characters, fights and settings if nobody uses me for {idle_days:,} days."
    )
