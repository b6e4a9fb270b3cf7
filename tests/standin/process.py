"""The bot as a process of its own."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import suppress
from pathlib import Path

from tests.standin.launch import READY
from tests.standin.waiting import PATIENCE, until

_LAUNCHER = Path(__file__).with_name("launch.py")
_PROJECT = Path(__file__).parents[2]


class BotProcess:
    """Starts on entering `async with`, and is killed on leaving it if it still runs.

    env      is added to the environment, where None removes a name. DISCORD_TOKEN is the stand-in's unless given.
    stdin    is text to feed it, or a file descriptor.
    stdout   is a file descriptor to use instead of gathering `output`.
    module   is run in place of the `riposte` command: a benchmark's bare bot, say.
    python   is another interpreter, which then uses its own installed Riposte and not this tree.
    """

    def __init__(self, discord, arguments, *, cwd, env=(), stdin="", stdout=PIPE, module="bot", python=None):
        self.output = ""  # Standard output and the log, so far.
        self._command = [python or sys.executable, "-P", "-u", _LAUNCHER, str(discord.port), module, *arguments]
        ours = {"DISCORD_TOKEN": discord.token, "PYTHONPATH": None if python else str(_PROJECT), "PYTHONUTF8": "1"}
        self._env = {name: value for name, value in (os.environ | ours | dict(env)).items() if value is not None}
        self._cwd, self._stdin, self._stdout = cwd, stdin, stdout

    async def __aenter__(self):
        typed = isinstance(self._stdin, str)
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._cwd,
            env=self._env,
            stdin=PIPE if typed else self._stdin,
            stdout=self._stdout,
            stderr=STDOUT,
            limit=1 << 24,
            start_new_session=True,  # Keeps it from the terminal that the tests run in.
        )
        self.pid = self._process.pid
        if typed:
            self._process.stdin.write(self._stdin.encode())
            self._process.stdin.close()
        self._reader = asyncio.create_task(self._gather_output())
        return self

    async def __aexit__(self, *_):
        await self.kill()
        print(self.output)  # pytest shows it when the test fails.

    @property
    def exit_code(self):
        return self._process.returncode

    async def until_ready(self):
        """Wait until each of its shards is connected and has its servers."""
        await self.until_output(READY)

    async def until_output(self, text):
        await until(lambda: text in self.output or self._reader.done())
        assert text in self.output, f"The bot ended without saying {text!r}:\n{self.output}"

    async def wait(self):
        """Wait for it to end, and return its exit code."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def stop(self, number=signal.SIGTERM):
        """Send a signal, and return the exit code."""
        if self.exit_code is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)
        return await self.wait()

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def finish(self):
        """Run a command that ends by itself, and return this object for its `exit_code` and `output`."""
        async with self:
            await self.wait()
        return self

    async def _gather_output(self):
        if self._process.stdout:
            async for line in self._process.stdout:
                self.output += line.decode(errors="replace")
