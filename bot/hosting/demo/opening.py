"""The fight that the demo opens on, set up with the commands that any GM would type."""

import random

import rules
from bot.hosting.demo.server import DemoServer
from rules import Encounter, moves

DEFENSE = "dodge"
"""The defense that the opening attack is sure to leave open."""

_REHEARSALS = 1000
_TRACKER_CATCHES_UP = 3  # Seconds.


async def open_fight(server: DemoServer, system: str) -> None:
    """Two minor foes against the player's stock character, whom the first has just attacked."""
    stock = rules.game_for(system).stock_characters(system)
    first, second, *_ = (each.name for each in stock if each.minor)
    hero = next(each.name for each in stock if not each.minor)

    async def gm(command: str, **options: object) -> None:
        await server.gm.slash(server.channel, command, **options)

    async def state() -> Encounter:
        return (await server.bot.services.fights.require(server.channel.id)).state

    await gm("encounter start", system=system, name="Ambush at the docks")
    await gm("encounter add", name=first, template=first)
    await gm("encounter add", name=hero, template=hero, player=server.player)
    await gm("encounter add", name=second, template=second)
    server.dice.seed(_seed_for_order(await state()))
    await gm("encounter begin")

    weapon, seed = _rehearse(await state(), hero)
    server.dice.seed(seed)
    await gm("attack", target=hero, weapon=weapon)
    server.dice.seed()
    await server.env.advance_time(_TRACKER_CATCHES_UP)


def _seed_for_order(state: Encounter) -> int:
    """Find a dice seed with which initiative falls in the order of joining."""
    for seed in range(_REHEARSALS):
        if rules.apply(state, moves.Begin(), random.Random(seed), by=state.gms[0]).state.order == (*state.combatants,):
            return seed
    raise LookupError(f"The stock characters of {state.system} never act in the order of joining")


def _rehearse(state: Encounter, target: str) -> tuple[str, int]:
    """A weapon and a seed with which the attack waits for a defense: in some games, only a hit does."""
    assert state.turn is not None
    weapons = rules.game_for(state.system).weapons(state, state.turn)
    for seed in range(_REHEARSALS):
        for weapon in weapons:
            attack = moves.Attack(target=target, weapon=weapon)
            if _offers_defense(rules.apply(state, attack, random.Random(seed), by=state.gms[0]).state):
                return weapon, seed
    raise LookupError(f"No stock attack in {state.system} can be met with a {DEFENSE}")


def _offers_defense(state: Encounter) -> bool:
    return any(
        isinstance(action.move, moves.Defend) and action.move.maneuver == DEFENSE
        for prompt in state.prompts
        if prompt.kind == "defense"
        for action in rules.menu(state, prompt).actions
    )
