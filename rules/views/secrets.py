"""Whose secrets a viewer may not see, and taking those out of events."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from rules.model import moves
from rules.model.catalog import game_for, options_of
from rules.model.events import Event, Health, Remark, Roll, Step, Sum, Term, seats_in, total
from rules.model.settings import HIDE_FOES
from rules.model.state import Encounter

# Moves whose options give away whatever their events keep secret.
_TELLING = (
    *(moves.Edit, moves.Plan, moves.SetOrders, moves.Heal, moves.Defend, moves.Pass),
    *(moves.Use, moves.Spend, moves.Gain, moves.SetCondition),
)


def hidden_from(state: Encounter, viewer: int | None, players: Container[int] = ()) -> frozenset[int]:
    """The seats whose secrets `viewer` (None is the channel) may not see. Departed seats count unless in `players`."""
    kept = (seat for seat in range(1, state.last_seat + 1) if state.sight_of(seat, viewer) != "all")
    return frozenset(seat for seat in kept if seat in state.combatants or seat not in players)


def redact(events: Iterable[Event], hidden: Container[int]) -> list[Event]:
    """The events without what they tell of the hidden seats."""
    shown = []
    for event in (each for each in events if not _is_secret(each, hidden)):
        steps = tuple(filter(None, (_redact_step(event, step, hidden) for step in event.steps)))
        if steps or not (event.kind == "undo" and event.steps):  # The undoing of a secret is one too.
            shown.append(replace(event, steps=steps))
    return shown


def secrets_in(events: Iterable[Event], hidden: Container[int]) -> list[str]:
    """The headlines and remarks that `redact` takes out."""
    lines = []
    for event in events:
        whole = not redact([event], hidden)
        lines += [event.headline] if whole else []
        remarks = (each for each in event.steps if isinstance(each, Remark))
        lines += [each.text for each in remarks if whole or _is_secret_step(event, each, hidden)]
    return lines


def _covers_any(secret: int | None, headline: str, hidden: Container[int]) -> bool:
    """Whether a secret concerns a hidden seat: the one that it is filed under, or any that its headline names."""
    return secret is not None and any(seat in hidden for seat in (secret, *seats_in(headline)))


def _is_secret(event: Event, hidden: Container[int]) -> bool:
    return _covers_any(event.secret, event.headline, hidden)


def _is_secret_step(event: Event, step: Roll | Remark, hidden: Container[int]) -> bool:
    if event.kind == "undo" and isinstance(step, Remark):  # Its remarks are the headlines of what it took back.
        return _covers_any(step.secret, step.text, hidden)
    return _covers_any(step.secret, event.headline if event.kind == "sheet" else "", hidden)


def is_confidential(state: Encounter, move: moves.Move, events: Sequence[Event], sender: int) -> bool:
    """Whether the command itself must stay private, for Discord shows its options beside a public answer."""
    if isinstance(move, moves.Attack | moves.Cast | moves.Use) and move.rolled:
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
    is_telling = isinstance(move, _TELLING) or "protect" in move.options
    return is_telling and bool(secrets_in(events, hidden_from(state, None)))


def _names_a_hidden_foe(state: Encounter, move: moves.Move, events: Iterable[Event]) -> bool:
    """Whether the command may name a hidden foe. `Load` counts, since a prepared fight's name may give one away."""
    hides = isinstance(move, moves.Load) or (isinstance(move, moves.Add) and bool(move.hidden))
    return hides or any(each.secret in state.hidden for each in events)


def _redact_step(event: Event, step: Step, hidden: Container[int]) -> Step | None:
    if isinstance(step, Health):
        return word_only(step) if step.seat in hidden else step
    if _is_secret_step(event, step, hidden):
        return Remark(step.instead) if isinstance(step, Remark) and step.instead else None
    if isinstance(step, Roll) and (sums := tuple(_redact_sum(each, hidden) for each in step.sums)) != step.sums:
        return replace(step, sums=sums)
    return step


def _redact_sum(parts: Sum, hidden: Container[int]) -> Sum:
    """Merge a sum's secret terms into one bare number, in the place of the first of them."""
    secret = [term for term in parts.terms if term.secret in hidden]
    if not secret:
        return parts
    shown = [term for term in parts.terms if term.secret not in hidden]
    shown.insert(parts.terms.index(secret[0]), Term(total(secret)))
    return Sum(parts.label, tuple(shown))


def word_only(health: Health) -> Health:
    return Health(seat=health.seat, word=health.word, marks=health.word)
