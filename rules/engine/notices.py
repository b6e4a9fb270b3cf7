"""Telling a player what befell them while nobody was asking them."""

from dataclasses import dataclass

from rules.engine.scene import EngineScene
from rules.model.events import Health
from rules.model.state import Combatant, ConditionName, Encounter


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice:
    seat: int
    player: int
    is_wounded: bool = False
    losses: tuple[str, ...] = ()
    """What the move cost them besides health, such as `gave up an action to dodge`."""
    conditions: tuple[str, ...] = ()
    """The setbacks that it left them with, such as `prone`."""


def notices(before: Encounter, scene: EngineScene) -> tuple[Notice, ...]:
    """By post, a notice for each player's combatant who was wounded, hampered, or lost an action or a posted attack."""
    if not before.by_post or scene.state.ended:
        return ()
    found = (_notice(before, scene, each, each.player) for each in scene.state.combatants.values() if each.player)
    return tuple(each for each in found if each.is_wounded or each.losses or each.conditions)


def _notice(before: Encounter, scene: EngineScene, combatant: Combatant, player: int) -> Notice:
    seat = combatant.seat
    # Someone who has just moved expects the attack that they answered, and whatever they did to themselves.
    asked = (each.attack for each in before.prompts if each.seat == seat)
    expected = {None, *asked, *scene.stepped_into} if player == scene.by else set()
    news = [each for each in scene.events if each.attack not in expected]
    wounded = (step.seat for event in news if event.levels for step in event.steps if isinstance(step, Health))
    changed = {each.name for event in news for each in event.conditions if each.seat == seat}
    setbacks = (name for name, rule in scene.game.conditions.items() if rule.is_setback and name in changed)
    had = before.combatants.get(seat, combatant)
    return Notice(
        seat=seat,
        player=player,
        is_wounded=seat in wounded,
        losses=tuple(scene.losses.get(seat, ())),
        conditions=tuple(name for name in map(ConditionName, setbacks) if combatant.has(name) and not had.has(name)),
    )
