"""Every move of an encounter, in order. Events name seats, so names and notes can be erased apart from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from bot.store import schema
from bot.store.codec import pack_events, unpack_events
from rules import Event

_table = schema.moves


@dataclass(frozen=True, slots=True, kw_only=True)
class Entry:
    number: int
    user: int | None
    """Who made the move; None is the clock."""
    at: float
    events: tuple[Event, ...]
    note: str | None = None
    undone: bool = False
    interaction: int | None = None


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    player: int | None


def append(connection: Connection, fight_id: int, entry: Entry) -> None:
    """Add a move to the log. Raises `Conflict` if its interaction has already been applied."""
    row = {
        "encounter_id": fight_id,
        "number": entry.number,
        "interaction_id": entry.interaction,
        "user_id": entry.user,
        "note": entry.note,
        "events": pack_events(entry.events),
        "undone": entry.undone,
        "made_at": entry.at,
    }
    connection.execute(insert(_table), row)


def has_applied(connection: Connection, interaction: int) -> bool:
    return connection.scalar(select(_table.c.number).filter_by(interaction_id=interaction)) is not None


def mark_undone(connection: Connection, fight_id: int, number: int) -> None:
    connection.execute(update(_table).filter_by(encounter_id=fight_id, number=number).values(undone=True))


def entry(connection: Connection, fight_id: int, number: int) -> Entry:
    return decode(connection.execute(select(_table).filter_by(encounter_id=fight_id, number=number)).one())


def has_entry(connection: Connection, fight_id: int, number: int) -> bool:
    return connection.scalar(select(_table.c.number).filter_by(encounter_id=fight_id, number=number)) is not None


def rows(connection: Connection, fight_id: int) -> Sequence[Row[Any]]:
    """The whole log, left for `decode` so that a long one can be decoded off the event loop."""
    return connection.execute(select(_table).filter_by(encounter_id=fight_id).order_by(_table.c.number)).all()


def latest(connection: Connection, fight_id: int, count: int) -> list[Entry]:
    """The last `count` moves, newest first."""
    query = select(_table).filter_by(encounter_id=fight_id).order_by(_table.c.number.desc()).limit(count)
    return [decode(row) for row in connection.execute(query)]


def decode(row: Row[Any]) -> Entry:
    return Entry(
        number=row.number,
        user=row.user_id,
        at=row.made_at,
        events=unpack_events(row.events),
        note=row.note,
        undone=row.undone,
    )


def seats(connection: Connection, fight_id: int) -> Mapping[int, Seat]:
    """Everyone who has been in the encounter."""
    found = connection.execute(select(schema.seats).filter_by(encounter_id=fight_id))
    return {row.seat: Seat(row.name, row.player_id) for row in found}
