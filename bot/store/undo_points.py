"""The states that undo returns to. Each fight keeps its latest in a ring."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select

from bot.store import schema
from bot.store.codec import Codec, unpack_state
from bot.store.sql import upsert
from rules import Encounter, VitalsChange, limits

_table = schema.snapshots
_CHANGES: Codec[tuple[VitalsChange, ...]] = Codec(tuple[VitalsChange, ...])


@dataclass(frozen=True, slots=True)
class UndoPoint:
    move: int
    packed: bytes
    """The packed state from before `move`."""
    vitals_changes: tuple[VitalsChange, ...] | None
    """What the move did to saved characters. A point from before schema 0007 does not say."""

    def state(self, system: str) -> Encounter:
        """Decode the state. The fight's current `system` will do: a fight changes game only while it has no sheets."""
        return unpack_state(system, self.packed)


def put(connection: Connection, fight_id: int, top: int, points: Sequence[UndoPoint]) -> None:
    """Store undo points, given newest first, in the fight's ring buffer: the first at `top`, the rest below it."""
    rows = (
        {
            "encounter_id": fight_id,
            "slot": (top - place) % limits.UNDO_DEPTH,
            "move_number": each.move,
            "state": each.packed,
            "vitals_changes": None if each.vitals_changes is None else _CHANGES.dump(each.vitals_changes),
        }
        for place, each in enumerate(points)
    )
    upsert(connection, _table, *rows)


def newest_first(connection: Connection, fight_id: int, top: int, depth: int) -> Iterator[UndoPoint]:
    for place in range(depth):
        query = select(_table).filter_by(encounter_id=fight_id, slot=(top - place) % limits.UNDO_DEPTH)
        row = connection.execute(query).one()
        changes = None if row.vitals_changes is None else _CHANGES.load(row.vitals_changes)
        yield UndoPoint(row.move_number, row.state, changes)


def remove_all(connection: Connection, fight_id: int) -> None:
    connection.execute(delete(_table).filter_by(encounter_id=fight_id))
