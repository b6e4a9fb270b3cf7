"""`riposte demo` as a process of its own."""

import asyncio
import os
import re
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager
from pathlib import Path

_PATIENCE = 120


@asynccontextmanager
async def running_demo(*command, folder):
    """Gives the page's address. Afterwards the demo must stop cleanly, and leave nothing in `folder`."""
    env = os.environ | {"TMPDIR": str(folder)}
    process = await asyncio.create_subprocess_exec(*command, cwd=folder, env=env, stdout=PIPE, stderr=STDOUT)
    try:
        output = ""
        async with asyncio.timeout(_PATIENCE):
            while not (address := re.search(r"http://127\.0\.0\.1:\S+", output)):
                line = await process.stdout.readline()
                assert line, output
                output += line.decode()
        yield address[0]
        process.terminate()
        async with asyncio.timeout(_PATIENCE):
            output += (await process.communicate())[0].decode()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert process.returncode == 0, output
    assert "Traceback" not in output, output
    assert "ERROR" not in output, output
    assert not await asyncio.to_thread(lambda: list(Path(folder).iterdir()))
