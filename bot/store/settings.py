"""The settings that servers, channels and encounters have chosen, and those that a reset has lately dropped."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from sqlalchemy import Connection, delete, select

from bot.store import schema
from bot.store.codec import Codec
from bot.store.sql import upsert

RESETS_KEPT = 50

_table = schema.settings
_RESET = "reset"  # The scope of a row that lists what one reset dropped. Its `scope_id` is the reset's interaction.


class Scope(NamedTuple):
    kind: Literal["encounter", "channel", "server"]
    id: int


class Dropped(NamedTuple):
    """A setting that a reset took out of one kind of scope."""

    name: str
    value: str
    kind: str
    left: str = ""
    """The value that the setting still had from another scope after the reset, or empty if none."""


_DROPPED: Codec[list[Dropped]] = Codec(list[Dropped])


def of_guild(connection: Connection, guild: int) -> dict[Scope, dict[str, str]]:
    chosen: dict[Scope, dict[str, str]] = {}
    for row in connection.execute(select(_table).filter_by(guild_id=guild).where(_table.c.scope != _RESET)):
        chosen.setdefault(Scope(row.scope, row.scope_id), {})[row.name] = row.value
    return chosen


def put(connection: Connection, guild: int, scope: Scope, name: str, value: str) -> None:
    upsert(
        connection, _table, {"guild_id": guild, "scope": scope.kind, "scope_id": scope.id, "name": name, "value": value}
    )


def clear(connection: Connection, guild: int, scope: Scope, names: Collection[str] | None = None) -> None:
    query = delete(_table).filter_by(guild_id=guild, scope=scope.kind, scope_id=scope.id)
    connection.execute(query if names is None else query.where(_table.c.name.in_(names)))


def keep_reset(connection: Connection, guild: int, reset: int, dropped: list[Dropped]) -> None:
    """Store what a reset dropped, which is more than its button's id could carry. The oldest resets give way."""
    key = {"guild_id": guild, "scope": _RESET}
    upsert(connection, _table, {**key, "scope_id": reset, "name": "dropped", "value": _DROPPED.dump(dropped)})
    surplus = select(_table.c.scope_id).filter_by(**key).order_by(_table.c.scope_id.desc()).offset(RESETS_KEPT)
    connection.execute(delete(_table).filter_by(**key).where(_table.c.scope_id.in_(surplus)))


def dropped_by(connection: Connection, guild: int, reset: int) -> list[Dropped]:
    """What a reset dropped, or nothing if that is no longer kept."""
    stored = connection.scalar(select(_table.c.value).filter_by(guild_id=guild, scope=_RESET, scope_id=reset))
    return _DROPPED.load(stored or "[]")
