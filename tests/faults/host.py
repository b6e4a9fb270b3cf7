"""The machine that the bot runs on: its folder, its database, its clock and the process itself."""

import asyncio
import json
import shutil
import sqlite3
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg

from tests.standin import PATIENCE, StandIn, until

HOUR = 3600


class Host:
    def __init__(self, discord, folder, *, postgres=None, arguments=()):
        self.discord, self.folder, self.postgres = discord, folder, postgres
        self.path = folder / "riposte.db"
        self.bot = None
        self._arguments = arguments
        self._knobs = {"ahead": 0}
        self._running = AsyncExitStack()
        folder.mkdir(exist_ok=True)
        self.configure(postgres or f"sqlite:///{self.path}")
        self.turn()

    def configure(self, url):
        (self.folder / "config.toml").write_text(f'[database]\nurl = "{url}"\n[log]\nlevel = "DEBUG"\n')

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        await self._running.aclose()

    async def start(self, *, module="tests.faults.rigged", wait=True):
        """Start the bot, after killing the last one if it still runs."""
        await self._running.aclose()
        process = self.discord.riposte("run", *self._arguments, cwd=self.folder, module=module)
        self.bot = await self._running.enter_async_context(process)
        if wait:
            await self.bot.until_ready()

    def turn(self, **knobs):
        self._knobs |= knobs
        draft = self.folder / "knobs.draft"
        draft.write_text(json.dumps(self._knobs))
        draft.replace(self.folder / "knobs.json")

    @contextmanager
    def being(self, knob):
        self.turn(**{knob: True})
        try:
            yield
        finally:
            self.turn(**{knob: False})

    @property
    def now(self):
        return time.time() + self._knobs["ahead"]

    def skip(self, seconds):
        self.turn(ahead=self._knobs["ahead"] + seconds)

    async def query(self, sql):
        if self.postgres is None:
            with closing(sqlite3.connect(self.path, timeout=PATIENCE)) as connection:
                return connection.execute(sql).fetchall()
        connection = await asyncpg.connect(self.postgres)
        try:
            return [tuple(row) for row in await connection.fetch(sql)]
        finally:
            await connection.close()

    async def peek(self, sql):
        """Query a copy of a killed bot's files, so that it is left to the bot to recover them."""
        with TemporaryDirectory() as folder:
            for suffix in ("", "-wal"):
                shutil.copy(f"{self.path}{suffix}", folder)
            with closing(sqlite3.connect(Path(folder, self.path.name))) as connection:
                return connection.execute(sql).fetchall()

    async def until_rows(self, sql):
        async with asyncio.timeout(PATIENCE):
            while not (rows := await self.query(sql)):  # noqa: ASYNC110 - The database is another process's.
                await asyncio.sleep(0.02)
        return rows

    async def until_logged(self, text):
        """Wait for this to be logged from now on."""
        earlier = len(self.bot.output)
        await until(lambda: text in self.bot.output[earlier:])

    async def until_all_posted(self):
        await self.until_rows("SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM posts)")

    async def come_round(self):
        """Wait until the bot's loop has done all of its chores at least once, which two heartbeats prove."""
        for _ in range(2):
            moment = self.now + 61
            self.skip(61)
            await self.until_rows(
                "SELECT 1 FROM (SELECT MAX(CAST(value AS DOUBLE PRECISION)) AS at FROM facts "
                f"WHERE name LIKE 'heartbeat %') AS latest WHERE at >= {moment}"
            )


@asynccontextmanager
async def running_host(folder, **options):
    async with StandIn() as discord, Host(discord, folder, **options) as host:
        discord.reply_seconds = PATIENCE
        discord.add_channel()
        await host.start()
        yield host
