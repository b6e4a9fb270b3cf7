"""What is stored can be read with other libraries than the ones that wrote it."""

import json
import zlib
from dataclasses import dataclass
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

import rules
from bot.store.codec import dump_state, pack_state, to_json, unpack_state
from tests.rules.driver import play


@pytest.fixture
def state():
    return play("Mira, foe Thug", "Mira /attack target:Thug weapon:sword").state


def test_a_packed_state_is_a_zlib_stream_either_way(state):
    text = dump_state(state).encode()
    assert zlib.decompress(pack_state(state)) == text
    assert unpack_state(state.system, zlib.compress(text)) == state


def test_a_state_is_written_as_pydantic_would_write_it(state):
    adapter = TypeAdapter(rules.Encounter[rules.game_for(state.system).stored_types])
    assert json.loads(dump_state(state)) == json.loads(adapter.dump_json(state))


def test_a_game_may_store_a_type_that_only_pydantic_knows():
    @dataclass(frozen=True)
    class Status:
        health: Fraction

    status = Status(Fraction(2, 3))
    assert TypeAdapter(Status).validate_json(to_json(status)) == status
