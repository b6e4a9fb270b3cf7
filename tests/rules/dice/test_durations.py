import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.text.durations import LONGEST, SHORTEST, read_duration, write_duration

HOUR = 3600


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("24h", 24 * HOUR),
        ("1 day", 24 * HOUR),
        ("1d 12h", 36 * HOUR),
        ("1d12h", 36 * HOUR),
        (" 1 Day, 2 hrs and 30 mins ", 26.5 * HOUR),
        ("90s", 90),
        ("5m", 300),
        ("1.5 hours", 1.5 * HOUR),
        ("an hour", HOUR),
        ("2 weeks", 14 * 24 * HOUR),
        ("10s", SHORTEST),
        ("365d", LONGEST),
    ],
)
def test_reading(text, seconds):
    assert read_duration(text) == seconds


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("24", "has no unit"),
        ("0h", "too short"),
        ("9s", "too short"),
        ("366 days", "too long"),
        *((text, "not a length") for text in ("", "soon", "-1h", "1h 30", "1 month", "1,5h", "9" * 5000 + "h")),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_gives_the_cause_and_an_example(text, cause):
    with pytest.raises(Refusal, match=f"{cause}.*24h"):
        read_duration(text)


def test_writing():
    assert write_duration(36 * HOUR + 1) == "1 day 12 hours 1 second"


@given(st.integers(SHORTEST, LONGEST))
def test_what_is_written_reads_back(seconds):
    assert read_duration(write_duration(seconds)) == seconds


@given(st.text() | st.text("0123456789. ,dhmswan", max_size=8))
def test_any_text_is_read_within_bounds_or_refused(text):
    try:
        seconds = read_duration(text)
    except Refusal:
        return
    assert SHORTEST <= seconds <= LONGEST
