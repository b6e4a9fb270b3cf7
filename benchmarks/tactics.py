"""Who fights in the benchmarks, and what they choose to do."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import cycle

import rules
from benchmarks.results import Invalid
from rules import Encounter, Prompt, moves
from rules.engine.defenses import defenses
from rules.engine.play import is_legal
from rules.model.choices import Offer

GM = 1000
STORYTELLER, ZEROSPACE, WITH_POWERS = "mage-revised", "zerospace", "v20"
GAMES = {STORYTELLER: "Storyteller", ZEROSPACE: "ZeroSpace"}

# Stock characters. Half the foes are minor, and so defend without asking the GM.
_PLAYERS = {
    STORYTELLER: ("Duelist", "Mage", "Vampire"),
    ZEROSPACE: ("Duelist", "Smuggler", "Psychic"),
    WITH_POWERS: ("Vampire", "Mage", "Werewolf"),
}
_FOES = {
    STORYTELLER: ("Duelist", "Thug", "Vampire", "Guard"),
    ZEROSPACE: ("Duelist", "Thug", "Smuggler", "Trooper"),
    WITH_POWERS: ("Elder", "Thug", "Vampire", "Guard"),
}
_USES_A_POWER = 0.25


@dataclass(frozen=True, slots=True)
class Step:
    user: int
    move: moves.Move
    prompt: Prompt | None = None
    """The prompt that the move answers."""


Tactic = Callable[[Encounter, random.Random], Step]


def gathering(system: str, size: int) -> Iterator[Step]:
    """Players, each a different user, against as many foes."""
    players, foes = cycle(_PLAYERS[system]), cycle(_FOES[system])
    for number in range(1, size // 2 + 1):
        yield Step(GM, moves.Add(name=f"Hero {number:02}", template=next(players), player=GM + number))
        yield Step(GM, moves.Add(name=f"Foe {number:02}", template=next(foes)))


def endless(state: Encounter, rng: random.Random) -> Step:
    """The next move of a fight that never ends, because the GM heals whoever falls."""
    game = rules.game_for(state.system)
    for each in state.combatants.values():
        if game.fallen(each):
            return Step(GM, moves.Heal(character=each.name))
    return (state.system == WITH_POWERS and _power(state, rng)) or answer(state, rng)


def _power(state: Encounter, rng: random.Random) -> Step | None:
    """Now and then, a player who is being asked uses a power, or gets back the points that they have run out of."""
    asked = state[state.prompts[0].seat]
    if asked.is_foe or rng.random() > _USES_A_POWER:
        return None
    for points in rules.game_for(state.system).named_points(asked):
        if not points.left:
            return Step(GM, moves.Gain(character=asked.name, points=points.name, amount=points.most))
    uses = rules.powers_menu(state, asked.seat).actions
    if not uses:
        return None
    move = replace(rng.choice(uses).move, character=asked.name)
    # A menu names a target by its seat, which nobody can type.
    return Step(asked.player or GM, replace(move, target=state[move.target].name) if move.target else move)


def labelling(state: Encounter, rng: random.Random) -> Step:
    """Put a label on a player or take it off: about the cheapest move that is still committed, logged and posted."""
    chosen = rng.choice([each for each in state.combatants.values() if not each.is_foe])
    return Step(GM, moves.SetCondition(character=chosen.name, name="marked", remove=chosen.has("marked") or None))


def answer(state: Encounter, rng: random.Random) -> Step:
    """Answer the oldest prompt: a turn with an attack, and an attack with any legal defense."""
    prompt = next((each for each in state.prompts if not each.suspended), None)
    if prompt is None:
        raise Invalid(f"The fight has nobody to ask in round {state.round}.")
    user, name = state.owners(prompt)[0], state[prompt.seat].name
    move: moves.Move
    if prompt.kind == "turn":
        move = attack(state, prompt.seat, rng) or moves.Pass(character=name)
    elif prompt.kind == "defense":
        judged = defenses(rules.game_for(state.system), state, state.attack(prompt.attack))
        offers = [each.move for each in judged if isinstance(each, Offer) and not each.permission]
        if offers:
            chosen = rng.choice(offers)
            move = moves.Defend(character=name, maneuver=chosen.maneuver, power=chosen.power)
        else:
            move = moves.Take(character=name)
    else:
        raise Invalid(f"These fights should have no {prompt.kind} prompt.")
    return Step(user, move, prompt)


def attack(state: Encounter, seat: int, rng: random.Random) -> moves.Attack | None:
    """A legal attack on a standing enemy, if there is one. Half keep a defense, where the game allows it."""
    game, attacker = rules.game_for(state.system), state[seat]
    enemies = [each for each in state.combatants.values() if each.is_foe != attacker.is_foe and not game.fallen(each)]
    target = rng.choice(enemies).name
    for reserve in (1, None) if rng.random() < 0.5 else (None,):
        move = moves.Attack(character=attacker.name, target=target, reserve=reserve)
        if is_legal(state, move, by=attacker.player or GM):
            return move
    return None
