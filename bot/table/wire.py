"""Between our messages and discord.py's, and the ways in which a call to Discord fails."""

import io
from enum import IntEnum
from typing import Any

import aiohttp
import discord

from bot.render.message import Embed, File, Message, SelectMenu

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MESSAGE = 10008
    ALREADY_ANSWERED = 40060
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


def code_of(failure: BaseException) -> int | None:
    return failure.code if isinstance(failure, discord.HTTPException) else None


def is_passing(failure: BaseException) -> bool:
    """Whether the same call may work later. It may also have worked already."""
    return not isinstance(failure, discord.HTTPException) or failure.status >= 500 or failure.status == 429


def to_send(message: Message) -> dict[str, Any]:
    """The arguments that send a message."""
    pings = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(each) for each in message.pings])
    arguments = {
        "content": message.content,
        "embeds": [to_embed(each) for each in message.embeds],
        "view": to_view(message),
        "files": [_to_file(each) for each in message.files],
    }
    return {name: value for name, value in arguments.items() if value} | {"allowed_mentions": pings}


def to_edit(message: Message) -> dict[str, Any]:
    return {
        "content": message.content or None,
        "embeds": [to_embed(each) for each in message.embeds],
        "view": to_view(message),
    }


def to_embed(embed: Embed) -> discord.Embed:
    made = discord.Embed(title=embed.title or None, description=embed.description or None, colour=embed.colour)
    for field in embed.fields:
        made.add_field(name=field.name, value=field.value, inline=False)
    if embed.footer:
        made.set_footer(text=embed.footer)
    if embed.image:
        made.set_image(url=f"attachment://{embed.image}")
    return made


def _to_file(file: File) -> discord.File:
    return discord.File(io.BytesIO(file.content.encode() if isinstance(file.content, str) else file.content), file.name)


def to_view(message: Message) -> discord.ui.View | None:
    if not message.rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(message.rows):
        if isinstance(row, SelectMenu):
            view.add_item(_to_select(row, number))
            continue
        for each in row:
            view.add_item(
                discord.ui.Button(
                    custom_id=each.id, label=each.label, style=discord.ButtonStyle[each.style], row=number
                )
            )
    # Presses are routed by their ids. discord.py keeps no stopped view, so memory does not grow with messages sent.
    view.stop()
    return view


def _to_select(menu: SelectMenu, row: int) -> discord.ui.Select[discord.ui.View]:
    return discord.ui.Select(
        custom_id=menu.id,
        placeholder=menu.placeholder,
        min_values=0 if menu.several else 1,
        max_values=len(menu.options) if menu.several else 1,
        options=[
            discord.SelectOption(
                label=each.label, value=each.value, description=each.about or None, default=each.chosen
            )
            for each in menu.options
        ],
        row=row,
    )
