"""Converts our messages to discord.py's, sends them, and classifies the ways in which a call to Discord fails."""

import io
import logging
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from enum import IntEnum
from typing import Any, TypeVar

import aiohttp
import discord

from bot.messages.markdown import as_title, clip
from bot.messages.message import Button, Colour, Embed, File, Message, SelectMenu, button_rows

T = TypeVar("T")

_PING = re.compile(r"(\A|\n\n)<@\d+>.*\Z")  # A prompt's, which is the last paragraph of its message's text.

CONTENT_LIMIT = 2000

_IN_TRANSIT = (discord.RateLimited, aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, ValueError, *_IN_TRANSIT)
"""discord.py raises `ValueError` for a message that it knows Discord would reject."""

_UNSHOWN = "Discord would not take this message. See /status or /encounter log, and tell the host."


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    UNKNOWN_GUILD = 10004
    UNKNOWN_MESSAGE = 10008
    ALREADY_ANSWERED = 40060
    MISSING_ACCESS = 50001
    THREAD_ARCHIVED = 50083
    THREAD_LOCKED = 160005


def code_of(outcome: object) -> int | None:
    return outcome.code if isinstance(outcome, discord.HTTPException) else None


def is_temporary(outcome: object) -> bool:
    """Whether the same call may work later. It may also have worked already."""
    if isinstance(outcome, discord.HTTPException):
        return outcome.status >= 500 or outcome.status == 429
    return isinstance(outcome, _IN_TRANSIT)


def is_refusal(outcome: object) -> bool:
    """Whether the bot may not do that there, or there is no such place."""
    return isinstance(outcome, discord.HTTPException) and (
        outcome.status in (401, 403, 404) or outcome.code in (Code.THREAD_ARCHIVED, Code.THREAD_LOCKED)
    )


def is_bad_body(outcome: object) -> bool:
    """Whether the fault lies in the message, which is a bug."""
    is_explained = is_temporary(outcome) or is_refusal(outcome) or code_of(outcome) == Code.ALREADY_ANSWERED
    return isinstance(outcome, FAILURES) and not is_explained


def log_level(failure: Exception) -> int:
    """A rejected body is our own bug. Any other failure is only a warning."""
    return logging.ERROR if is_bad_body(failure) else logging.WARNING


def for_log(failure: Exception) -> str:
    # The text of an aiohttp error may hold the address, and so an interaction's token.
    return type(failure).__name__ if isinstance(failure, _IN_TRANSIT) else str(failure)


def with_fallbacks(message: Message) -> Iterator[Message]:
    """The message, then what to send each time that Discord rejects the one before."""
    yield message
    parts = [message.content, *(text for each in message.embeds for text in each.texts)]
    if text := "\n".join(filter(None, parts)):
        yield Message(content=clip(text, CONTENT_LIMIT), pings=message.pings)
    yield Message(content=_UNSHOWN)


async def send(method: Callable[..., Awaitable[T]], message: Message, **options: Any) -> T:
    """Send a message through a discord.py `method`. Each call builds its own files, as one can be read only once."""
    pings = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(each) for each in message.pings])
    arguments = {
        "content": message.content,
        "embeds": [to_embed(each) for each in message.embeds],
        "view": to_view(message),
        "files": [_to_file(each) for each in message.files],
    }
    given = {name: value for name, value in arguments.items() if value}
    return await method(**given, allowed_mentions=pings, **options)


async def fill_in(interaction: discord.Interaction, message: Message) -> discord.InteractionMessage:
    """Put a message in the place of a deferral. An edit pings nobody."""
    return await interaction.edit_original_response(
        **to_edit(message),
        attachments=[_to_file(each) for each in message.files],
        allowed_mentions=discord.AllowedMentions.none(),
    )


def to_edit(message: Message) -> dict[str, Any]:
    return {
        "content": message.content or None,
        "embeds": [to_embed(each) for each in message.embeds],
        "view": to_view(message),
    }


def to_redraw(shown: discord.Message | None, prompt: Message) -> dict[str, Any]:
    """The edit that replaces a message's prompt, which is its last embed. Its text and other embeds stay."""
    kept = shown.embeds[:-1] if shown else []
    return {"embeds": [*kept, *map(to_embed, prompt.embeds)], "view": to_view(prompt)}


def to_retire(shown: discord.Message, kept: Sequence[Button]) -> dict[str, Any]:
    """The edit that takes a spent prompt and its ping off a message. It leaves a result or else the prompt's title."""
    content, embeds = _PING.sub("", shown.content), shown.embeds[:-1]
    if not (content or embeds):
        embeds = [discord.Embed(title=each.title, colour=Colour.PLAIN) for each in shown.embeds]
    if not embeds:  # A moderator may have hidden them, and Discord refuses an empty message.
        content = content or shown.content
    return {"content": content or None, "embeds": embeds, "view": to_view(Message(rows=tuple(button_rows(kept))))}


def control_ids_on(shown: discord.Message) -> list[str]:
    controls = (each for row in shown.components if isinstance(row, discord.ActionRow) for each in row.children)
    return [each.custom_id for each in controls if each.custom_id]


def to_embed(embed: Embed) -> discord.Embed:
    made = discord.Embed(
        title=as_title(embed.title) or None, description=embed.description or None, colour=embed.colour
    )
    for field in embed.fields:
        made.add_field(name=as_title(field.name), value=field.value, inline=False)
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
            style = discord.ButtonStyle[each.style]
            view.add_item(
                discord.ui.Button(custom_id=each.id, emoji=each.emoji, label=each.label, style=style, row=number)
            )
    # Presses are routed by their ids. discord.py keeps no stopped view, so memory does not grow with messages sent.
    view.stop()
    return view


def _to_select(menu: SelectMenu, row: int) -> discord.ui.Select[discord.ui.View]:
    options = [
        discord.SelectOption(label=each.label, value=each.value, description=each.about or None, default=each.chosen)
        for each in menu.options
    ]
    return discord.ui.Select(
        custom_id=menu.id,
        placeholder=menu.placeholder,
        min_values=0 if menu.several else 1,
        max_values=len(menu.options) if menu.several else min(menu.most, len(menu.options)),
        options=options,
        row=row,
    )
