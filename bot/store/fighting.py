"""Saved characters in fights. One fight at a time holds each, and every move's wounds and points are saved to it.

A character that is deleted in mid-fight stays held, so that it has all of its wounds if it is restored.
"""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Table, select, update

from bot.place import Place, Shards
from bot.store import characters, schema
from bot.store.sql import in_shards
from rules import Refusal, Vitals, VitalsChange
from rules.engine.between_fights import after_change, fitted, unclipped


class CharacterChanged(Refusal):
    """A character was changed, or taken into another fight, while its move was on the way."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Kept:
    """A saved or deleted character."""

    system: str
    sheet: Any
    vitals: Vitals
    """With every pool of points filled in, and keeping any wounds and points that the sheet has no place for."""
    fight: int | None
    table: Table
    row: ColumnElement[bool]


def find(connection: Connection, character: int) -> Kept | None:
    for key in (schema.characters.c.id, schema.deleted_characters.c.character_id):
        if row := connection.execute(select(key.table).where(key == character)).first():
            sheet, vitals = characters.load_sheet(row.system, row.sheet, characters.vitals_in(row))
            vitals = unclipped(row.system, sheet, vitals)
            return Kept(
                system=row.system,
                sheet=sheet,
                vitals=vitals,
                fight=row.encounter_id,
                table=key.table,
                row=key == character,
            )
    return None


def hold(connection: Connection, fight_id: int, character: int, expected: Vitals, *, is_new: bool) -> None:
    """Tie a character to a fight. Raises `CharacterChanged` if another holds it, or its vitals are not `expected`.

    A character that `is_new` to the fight keeps only the vitals that its sheet has room for, as its combatant does.
    """
    kept = find(connection, character)
    if not kept or kept.fight not in (None, fight_id) or kept.vitals != unclipped(kept.system, kept.sheet, expected):
        raise CharacterChanged("That was not done, for that character changed just as you sent it. Try again.")
    vitals = fitted(kept.system, kept.sheet, expected)
    columns = characters.columns_of(kept.system, kept.sheet, vitals) if is_new else {}
    connection.execute(update(kept.table).where(kept.row).values(encounter_id=fight_id, **columns))


def release(connection: Connection, fight_id: int, character: int) -> VitalsChange | None:
    """Free a character from a fight. Returns an empty change that records its vitals, for an undo to compare with."""
    kept = find(connection, character)
    if kept is None or kept.fight != fight_id:
        return None
    connection.execute(update(kept.table).where(kept.row).values(encounter_id=None))
    return VitalsChange(character=character, before=kept.vitals, after=kept.vitals)


def save_change(connection: Connection, fight_id: int, change: VitalsChange) -> VitalsChange | None:
    """Save what a move did. Returns the change as made, which is less where points reach 0 or their maximum."""
    kept = find(connection, change.character)
    if kept is None or kept.fight != fight_id:
        return None
    vitals = after_change(kept.system, kept.sheet, kept.vitals, change)
    # The sheet is written too, for one left in format 1 would bring back the points that it holds.
    connection.execute(
        update(kept.table).where(kept.row).values(characters.columns_of(kept.system, kept.sheet, vitals))
    )
    characters.end_undo(connection, change.character)
    after = unclipped(kept.system, kept.sheet, vitals)
    return VitalsChange(character=change.character, before=kept.vitals, after=after)


def places_holding_any(connection: Connection, shards: Shards) -> list[Place]:
    fights = schema.encounters.c
    query = select(fights.guild_id, fights.channel_id).join(schema.characters).where(in_shards(fights.guild_id, shards))
    return [Place(*row) for row in connection.execute(query.distinct())]
