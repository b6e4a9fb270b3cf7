"""One user's interaction, as the handlers see it. Every one gets an answer, even when the code fails."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable, Mapping
from typing import TYPE_CHECKING, Any, cast

import discord

from bot.errors import StorageError
from bot.interactions import permissions
from bot.interactions.reply import Reply
from bot.place import Place
from bot.posting.wire import CONTENT_LIMIT
from bot.render.message import Message
from bot.render.text import clip, prose
from bot.table.commits import InDoubt
from rules import Refusal

if TYPE_CHECKING:
    from bot.store.encounters import Fight
    from bot.table.referee import MoveSource
    from bot.table.services import Services

log = logging.getLogger(__name__)


def services_of(interaction: discord.Interaction) -> Services:
    return cast("Services", cast("Any", interaction.client).services)


def place_of(interaction: discord.Interaction) -> Place:
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refusal("Riposte plays in a server's channels, not in direct messages.")
    channel = interaction.channel
    parent = channel.parent_id if isinstance(channel, discord.Thread) else None
    return Place(interaction.guild_id, interaction.channel_id, parent)


class Caller:
    """Who is asking, and where."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.services = services_of(interaction)
        self.place = place_of(interaction)
        self.user = interaction.user.id

    def option(self, name: str) -> str | None:
        """What has been typed so far for an option of the command."""
        value = getattr(self.interaction.namespace, name, None)
        return value if isinstance(value, str) and value else None

    async def fight(self, fight_id: int | None = None) -> Fight:
        """The channel's encounter, or a refusal. A button gives the id of the one that it was posted for."""
        return await self.services.fights.require(self.place.channel, fight_id)


class Call(Caller):
    """An interaction that is to be answered."""

    def __init__(self, interaction: discord.Interaction, reply: Reply) -> None:
        super().__init__(interaction)
        self.reply = reply
        self.has_posts = False

    @property
    def _data(self) -> Mapping[str, Any]:
        return self.interaction.data or {}

    @property
    def control_id(self) -> str:
        return str(self._data.get("custom_id", ""))

    @property
    def values(self) -> tuple[str, ...]:
        """What was picked from a menu."""
        return tuple(self._data.get("values", ()))

    @property
    def is_slash_command(self) -> bool:
        return self.interaction.type is discord.InteractionType.application_command

    @property
    def manages_server(self) -> bool:
        return self.interaction.permissions.manage_guild

    def has_role(self, role: str) -> bool:
        """`role` is an id, or `none`, which nobody has."""
        member = self.interaction.user
        if not role.isdigit() or not isinstance(member, discord.Member):
            return False
        return int(role) == self.place.guild or member.get_role(int(role)) is not None

    async def play(self, move: MoveSource, *, fight: int | None = None, note: str | None = None) -> None:
        await self.services.referee.play(self, move, fight_id=fight, note=note)

    async def tell(self, text: str) -> None:
        """Answer in private with plain text."""
        await self.reply.private(_plain(text))


def _plain(text: str) -> Message:
    return Message(content=clip(prose(text), CONTENT_LIMIT))


async def answering(interaction: discord.Interaction, handle: Callable[[Call], Awaitable[None]]) -> None:
    services = services_of(interaction)
    if not services.door.admits(interaction.id):
        return
    reply = Reply(interaction)
    try:
        with services.door.open():
            await _minding_permissions(Call(interaction, reply), handle)
    except Refusal as refusal:
        await reply.private(_plain(str(refusal)))
    except StorageError as error:
        log.error("The database failed: %s", error)
        await reply.private(_plain(_storage_apology(error, reply)))
    except Exception:
        log.exception("Interaction %s failed", interaction.id)
        await reply.private(
            _plain("Something went wrong on my side. See /status for where things stand, and tell the host.")
        )
    finally:
        await reply.finish()


async def _minding_permissions(call: Call, handle: Callable[[Call], Awaitable[None]]) -> None:
    """Every interaction says what the bot may do in its channel, which is how a refused channel comes back."""
    services, channel = call.services, call.place.channel
    if permissions.may_post(call):
        services.postman.reopen(channel)
        services.trackers.reopened(channel)
    try:
        await handle(call)
    except Refusal as refusal:
        await call.tell(str(refusal))
    if (call.has_posts or services.postman.channels.is_closed(channel)) and (lacking := permissions.missing(call)):
        await call.tell(permissions.advice(lacking))


def _storage_apology(error: StorageError, reply: Reply) -> str:
    if isinstance(error, InDoubt):
        return (
            "I lost touch with my database, and cannot tell yet whether that was done. "
            "If it was, I will post it. See /status before you send it again."
        )
    if reply.has_spoken:
        return "That was done, but then I could not use my database. See /status, and tell the host."
    return "That was not done: I could not use my database. Try again soon, and tell the host."
