"""The names of Storyteller's traits, and the other words on a sheet."""

from collections.abc import Collection

from rules.sheets.vocabulary import Vocabulary, capitalized
from rules.text.names import find, fold, matches

ATTRIBUTES = (
    *("strength", "dexterity", "stamina"),
    *("charisma", "manipulation", "appearance"),
    *("perception", "intelligence", "wits"),
)
COMBAT_ABILITIES = ("athletics", "brawl", "dodge", "firearms", "melee")
CLOSE_ABILITIES = ("brawl", "melee", "do", "martial arts")
RANGED_ABILITIES = ("firearms", "athletics", "archery", "throwing", "energy weapons", "heavy weapons")

_UNHINDERED_TRAITS = frozenset(
    {
        *("willpower", "conscience", "conviction", "self-control", "instinct", "courage", "humanity"),
        *("arete", "rage", "gnosis", "fortitude"),
    }
)
_UNHINDERED_ROLLS = frozenset({"soak", "damage", "dmg"})
_SHORT = {attribute: attribute[:3].title() for attribute in ATTRIBUTES if attribute != "wits"}

VOCABULARY = Vocabulary(
    __package__,
    core=(*ATTRIBUTES, *COMBAT_ABILITIES, "willpower", "fortitude", "celerity", "potence", "arete", "armor", "soak"),
    groups={"physical": ATTRIBUTES[:3], "social": ATTRIBUTES[3:6], "mental": ATTRIBUTES[6:]},
)

trait_name = VOCABULARY.trait
"""A trait's full name: `dexterity` for `Dex`. An unknown trait only loses its capitals and accents."""


def name_among(typed: str, own: Collection[str]) -> str:
    """The trait that is meant in a roll: one of a character's own, or else any of the game's."""
    name = trait_name(typed)
    if fold(typed) in own or name in own or name in VOCABULARY.core:
        return fold(typed) if fold(typed) in own else name
    spelled = {trait_name(each): each for each in own} | {each: each for each in own}
    if name in spelled or matches(typed, spelled):
        return spelled.get(name) or find(typed, {each: each for each in own}, "trait")
    known = {each: each for each in (*own, *VOCABULARY.traits.values())}
    return name if VOCABULARY.knows(name) else find(typed, known, "trait")


def is_an_action(traits: Collection[str], called: str) -> bool:
    """Whether wound penalties apply to a roll. They do not to soak, damage, Willpower, a Virtue and the like."""
    is_spared = _UNHINDERED_TRAITS.issuperset(map(trait_name, traits))
    return not is_spared and _UNHINDERED_ROLLS.isdisjoint(fold(called).split())


def label(trait: str) -> str:
    """A trait's name where room is short: `Dex`, `Brawl`."""
    return _SHORT.get(trait) or capitalized(trait)
