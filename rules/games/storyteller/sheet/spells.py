"""Spells as people type them: `Forces 3, Prime 2`."""

from rules.errors import Refusal
from rules.games.storyteller.sheet.character import Damage, DamageType, Kind, Spell, Weapon
from rules.games.storyteller.sheet.traits import VOCABULARY, label, trait_name
from rules.sheets.values import read_figures
from rules.text.names import find, quote

SPHERES = ("correspondence", "entropy", "forces", "life", "matter", "mind", "prime", "spirit", "time")

_MOST_DOTS = 10


def read_spheres(text: str) -> tuple[tuple[str, int], ...]:
    figures, rest = read_figures(text)
    # A name after its number must be whole, for `2L` is damage and not Life 2.
    if rest or not figures or not all(VOCABULARY.knows(it.name) if it.is_before_name else it.name for it in figures):
        raise Refusal(f"I cannot read {quote(rest or text)} as Spheres. Give each with its dots: Forces 3, Prime 2.")
    spheres: dict[str, int] = {}
    for each in figures:
        name = find(trait_name(each.name), {it: it for it in SPHERES}, "Sphere")
        if not 1 <= each.value <= _MOST_DOTS:
            raise Refusal(f"A spell takes 1 to {_MOST_DOTS} dots of a Sphere, not {label(name)} {each.value}.")
        spheres[name] = max(each.value, spheres.get(name, 0))
    return tuple(spheres.items())


def write_spheres(spell: Spell) -> str:
    return ", ".join(f"{label(name)} {dots}" for name, dots in spell.spheres)


def usual_type(spell: Spell) -> DamageType:
    return "bashing" if all(name == "mind" for name, _ in spell.spheres) else "lethal"


def spell_weapon(name: str, spell: Spell, kind: Kind = "ranged", damage_type: DamageType | None = None) -> Weapon:
    damage = Damage(amount=0, type=damage_type or usual_type(spell))
    return Weapon(name=name, kind=kind, attribute="arete", ability="", damage=damage, spell=spell)
