"""One table's slowest move, on a large database, while another server does each of the costliest things."""

import asyncio
import gc
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from unittest.mock import patch

from aiohttp import web
from aiohttp.test_utils import RawTestServer

import rules
from benchmarks import files, tactics
from benchmarks.results import Invalid, Row, at_most
from benchmarks.seeding import Contents
from benchmarks.subjects import Subject, riposte
from benchmarks.tactics import GM
from bot.fights import announcements, changes
from bot.place import Place
from bot.store.encounters import Fight
from rules import Encounter, Refusal, limits, moves
from tests.standin import payloads

_LIMIT_MS = 250
_PATIENCE = 180
_MOVES = 170
_CHANNELS = 301  # The table has the last, alone on its server. Each other server has a share of the ended fights.
_ENDED_IN_A_SMALL_FILE = 160
_STRANGERS = range(5000, 5006)
_LONG_SHEET = "Str 3, Dex 3; History: " + "She was seen in 1987 with a knife, two ghouls and 3 letters. " * 60


async def _ask(bot: Subject, user: int, command: str, expected: str = "", **options: object) -> None:
    """Send a command on the first server, and wait for an answer that has the expected words."""
    interaction = bot.venue.discord.slash(bot.venue.channels[0], user, command, **options)
    answer = await interaction.reply(seconds=_PATIENCE)
    if expected not in answer.text:
        raise Invalid(f"/{command} was answered with: {answer.text}")


async def _small_deletions(bot: Subject) -> None:
    for _ in range(10):
        await _ask(bot, _STRANGERS[0], "roll", dice="5")
        await _ask(bot, _STRANGERS[0], "privacy delete", "is deleted", confirm=True)


async def _sheets_charts_and_logs(bot: Subject) -> None:
    async with asyncio.TaskGroup() as group:
        for user in _STRANGERS:
            group.create_task(_ask(bot, user, "odds", dice="100", versus="99", private=True))
            group.create_task(_ask(bot, user, "encounter log"))
            for name in ("Ash", "Birch", "Cedar"):
                group.create_task(_ask(bot, user, "character create", name, name=name, stats=_LONG_SHEET))


async def _stat_texts(bot: Subject) -> None:
    async with asyncio.TaskGroup() as group:
        for number in range(15):
            stats = f"Str {number % 5 + 1}; {'a:' * (2_990 - number)}"
            group.create_task(_ask(bot, GM, "encounter add", "Read as", name=f"Foe {number}", stats=stats))


async def _import(bot: Subject, user: int, url: str, size: int) -> None:
    discord, file = bot.venue.discord, str(payloads.new_id())
    # The stand-in has no uploads, so the attachment is added to the event before that is sent.
    with patch.object(discord, "deliver"):
        interaction = discord.slash(bot.venue.channels[0], user, "character import", file=file, replace=True)
    attachment = {"id": file, "filename": "Ines", "size": size, "url": url, "proxy_url": url}
    interaction.payload["data"]["resolved"]["attachments"] = {file: attachment}
    discord.deliver(interaction)
    if "is saved" not in (answer := await interaction.reply(seconds=_PATIENCE)).text:
        raise Invalid(f"An import was answered with: {answer.text}")


@cache
def _largest_files() -> list[bytes]:
    return [make(10).encode() for make in files.FILES.values()]


async def _imports(bot: Subject) -> None:
    contents = _largest_files()

    async def serve(request: web.BaseRequest) -> web.Response:
        return web.Response(body=contents[int(request.path[1:])])

    async with RawTestServer(serve) as server, asyncio.TaskGroup() as group:
        for number, (user, content) in enumerate(zip(_STRANGERS, contents, strict=False)):
            group.create_task(_import(bot, user, str(server.make_url(f"/{number}")), len(content)))


async def _sweep(bot: Subject) -> None:
    """Wait for the expired fights to go."""
    assert bot.database
    query = "SELECT 1 FROM encounters WHERE ended_at = 1"
    if not bot.database.execute(query).fetchall():
        raise Invalid("The sweep was over before it could be measured.")
    while bot.database.execute(query).fetchall():  # noqa: ASYNC110 - Another process does it.
        await asyncio.sleep(0.1)


