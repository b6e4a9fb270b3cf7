"""State and events as JSON. Each carries its format's version, and an unknown field is an error.

What every move writes is *packed*: compressed, so that the state of a fight of ten fits one page of the database.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

import msgspec
from isal import isal_zlib
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.store.format1_events import upgraded
from bot.store.older_sheets import FORMAT, upgraded_state
from rules import Combatant, Encounter, Event, game_for
from rules.model.memo import by_identity


@dataclass(frozen=True, slots=True, kw_only=True)
class _StoredEvents:
    format: Literal[1, 2] = 2
    events: tuple[Event, ...]


_EVENTS = TypeAdapter(_StoredEvents)
_ENCODER = msgspec.json.Encoder(enc_hook=to_jsonable_python)  # A game may use any type that pydantic knows.


@cache
def _adapter(stored_types: tuple[type, type, type]) -> TypeAdapter[Encounter]:
    generic: Any = Encounter
    return TypeAdapter(generic[stored_types])


def to_json(value: object) -> bytes:
    """pydantic reads what is stored, and checks it. It takes several times as long as msgspec to write it."""
    return _ENCODER.encode(value)


def _dump_combatant(combatant: Combatant) -> msgspec.Raw:
    return msgspec.Raw(to_json(combatant))


_combatant_json = by_identity(_dump_combatant, kept=256)  # It helps while only a few fights are busy at once.


def _state_json(state: Encounter) -> bytes:
    """Combatants are most of it, and a move changes few of them, so the JSON of the others is reused."""
    combatants = {seat: _combatant_json(each) for seat, each in state.combatants.items()}
    return to_json(vars(state) | {"combatants": combatants})


def dump_state(state: Encounter) -> str:
    return _state_json(state).decode()


def load_state(system: str, text: str | bytes) -> Encounter:
    state = _adapter(game_for(system).stored_types).validate_json(text, extra="forbid")
    return state if state.format == FORMAT else upgraded_state(state)


def pack_state(state: Encounter) -> bytes:
    return _pack(_state_json(state))


def unpack_state(system: str, packed: bytes) -> Encounter:
    return load_state(system, _unpack(packed))


def pack_events(events: Sequence[Event]) -> bytes:
    return _pack(to_json(_StoredEvents(events=tuple(events))))


def unpack_events(packed: bytes) -> tuple[Event, ...]:
    stored = _EVENTS.validate_json(_unpack(packed), extra="forbid")
    return tuple(map(upgraded, stored.events)) if stored.format == 1 else stored.events


def _pack(json: bytes) -> bytes:
    """As a zlib stream, which ISA-L writes in under half of zlib's time."""
    return isal_zlib.compress(json)


def _unpack(packed: bytes) -> bytes:
    """Rows from before schema 0005 are plain JSON. No zlib stream begins with a brace."""
    return packed if packed.startswith(b"{") else isal_zlib.decompress(packed)
