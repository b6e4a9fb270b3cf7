"""Conditions that are given by hand, and how conditions end."""

from collections.abc import Mapping

from rules import limits
from rules.engine import who
from rules.engine.effects import describe_effect, read_effect
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.events import Remark
from rules.model.game import Game
from rules.model.state import Combatant, Condition, ConditionName
from rules.text.names import clean_name, counted, fold, matches, quote


def wording(game: Game, name: str) -> str:
    """Word a condition to follow `X is`. A user's own label is quoted, since it may be any part of speech."""
    rule = game.conditions.get(name)
    return rule.wording or name if rule else f"marked “{name}”"


def set_condition(scene: EngineScene, move: moves.SetCondition) -> None:
    name = ConditionName(scene.game.condition_name(move.name) or clean_name(move.name, "condition"))
    rule = scene.game.conditions.get(name)
    if move.remove and (move.rounds or move.stats):
        raise Refusal(f"Give either remove or {'rounds' if move.rounds else 'stats'}, not both.")
    if rule and rule.terrain and scene.by_gm and move.character is None:
        if move.stats is not None:
            raise Refusal("An effect is for one combatant. Say who with character, or leave out stats.")
        _set_terrain(scene, name, move)
    elif move.remove:
        _remove(scene, who.subject(scene, move), name)
    else:
        combatant = who.subject(scene, move)
        name = next((each.name for each in combatant.conditions if fold(each.name) == fold(name)), name)
        if not combatant.has(name) and len(combatant.conditions) >= limits.CONDITIONS:
            raise Refusal(f"{combatant} has {limits.CONDITIONS} conditions, which is the limit. Remove one first.")
        effect = None if move.stats is None else read_effect(scene.game, combatant.sheet, move.stats)
        give(scene, combatant, name, move.rounds, effect)
        if rule:
            scene.show(f"{name.capitalize()}: {rule.about}.")
        if (given := scene[combatant.seat].condition(name)) and given.effect:
            scene.show(Remark(f"While it lasts: {describe_effect(given.effect)}.", secret=combatant.seat))
        elif not rule:
            scene.show("That is only a label, with no rules.")
        scene.report(f"{combatant} is {wording(scene.game, name)}{_for_rounds(move.rounds)}")


def give(
    scene: EngineScene,
    combatant: Combatant,
    name: ConditionName,
    rounds: int | None = None,
    effect: Mapping[str, int] | None = None,
) -> None:
    """Give a condition. `rounds` counts from the present round, or from the first in which it costs them anything."""
    rule = scene.game.conditions.get(name)
    lasts = rule.lasts if rule else None
    until = None
    if rounds or lasts is not None:
        until = max(scene.state.round + (lasts or 0), combatant.first_round) + (rounds or 1) - 1
    scene.remove_conditions(combatant.seat, *(rule.replaces if rule else ()))
    scene.add_condition(combatant.seat, name, until=until, effect=effect)


def _remove(scene: EngineScene, combatant: Combatant, typed: str) -> None:
    found = list(matches(typed, {each.name: each.name for each in combatant.conditions}).values())
    if len(found) != 1:
        has = ", ".join(each.name for each in combatant.conditions) or "none"
        raise Refusal(f"{quote(typed)} does not name one of {combatant}'s conditions, which are: {has}.")
    _end(scene, combatant, found[0])


def _set_terrain(scene: EngineScene, name: ConditionName, move: moves.SetCondition) -> None:
    state = scene.state
    terrain = tuple(each for each in state.terrain if each.name != name)
    if move.remove:
        for seat in state.combatants:
            scene.remove_conditions(seat, name)
        scene.update(terrain=terrain)
        scene.report(f"Nobody is {wording(scene.game, name)} now")
        return
    until = max(state.round, 1) + move.rounds - 1 if move.rounds else None
    for seat in state.combatants:
        scene.add_condition(seat, name, until=until)
    scene.update(terrain=(*terrain, Condition(name=name, since=state.round, until=until)))
    scene.show(f"{name.capitalize()}: {scene.game.conditions[name].about}.")
    scene.report(f"Everyone is {wording(scene.game, name)}{_for_rounds(move.rounds)}")


def _for_rounds(rounds: int | None) -> str:
    return f" for {counted(rounds, 'round')}" if rounds else ""


def expire(scene: EngineScene) -> None:
    """End the conditions that last no longer than the present round."""
    state = scene.state

    def is_over(condition: Condition) -> bool:
        return condition.until is not None and condition.until <= state.round

    scene.update(terrain=tuple(each for each in state.terrain if not is_over(each)))
    for combatant in state.combatants.values():
        for condition in filter(is_over, combatant.conditions):
            _end(scene, combatant, condition.name)


def release_from_fallen(scene: EngineScene) -> None:
    """End the conditions that were kept up by someone who has fallen or left."""
    combatants = scene.state.combatants
    for combatant in combatants.values():
        for condition in combatant.conditions:
            holder = condition.by
            if holder is not None and (holder not in combatants or scene.game.fallen(combatants[holder])):
                _end(scene, combatant, condition.name)


def _end(scene: EngineScene, combatant: Combatant, name: ConditionName) -> None:
    scene.remove_conditions(combatant.seat, name)
    scene.report(f"{combatant} is no longer {wording(scene.game, name)}")
