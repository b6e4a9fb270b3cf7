"""The names of ZeroSpace's attributes, and the other words on a sheet."""

from rules.text.vocabulary import Vocabulary, capitalized

ATTRIBUTES = ("brawn", "agility", "reason", "perception", "willpower", "prowess", "accuracy")

VOCABULARY = Vocabulary(
    core=(*ATTRIBUTES, "armor", "plot points"),
    aliases={"wp": "willpower", "agl": "agility", "armour": "armor", "pp": "plot points"},
    anchors=(*ATTRIBUTES, "armor", "armour", "plot points"),
    lists={
        **dict.fromkeys(("weapons", "weapon", "attacks", "equipment"), "weapons"),
        **dict.fromkeys(("powers", "power", "spells"), "powers"),
        "expertise": "expertise",
        "health": "health",
    },
)


def trait_name(typed: str) -> str:
    """`Agi` as `agility`. A trait that the game lacks is only folded."""
    return VOCABULARY.trait(typed)


def label(trait: str) -> str:
    return capitalized(trait)
