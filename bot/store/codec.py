"""State and events as JSON. Each carries its format's version, and an unknown field is an error.

What every move writes is *packed*: compressed, so that the state of a fight of ten fits one page of the database.
"""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.store.format1_events import upgraded
from bot.store.format1_sheets import upgraded_state
from rules import Combatant, Encounter, Event, game_for
from rules.model.memo import by_identity


@dataclass(frozen=True, slots=True, kw_only=True)
class _StoredEvents:
    format: Literal[1, 2] = 2
    events: tuple[Event, ...]


_EVENTS = TypeAdapter(_StoredEvents)


@cache
def _adapter(stored_types: tuple[type, type, type]) -> TypeAdapter[Encounter]:
    generic: Any = Encounter
    return TypeAdapter(generic[stored_types])


@cache
def _combatant_adapter(stored_types: tuple[type, type, type]) -> TypeAdapter[Combatant]:
    generic: Any = Combatant
    return TypeAdapter(generic[stored_types[:2]])


def _dump_combatant(stored_types: tuple[type, type, type], combatant: Combatant) -> bytes:
    return _combatant_adapter(stored_types).dump_json(combatant, warnings="error")


_combatant_json = by_identity(_dump_combatant, kept=256)  # It helps while only a few fights are busy at once.


def _state_json(state: Encounter) -> bytes:
    """Combatants are most of it, and a move changes few of them, so the JSON of the others is reused."""
    types = game_for(state.system).stored_types
    seats = b",".join(b'"%d":%b' % (seat, _combatant_json(types, each)) for seat, each in state.combatants.items())
    rest = _adapter(types).dump_json(state, exclude={"combatants"}, warnings="error")
    return b'%b,"combatants":{%b}}' % (rest.removesuffix(b"}"), seats)


def dump_state(state: Encounter) -> str:
    return _state_json(state).decode()


def load_state(system: str, text: str | bytes) -> Encounter:
    state = _adapter(game_for(system).stored_types).validate_json(text, extra="forbid")
    return upgraded_state(state) if state.format == 1 else state


def pack_state(state: Encounter) -> bytes:
    return _pack(_state_json(state))


def unpack_state(system: str, packed: bytes) -> Encounter:
    return load_state(system, _unpack(packed))


def pack_events(events: Sequence[Event]) -> bytes:
    return _pack(_EVENTS.dump_json(_StoredEvents(events=tuple(events)), warnings="error"))


def unpack_events(packed: bytes) -> tuple[Event, ...]:
    stored = _EVENTS.validate_json(_unpack(packed), extra="forbid")
    return tuple(map(upgraded, stored.events)) if stored.format == 1 else stored.events


def _pack(json: bytes) -> bytes:
    # The default level takes three times as long, to save a further quarter.
    return zlib.compress(json, zlib.Z_BEST_SPEED)


def _unpack(packed: bytes) -> bytes:
    """Rows from before schema 0005 are plain JSON. No zlib stream begins with a brace."""
    return packed if packed.startswith(b"{") else zlib.decompress(packed)
