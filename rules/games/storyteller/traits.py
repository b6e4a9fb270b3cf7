"""The names of Storyteller's traits, and the other words on a sheet."""

from rules.text.vocabulary import Vocabulary, capitalized

ATTRIBUTES = (
    *("strength", "dexterity", "stamina"),
    *("charisma", "manipulation", "appearance"),
    *("perception", "intelligence", "wits"),
)
COMBAT_ABILITIES = ("athletics", "brawl", "dodge", "firearms", "melee")
CLOSE_ABILITIES = ("brawl", "melee", "do", "martial arts")
RANGED_ABILITIES = ("firearms", "athletics", "archery", "throwing", "energy weapons", "heavy weapons")

_SHORT = {
    "strength": "Str",
    "dexterity": "Dex",
    "stamina": "Sta",
    "charisma": "Cha",
    "manipulation": "Man",
    "appearance": "App",
    "perception": "Per",
    "intelligence": "Int",
}

VOCABULARY = Vocabulary(
    core=(*ATTRIBUTES, *COMBAT_ABILITIES, "willpower", "fortitude", "celerity", "armor", "soak"),
    others=(
        *CLOSE_ABILITIES,
        *RANGED_ABILITIES,
        *("alertness", "awareness", "stealth", "potence", "arete", "rage", "gnosis", "humanity"),
        # Not a short form of Firearms.
        "fire",
        *("armor penalty", "current willpower"),
    ),
    aliases={
        "wp": "willpower",
        "will power": "willpower",
        "permanent willpower": "willpower",
        "temporary willpower": "current willpower",
        "brawling": "brawl",
        "dodging": "dodge",
        "armour": "armor",
        "armor rating": "armor",
        "armour penalty": "armor penalty",
        "martialarts": "martial arts",
        "energyweapons": "energy weapons",
        "heavyweapons": "heavy weapons",
    },
    anchors=(
        *ATTRIBUTES[:3],
        *COMBAT_ABILITIES,
        *("str", "dex", "sta", "wits", "willpower", "wp", "fortitude", "celerity", "armor", "armour", "soak"),
        *("current willpower", "temporary willpower", "permanent willpower"),
    ),
    lists={
        **dict.fromkeys(("weapons", "weapon", "melee weapons", "ranged weapons", "attacks", "equipment"), "weapons"),
        **dict.fromkeys(("health", "health levels", "health track"), "health"),
        "creature": "creature",
        "training": "training",
        "wounds": "wounds",
    },
    headings=(
        *("physical", "social", "mental", "talents", "knowledges"),
        *("advantages", "disciplines", "spheres", "backgrounds", "virtues"),
    ),
)


def trait_name(typed: str) -> str:
    """`Dex` as `dexterity`. A trait that the game lacks is only folded."""
    return VOCABULARY.trait(typed)


def label(trait: str) -> str:
    """A trait's name where room is short: `Dex`, `Brawl`."""
    return _SHORT.get(trait) or capitalized(trait)
