"""Whether `auto` is good advice: the players' share of wins under each standing order, through `rules` alone."""

import asyncio
import gc
import math
import random
import statistics
import time
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass

import rules
from benchmarks.results import Row, Target, at_least, at_most
from benchmarks.tactics import GM
from rules import Encounter, moves
from rules.engine.auto import auto
from rules.engine.orders import allowed_offers
from rules.engine.play import is_legal
from rules.model.state import Orders

ORDERS = ("auto", "best", "take")

_MOST_ROUNDS = 30
_HEROES = "Duelist, Mage, Vampire"
# What someone who has these powers uses whenever they can, before attacking.
_POWERS = ("crinos", "rage", "celerity", "potence")


@dataclass(frozen=True, slots=True)
class Match:
    """Stock characters on each side."""

    system: str
    players: str
    foes: str
    with_powers: bool = False

    def __str__(self) -> str:
        return f"`{self.system}`: {self.players} against {self.foes}{', using powers' * self.with_powers}"


MATCHES = (
    Match("mage-revised", _HEROES, "5 Thug"),
    Match("mage-revised", _HEROES, "3 Guard"),
    Match("mage-revised", _HEROES, "Elder"),
    Match("m20", "2 Duelist", "Duelist, Thug"),
    Match("v20", _HEROES, "Vampire, 2 Thug"),
    Match("v20", "3 Vampire", "Elder", with_powers=True),
    Match("w20", "2 Garou", "Werewolf, 3 Guard", with_powers=True),
    Match("zerospace", "Duelist, Smuggler, Psychic", "5 Trooper"),
    Match("zerospace", "Duelist, Smuggler, Psychic", "Warlord, Thug"),
    Match("rough-magic", "Detective, Witch, Sorcerer", "Necromancer, 3 Cultist"),
    # `auto` was not tuned on these.
    Match("vampire-revised", "Duelist, 2 Vampire", "Werewolf, 2 Guard"),
    Match("m20", "2 Mage, Duelist", "Duelist, Guard, Thug"),
    Match("zerospace", "2 Smuggler, Duelist", "Psychic, Duelist, 2 Trooper"),
    Match("rough-magic", "2 Detective, Witch", "Sorcerer, Cultist, 3 Thug"),
)


def _gathered(match: Match, order: str) -> Encounter:
    """By post, so that foes answer attacks by their usual orders."""
    state, dice = rules.start(match.system, gm=GM, settings={"pace": "post"}), random.Random()
    for side, player in ((match.players, GM + 1), (match.foes, None)):
        for entry in side.split(", "):
            count, _, template = entry.rpartition(" ")
            name = f"{'Hero' if player else 'Foe'} {template}"
            move = moves.Add(name=name, template=template, count=int(count or 1), player=player)
            state = rules.apply(state, move, dice, by=GM).state
    return rules.apply(state, moves.SetOrders(character="players", defense=order), dice, by=GM).state


def _move(state: Encounter, match: Match, rng: random.Random) -> moves.Move:
    """Everyone keeps to one enemy, picked at random, until it falls."""
    game, prompt = rules.game_for(state.system), state.prompts[0]
    mover = state[prompt.seat]
    if prompt.kind != "turn":
        return moves.Take(prompt=prompt.id)
    enemies = [it.seat for it in state.combatants.values() if it.is_foe != mover.is_foe and not game.fallen(it)]
    target = mover.last_target if mover.last_target in enemies else rng.choice(enemies)
    own = {*map(str.lower, game.powers(state, mover))} if match.with_powers else set()
    weapon = "claw" if own and "claw" in game.weapons(state, mover.seat) else None
    choices = (
        *(moves.Use(prompt=prompt.id, power=each) for each in _POWERS if each in own),
        moves.Attack(prompt=prompt.id, target=target, weapon=weapon),
    )
    return next((each for each in choices if is_legal(state, each, by=GM)), moves.Pass(prompt=prompt.id))


def _sides_standing(state: Encounter) -> set[bool]:
    return {each.is_foe for each in state.combatants.values() if not rules.game_for(state.system).fallen(each)}


def wins(match: Match, order: str, fights: int) -> float:
    """The players' share. A fight that outlasts the limit is half a win."""
    gathered, won = _gathered(match, order), 0.0
    for seed in range(fights):
        rng = random.Random(seed)
        state = rules.apply(gathered, moves.Begin(), rng, by=GM).state
        while len(sides := _sides_standing(state)) == 2 and state.round <= _MOST_ROUNDS:
            move = moves.Resume() if state.paused else _move(state, match, rng)
            state = rules.apply(state, move, rng, by=GM).state
        won += 0.5 if len(sides) == 2 else sides == {False}
    return won / fights


def _choice_times(match: Match, fights: int) -> list[float]:
    """The seconds that each of auto's choices takes, in fights where the players are asked."""
    game, gathered, times = rules.game_for(match.system), _gathered(match, "ask"), []
    for rng in map(random.Random, range(fights)):
        state = rules.apply(gathered, moves.Begin(), rng, by=GM).state
        while len(_sides_standing(state)) == 2 and state.round <= _MOST_ROUNDS and not state.paused:
            if state.prompts[0].kind == "defense":
                attack, started = state.attack(state.prompts[0].attack), time.process_time()
                auto(game, state, attack, allowed_offers(game, state, attack, Orders()))
                times.append(time.process_time() - started)
            state = rules.apply(state, _move(state, match, rng), rng, by=GM).state
    return times


def _row(match: Match, shares: Mapping[str, float], fights: int) -> Row:
    figures = (f"{100 * each:.0f} ± {196 * math.sqrt(each * (1 - each) / fights):.0f}" for each in shares.values())
    behind = 100 * (max(shares.values()) - shares["auto"])
    return Row(
        f"{match}: % won with {', '.join(ORDERS)}", ", ".join(figures), Target("within 2 of the best", behind <= 2)
    )


async def measure(*, quick: bool) -> list[Row]:
    fights, loop = 10 if quick else 1000, asyncio.get_running_loop()
    gc.freeze()  # Otherwise a collection of what earlier parts left behind may count as a choice's time.
    times = sorted(1000 * each for match in MATCHES for each in _choice_times(match, 2 if quick else 20))
    with ProcessPoolExecutor() as pool:
        jobs = [{it: loop.run_in_executor(pool, wins, match, it, fights) for it in ORDERS} for match in MATCHES]
        results = [{order: await job for order, job in each.items()} for each in jobs]
    leads = {other: 100 * statistics.mean(each["auto"] - each[other] for each in results) for other in ORDERS[1:]}
    return [
        *(_row(match, shares, fights) for match, shares in zip(MATCHES, results, strict=True)),
        *(
            Row(f"Auto's mean lead over {other}", f"{lead:.1f} points", at_least(lead, 4))
            for other, lead in leads.items()
        ),
        Row(
            "Auto's choice: median, slowest",
            f"{statistics.median(times):.1f} ms, {times[-1]:.1f} ms",
            at_most(times[-1], 5, " ms"),
        ),
    ]
