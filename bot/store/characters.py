"""Saved characters, each owned by one user on one server."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from sqlalchemy import Connection, delete, insert, select, update

from bot.place import Place
from bot.store import schema
from bot.store.codec import Codec, codec_for
from bot.store.older_formats import FORMAT, upgraded_character
from rules import Vitals, game_for
from rules.text.names import fold

SheetT = TypeVar("SheetT")

_table = schema.characters
_chosen = schema.chosen_characters
_NAMED_POINTS: Codec[Mapping[str, int]] = Codec(Mapping[str, int])
_CONDITIONS: Codec[tuple[str, ...]] = Codec(tuple[str, ...])


@dataclass(frozen=True, slots=True, kw_only=True)
class Listing:
    """A saved character without its sheet, which is the costly part to read."""

    id: int
    owner: int
    name: str
    system: str
    vitals: Vitals
    fighting_in: Place | None
    """The channel of the fight that this character is in, if any."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SavedCharacter(Listing):
    sheet: Any


@dataclass(frozen=True, slots=True)
class OwnCharacters:
    """A user's characters as seen from one channel."""

    by_name: Mapping[str, Listing]
    chosen: Listing | None

    @property
    def system(self) -> str | None:
        """The chosen character's system or, with none chosen, the system that all the characters share, if any."""
        systems = {each.system for each in ([self.chosen] if self.chosen else self.by_name.values())}
        return systems.pop() if len(systems) == 1 else None


@dataclass(frozen=True, kw_only=True)
class _StoredSheet(Generic[SheetT]):
    format: Literal[1, 2, 3, 4] = FORMAT
    sheet: SheetT


def dump_sheet(system: str, sheet: object) -> str:
    return codec_for(_StoredSheet, game_for(system).stored_types[0]).dump(_StoredSheet(sheet=sheet))


def load_sheet(system: str, text: str, vitals: Vitals) -> tuple[Any, Vitals]:
    """Decode a stored sheet. Returns it with `vitals`, plus any points that an older format kept on the sheet."""
    game = game_for(system)
    stored = codec_for(_StoredSheet, game.stored_types[0]).load(text)
    if stored.format == FORMAT:
        return stored.sheet, vitals
    return upgraded_character(game, stored.format, stored.sheet, vitals)


LISTINGS = select(
    *_table.c["id", "guild_id", "user_id", "name", "system", "health", "points", "named_points", "conditions"],
    schema.encounters.c.channel_id,
).outerjoin_from(_table, schema.encounters)


def vitals_in(row: Any) -> Vitals:
    named, conditions = _NAMED_POINTS.load(row.named_points), _CONDITIONS.load(row.conditions)
    return Vitals(health=row.health, points=row.points, named_points=named, conditions=conditions)


def _listed(row: Any) -> dict[str, Any]:
    fight = None if row.channel_id is None else Place(row.guild_id, row.channel_id)
    known_by = {"id": row.id, "owner": row.user_id, "name": row.name}
    return {**known_by, "system": row.system, "vitals": vitals_in(row), "fighting_in": fight}


def in_order(rows: Iterable[Any]) -> list[Listing]:
    """Read rows of `LISTINGS`, in the order of their names."""
    return [Listing(**_listed(row)) for row in sorted(rows, key=lambda row: (fold(row.name), row.name, row.id))]


def of_user(connection: Connection, place: Place, user: int) -> OwnCharacters:
    """List a user's characters, and the one chosen here. A thread with no choice of its own uses its parent's."""
    query = LISTINGS.where(_table.c.guild_id == place.guild, _table.c.user_id == user)
    listings = {each.id: each for each in in_order(connection.execute(query))}
    channels = place.channels
    rows = connection.execute(select(_chosen).where(_chosen.c.user_id == user, _chosen.c.channel_id.in_(channels)))
    choices = {row.channel_id: listings.get(row.character_id) for row in rows}
    chosen = next(filter(None, map(choices.get, channels)), None)
    return OwnCharacters({each.name: each for each in listings.values()}, chosen)


def get(connection: Connection, guild: int, user: int, character: int) -> SavedCharacter | None:
    """Load a saved character with its sheet. Returns None if it is gone, or is not this user's."""
    owned = (_table.c.id == character, _table.c.guild_id == guild, _table.c.user_id == user)
    row = connection.execute(LISTINGS.add_columns(_table.c.sheet).where(*owned)).first()
    return None if row is None else from_row(row)


def from_row(row: Any) -> SavedCharacter:
    listed = _listed(row)
    sheet, listed["vitals"] = load_sheet(row.system, row.sheet, listed["vitals"])
    return SavedCharacter(sheet=sheet, **listed)


def add(connection: Connection, guild: int, user: int, *, name: str, system: str, sheet: object, vitals: Vitals) -> int:
    row = insert(_table).values(guild_id=guild, user_id=user, **_columns(name, system, sheet, vitals))
    return int(connection.execute(row.returning(_table.c.id)).scalar_one())


def save(connection: Connection, character: SavedCharacter) -> None:
    """Replace a character that was read in the same transaction."""
    columns = _columns(character.name, character.system, character.sheet, character.vitals)
    connection.execute(update(_table).filter_by(id=character.id).values(columns))
    end_undo(connection, character.id)


def end_undo(connection: Connection, character: int) -> None:
    """Forget how a character stood before its last change between fights, for it has now changed again."""
    connection.execute(delete(schema.last_changes).filter_by(character_id=character))


def _columns(name: str, system: str, sheet: object, vitals: Vitals) -> dict[str, Any]:
    return {"name": name, "folded_name": name.casefold(), **columns_of(system, sheet, vitals)}


def columns_of(system: str, sheet: object, vitals: Vitals) -> dict[str, Any]:
    return {
        "system": system,
        "sheet": dump_sheet(system, sheet),
        "health": vitals.health,
        "points": vitals.points,
        "named_points": _NAMED_POINTS.dump(vitals.named_points),
        "conditions": _CONDITIONS.dump(vitals.conditions),
    }


def remove(connection: Connection, character: int) -> None:
    connection.execute(delete(_table).filter_by(id=character))
