"""Calls to channels for each move. These count against a bot's 50 requests a second, and an interaction's do not.

Counting ends only after a silence, so that tracker edits which were held back are included.
"""

import asyncio
import time
from collections import Counter

from benchmarks.players import FightPlayers
from benchmarks.results import Invalid, Row, at_most
from benchmarks.seeding import Contents
from benchmarks.subjects import Subject, play, riposte
from benchmarks.venue import Venue
from tests.standin.rest import ROUTES

# Longer than the bot holds a tracker's edit back, so after this much silence it owes none.
_SILENCE = 26
_MOST_SILENCES = 5
_THROUGH_INTERACTIONS = "through interactions"


async def measure(*, quick: bool) -> list[Row]:
    channels, moves_each = (20, 10) if quick else (200, 20)
    async with riposte(Contents(running=channels)) as bot:
        await _fall_silent(bot.venue)
        # By the second count the fights have drifted apart, so one move in each is a fair sample of moves.
        return [
            await _count(bot, moves_each, "by button, at full speed", by_button=True),
            await _count(bot, 1, "by button, half a minute apart", by_button=True),
            await _count(bot, 1, "typed, half a minute apart", by_button=False),
        ]


async def _count(bot: Subject, moves_each: int, how: str, *, by_button: bool) -> Row:
    for table in bot.tables:
        assert isinstance(table, FightPlayers)
        table.by_button = by_button
    before = _calls(bot.venue)
    await play(bot.tables, moves_each, at_once=10)
    await _fall_silent(bot.venue)
    made, moves = _calls(bot.venue) - before, moves_each * len(bot.tables)
    others = made.pop(_THROUGH_INTERACTIONS, 0) / moves
    parts = ", ".join(f"{kind} {number / moves:.2f}" for kind, number in made.most_common())
    mean = made.total() / moves
    figure = f"{mean:.2f} ({parts}), and {others:.2f} {_THROUGH_INTERACTIONS}"
    return Row(f"Calls to the channel per move, {how}", figure, at_most(mean, 1) if by_button else None)


def _calls(venue: Venue) -> Counter[str]:
    """Every request so far but the first response to an interaction."""
    routes = Counter(each.route for each in venue.calls if each.route != "callback")
    # A fight's first post is its tracker. The bot edits any other message only for the prompt on it.
    tracker_edits = sum(len(each.edits) for each in venue.first_posts.values())
    return Counter(
        {
            _THROUGH_INTERACTIONS: sum(routes.pop(each, 0) for each in ROUTES if "{token}" in ROUTES[each]),
            "posts": routes.pop("send", 0),
            "tracker edits": tracker_edits,
            "prompt edits": routes.pop("edit", 0) - tracker_edits,
            "others": routes.total(),
        }
    )


async def _fall_silent(venue: Venue) -> None:
    for _ in range(_MOST_SILENCES):
        left = venue.calls[-1].at + _SILENCE - time.perf_counter()
        if left <= 0:
            return
        await asyncio.sleep(left + 0.1)
    raise Invalid("The bot goes on calling Discord with nobody playing.")
