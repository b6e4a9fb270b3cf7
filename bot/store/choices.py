"""Which character each user plays in a channel, and whether they share it with that channel's GMs."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, delete, select, update

from bot.place import Place
from bot.store import characters, schema
from bot.store.characters import Listing
from bot.store.sql import upsert

_table = schema.chosen_characters


@dataclass(frozen=True, slots=True, kw_only=True)
class Choices:
    """What everyone has chosen for one channel, in the order of the characters' names."""

    played: Sequence[Listing]
    """One character for each user. A thread's own choice stands over its channel's."""
    shared: Sequence[Listing]
    """In a thread, this has those that are shared with its channel, even if another is played in their place."""

    @property
    def party(self) -> list[Listing]:
        return list(filter(self.shares, self.played))

    def shares(self, character: Listing) -> bool:
        return any(each.id == character.id for each in self.shared)


def _apply_in(place: Place) -> ColumnElement[bool]:
    return _table.c.channel_id.in_(place.channels)


def in_channel(connection: Connection, place: Place) -> Choices:
    query = (
        characters.LISTINGS.add_columns(_table.c.is_shared)
        .join(_table, _table.c.character_id == schema.characters.c.id)
        .where(schema.characters.c.guild_id == place.guild, _apply_in(place))
        .order_by(_table.c.channel_id == place.channel)  # A thread's own choice comes last, and so stands.
    )
    rows = connection.execute(query).all()
    return Choices(
        played=characters.in_order({row.user_id: row for row in rows}.values()),
        shared=characters.in_order({row.id: row for row in rows if row.is_shared}.values()),
    )


def choose(connection: Connection, place: Place, character: Listing, share: bool | None) -> None:
    """Make this its owner's character here. With `share` of None, it stays shared only if it already was."""
    key = {"channel_id": place.channel, "user_id": character.owner, "character_id": character.id}
    was_shared = bool(connection.scalar(select(_table.c.is_shared).filter_by(**key)))
    upsert(connection, _table, {**key, "is_shared": was_shared if share is None else share})
    if share is False:  # Or a thread would still have it from its channel.
        connection.execute(
            update(_table).filter_by(character_id=character.id).where(_apply_in(place)).values(is_shared=False)
        )


def unchoose(connection: Connection, place: Place, user: int) -> bool:
    """Drop every choice that applies here. Returns whether there was one."""
    return bool(connection.execute(delete(_table).filter_by(user_id=user).where(_apply_in(place))).rowcount)


def unshare_everywhere(connection: Connection, character: int) -> None:
    connection.execute(update(_table).filter_by(character_id=character).values(is_shared=False))


def channels_sharing(connection: Connection, character: int) -> list[int]:
    query = select(_table.c.channel_id).filter_by(character_id=character, is_shared=True)
    return list(connection.scalars(query.order_by(_table.c.channel_id)))
