"""One user's rows on one server: finding them, and erasing them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Table, bindparam, delete, select, update

from bot.store import (
    called_rolls,
    characters,
    choices,
    deleted_characters,
    encounters,
    last_changes,
    log,
    prepared,
    schema,
    scrubs,
)
from bot.store.called_rolls import Answer
from bot.store.characters import SavedCharacter
from bot.store.encounters import Fight
from bot.store.log import Seat
from rules import Encounter


@dataclass(frozen=True, slots=True)
class Person:
    guild: int
    user: int

    def owns(self, table: Table) -> ColumnElement[bool]:
        return (table.c.guild_id == self.guild) & (table.c.user_id == self.user)


@dataclass(frozen=True, slots=True, kw_only=True)
class HeldCharacter:
    """A saved character, with all that is kept beside it."""

    saved: SavedCharacter
    used_in: Sequence[int]
    shared_in: Sequence[int]
    before_last_change: SavedCharacter | None
    called_rolls: Sequence[Answer | None]


@dataclass(frozen=True, slots=True, kw_only=True)
class Holdings:
    """Everything that is kept about one person."""

    characters: Sequence[HeldCharacter]
    deleted: Sequence[tuple[float, SavedCharacter]]
    """The characters that they have deleted and that are still kept, each with when."""
    character_ids: frozenset[int]
    """The ids of their saved and deleted characters, by which a fight may refer to them."""
    prepared: Mapping[str, Encounter]
    """The fights that they have saved, by name."""
    fights: Mapping[int, int]
    """The channel of each encounter that they have had a part in."""
    rolls: Sequence[tuple[float, int]]
    """The time and the interaction of each roll made outside an encounter."""
    unanswered: Sequence[int]
    """The interaction ids of the `rolls` that are still open, such as an attack that waits for its defender."""

    def __bool__(self) -> bool:
        return bool(self.characters or self.deleted or self.prepared or self.fights or self.rolls)


@dataclass(frozen=True, slots=True)
class Record:
    """An encounter with its whole past."""

    fight: Fight
    rows: Sequence[Row[Any]]
    seats: Mapping[int, Seat]


@dataclass(frozen=True, slots=True, kw_only=True)
class Erasure:
    """What is to change in one encounter."""

    fight: int
    user: int
    state: bytes
    names: Mapping[int, str]
    events: Mapping[int, bytes]
    """The rewritten events, by move number. Like `state`, they are already packed, so that the write is short."""


def holdings(connection: Connection, person: Person) -> Holdings:
    saved = connection.scalars(select(schema.characters.c.id).where(person.owns(schema.characters))).all()
    loaded = filter(None, (characters.get(connection, person.guild, person.user, each) for each in saved))
    fights, rolls = schema.encounters.c, schema.standalone_rolls.c
    their_fights = (
        select(fights.id, fights.channel_id)
        .join(schema.members)
        .where(fights.guild_id == person.guild, schema.members.c.user_id == person.user)
    )
    their_rolls = select(rolls.made_at, rolls.interaction_id).where(person.owns(schema.standalone_rolls))
    deleted = deleted_characters.of_user(connection, person.guild, person.user)
    return Holdings(
        characters=[_held(connection, each) for each in loaded],
        deleted=[(each.deleted_at, deleted_characters.load(connection, each)) for each in deleted],
        character_ids=frozenset((*saved, *(each.character_id for each in deleted if each.character_id))),
        prepared={
            name: prepared.get(connection, person.guild, person.user, name)
            for name in prepared.systems_by_name(connection, person.guild, person.user)
        },
        fights={row[0]: row[1] for row in connection.execute(their_fights.order_by(fights.id))},
        rolls=[(row[0], row[1]) for row in connection.execute(their_rolls.order_by(rolls.made_at))],
        unanswered=[row[1] for row in connection.execute(their_rolls.where(rolls.attack.is_not(None)))],
    )


def _held(connection: Connection, character: SavedCharacter) -> HeldCharacter:
    used_in = select(schema.chosen_characters.c.channel_id).filter_by(character_id=character.id)
    return HeldCharacter(
        saved=character,
        used_in=connection.scalars(used_in).all(),
        shared_in=choices.channels_sharing(connection, character.id),
        before_last_change=last_changes.before(connection, character),
        called_rolls=called_rolls.of_character(connection, character.id),
    )


def record(connection: Connection, fight_id: int) -> Record | None:
    fight = encounters.by_id(connection, fight_id)
    return None if fight is None else Record(fight, log.rows(connection, fight_id), log.seats(connection, fight_id))


def erase_from_fight(connection: Connection, erasure: Erasure) -> None:
    """Erase a user from one encounter's rows. All its undo points are deleted, so that undo brings nothing back."""
    key, user, moves, seats = {"encounter_id": erasure.fight}, erasure.user, schema.moves, schema.seats
    connection.execute(update(schema.encounters).filter_by(id=erasure.fight).values(state=erasure.state, undo_depth=0))
    connection.execute(delete(schema.snapshots).filter_by(**key))
    for table in (schema.members, schema.closed_prompts, schema.next_notes):
        connection.execute(delete(table).filter_by(**key, user_id=user))
    connection.execute(update(seats).filter_by(**key, player_id=user).values(player_id=None))
    for seat, name in erasure.names.items():
        connection.execute(update(seats).filter_by(**key, seat=seat).values(name=name))
    connection.execute(update(moves).filter_by(**key, user_id=user).values(user_id=None, note=None))
    if rows := [{"move": number, "events": each} for number, each in erasure.events.items()]:
        connection.execute(update(moves).filter_by(**key).where(moves.c.number == bindparam("move")), rows)
    scrubs.owe(connection)


def erase_dispatches(connection: Connection, ids: Collection[str]) -> None:
    connection.execute(delete(schema.dispatches).where(schema.dispatches.c.id.in_(ids)))
    scrubs.owe(connection)


def erase_the_rest(connection: Connection, person: Person) -> None:
    """Delete a user's saved and deleted characters, prepared fights and standalone rolls, and what hangs on them."""
    for table in (schema.characters, schema.deleted_characters, schema.prepared_fights, schema.standalone_rolls):
        connection.execute(delete(table).where(person.owns(table)))
    scrubs.owe(connection)
