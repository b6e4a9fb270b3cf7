"""A weapon or power as it stands on a sheet: `blaster (ranged 4)`."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.games.zerospace.sheet.character import Kind, Weapon
from rules.games.zerospace.sheet.traits import ATTRIBUTES, label, trait_name
from rules.games.zerospace.sheet.weapons import STOCK
from rules.sheets.items import Item
from rules.sheets.report import MEND, Report, within
from rules.text.names import fold, quote_whole

HIGHEST_RATING = 20

_KINDS: Mapping[str, Kind] = {"melee": "melee", "hand-to-hand": "melee", "ranged": "ranged", "mental": "mental"}
_PHRASE = re.compile(
    r"""
    (?P<harmless>no\ damage|none)\b
    |(?P<armor>ignores?|ignoring|stopped\ by)\ armou?r\b
    |resisted\ (?:with|by)\ (?P<resisted>\w+)
    |(?P<number>-?\d{1,9})(?![\w.])
    |(?P<word>[^\s,;=]+)
    """,
    re.VERBOSE,
)
_FILLER = ("damage", "rating", "dr", "and")
_STOCK = {fold(name): weapon for name, weapon in STOCK.items()}
_DESCRIBE = "Describe a weapon like blaster (ranged 4) or vibroknife (melee 1)."


def read_weapon(item: Item, report: Report, *, power: bool) -> Weapon | None:
    """A stock attack, a stock attack with changes, or one that its brackets describe."""
    stock = _STOCK.get(fold(item.name))
    if stock and not item.detail:
        return stock
    changes, unread = read_detail(item.detail)
    if isinstance(rating := changes.get("rating"), int):
        within(rating, 0, HIGHEST_RATING, item.text)
    is_guessed = not stock and not {"kind", "rating"} <= changes.keys()
    if is_guessed and not power:
        report.doubt(f"{quote_whole(item.text)} is not a stock weapon, and was not used.", _DESCRIBE)
        return None
    if unread:
        report.doubt(f"{quote_whole(' '.join(unread))} was not understood in {item.name}.", _DESCRIBE)
    kind = changes.get("kind", stock.kind if stock else "mental")
    weapon = replace(_template(item.name, kind, power=stock.power if stock else power), **changes)
    if is_guessed:
        near = difflib.get_close_matches(item.name.title(), STOCK, n=1, cutoff=0.8)
        report.read_as(item.text, write_weapon(weapon), f"Did you mean {near[0]}?" if near else MEND)
    return weapon


def write_weapon(weapon: Weapon) -> str:
    if STOCK.get(weapon.name) == weapon:
        return weapon.name
    usual = _template(weapon.name, weapon.kind, power=weapon.power)
    rating = label(weapon.rating) if isinstance(weapon.rating, str) else weapon.rating
    phrases = [f"{weapon.kind}, no damage" if rating is None else f"{weapon.kind} {rating}"]
    if weapon.ignores_armor != usual.ignores_armor:
        phrases.append("ignores armor" if weapon.ignores_armor else "stopped by armor")
    if weapon.resisted_with != usual.resisted_with:
        phrases.append(f"resisted with {label(weapon.resisted_with)}")
    return f"{weapon.name} ({', '.join(phrases)})"


def read_detail(typed: str) -> tuple[dict[str, Any], list[str]]:
    """The fields that a weapon's brackets or the `damage` option set, and the words left over."""
    changes: dict[str, Any] = {}
    unread = []
    for found in _PHRASE.finditer(fold(typed).replace("hand to hand", "melee")):
        field, value = _read_phrase(found)
        if field and field not in changes:
            changes[field] = value
        elif found[0] not in _FILLER:
            unread.append(found[0])
    return changes, unread


def _read_phrase(found: re.Match[str]) -> tuple[str | None, object]:
    if found["harmless"] or found["number"]:
        return "rating", int(found["number"]) if found["number"] else None
    if found["armor"]:
        return "ignores_armor", found["armor"] != "stopped by"
    if found["word"] in _KINDS:
        return "kind", _KINDS[found["word"]]
    attribute = trait_name(found["resisted"] or found["word"])
    if attribute in ATTRIBUTES:
        return "resisted_with" if found["resisted"] else "rating", attribute
    return None, None


def _template(name: str, kind: Kind, *, power: bool) -> Weapon:
    """The defaults for an attack of this name and kind, before the details in its brackets are applied."""
    stock = _STOCK.get(fold(name))
    if stock and stock.kind == kind:
        return replace(stock, name=name)
    weapon = Weapon(name=name, kind=kind, rating=stock.rating if stock else None, power=power)
    return replace(weapon, resisted_with="willpower", ignores_armor=True) if kind == "mental" else weapon
