"""Encounters, and the current state of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, bindparam, delete, insert, select, update

from bot.errors import Conflict
from bot.place import Place, Shards
from bot.store import facts, schema
from bot.store.codec import pack_state, unpack_state
from bot.store.sql import in_shards, upsert
from rules import Encounter, Selection

_table = schema.encounters
_RUNNING = _table.c.ended_at.is_(None)

Cause = Literal["deadline", "gm", "withdrawn", "protected"]


@dataclass(frozen=True, slots=True)
class ClosedPrompt:
    """A defender's prompt was closed by someone else."""

    cause: Cause
    at: float


@dataclass(frozen=True, slots=True)
class Narration:
    """A post that is set aside as a note."""

    words: str
    link: str | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Fight:
    """An encounter as it is stored."""

    id: int
    place: Place
    state: Encounter
    packed: bytes
    """`state` in its stored form, which the next move reuses as its undo point instead of encoding it again."""
    last_move: int = 0
    undo_top: int = 0
    undo_depth: int = 0
    closed_prompts: Mapping[int, ClosedPrompt] = field(default_factory=dict)
    """By defender, so that an answer which comes just too late can be explained."""
    members: frozenset[int] = frozenset()
    next_notes: Mapping[int, Narration] = field(default_factory=dict)
    """By user, what they have set aside as the note of their next move."""
    picks: dict[int, Selection] = field(default_factory=dict, compare=False)
    """The options selected so far on each prompt, by its id, for a redraw to keep. Not stored: buttons carry them."""


def create(connection: Connection, place: Place, state: Encounter, now: float) -> Fight:
    packed = pack_state(state)
    row = {
        "guild_id": place.guild,
        "channel_id": place.channel,
        "parent_id": place.parent,
        **_system_columns(state),
        "state": packed,
        "last_move": 0,
        "undo_top": 0,
        "undo_depth": 0,
        "tracked_move": 0,
        "started_at": now,
    }
    fight_id = connection.execute(insert(_table).returning(_table.c.id), row).scalar_one()
    upsert(connection, schema.members, *[{"encounter_id": fight_id, "user_id": each} for each in state.gms])
    return Fight(id=fight_id, place=place, state=state, packed=packed, members=frozenset(state.gms))


def _system_columns(state: Encounter) -> dict[str, str | bool]:
    return {"system": state.system, "system_is_assumed": state.system_choice == "unmade"}


def running_in(connection: Connection, channel: int) -> Fight | None:
    return _load(connection, (_table.c.channel_id == channel) & _RUNNING)


def latest_in(connection: Connection, channel: int) -> Fight | None:
    """The running encounter, or else the one that ended last."""
    return _load(connection, _table.c.channel_id == channel)


def last_system(connection: Connection, place: Place) -> str | None:
    """The system last played in this channel, or else in a thread's parent. A merely assumed system does not count."""
    here = _table.c.channel_id == place.channel
    query = select(_table.c.system).where(here | (_table.c.channel_id == place.parent), ~_table.c.system_is_assumed)
    system: str | None = connection.scalar(query.order_by(here.desc(), _table.c.id.desc()).limit(1))
    return system


def by_id(connection: Connection, fight_id: int) -> Fight | None:
    return _load(connection, _table.c.id == fight_id)


def _load(connection: Connection, where: ColumnElement[bool]) -> Fight | None:
    row = connection.execute(select(_table).where(where).order_by(_table.c.id.desc()).limit(1)).first()
    if row is None:
        return None
    closed = connection.execute(select(schema.closed_prompts).where(schema.closed_prompts.c.encounter_id == row.id))
    members = select(schema.members.c.user_id).where(schema.members.c.encounter_id == row.id)
    notes = connection.execute(select(schema.next_notes).filter_by(encounter_id=row.id))
    return Fight(
        id=row.id,
        place=Place(row.guild_id, row.channel_id, row.parent_id),
        state=unpack_state(row.system, row.state),
        packed=row.state,
        last_move=row.last_move,
        undo_top=row.undo_top,
        undo_depth=row.undo_depth,
        closed_prompts={each.user_id: ClosedPrompt(each.cause, each.closed_at) for each in closed},
        members=frozenset(connection.scalars(members)),
        next_notes={each.user_id: Narration(each.note, each.link) for each in notes},
    )


