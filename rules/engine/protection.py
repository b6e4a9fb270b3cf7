"""Defending someone else: stepping in front of an attack that waits for them, or declaring that ahead."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine import defenses, turns, who
from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.choices import Offer, RuledOut
from rules.model.game import Game
from rules.model.state import DEAD, Combatant, Encounter, OpenAttack
from rules.text.names import listed

PAYING = ("abort", "keep_action")
"""The options that say how a defense is paid for. Taking a friend's hit has no others, for it rolls nothing."""


def as_defense(move: moves.Take) -> moves.Take | moves.Defend:
    """Turn taking a friend's hit into a defense, for it is paid for like one. Any other `Take` stays as it is."""
    if move.protect is not None:
        return moves.Defend.from_options(maneuver=moves.TAKE, **move.options)
    if idle := [name for name in PAYING if name in move.options]:
        raise Refusal(f"Taking an attack on yourself costs nothing. Leave out {listed(idle)}, or add protect.")
    return move


def protect(scene: EngineScene, protector: Combatant, move: moves.Defend) -> None:
    """Step in for the friend whom the move names or, if no attack is open on them, declare that ahead."""
    assert move.protect is not None
    friend = who.combatant_named(scene.state, move.protect)
    if friend.seat == protector.seat:
        raise Refusal(f"{friend} cannot step in for themselves. Leave out protect, or say who does with character.")
    if friend.has(DEAD):
        raise Refusal(f"{friend} is dead, and past protecting.")
    if move.against == friend.seat:
        raise Refusal(f"{friend} cannot be their own attacker. Name another in against, or leave it out.")
    if move.always:
        raise Refusal("Stepping in cannot be a standing order. Declare it again each round.")
    move = replace(move, protect=friend.seat)
    if attack := open_on(scene.state, friend.seat):
        _step_in(scene, protector, attack, move)
    else:
        turns.declare_defense(scene, protector, move)


def open_on(state: Encounter, seat: int) -> OpenAttack | None:
    """The attack on this combatant that has opened and is not yet settled."""
    opened = (each for each in state.attacks if each.stage != "queued")
    return next((each for each in opened if each.target == seat and not each.countered), None)


def _step_in(scene: EngineScene, protector: Combatant, attack: OpenAttack, move: moves.Defend) -> None:
    game, state = scene.game, scene.state
    if move.against not in (None, attack.attacker):
        raise Refusal(f"The attack by {state[attack.attacker]} comes first. Leave out against to step in front of it.")
    try:
        offer(game, state, attack, move)
    except Refusal as refusal:
        legal = open_ways(game, state, attack, protector.seat)
        commands = [f"/{each.maneuver} protect:{state[attack.target]}" for each in legal]
        instead = f" You can {listed(commands, 'or')}." if commands else ""
        raise Refusal(f"{refusal}{instead}", reason=refusal.reason) from None
    turns.note_stand_in(scene, protector)
    if protector.player not in (None, scene.by):
        scene.losses[protector.seat].append(f"was sent by the GM to step in for {state[attack.target].name}")
    scene.stepped_into.add(attack.id)
    scene.carry_on(attack, game.settle(scene, attack, move))


def ways(game: Game, attack: OpenAttack, seat: int) -> list[moves.Defend]:
    """The moves by which this combatant might step in front of the attack, legal or not."""
    return [moves.Defend(character=seat, maneuver=each, protect=attack.target) for each in game.ways_to_protect]


def offer(game: Game, state: Encounter, attack: OpenAttack, move: moves.Defend) -> Offer:
    """The game's offer to the move's `character` as the attack's new target, or a refusal that says why not."""
    assert isinstance(move.character, int)
    protector, friend = state[move.character], state[attack.target]
    if protector.seat == attack.attacker:
        raise Refusal(f"{protector} cannot step in front of their own attack. To take it back: /encounter cancel")
    if attack.rolled:
        raise Refusal(f"That attack has already hit {friend}, so it is too late to step in.")
    if len(state.parts_of(attack)) > 1:
        raise Refusal(f"That attack has several targets. {protector} can step in only against one on {friend} alone.")
    if is_busy(state, protector.seat, attack):
        raise Refusal(f"{protector} is in another attack, which must be settled before they step in. See /status.")
    return game.offer(*game.redirected(state, attack, protector.seat), move)


def judge(game: Game, state: Encounter, attack: OpenAttack, move: moves.Defend) -> Offer | RuledOut:
    return defenses.judge(partial(offer, game, state, attack), move)


def is_open(game: Game, state: Encounter, attack: OpenAttack, move: moves.Defend) -> bool:
    return isinstance(judge(game, state, attack, move), Offer)


def open_ways(game: Game, state: Encounter, attack: OpenAttack, seat: int) -> Iterator[moves.Defend]:
    return (each for each in ways(game, attack, seat) if is_open(game, state, attack, each))


def is_busy(state: Encounter, seat: int, attack: OpenAttack) -> bool:
    """Whether this combatant is party to an attack that must settle first: an earlier one, or one already rolled."""
    return any(seat in each.parties and (each.id < attack.id or each.rolled) for each in state.attacks)
