"""The three defense pools, as a character sheet gives them."""

from collections.abc import Iterator

from rules.core.events import Sum
from rules.core.moves import Defend
from rules.core.readiness import Readiness
from rules.games.storyteller.arsenal import hand_weapons
from rules.games.storyteller.defenses import MANEUVERS, can_block_blades
from rules.games.storyteller.modifiers import defense_throw
from rules.games.storyteller.status import Fight, Fighter


def readiness(state: Fight, fighter: Fighter) -> Iterator[Readiness]:
    weapons = hand_weapons(fighter)
    remarks = {
        "block": "" if can_block_blades(fighter) else "bashing only",
        "dodge": "",
        "parry": f"with {weapons[0].name}" if weapons else "needs a hand weapon",
    }
    for maneuver in MANEUVERS:
        throw = defense_throw(state, fighter, Defend(maneuver=maneuver), fighter.status.actions)
        parts = Sum("Pool", throw.dice).written
        yield Readiness(maneuver=maneuver, strength=str(throw), parts=parts, remark=remarks[maneuver])
