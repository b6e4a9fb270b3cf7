"""How an attack is told, in every game."""

from rules.model.scene import Scene
from rules.model.standalone import with_title
from rules.model.state import OpenAttack


def attack_headline(scene: Scene, attack: OpenAttack, verb: str) -> str:
    """Such as `Mira hits Thug with sword`. The weapon comes last, for its name may be singular or plural."""
    return f"{scene[attack.attacker]} {verb} {scene[attack.target]}{with_title(attack.title)}"
