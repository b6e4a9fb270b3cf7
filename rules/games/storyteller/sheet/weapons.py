"""The stock attacks, and damage in words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.games.storyteller.sheet.character import TYPES, Damage, DamageType, Source, Weapon
from rules.games.storyteller.sheet.traits import label
from rules.sheets.stock import load_toml

DAMAGE_TYPES: Mapping[str, DamageType] = {word: kind for kind in TYPES for word in (kind, kind[0])}
"""Each type of damage by its name and by its first letter. Other spellings, such as `agg`, are in the vocabulary."""
SOURCES: Mapping[Source, DamageType] = {"fire": "aggravated", "sunlight": "aggravated", "silver": "lethal"}

_SILVER = re.compile(r"\bsilver(?:ed)?\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True, kw_only=True)
class FireMode:
    """A way of firing an automatic weapon."""

    accuracy: int
    difficulty: int
    sprays: bool = False


def _weapon(name: str, row: Mapping[str, Any]) -> Weapon:
    damage = Damage(**row["damage"]) if "damage" in row else None
    return Weapon(name=name, **{**row, "damage": damage})


_DATA = load_toml(__package__, "weapons.toml")

STOCK: Mapping[str, Weapon] = {name: _weapon(name, row) for name, row in _DATA["weapons"].items()}
INNATE: tuple[Weapon, ...] = tuple(STOCK[name] for name in _DATA["innate"])
MANEUVERS: tuple[Weapon, ...] = tuple(_weapon(name, row) for name, row in _DATA["maneuvers"].items())
ARMOR: Mapping[str, int] = _DATA["armor"]
FIRE_MODES: Mapping[str, FireMode] = {name: FireMode(**row) for name, row in _DATA["fire_modes"].items()}


def mentions_silver(text: str) -> bool:
    return bool(_SILVER.search(text))


def with_silver_by_name(weapon: Weapon) -> Weapon:
    """Mark the damage as silver if the name says so, as in `silver knife`, unless it has another source."""
    if weapon.damage and weapon.damage.source is None and mentions_silver(weapon.name):
        return replace(weapon, damage=replace(weapon.damage, source="silver"))
    return weapon


def describe_damage(damage: Damage | None) -> str:
    """Words that `read_damage` reads back."""
    if damage is None:
        return "no damage"
    amount = str(damage.amount)
    if damage.trait:
        amount = label(damage.trait) + (f"{damage.amount:+}" if damage.amount else "")
    return " ".join(filter(None, (amount, "per success" if damage.per_success else "", damage.type, damage.source)))
