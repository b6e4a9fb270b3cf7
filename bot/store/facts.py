"""Small facts about the host."""

from sqlalchemy import Connection, delete, select

from bot.place import Shards
from bot.store import schema
from bot.store.sql import in_shards, upsert

_table = schema.facts
_HEARTBEAT = "heartbeat "
_LOOK = "look "
_CONFIRMED = "confirmed time"


def get(connection: Connection, name: str) -> str | None:
    value: str | None = connection.scalar(select(_table.c.value).filter_by(name=name))
    return value


def put(connection: Connection, name: str, value: str) -> None:
    upsert(connection, _table, {"name": name, "value": value})


def remove(connection: Connection, name: str) -> bool:
    """Returns whether it was there."""
    return bool(connection.execute(delete(_table).filter_by(name=name)).rowcount)


def mark(connection: Connection, kind: str, fight_id: int) -> None:
    """Note that a fight needs some kind of work at the next start."""
    put(connection, f"{kind} {fight_id}", "")


def unmark(connection: Connection, kind: str, fight_id: int) -> None:
    remove(connection, f"{kind} {fight_id}")


def marked(connection: Connection, kind: str, shards: Shards) -> list[int]:
    """The running fights that have this mark."""
    names = set(connection.scalars(select(_table.c.name).where(_table.c.name.startswith(f"{kind} "))))
    fights = schema.encounters.c
    running = connection.scalars(select(fights.id).where(fights.ended_at.is_(None), in_shards(fights.guild_id, shards)))
    return [each for each in running if f"{kind} {each}" in names]


def beat(connection: Connection, shards: Shards, now: float) -> None:
    put(connection, f"{_HEARTBEAT}{shards}", repr(now))


def last_heartbeat(connection: Connection, shards: Shards) -> float | None:
    """When these shards were last served: by this same process or, if they were divided another way, by any."""
    found = connection.execute(select(_table).where(_table.c.name.startswith(_HEARTBEAT)))
    beats = {row.name.removeprefix(_HEARTBEAT): float(row.value) for row in found}
    return max((at for name, at in beats.items() if _may_overlap(name, shards)), default=None)


def note_look(connection: Connection, shards: Shards, now: float, *, confirms: bool) -> None:
    """Record when expired data was looked for. With `confirms`, the clock fits the last look and is trusted."""
    put(connection, f"{_LOOK}{shards}", repr(now))
    if confirms:
        put(connection, _CONFIRMED, repr(now))


def last_look(connection: Connection, shards: Shards) -> float | None:
    """What the clock said when these shards were last checked for expired data."""
    found = get(connection, f"{_LOOK}{shards}")
    return None if found is None else float(found)


def stamp(connection: Connection, now: float) -> float:
    """The time to store for a deletion's countdown: `now`, or the last trusted time if the clock has fallen behind."""
    return max(now, float(get(connection, _CONFIRMED) or now))


def _may_overlap(name: str, shards: Shards) -> bool:
    ids, _, count = name.partition(" of ")
    if shards.ids is None or count != str(shards.count):
        return True
    return not set(map(int, ids.split(","))).isdisjoint(shards.ids)
