"""An encounter's log as a file, for one viewer."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

import rules
from bot.fights.audience import Audience
from bot.messages.message import File, text_file
from bot.render.logs import as_json, as_markdown
from bot.store import log
from bot.store.database import Database
from bot.store.encounters import Fight


async def transcript(
    database: Database,
    fight: Fight,
    viewer: int | None,
    *,
    data: bool = False,
    uncommitted: Sequence[log.Entry] = (),
    on_thread: Callable[[Callable[[], File]], Awaitable[File]] = asyncio.to_thread,
) -> File:
    """The log that `viewer` may see, as a Markdown file or, with `data`, JSON. Gzipped if too large to upload."""
    rows, seats = await database.read(
        lambda connection: (log.rows(connection, fight.id), log.seats(connection, fight.id))
    )

    def write() -> File:
        audience = Audience(fight.state, viewer, seats)
        stored = (each for each in map(log.decode, rows) if each.number <= fight.last_move)
        shown = audience.whole_log((*stored, *uncommitted))
        text = (as_json if data else as_markdown)(rules.view(fight.state, viewer), shown, audience.name)
        return text_file(f"fight-{fight.id}.{'json' if data else 'md'}", text)

    return await on_thread(write)
