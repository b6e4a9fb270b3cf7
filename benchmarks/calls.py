"""Calls to channels for each move. These count against a bot's 50 requests a second, and an interaction's do not.

Counting ends only after a silence, so that tracker edits which were held back are included.
"""

import asyncio
import time
from collections import Counter, defaultdict

from benchmarks.players import FightPlayers
from benchmarks.results import Invalid, Row, at_most
from benchmarks.seeding import Contents
from benchmarks.subjects import Subject, play, riposte
from benchmarks.venue import Venue
from tests.standin.rest import ROUTES

# Longer than the bot holds a tracker's edit back, so after this much silence it owes none.
_SILENCE = 26
_MOST_SILENCES = 5
_SLOW_MOVES_EACH = 4
_THROUGH_INTERACTIONS = "through interactions"


async def measure(*, quick: bool) -> list[Row]:
    channels, moves_each = (20, 10) if quick else (200, 20)
    async with riposte(Contents(running=channels)) as bot:
        await _fall_silent(bot.venue)
        fast = sum(await _calls_for(bot, moves_each), Counter[str]())
        # By now the fights have drifted apart, so a move in each is a fair sample of moves.
        slow: dict[bool, list[Counter[str]]] = {True: [], False: []}
        for _ in range(_SLOW_MOVES_EACH):
            for table, made in zip(bot.tables, await _calls_for(bot, 1), strict=True):
                assert isinstance(table, FightPlayers)
                slow[table.pressed_last].append(made)
    pressed, typed = (sum(slow[each], Counter[str]()) for each in (True, False))
    return [
        _row("at full speed", fast, channels * moves_each, aim=1),
        _row("half a minute apart, by button", pressed, len(slow[True]), aim=1),
        _row("half a minute apart, typed", typed, len(slow[False])),
    ]


def _row(how: str, made: Counter[str], moves: int, *, aim: float | None = None) -> Row:
    others = made.pop(_THROUGH_INTERACTIONS, 0) / moves
    parts = ", ".join(f"{kind} {number / moves:.2f}" for kind, number in made.most_common())
    mean = made.total() / moves
    figure = f"{mean:.2f} ({parts}), and {others:.2f} {_THROUGH_INTERACTIONS}"
    return Row(f"Calls to the channel per move, {how}", figure, at_most(mean, aim) if aim else None)


async def _calls_for(bot: Subject, moves_each: int) -> list[Counter[str]]:
    """Play so many moves in each channel, and return each one's calls."""
    before = _calls(bot.venue)
    await play(bot.tables, moves_each, at_once=10)
    await _fall_silent(bot.venue)
    return [now - then for then, now in zip(before, _calls(bot.venue), strict=True)]


def _calls(venue: Venue) -> list[Counter[str]]:
    """For each channel, every request so far but the first response to an interaction."""
    by_channel: defaultdict[int | None, Counter[str]] = defaultdict(Counter)
    for each in (each for each in venue.calls if each.route != "callback"):
        by_channel[each.channel_id][each.route] += 1
    # A fight's first post is its tracker.
    return [_by_kind(by_channel[each.id], len(venue.first_posts[each.id].edits)) for each in venue.channels]


def _by_kind(routes: Counter[str], tracker_edits: int) -> Counter[str]:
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
