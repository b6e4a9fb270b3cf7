"""Whose secrets a viewer may not see, and taking those out of events."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from rules.model import moves
from rules.model.catalog import game_for, options_of
from rules.model.events import Event, Health, Remark, Roll, Step, Sum, Term, total
from rules.model.settings import HIDE_FOES
from rules.model.state import Encounter

# Moves whose options give away whatever their events keep secret.
_TELLING = (
    *(moves.Edit, moves.Plan, moves.SetOrders, moves.Heal, moves.Defend, moves.Pass),
    *(moves.Use, moves.Spend, moves.Gain, moves.SetCondition),
)


def hidden_from(state: Encounter, viewer: int | None, players: Container[int] = ()) -> frozenset[int]:
    """A `viewer` of None is the whole channel. `players` are seats that have left, and were no foes."""
    seats = () if viewer in state.gms else range(1, state.last_seat + 1)
    return frozenset(seat for seat in seats if state.hides(seat) and (seat in state.combatants or seat not in players))


def redact(events: Iterable[Event], hidden: Container[int]) -> list[Event]:
    """The events without what they tell of the hidden seats."""
    return [
        replace(event, steps=tuple(filter(None, (_redact_step(step, hidden) for step in event.steps))))
        for event in events
        if event.secret not in hidden
    ]


def secrets_in(events: Iterable[Event], hidden: Container[int]) -> list[str]:
    """The headlines and remarks that `redact` takes out."""
    lines = []
    for event in events:
        whole = event.secret in hidden
        lines += [event.headline] if whole else []
        lines += [step.text for step in event.steps if isinstance(step, Remark) and (whole or step.secret in hidden)]
    return lines


def is_confidential(state: Encounter, move: moves.Move, events: Sequence[Event], sender: int) -> bool:
    """Whether the command itself must stay private, for Discord shows its options beside a public answer."""
    if isinstance(move, moves.Attack | moves.Cast) and move.rolled:
        return True
    if sender in state.gms and _names_a_hidden_foe(state, move, events):
        return True
    if sender not in state.gms or not state.is_on(HIDE_FOES):
        return False
    if isinstance(move, moves.Attack | moves.Cast):
        options = options_of(type(move), game_for(state.system))
        return any(options[name].is_secret for name, value in move.options.items() if value and name in options)
    if isinstance(move, moves.Add) and move.player is None:
        return True
    return isinstance(move, _TELLING) and bool(secrets_in(events, hidden_from(state, None)))


def _names_a_hidden_foe(state: Encounter, move: moves.Move, events: Iterable[Event]) -> bool:
    """A prepared fight's name may give away as much."""
    hides = isinstance(move, moves.Load) or (isinstance(move, moves.Add) and bool(move.hidden))
    return hides or any(each.secret in state.hidden for each in events)


def _redact_step(step: Step, hidden: Container[int]) -> Step | None:
    if isinstance(step, Health):
        return word_only(step) if step.seat in hidden else step
    if step.secret in hidden:
        return Remark(step.instead) if isinstance(step, Remark) and step.instead else None
    if isinstance(step, Roll) and (sums := tuple(_redact_sum(each, hidden) for each in step.sums)) != step.sums:
        return replace(step, sums=sums)
    return step


def _redact_sum(parts: Sum, hidden: Container[int]) -> Sum:
    """Secret terms become one bare number, where the first of them stood."""
    secret = [term for term in parts.terms if term.secret in hidden]
    if not secret:
        return parts
    shown = [term for term in parts.terms if term.secret not in hidden]
    shown.insert(parts.terms.index(secret[0]), Term(total(secret)))
    return Sum(parts.label, tuple(shown))


def word_only(health: Health) -> Health:
    return Health(seat=health.seat, word=health.word, marks=health.word)
