"""Messages that are committed and still to be sent."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from sqlalchemy import Connection, delete, insert, select

from bot.messages.message import Message
from bot.place import Place, Shards
from bot.store import schema
from bot.store.codec import Codec
from bot.store.sql import in_shards

_table = schema.dispatches


class _Ids:
    """Makes ids that sort in the order made, even if the system's clock is coarse or is set back. Not thread-safe."""

    def __init__(self) -> None:
        self._last = 0
        self._process = secrets.token_hex(4)

    def __call__(self) -> str:
        self._last = max(self._last + 1, time.time_ns())
        return f"{self._last:016x}{self._process}"


@dataclass(frozen=True, slots=True, kw_only=True)
class Dispatch:
    """A message that is stored until its channel has it, with what to do once it has."""

    format: Literal[1] = 1
    id: str = field(default_factory=_Ids())
    """Also the message's nonce, by which Discord drops a repeat."""
    place: Place
    message: Message
    fight: int | None = None
    prompt: int | None = None
    """The prompt whose buttons it carries."""
    is_bare_prompt: bool = False
    """It holds its prompt and nothing else, so that the prompt's result can take its place."""
    in_place: bool = False
    """It is an edit of the message that carries its prompt, and is sent as a new message only if that fails."""
    deadline: int | None = None
    """The seconds allowed for answering the prompt, counted from this message's delivery."""
    tracker: bool = False
    breakdown_of: int | None = None
    """The number of the move whose breakdown button the message carries. It outlasts the prompt's buttons."""


@dataclass(frozen=True, slots=True)
class Spent:
    """A sent message whose buttons are to be removed, except any that opens a move's breakdown (its full result)."""

    message: int
    fight: int | None = None
    breakdown_of: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredDispatch(Dispatch):
    """A dispatch as it is read back, with a field that release 1.1.0 wrote."""

    undrawn: bool = False
    """The message is only a ping, and its prompt is still to be drawn."""


_WRITTEN: Codec[Dispatch] = Codec(Dispatch)
_READ: Codec[StoredDispatch] = Codec(StoredDispatch)


def add(connection: Connection, dispatches: Sequence[Dispatch]) -> None:
    rows = [
        {
            "id": each.id,
            "guild_id": each.place.guild,
            "channel_id": each.place.channel,
            "message": _WRITTEN.dump(each),
        }
        for each in dispatches
    ]
    if rows:
        connection.execute(insert(_table), rows)


def remove(connection: Connection, dispatch: Dispatch) -> None:
    connection.execute(delete(_table).filter_by(id=dispatch.id))


def is_pending(connection: Connection, dispatch: Dispatch) -> bool:
    return connection.scalar(select(_table.c.id).filter_by(id=dispatch.id)) is not None


def remove_all_for(connection: Connection, channel: int) -> None:
    connection.execute(delete(_table).where(_table.c.channel_id == channel))


def pending(connection: Connection, shards: Shards) -> list[StoredDispatch]:
    query = select(_table.c.message).where(in_shards(_table.c.guild_id, shards)).order_by(_table.c.id)
    return [_READ.load(text) for text in connection.scalars(query)]
