"""The menu of a turn: whom to attack and with what, or what to do instead."""

from dataclasses import replace
from typing import TypeVar

from rules.core import moves
from rules.core.choices import Action, short_key
from rules.core.game import Game
from rules.core.menus.parts import Menu, Pick, Picker, Selection
from rules.core.play import is_legal
from rules.core.scene import Scene
from rules.core.state import Combatant, Encounter, Prompt
from rules.core.trial import NO_DICE
from rules.errors import Refusal

T = TypeVar("T")


def _sender(state: Encounter, prompt: Prompt) -> int | None:
    return next(iter(state.owners(prompt)), None)


def turn_actions(game: Game, state: Encounter, prompt: Prompt, selection: Selection) -> dict[str, Action]:
    """All that a turn might offer, legal or not."""
    target = _picked({str(each.seat): each for each in _targets(game, state, state[prompt.seat])}, selection.target)
    weapon = _picked({short_key(name): name for name in game.weapons(state, prompt.seat)}, selection.weapon)
    attack = moves.Attack(target=target.seat, weapon=weapon) if target else None
    scene = Scene(game, state, NO_DICE, _sender(state, prompt))
    offered = {each.key: each for each in game.turn_actions(scene, prompt.seat, attack)}
    if target and attack:
        usual = offered.pop("attack", Action(key="attack", label="", move=attack))
        offered = {"attack": replace(usual, label=f"Attack {target.name}"), **offered}
    offered.setdefault("pass", Action(key="pass", label="Pass", move=moves.Pass()))
    offered["delay"] = Action(key="delay", label="Delay", move=moves.Delay())
    if _is_decided(game, state):
        offered["end"] = Action(key="end", label="End the fight", move=moves.End(), about="only the GM can")
    return offered


def turn_menu(game: Game, state: Encounter, prompt: Prompt, selection: Selection, title: str) -> Menu:
    combatant = state[prompt.seat]
    targets = _targets(game, state, combatant)
    weapons = game.weapons(state, prompt.seat)
    target = _picked({str(each.seat): each for each in targets}, selection.target)
    weapon = _picked({short_key(name): name for name in weapons}, selection.weapon)
    offered = turn_actions(game, state, prompt, selection)
    sender, end = _sender(state, prompt), offered.pop("end", None)
    going = replace(state, paused=None)
    actions = [each for each in offered.values() if is_legal(going, replace(each.move, prompt=prompt.id), by=sender)]
    intro = []
    if target and not any(each.key == "attack" for each in actions):
        intro.append(f"{combatant} cannot attack {target} with {weapon} now.")
    if end:
        intro.append("One side has nobody left standing.")
        actions.append(end)
    target_picks = [
        Pick(key=str(each.seat), label=each.name, about=game.health(each).word, chosen=each is target)
        for each in targets
    ]
    weapon_picks = [
        Pick(key=short_key(name), label=name, about=about, chosen=name == weapon) for name, about in weapons.items()
    ]
    pickers = (Picker(field="target", picks=tuple(target_picks)), Picker(field="weapon", picks=tuple(weapon_picks)))
    return Menu(
        title=title,
        intro=tuple(intro),
        actions=tuple(actions),
        pickers=tuple(each for each in pickers if target and len(each.picks) > 1),
        selection=Selection(target=str(target.seat), weapon=short_key(weapon or "")) if target else Selection(),
    )


def _picked(options: dict[str, T], key: str) -> T | None:
    """With nothing picked, the first. What was picked and has since gone is refused, never swapped for another."""
    if key and key not in options:
        raise Refusal("That target or weapon is no longer there. Pick another, or see /status.")
    return options[key] if key else next(iter(options.values()), None)


def _targets(game: Game, state: Encounter, attacker: Combatant) -> list[Combatant]:
    """Everyone who can be attacked, the likeliest first."""
    holders = {each.by for each in attacker.conditions}

    def unlikeliness(each: Combatant) -> tuple[bool, ...]:
        return (
            each.seat not in holders,
            each.is_foe == attacker.is_foe,
            game.fallen(each) is not None,
            each.seat != attacker.last_target,
            each.last_target != attacker.seat,
        )

    others = (each for each in state.combatants.values() if each is not attacker and not each.has("dead"))
    return sorted(others, key=unlikeliness)


def _is_decided(game: Game, state: Encounter) -> bool:
    everyone = state.combatants.values()
    standing = [each for each in everyone if not game.fallen(each)]
    return len(standing) < 2 or len({each.is_foe for each in standing}) < len({each.is_foe for each in everyone})