def running_channels(
    connection: Connection, guild: int, *, member: int | None = None, under: int | None = None
) -> list[int]:
    """A server's channels with a running encounter: all, one user's, or a channel and its threads."""
    query = select(_table.c.channel_id).where(_table.c.guild_id == guild, _RUNNING)
    if under is not None:
        query = query.where((_table.c.channel_id == under) | (_table.c.parent_id == under))
    if member is not None:
        query = query.join(schema.members).where(schema.members.c.user_id == member)
    return list(connection.scalars(query.order_by(_table.c.id)))


def save(connection: Connection, before: Fight, after: Fight, now: float) -> None:
    """Write what one move changed. Raises `Conflict` if `before` is not what is stored."""
    changes = {
        "state": after.packed,
        "last_move": after.last_move,
        "undo_top": after.undo_top,
        "undo_depth": after.undo_depth,
        **_system_columns(after.state),
        **({"ended_at": facts.stamp(connection, now)} if after.state.ended else {}),
    }
    if not connection.execute(update(_table).filter_by(id=before.id, last_move=before.last_move), changes).rowcount:
        raise Conflict("the encounter has changed since it was read")
    key: dict[str, Any] = {"encounter_id": after.id}
    earlier = before.state.everyone
    seats = [
        key | {"seat": seat, "name": each.name, "player_id": each.player}
        for seat, each in after.state.everyone.items()
        if seat not in earlier or (earlier[seat].name, earlier[seat].player) != (each.name, each.player)
    ]
    upsert(connection, schema.seats, *seats)
    upsert(connection, schema.members, *[key | {"user_id": each} for each in after.members - before.members])
    if after.closed_prompts != before.closed_prompts:
        save_closed_prompts(connection, after)
    if after.next_notes != before.next_notes:
        save_next_notes(connection, after)


def save_next_notes(connection: Connection, fight: Fight) -> None:
    connection.execute(delete(schema.next_notes).filter_by(encounter_id=fight.id))
    rows = [
        {"encounter_id": fight.id, "user_id": user, "note": each.words, "link": each.link}
        for user, each in fight.next_notes.items()
    ]
    upsert(connection, schema.next_notes, *rows)


def save_closed_prompts(connection: Connection, fight: Fight) -> None:
    connection.execute(delete(schema.closed_prompts).filter_by(encounter_id=fight.id))
    rows = [
        {"encounter_id": fight.id, "user_id": user, "cause": each.cause, "closed_at": each.at}
        for user, each in fight.closed_prompts.items()
    ]
    upsert(connection, schema.closed_prompts, *rows)


def has_reached(connection: Connection, fight: Fight) -> bool:
    """Whether this fight's last move is stored."""
    query = select(_table.c.id).where(_table.c.id == fight.id, _table.c.last_move >= fight.last_move)
    return connection.scalar(query) is not None


def tracker_of(connection: Connection, fight_id: int) -> tuple[int, int] | None:
    """The channel id and message id of a fight's tracker, or None until it has been sent."""
    row = connection.execute(select(_table.c.channel_id, _table.c.tracker_id).filter_by(id=fight_id)).first()
    return (row.channel_id, row.tracker_id) if row and row.tracker_id else None


def set_tracker(connection: Connection, fight_id: int, message_id: int | None) -> None:
    connection.execute(update(_table).filter_by(id=fight_id).values(tracker_id=message_id))


def mark_tracked(connection: Connection, shown: Mapping[int, int]) -> None:
    """Note, by fight, the last move that its tracker shows."""
    rows = [{"fight": fight_id, "tracked_move": move} for fight_id, move in shown.items()]
    connection.execute(update(_table).where(_table.c.id == bindparam("fight")), rows)


def with_stale_trackers(connection: Connection, shards: Shards) -> list[int]:
    stale = (_table.c.tracked_move < _table.c.last_move) & _table.c.tracker_id.is_not(None)
    return list(connection.scalars(select(_table.c.id).where(stale, in_shards(_table.c.guild_id, shards))))
