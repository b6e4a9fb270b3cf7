"""A weapon as it stands on a sheet: `katana (melee Str+3 lethal)`."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules import limits
from rules.games.storyteller.sheet import Damage, Kind, Weapon
from rules.games.storyteller.traits import ATTRIBUTES, CLOSE_ABILITIES, RANGED_ABILITIES, label, trait_name
from rules.games.storyteller.weapons import DAMAGE, NO_DAMAGE, STOCK, describe_damage, read_damage
from rules.text.account import Account, within
from rules.text.entries import Item
from rules.text.names import fold, matches

USUAL_DIFFICULTY = 6
MOST_ACCURACY = 20
MOST_DIFFICULTY = 8

_PROPERTIES: Mapping[str, tuple[str, object]] = {
    "hand-to-hand": ("kind", "melee"),
    "ranged": ("kind", "ranged"),
    "direct": ("kind", "direct"),
    "not firearm": ("firearm", False),
    "firearm": ("firearm", True),
    "not automatic": ("automatic", False),
    "automatic": ("automatic", True),
    "no hold": ("holds", False),
    "holds": ("holds", True),
}
_PROPERTY = re.compile(rf"\b(?:{'|'.join(_PROPERTIES)})\b")
_MODIFIER = re.compile(r"\b(accuracy|acc|difficulty|diff)[ .,=]{0,3}([+-]?) ?(\d{1,9})\b")
_NO_DAMAGE = re.compile(rf"\b(?:{'|'.join(NO_DAMAGE)})\b")
_FILLER = re.compile(r"\b(?:damage|dmg)\b")
_POOL = re.compile(r"(?:([a-z]+) ?\+ ?)?([^\W\d_]+(?:[ -][^\W\d_]+){0,3})")
_ABILITIES = (*CLOSE_ABILITIES, *RANGED_ABILITIES)
_STOCK = {fold(name) + plural: weapon for name, weapon in STOCK.items() for plural in ("", "s")}
_EXAMPLE = "describe it like katana (melee Str+3 lethal) or Mauser (firearms 5 lethal)"


def read_weapon(item: Item, account: Account) -> Weapon | None:
    """A stock weapon, a stock weapon with changes, or one that its brackets describe."""
    if not item.detail:
        return _stock_weapon(item, account)
    if model := _STOCK.get(fold(item.detail)):
        return replace(model, name=item.name)
    changes, damages, unread = _read_detail(item)
    stock = _STOCK.get(fold(item.name))
    if stock is None and not damages and not changes.get("holds"):
        account.leave_out(item.text, f"it has no damage; {_EXAMPLE}")
        return None
    for words in (*unread, *damages[1:]):
        account.leave_out(words, f"not understood in {item.name}")
    ability = changes.pop("ability", None)
    guessed = stock is None and ability is None
    weapon = _template(item.name, ability or (stock.ability if stock else _likely_ability(damages, changes)))
    if damages:
        base = weapon.damage or _usual_damage(weapon)
        changes["damage"] = read_damage(damages[0], base)
        # If another base would give another type, the text gave none.
        guessed |= stock is None and changes["damage"] != read_damage(damages[0], replace(base, type="aggravated"))
    weapon = replace(weapon, **changes)
    if guessed:
        account.assume(write_weapon(weapon))
    return weapon


def write_weapon(weapon: Weapon) -> str:
    if STOCK.get(weapon.name) == weapon:
        return weapon.name
    usual = _template(weapon.name, weapon.ability)
    plain = weapon.attribute == usual.attribute and weapon.ability in _ABILITIES
    words = [weapon.ability if plain else f"{label(weapon.attribute)}+{label(weapon.ability)}"]
    words.append(describe_damage(weapon.damage))
    if weapon.accuracy != usual.accuracy:
        words.append(f"acc{weapon.accuracy:+}")
    if weapon.difficulty != usual.difficulty:
        words.append(f"diff{weapon.difficulty:+}")
    words += [
        word for word, (field, value) in _PROPERTIES.items() if getattr(weapon, field) == value != getattr(usual, field)
    ]
    return f"{weapon.name} ({' '.join(words)})"


def _stock_weapon(item: Item, account: Account) -> Weapon | None:
    name = fold(item.name).removeprefix("a ").removeprefix("an ")
    found = set(matches(name, _STOCK).values())
    if len(found) == 1:
        return found.pop()
    near = [stock for stock in STOCK if name in fold(stock)] or difflib.get_close_matches(name, STOCK, n=1, cutoff=0.75)
    hint = f"did you mean {' or '.join(near[:3])}?" if near else f"not a stock weapon; {_EXAMPLE}"
    account.leave_out(item.text, hint)
    return None


def _read_detail(item: Item) -> tuple[dict[str, Any], list[str], list[str]]:
    """The fields that the brackets set, the damage that they give, and the words left over."""
    detail = fold(item.detail).replace(";", ",")
    changes: dict[str, Any] = dict(_PROPERTIES[word] for word in _PROPERTY.findall(detail))
    for word, sign, digits in _MODIFIER.findall(detail):
        number = int(sign + digits)
        if word.startswith("acc"):
            changes["accuracy"] = within(number, -MOST_ACCURACY, MOST_ACCURACY, item.text)
        elif sign:
            changes["difficulty"] = within(number, -MOST_DIFFICULTY, MOST_DIFFICULTY, item.text)
        else:
            changes["difficulty"] = within(number, 2, 10, item.text) - USUAL_DIFFICULTY
    detail = _MODIFIER.sub(",", _PROPERTY.sub(",", detail))
    damages = _NO_DAMAGE.findall(detail)

    def take_damage(found: re.Match[str]) -> str:
        words = found[0].strip()
        # A letter is a type of damage only beside an amount, and fire is a source only beside either.
        if not (found["trait"] or found["amount"] or len(found["type"] or "") > 1):
            return found[0]
        damages.append(words)
        return ","

    detail = _FILLER.sub(",", DAMAGE.sub(take_damage, _NO_DAMAGE.sub(",", detail)))
    if len(damages) == 2 and DAMAGE.fullmatch(" ".join(damages)):
        damages = [" ".join(damages)]
    unread = []
    for words in filter(None, (part.strip(" .") for part in detail.split(","))):
        if "ability" not in changes and (pool := _read_pool(words)):
            changes |= pool
        else:
            unread.append(words)
    return changes, damages, unread


def _read_pool(words: str) -> dict[str, str]:
    """`melee`, or for any other pair of traits, `Wits+Occult`."""
    found = _POOL.fullmatch(words) if len(words) <= limits.NAME_LENGTH else None
    if not found:
        return {}
    ability = trait_name(found[2])
    if not found[1]:
        return {"ability": ability} if ability in _ABILITIES else {}
    attribute = trait_name(found[1])
    return {"attribute": attribute, "ability": ability} if attribute in ATTRIBUTES and ability not in ATTRIBUTES else {}


def _template(name: str, ability: str) -> Weapon:
    """What a weapon is until its brackets say otherwise."""
    stock = _STOCK.get(fold(name))
    if stock and stock.ability == ability:
        return replace(stock, name=name)
    kind: Kind = "ranged" if ability in RANGED_ABILITIES else "melee"
    damage = stock.damage if stock else None
    return Weapon(name=name, kind=kind, ability=ability, damage=damage, firearm=ability == "firearms")


def _likely_ability(damages: list[str], changes: Mapping[str, object]) -> str:
    if not damages:
        return "brawl"
    if damages[0].startswith(("str", "+")):
        return "athletics" if changes.get("kind") == "ranged" else "melee"
    return "melee" if changes.get("kind") == "melee" else "firearms"


def _usual_damage(weapon: Weapon) -> Damage:
    trait = "strength" if weapon.kind == "melee" else None
    return Damage(amount=0, trait=trait, type="bashing" if weapon.ability == "brawl" else "lethal")
