"""The `riposte` command, with a quicker loop, fixed dice and knobs that a test turns by rewriting `knobs.json`."""

import asyncio
import json
import sys
from datetime import UTC, datetime, timedelta
from functools import partial, partialmethod
from pathlib import Path

from bot.cli import main
from bot.fights import deadlines, trackers
from bot.hosting.client import Riposte
from bot.messages import reply
from bot.store.database import Database

_write, _make_reply = Database.write, reply.Reply.__init__
_DEFER_AFTER = reply._DEFER_AFTER


def knob(name):
    return json.loads(Path("knobs.json").read_text()).get(name)


def clock():
    return datetime.now(UTC) + timedelta(seconds=knob("ahead") or 0)


class FixedDice:
    """Every d10 shows 6 and every d6 shows 4. A seed would not do, for tests share the bot and come in any order."""

    def randint(self, a, b):
        return (a + b) // 2 + 1


async def write(database, work, *args, **options):
    if knob("stalled"):
        print(f"rigged: stalled {getattr(work, 'func', work).__name__}")
    while knob("stalled"):  # noqa: ASYNC110 - Another process turns it.
        await asyncio.sleep(0.01)
    return await _write(database, partial(read_only, work) if knob("read_only") else work, *args, **options)


def read_only(work, connection, *args, **options):
    # File permissions do not stop root, nor a file that is already open.
    connection.exec_driver_sql("PRAGMA query_only = ON")
    try:
        return work(connection, *args, **options)
    finally:
        connection.exec_driver_sql("PRAGMA query_only = OFF")


def make_reply(self, interaction, links):
    # A busy machine would otherwise defer at random, and so change which calls a test's faults strike.
    reply._DEFER_AFTER = _DEFER_AFTER if knob("defers") else 60
    _make_reply(self, interaction, links)


if __name__ == "__main__":
    deadlines.TICK = 0.1
    trackers.TICK = 0.02
    Riposte.__init__ = partialmethod(Riposte.__init__, clock=clock, rng=FixedDice())
    Database.write = write
    reply.Reply.__init__ = make_reply
    sys.exit(main())
