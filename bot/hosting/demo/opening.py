"""The fight that the demo opens on, set up with the commands that any GM would type."""

import random
from itertools import product

import rules
from bot.hosting.demo.server import DemoServer
from rules import Encounter, moves

DEFENSE = "dodge"
"""The defense that the opening attack is sure to leave open."""

_HEAVY_WEAPON = "axe"
"""What the foe swings in a game that stocks it. A minor foe's own weapons are not always worth an action."""
_REHEARSALS = 1000
_TRACKER_CATCHES_UP = 3  # Seconds.


async def open_fight(server: DemoServer, system: str) -> None:
    """Two minor foes against the player's stock character, who faces an attack that is worth defending."""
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

    wounds, weapon, seed = _rehearse(await state(), hero)
    if wounds:
        await gm("damage", character=hero, amount=wounds)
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


def _rehearse(state: Encounter, target: str) -> tuple[int, str, int]:
    """Find the fewest wounds on the target, a weapon and a dice seed with which the attack is worth defending."""
    assert state.turn is not None
    game, gm, wounds = rules.game_for(state.system), state.gms[0], 0
    is_stocked = _HEAVY_WEAPON in game.weapons(state, state.turn, stock=True)
    weapons = [_HEAVY_WEAPON] if is_stocked else list(game.weapons(state, state.turn))
    while not any(map(game.fallen, state.combatants.values())):
        for seed, weapon in product(range(_REHEARSALS), weapons):
            after = rules.apply(state, moves.Attack(target=target, weapon=weapon), random.Random(seed), by=gm).state
            if _is_worth_defending(after):
                return wounds, weapon, seed
            if any(not each.rolled for each in after.attacks):
                break  # The defender chooses before any die is rolled, so another seed would change nothing.
        state = rules.apply(state, moves.Damage(character=target, amount=1), random.Random(), by=gm).state
        wounds += 1
    raise LookupError(f"No stock attack in {state.system} is worth defending")


def _is_worth_defending(state: Encounter) -> bool:
    answers = (each for it in state.prompts if it.kind == "defense" for each in rules.menu(state, it).actions)
    is_advised = {each.move.maneuver: each.is_advised for each in answers if isinstance(each.move, moves.Defend)}
    return DEFENSE in is_advised and any(is_advised.values())
