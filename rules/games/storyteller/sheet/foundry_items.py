"""The weapons and armor among a Foundry VTT actor's items."""

from collections.abc import Iterable, Mapping

from rules import limits
from rules.dice.pools import USUAL_DIFFICULTY
from rules.games.storyteller.sheet.character import TYPES, Damage, Weapon
from rules.games.storyteller.sheet.entries import weapon_name
from rules.games.storyteller.sheet.traits import ATTRIBUTES, VOCABULARY, trait_name
from rules.games.storyteller.sheet.weapons import DAMAGE_TYPES, with_silver_by_name
from rules.sheets.items import writable
from rules.sheets.json_node import Node
from rules.text.names import fold


class ActorItem:
    def __init__(self, document: Node) -> None:
        self.id = document["_id"].text
        self.type = document["type"].word
        self.name = document["name"].text
        self.system = system_of(document)
        # The oldest layout says `active`.
        self.is_equipped = (self.system["isequipped"] or self.system["active"]).is_true


def system_of(document: Node) -> Node:
    """The game data of an actor or item: its `system` field, which was `data` before Foundry 10."""
    return document["system"] or document["data"]


def read_weapon(item: ActorItem, names_by_id: Mapping[str, str]) -> Weapon | None:
    """The weapon, or None if it lacks a usable name, a pool or a type of damage."""
    attack, mode = item.system["attack"], item.system["mode"]
    ranged = item.type == "ranged weapon"
    name = weapon_name(weapon_name(item.name)[: limits.NAME_LENGTH])
    attribute = trait_name(attack["attribute"].word) or "dexterity"
    ability = attack["ability"].word
    if ability == "custom":
        ability = names_by_id.get(attack["secondaryabilityid"].text, "")
    ability = trait_name(writable(ability))
    damage = _read_damage(item.system["damage"])
    harmless = item.system["damage"]["isrollable"].is_false
    if not (name and ability and attribute in ATTRIBUTES and (damage or harmless)):
        return None
    # Foundry marks a difficulty that varies, or was never chosen, with -1.
    difficulty = (item.system["difficulty"] or item.system["diff"]).number or 0
    weapon = Weapon(
        name=name,
        kind="ranged" if ranged else "melee",
        attribute=attribute,
        ability=ability,
        damage=None if harmless else damage,
        accuracy=attack["accuracy"].number or 0,
        difficulty=difficulty - USUAL_DIFFICULTY if difficulty > 0 else 0,
        firearm=ranged and ability == "firearms" and "bow" not in fold(name),
        automatic=any(mode[key].is_true for key in ("hasburst", "hasfullauto", "burst", "fullauto")),
    )
    return with_silver_by_name(weapon)


def read_armor(items: Iterable[ActorItem]) -> tuple[int, int]:
    """The rating and the Dexterity penalty of all the armor that is worn."""
    worn = [item.system for item in items if item.type == "armor" and item.is_equipped]
    rating = sum(max(piece["soak"][pool].number or 0 for pool in TYPES) for piece in worn)
    return rating, sum(abs(piece["dexpenalty"].number or 0) for piece in worn)


def _read_damage(damage: Node) -> Damage | None:
    kind = DAMAGE_TYPES.get(VOCABULARY.in_plain_terms(damage["type"].word))
    trait = trait_name(damage["attribute"].word) or None
    amount = damage["bonus"].number or 0
    if kind is None or (trait not in ATTRIBUTES if trait else amount < 0):
        return None
    return Damage(amount=amount, type=kind, trait=trait)
