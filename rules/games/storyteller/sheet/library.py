"""The powers that ship with the game: the rows of `library.toml` and `powers.toml`, which explain their fields."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import TypeAdapter

from rules.errors import Refusal
from rules.games.storyteller.house_rules import HOUSE_RULES
from rules.games.storyteller.sheet.character import Breed, Creature, DamageType, Sheet, Spell, Weapon
from rules.games.storyteller.sheet.power_words import Words
from rules.games.storyteller.sheet.spell_lines import read_spell
from rules.games.storyteller.sheet.spells import SPHERES
from rules.games.storyteller.sheet.traits import VOCABULARY
from rules.model.powers import KnownPower, Power
from rules.sheets.powers.reading import read_power, split_line
from rules.sheets.stock import load_toml
from rules.text.names import fold

_WORDS = Words(Sheet(traits={}))


@dataclass(frozen=True, slots=True, kw_only=True)
class Botch:
    cost: int = 0
    wound: DamageType | None = None
    ends: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Strain:
    above: tuple[str, ...]
    difficulty: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Form:
    leave: int
    breeds: tuple[Breed, ...] = ()
    frail: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Special:
    """What a power of `powers.toml` does that no clause can say."""

    most: Literal["one", "rating", "half rating"] | None = None
    rated: bool = False
    unlimited: bool = False
    before_acting: bool = False
    single_action: bool = False
    only_fallen: bool = False
    strain: Strain | None = None
    raises: bool = False
    closes_wounds: Mapping[DamageType, int] = field(default_factory=dict)
    regenerates: bool = False
    botch: Botch = Botch()
    form: Form | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Holders:
    """Who has a power without naming it on their sheet. With no field set, nobody does."""

    creatures: tuple[Creature, ...] = ()
    trait: str | None = None
    dots: int = 1
    needs_breed: bool = False
    needs_gun: bool = False
    setting: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True, kw_only=True)
class Row(KnownPower):
    """A Storyteller power: one of the library's or, with only its `power` or `weapon`, a sheet's own."""

    also: tuple[str, ...] = ()
    holders: Holders = Holders()
    special: Special = Special()
    weapon: Weapon | None = None
    """For a spell, what `/cast` and `/attack` throw."""
    by_roll: Power | None = None
    x_is: str | None = None

    @property
    def spell(self) -> Spell | None:
        return self.weapon.spell if self.weapon else None

    @property
    def has_own_rules(self) -> bool:
        return self.special != Special() or (self.power.time == "always" and not self.power.effects)


_ROW = TypeAdapter(Row)


def load_rows(table: Mapping[str, Any]) -> Iterator[Row]:
    """Read and check a file's rows. A group's own fields stand for those that its rows leave out."""
    for group in table["groups"]:
        shared = {name: value for name, value in group.items() if name != "powers"}
        for row in group["powers"]:
            try:
                yield _row({**shared, **row})
            except (Refusal, ValueError, KeyError) as error:
                raise ValueError(f"The power {row.get('line')} is wrong: {error}") from error


def _row(fields: dict[str, Any]) -> Row:
    line = fields.pop("line")
    fields |= _spell(line) if fields.pop("is_spell", False) else {"power": read_power(line, _WORDS)}
    if "by_roll" in fields:
        fields["by_roll"] = read_power(fields["by_roll"], _WORDS)
    fields["holders"] = {name: fields.pop(name) for name in Holders.__dataclass_fields__ if name in fields}
    row = _ROW.validate_python({**fields, "rank": fields["holders"].get("dots")}, extra="forbid")
    _check(row)
    return row if row.has_own_rules else replace(row, line=line)


def _spell(line: str) -> dict[str, object]:
    spell, unread = read_spell(*split_line(line, _WORDS), _WORDS)
    if unread or not (spell and spell.power):
        raise ValueError(unread[0] if unread else "A spell needs its Spheres and an effect.")
    return {"power": spell.power, "weapon": spell, "sort": "spell"}


def _check(row: Row) -> None:
    holders, special, rules = row.holders, row.special, {each.name: each.values for each in HOUSE_RULES}
    named = (holders.trait, row.x_is, *(special.strain.above if special.strain else ()))
    faults = {
        "it has no words about it": not row.about,
        "it names an unknown trait": not {*filter(None, named)} <= {*VOCABULARY.traits.values()},
        "it names an unknown setting": any(value not in rules.get(name, ()) for name, value in holders.setting.items()),
        "it goes by a rating, and has no trait": (special.rated or special.most not in (None, "one"))
        and not holders.trait,
        "it has a botch, and no roll": special.botch != Botch() and not (row.by_roll or row.power).roll,
    }
    if found := [fault for fault, is_so in faults.items() if is_so]:
        raise ValueError(found[0])


class Library:
    def __init__(self, *rows: Row) -> None:
        self.rows = rows
        self.forms = {fold(each.power.name): each for each in rows if each.special.form}
        self.breed_forms = {breed: each for each in rows if each.special.form for breed in each.special.form.breeds}
        self.by_rating: dict[str, list[Row]] = {}
        """For each figure, the powers that always add to it by a Discipline's rating."""
        for row in (each for each in rows if each.special.rated and each.power.time == "always"):
            for effect in row.power.effects:
                self.by_rating.setdefault(effect.what, []).append(row)
        self.traits = {"arete", *SPHERES, *(each.holders.trait for each in rows if each.holders.trait)}
        """The traits whose ratings bring powers."""
        self._by_name = {fold(name): each for each in rows for name in (each.power.name, *each.also)}
        self._by_creature = {(fold(it.power.name), creature): it for it in rows for creature in it.holders.creatures}

    def named(self, name: str) -> Row | None:
        return self._by_name.get(fold(name))

    def standing_for(self, power: Power, creature: Creature = "mortal") -> Row | None:
        """The library's row for a sheet's power, if the sheet gives only its name: the creature's own, of several."""
        if not power.is_bare:
            return None
        return self._by_creature.get((fold(power.name), creature)) or self.named(power.name)


LIBRARY = Library(*(row for name in ("powers.toml", "library.toml") for row in load_rows(load_toml(__package__, name))))
