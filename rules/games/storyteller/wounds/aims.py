"""Aimed blows, and the weapons whose wounds depend on where they land."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.storyteller.sheet.character import Weapon
from rules.games.storyteller.sheet.stock_names import is_a
from rules.games.storyteller.status import Blow, Fighter
from rules.model.moves import Attack
from rules.text.names import listed

LEVELS_TO_STAKE = 3


@dataclass(frozen=True, slots=True, kw_only=True)
class Aim:
    difficulty: int
    damage: int = 0


AIMS = {
    "limb": Aim(difficulty=1),
    "head": Aim(difficulty=2, damage=1),
    "heart": Aim(difficulty=3, damage=2),
}


def aim_of(move: Attack) -> str | None:
    aim = move.game_options.get("aim")
    if aim not in (None, *AIMS):
        raise Refusal(f"Aim at {listed(AIMS, 'or')}.")
    return None if aim is None else str(aim)


def extra_damage(blow: Blow) -> int:
    """The dice that the blow's aim adds to its damage."""
    return AIMS[blow.aim].damage if blow.aim else 0


def only_bruises_vampires(weapon: Weapon, aim: str | None) -> bool:
    """Whether a vampire takes this as bashing: bullets and bolts, unless they hit the head or can stake the heart."""
    return (weapon.firearm or is_a(weapon, "crossbow")) and aim != "head" and not can_stake(weapon, aim)


def keeps_hold(weapon: Weapon) -> bool:
    """Whether the weapon can be used on a held target without releasing the hold."""
    return weapon.holds or is_a(weapon, "bite") or bool(weapon.power and weapon.power.needs_hold)


def can_stake(weapon: Weapon, aim: str | None) -> bool:
    return aim == "heart" and is_a(weapon, "stake", "crossbow")


def would_stake(victim: Fighter, blow: Blow) -> bool:
    """Whether the blow stakes the victim if it does at least `LEVELS_TO_STAKE` levels."""
    return victim.sheet.creature == "vampire" and can_stake(blow.weapon, blow.aim)
