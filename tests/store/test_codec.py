"""Whatever is stored can be loaded again, by this release and by later ones."""

import traceback
from dataclasses import dataclass, replace
from fractions import Fraction

import pytest

import rules
from bot.store.codec import Codec, pack_events, pack_state, unpack_state
from tests.rules.driver import play


@pytest.fixture
def state():
    return play("Mira, foe Thug", "Mira /attack target:Thug weapon:sword").state


def test_a_state_is_loaded_as_it_was(state):
    assert unpack_state(state.system, pack_state(state)) == state


@pytest.mark.parametrize(
    "spoil",
    [
        lambda it: replace(it, combatants={1: replace(it[1], shown={"soak": 1.5})}),
        lambda it: replace(it, combatants={1: replace(it[1], status=replace(it[1].status, willpower_spent="2"))}),
        lambda it: replace(it, combatants={1: replace(it[1], sheet=None)}),
        lambda it: replace(it, paused="for tea"),
        lambda it: replace(it, name="\ud800"),
    ],
    ids=["a fraction", "a number as text", "no sheet", "not among the choices", "half a character"],
)
def test_a_state_that_could_not_be_loaded_as_it_is_is_not_written(state, spoil):
    with pytest.raises(ValueError, match=r"(?i)serializ|validation"):
        pack_state(spoil(state))


@pytest.mark.parametrize("field", ["name", "paused"])
def test_the_error_quotes_nobodys_words(state, field):
    words = "private words"
    with pytest.raises(ValueError, match=field) as raised:
        pack_state(replace(state, **{field: [words] if field == "name" else words}))
    assert words not in "".join(traceback.format_exception(raised.type, raised.value, None))


def test_an_event_that_could_not_be_loaded_is_not_written():
    with pytest.raises(ValueError, match="levels"):
        pack_events([rules.Event(kind="hit", headline="A hit", levels=1.5)])


@pytest.mark.parametrize("system", rules.systems())
@pytest.mark.parametrize("pace", ["live", "post"])
def test_a_state_that_lacks_a_setting_gets_its_default(system, pace):
    state = rules.start(system, gm=1, settings={"pace": pace})
    for name in state.settings.keys() - {"pace"}:
        older = replace(state, settings={key: value for key, value in state.settings.items() if key != name})
        assert unpack_state(system, pack_state(older)) == state


def test_a_game_may_store_any_type_that_pydantic_knows():
    @dataclass(frozen=True)
    class Status:
        health: Fraction

    codec, status = Codec(Status), Status(Fraction(2, 3))
    assert codec.load(codec.dump(status)) == status
