"""Serves the demo's page, and keeps its time running, until it is told to stop."""

import asyncio
import logging
import signal
import threading
import webbrowser
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from typing import Any

import simcord

from bot.errors import StartupError
from bot.hosting.demo.opening import open_fight
from bot.hosting.demo.server import open_demo_server

_WELCOME = """\
The demo is running. Open this whole address in one tab of a browser on this computer:

    {url}

An attack is waiting for your defense. To play the foes, change "Viewing as" to GM.
Press Ctrl+C to stop. Nothing is kept."""


def run(system: str, *, port: int | None, browser: bool) -> None:
    logging.basicConfig(level=logging.ERROR)
    asyncio.run(_serve(system, port, browser))


async def _serve(system: str, port: int | None, browser: bool) -> None:
    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with AsyncExitStack() as stack:
        server = await stack.enter_async_context(open_demo_server(datetime.now(UTC)))
        await open_fight(server, system)
        try:
            preview = await stack.enter_async_context(server.preview(port))
        except (OSError, simcord.SetupError) as error:
            raise StartupError(f"The demo's page could not be served: {error}") from None
        print(_WELCOME.format(url=preview.url), flush=True)
        if browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(preview.url,), daemon=True).start()
        await keep_time(server.env, preview, stop)


async def keep_time(env: simcord.Env, preview: simcord.Preview, stop: asyncio.Event) -> None:
    """Advance the preview's clock each second, and show what the bot sends unprompted. simcord does neither itself."""
    turn = _lock_for_presses(preview)
    _follow_answers(preview)
    endings = [asyncio.create_task(stop.wait()), asyncio.create_task(preview.wait_closed())]
    while True:
        await asyncio.wait(endings, timeout=1, return_when=asyncio.FIRST_COMPLETED)
        async with turn:
            if any(each.done() for each in endings):
                return
            seen = len(env.http_requests)
            await env.advance_time(1)
            # A refresh voids any press that is on its way, so there is one only if the bot has written.
            if any(each.method != "GET" for each in env.http_requests[seen:]):
                await preview.refresh()


def _lock_for_presses(preview: Any) -> asyncio.Lock:
    """A lock for which presses wait. Left alone, simcord rejects one that comes while time is being moved."""
    turn, act = asyncio.Lock(), preview._action

    async def act_in_turn(*arguments: object) -> object:
        async with turn:
            return await act(*arguments)

    preview._action = act_in_turn
    return turn


def _follow_answers(preview: Any) -> None:
    """Scroll to the message that answers a press. Left alone, the page stays put, and a phone shows none of it."""
    finish = preview._finish_action

    def finish_and_follow(page: Any, action: Any, *arguments: object, **options: Any) -> object:
        finished = finish(page, action, *arguments, **options)
        if action.interaction is not None:
            shown = preview.channel.history(viewer=page.viewer)
            page.target_id = next((each.id for each in shown if each.id > action.interaction.id), page.target_id)
        return finished

    preview._finish_action = finish_and_follow
