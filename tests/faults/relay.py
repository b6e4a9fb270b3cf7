"""A relay on loopback in front of the test's own PostgreSQL, which can lose the answer to a commit."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit


class Relay:
    def __init__(self, url):
        self._target = urlsplit(url)
        self._links = set()
        self._trigger = None
        self._stays_down = False
        self.is_down = False
        self.cuts = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        user, port = self._target.netloc.rpartition("@")[0], self._server.sockets[0].getsockname()[1]
        # The relay has to read what passes.
        self.url = self._target._replace(netloc=f"{user}@127.0.0.1:{port}", query="sslmode=disable").geturl()
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self._cut()

    def lose_commit_of(self, text, *, stay_down):
        """Let the transaction that holds this text commit, then cut every connection before the bot hears of it."""
        self._trigger, self._stays_down = text.encode(), stay_down

    def _cut(self):
        for each in self._links:
            each.close()

    async def _link(self, from_bot, to_bot):
        if self.is_down:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection(self._target.hostname, self._target.port)
        self._links |= {to_bot, to_server}
        is_marked = False

        async def upward():
            nonlocal is_marked
            while data := await from_bot.read(1 << 20):
                is_marked = is_marked or bool(self._trigger and self._trigger in data)
                to_server.write(data)
            to_server.close()

        async def downward():
            while data := await from_server.read(1 << 20):
                if is_marked and b"COMMIT\0" in data:
                    self._trigger, self.is_down = None, self._stays_down
                    self.cuts += 1
                    self._cut()
                    return
                to_bot.write(data)
            to_bot.close()

        with suppress(ConnectionError):
            await asyncio.gather(upward(), downward())
