"""Making a move: (state, move, dice) to (state, events)."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules import limits
from rules.dice.source import Dice
from rules.engine import (
    attacks,
    by_hand,
    game_master,
    hidden_foes,
    orders,
    points,
    powers,
    prepared,
    protection,
    roster,
    squads,
    systems,
    turns,
    vitals,
)
from rules.engine.advance import advance
from rules.engine.notices import Notice, notices
from rules.engine.options import check_options
from rules.engine.rehearsal import NO_DICE, try_out
from rules.engine.scene import EngineScene
from rules.engine.systems import usual_title
from rules.engine.vitals import VitalsChange
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for, read_setting, settings_for
from rules.model.events import Event, with_names
from rules.model.state import Encounter
from rules.text.names import clean

# These wait while a GM has the fight paused.
_FIGHTING: Mapping[type[moves.Move], Callable[[EngineScene, Any], None]] = {
    moves.Attack: attacks.attack,
    moves.Cast: powers.cast,
    moves.Use: powers.use,
    moves.Defend: attacks.defend,
    moves.Take: attacks.take,
    moves.Soak: attacks.soak,
    moves.Rule: attacks.rule,
    moves.Pass: roster.pass_or_flee,
    moves.Escape: turns.use_action,
    moves.Delay: turns.delay,
    moves.Timeout: orders.timeout,
}
_HANDLERS: Mapping[type[moves.Move], Callable[[EngineScene, Any], None]] = {
    **_FIGHTING,
    moves.Cancel: attacks.cancel,
    moves.Plan: turns.plan,
    moves.SetOrders: orders.set_orders,
    moves.Away: orders.away,
    moves.Damage: turns.at_any_time,
    moves.Heal: turns.heal,
    moves.Spend: points.spend_or_gain,
    moves.Gain: points.spend_or_gain,
    moves.SetCondition: by_hand.set_condition,
    moves.Add: roster.add,
    moves.Join: roster.join,
    moves.Load: prepared.load,
    moves.Reveal: hidden_foes.refuse_reveal,
    moves.Edit: roster.edit,
    moves.Remove: roster.remove,
    moves.PickSystem: systems.pick,
    moves.Begin: game_master.begin,
    moves.Pause: game_master.pause,
    moves.Resume: game_master.resume,
    moves.End: game_master.end,
    moves.AppointGm: game_master.appoint_gm,
    moves.Refresh: lambda scene, move: None,
}

PASSED = "That has passed: it was already answered, or the fight has moved on. See /status for where things stand."


@dataclass(frozen=True, slots=True)
class Outcome:
    state: Encounter
    events: tuple[Event, ...]
    notices: tuple[Notice, ...] = ()
    vitals_changes: tuple[VitalsChange, ...] = ()
    """The move's changes to the vitals of saved characters, in order."""


def start(system: str, *, gm: int, name: str | None = None, settings: Mapping[str, str] | None = None) -> Encounter:
    """An encounter with nobody in it yet."""
    _, system = read_setting("system", system)
    title = clean(name or "") or usual_title(system)
    if len(title) > limits.TITLE_LENGTH:
        raise Refusal(
            f"An encounter's name can have at most {limits.TITLE_LENGTH} characters; that one has {len(title)}."
        )
    chosen = dict(read_setting(*each, system) for each in (settings or {}).items())
    return configure(Encounter(system=system, name=title, gms=(gm,)), chosen)


def configure(state: Encounter, chosen: Mapping[str, str]) -> Encounter:
    """The encounter under these settings, which `read_setting` has read. Some changes wait for the next round."""
    wanted = settings_for(state.system, chosen)
    if wanted == state.settings and not state.next_settings:
        return state
    waiting = {
        rule.name: wanted[rule.name]
        for rule in game_for(state.system).house_rules
        if rule.next_round and state.round and state.settings.get(rule.name, wanted[rule.name]) != wanted[rule.name]
    }
    return replace(state, settings=wanted | {name: state.settings[name] for name in waiting}, next_settings=waiting)


def apply(state: Encounter, move: moves.Move, dice: Dice, *, by: int | None) -> Outcome:
    """Make a user's move (with `by=None`, the clock's) and play on to the next prompt, or raise a `Refusal`."""
    scene = EngineScene(state, dice, by)
    if by is not None:
        scene.update(played=True)
        orders.mark_present(scene)
    with names_in_refusals(state):
        make(scene, move)
    if hidden_foes.is_offstage(state, scene.events):
        offstage = replace(state, hidden=scene.state.hidden, last_seat=scene.state.last_seat)
        return Outcome(offstage, tuple(scene.events))
    # An edit is for this fight alone.
    changes = [] if isinstance(move, moves.Edit) else vitals.take_changes(scene, since=state)
    made = scene.state
    if by is not None and made.paused == "idle":
        game_master.go_on(scene)
    advance(scene)
    changes += vitals.take_changes(scene, since=made)
    return Outcome(scene.state, tuple(scene.events), notices(state, scene), tuple(changes))


def read_ahead(state: Encounter, move: moves.Arrival | moves.Edit, *, by: int) -> moves.Move:
    """Read a move's stat text, so that `apply` need not. This may take a second, and can run on another thread."""
    trial = rehearse(state, move, by=by)
    if isinstance(trial, Refusal):
        raise Refusal(spell_out(state, str(trial)), reason=trial.reason)
    return replace(move, readings=tuple(trial.readings))


def rehearse(state: Encounter, move: moves.Move, *, by: int | None) -> EngineScene | Refusal:
    """Play a move on a scratch scene up to its first die, without playing on. Returns the scene or the refusal."""
    return try_out(EngineScene(state, NO_DICE, by), lambda scene: make(scene, move))


def is_legal(state: Encounter, move: moves.Move, *, by: int | None) -> bool:
    return not isinstance(rehearse(state, move, by=by), Refusal)


def make(scene: EngineScene, move: moves.Move) -> None:
    """Check and play the move itself. Unlike `apply`, this does not go on to the next prompt."""
    state = scene.state
    if state.ended:
        raise Refusal("That has passed: this encounter is over. Start another with /encounter start.", reason="passed")
    if move.prompt is not None and state.prompt(move.prompt) is None:
        raise Refusal(PASSED, reason="passed")
    if state.paused == "gm" and type(move) in _FIGHTING:
        raise Refusal("The fight is paused. The GM goes on with /encounter resume.")
    if isinstance(move, moves.Take):
        move = protection.as_defense(move)
    check_options(scene.game, move)
    if foes := hidden_foes.meant(scene, move):
        hidden_foes.play(scene, foes, move, partial(_for_one_or_a_squad, scene))
    else:
        _for_one_or_a_squad(scene, move)


def _for_one_or_a_squad(scene: EngineScene, move: moves.Move) -> None:
    def handle(own: moves.Move) -> None:
        _HANDLERS[type(own)](scene, own)

    if not isinstance(move, moves.Reveal) and (members := squads.meant(scene, move)):
        squads.play(scene, members, move, handle)
    else:
        handle(move)


@contextmanager
def names_in_refusals(state: Encounter) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise type(refusal)(spell_out(state, str(refusal)), reason=refusal.reason) from None


def spell_out(state: Encounter, text: str) -> str:
    """Text from the rules, with the names of those in the fight in place of their seats."""
    everyone = state.everyone
    return with_names(text, lambda seat: everyone[seat].name if seat in everyone else "someone who has left")
