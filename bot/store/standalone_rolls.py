"""Rolls made with no encounter. A row for each interaction makes sure that it is applied once."""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, insert, select, update

from bot.errors import Conflict
from bot.store import codec, facts, schema
from rules import Encounter
from rules.dice import Challenge, Progress

_table = schema.standalone_rolls


@dataclass(frozen=True, slots=True, kw_only=True)
class _StoredAttack:
    format: Literal[1] = 1
    system: str
    state: str


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetSource:
    """Where a roll's character is kept: among the saved ones, in a fight, or both."""

    character: int | None
    fight: int | None = None
    seat: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenRoll:
    """A `/roll` whose buttons can still be used. An opponent's user id is kept only on the button, never here."""

    format: Literal[1] = 1
    dice: str
    source: SheetSource | None
    unmarked: int = 0
    """The Willpower that it used, and that has not been taken from the sheet."""
    progress: Progress | None = None
    challenge: Challenge | None = None
    ways_to_answer: tuple[str, ...] = ()
    """For a roll that a GM has called, what each of its buttons adds to `dice`."""

    @property
    def is_open(self) -> bool:
        return bool(self.unmarked or self.progress or self.challenge or self.ways_to_answer)


_WAITING: codec.Codec[_StoredAttack | OpenRoll] = codec.Codec(_StoredAttack | OpenRoll)


def add(
    connection: Connection, interaction: int, *, guild: int, user: int, now: float, waiting: Encounter | OpenRoll | None
) -> None:
    """Record a roll. `waiting` is what stays open: an attack that awaits its defender, or a roll with buttons."""
    row = insert(_table).values(interaction_id=interaction, guild_id=guild, user_id=user)
    connection.execute(row.values(made_at=facts.stamp(connection, now), attack=_dump(waiting)))


def settle(connection: Connection, interaction: int) -> None:
    """Mark that interaction's attack as answered. Raises `Conflict` if it no longer waits."""
    waiting = update(_table).where(_table.c.interaction_id == interaction, _table.c.attack.is_not(None))
    if not connection.execute(waiting.values(attack=None)).rowcount:
        raise Conflict


def change(connection: Connection, interaction: int, before: OpenRoll, after: OpenRoll) -> None:
    """Keep what is left of a roll once a button is used. Raises `Conflict` if it no longer stands as `before`."""
    row = _table.c.interaction_id == interaction
    if _load(connection.scalar(select(_table.c.attack).where(row).with_for_update())) != before:
        raise Conflict
    connection.execute(update(_table).where(row).values(attack=_dump(after)))


def was_made(connection: Connection, interaction: int) -> bool:
    return connection.scalar(select(_table.c.user_id).filter_by(interaction_id=interaction)) is not None


def waiting_attack(connection: Connection, guild: int, interaction: int) -> Encounter | None:
    stored = _load(connection.scalar(select(_table.c.attack).filter_by(interaction_id=interaction, guild_id=guild)))
    return codec.load_state(stored.system, stored.state) if isinstance(stored, _StoredAttack) else None


def open_roll(connection: Connection, guild: int, interaction: int) -> tuple[int, OpenRoll] | None:
    """The id of the user who made a roll, and the roll, or None if it is not open."""
    row = connection.execute(select(_table).filter_by(interaction_id=interaction, guild_id=guild)).first()
    return (row.user_id, stored) if row and isinstance(stored := _load(row.attack), OpenRoll) else None


def _load(text: str | None) -> _StoredAttack | OpenRoll | None:
    return None if text is None else _WAITING.load(text)


def _dump(waiting: Encounter | OpenRoll | None) -> str | None:
    if isinstance(waiting, Encounter):
        return _WAITING.dump(_StoredAttack(system=waiting.system, state=codec.dump_state(waiting)))
    return _WAITING.dump(waiting) if waiting and waiting.is_open else None
