"""Finding one user's words in an encounter, and taking them out of its log.

What someone typed can surface in any line about their combatants, from a sheet that has since been changed or has
left the fight. So no word is searched for: such an event keeps its dice and wounds, and loses all its other text.
"""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace

from rules.core.catalog import game_for
from rules.core.events import Event, Health, Remark, Roll, Step, mention, with_names
from rules.core.state import Encounter
from rules.text.names import fold

Log = Sequence[tuple[int | None, Sequence[Event]]]
"""Who made each move, and what came of it."""

# How `conditions` reports a condition's beginning or end, which is all that the log keeps of it.
_LABELLED = re.compile("\ue000(?P<seat>[0-9]+)\ue001 is (?P<ended>no longer )?(?P<label>.+?)( for [0-9]+ rounds?)?")
_HEADLINES = {"attack": "An attack", "hit": "A hit", "miss": "No hit"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Traces:
    """Where a user's words are."""

    seats: frozenset[int] = frozenset()
    """The combatants that they play, and the foes that they brought in."""
    labels: frozenset[tuple[int, str]] = frozenset()
    """The conditions of their own naming that they gave, by seat."""
    title: bool = False
    """They may have named the encounter."""
    headlines: str = ""
    """Those about their combatants, folded."""


def find_traces(
    state: Encounter, user: int, log: Log, players: Mapping[int, int | None], saved: Container[int]
) -> Traces:
    """`players` covers everyone who has been in the fight, and `saved` has the ids of the user's saved characters."""
    events = [(by, event) for by, made in log for event in made]
    # A seat is first named by the move that fills it.
    brought_by = {seat: by for by, event in reversed(events) for seat in _seats_in(event.headline)}
    played = {seat for seat, player in players.items() if player == user}
    played |= {seat for seat, each in state.combatants.items() if each.saved_as in saved}
    foes = {seat for seat, player in players.items() if player is None and brought_by.get(seat) == user}
    seats = frozenset(played | foes)
    with_rules = game_for(state.system).conditions
    reported = (_LABELLED.fullmatch(event.headline) for by, event in events if by == user)
    given = (each for each in reported if each and not each["ended"] and each["label"] not in with_rules)
    # Whoever started it is its first GM, unless they have stepped down, which leaves no record of who they were.
    former_gm = user not in state.gms and bool(foes or not played)
    return Traces(
        seats=seats,
        labels=frozenset((int(each["seat"]), each["label"]) for each in given),
        title=user in state.gms[:1] or former_gm,
        headlines="\n".join({fold(each.headline) for _, each in events if seats & set(_seats_in(each.headline))}),
    )


def forget_events(events: Sequence[Event], traces: Traces, *, own_move: bool) -> tuple[Event, ...]:
    return tuple(_forget(each, traces, own_move) for each in events)


def _forget(event: Event, traces: Traces, own_move: bool) -> Event:
    if _tells(event.headline, traces) or event.secret in traces.seats:
        names = ", ".join(map(mention, dict.fromkeys(_seats_in(event.headline))))
        headline = f"{_HEADLINES.get(event.kind, 'A move')} (details erased){': ' if names else ''}{names}"
        return replace(event, headline=headline, steps=tuple(filter(None, map(_bare, event.steps))))
    # The secret remarks on a sheet say how its sender's stat text was read.
    typed = own_move and event.kind == "sheet"
    steps = (
        _bare(step) if _is_about(step, traces) or (typed and isinstance(step, Remark) and step.secret) else step
        for step in event.steps
    )
    return replace(event, steps=tuple(filter(None, steps)))


def _is_about(step: Step, traces: Traces) -> bool:
    if isinstance(step, Remark):
        return step.secret in traces.seats or _tells(step.text, traces)
    return isinstance(step, Roll) and (step.by in traces.seats or _tells(step.heading, traces))


def _tells(text: str, traces: Traces) -> bool:
    labelled = _LABELLED.fullmatch(text)
    if labelled and (int(labelled["seat"]), labelled["label"]) in traces.labels:
        return True
    return not traces.seats.isdisjoint(_seats_in(text))


def _bare(step: Step) -> Roll | Health | None:
    if isinstance(step, Roll):
        return replace(step, heading=f"{mention(step.by)}: {step.kind}", sums=(), arithmetic=str(step.result))
    return step if isinstance(step, Health) else None


def _seats_in(text: str) -> list[int]:
    seats: list[int] = []

    def note(seat: int) -> str:
        seats.append(seat)
        return ""

    with_names(text, note)
    return seats