_LOADS: dict[str, Callable[[Subject], Awaitable[None]]] = {
    "has its expired fights deleted": _sweep,
    "does nothing": lambda _: asyncio.sleep(3),
    "rolls and deletes, ten times": _small_deletions,
    "has six users ask for sheets, charts and logs at once": _sheets_charts_and_logs,
    "has five users import the largest files at once": _imports,
    "adds fifteen foes at once, with the costliest stat text": _stat_texts,
    "exports its GM's data": lambda bot: _ask(bot, GM, "privacy export", "what I keep"),
    "deletes its GM's data": lambda bot: _ask(bot, GM, "privacy delete", "is deleted", confirm=True),
}


async def _slowest_move(bot: Subject, what: str) -> Row:
    started, times = time.perf_counter(), []
    load = asyncio.ensure_future(_LOADS[what](bot))
    gc.disable()  # The stand-in's own collections take up to 300 ms, which would count against the bot.
    try:
        while not load.done():
            times.append(await bot.tables[-1].move())
    finally:
        gc.enable()
    await load
    slowest, seconds = 1000 * max(times), time.perf_counter() - started
    return Row(
        f"A table's slowest move while another server {what}",
        f"{slowest:.0f} ms (of {len(times):,} in {seconds:.1f} s)",
        at_most(slowest, _LIMIT_MS, " ms"),
    )


def _with_a_full_queue(target: str, dice: random.Random) -> Encounter:
    """Sixty combatants attack one, until no more attacks are allowed."""
    state = rules.start(tactics.WITH_POWERS, gm=GM)
    for move in (*(each.move for each in tactics.gathering(state.system, 60)), moves.Begin()):
        state = rules.apply(state, move, dice, by=GM).state
    for each in state.combatants.values():
        for move in (
            moves.Plan(character=each.name, actions=3),
            *[moves.Attack(character=each.name, target=target)] * 3,
        ):
            with suppress(Refusal):
                state = rules.apply(state, move, dice, by=GM).state
    if len(state.attacks) < limits.UNSETTLED_ATTACKS:
        raise Invalid(f"Only {len(state.attacks)} attacks could be queued.")
    return state


def _releasing_a_full_queue() -> Row:
    """It is all done on the event loop, so every other table waits for as long as it takes."""
    dice, orders = random.Random(0), moves.SetOrders(character="Hero 01", defense="best", abort="roll")
    fight = Fight(id=1, place=Place(1, 1, None), state=_with_a_full_queue("Hero 01", dice), packed=b"")
    started = time.thread_time()
    outcome = rules.apply(fight.state, orders, dice, by=GM)
    change = changes.of_move(fight, orders, outcome, 0, by=GM)
    announcements.move_dispatches(fight.state, change.after, outcome.events, None)
    spent = 1000 * (time.thread_time() - started)
    return Row(
        f"Event loop held by releasing {len(fight.state.attacks) - len(outcome.state.attacks)} queued attacks",
        f"{spent:.0f} ms",
        at_most(spent, _LIMIT_MS, " ms"),
    )


async def _deleting_with_a_rewrite() -> Row:
    """Deletions on a database that is only just small enough to be rewritten after each."""
    async with riposte(Contents(running=11, ended=_ENDED_IN_A_SMALL_FILE, ended_after=_MOVES)) as bot:
        await bot.tables[-1].move()
        row = await _slowest_move(bot, "rolls and deletes, ten times")
        assert bot.database
        if bot.database.execute("SELECT 1 FROM facts WHERE name = 'scrub owed'").fetchall():
            raise Invalid("The small database was not rewritten.")
        return replace(row, what=f"{row.what}, rewriting a file of {bot.stored_bytes() / 1e6:.0f} MB")


async def measure(*, quick: bool) -> list[Row]:
    channels, ended = (11, 50) if quick else (_CHANNELS, 8_300)
    _largest_files()  # Made now, or making them would count as a stall.
    async with riposte(Contents(running=channels, ended=ended, ended_after=_MOVES, expired=ended // 20)) as bot:
        await _ask(bot, GM, "odds", dice="5", private=True)
        await bot.tables[-1].move()  # The first after a start is slower, whatever else goes on.
        size = bot.stored_bytes()
        rows = [await _slowest_move(bot, what) for what in _LOADS]
    per_move = size / ended / _MOVES / 1000
    return [
        *rows,
        await _deleting_with_a_rewrite(),
        _releasing_a_full_queue(),
        Row(
            f"Disk for each move of an ended fight of {_MOVES}, with its whole log",
            f"{per_move:.2f} kB ({ended:,} fights in {size / 1e6:,.0f} MB)",
            at_most(per_move, 1, " kB"),
        ),
    ]
