"""`riposte run`: keep the bot going until a signal stops it."""

import asyncio
import logging
import signal
import sys
from collections.abc import Callable

from bot.config import Config
from bot.hosting.application import explaining_failures, require_token

log = logging.getLogger(__name__)

_THREAD_SWITCH_SECONDS = 0.0001


def run(config: Config) -> None:
    token = require_token(config.discord.token)
    start_logging(config.log.level, token=token)
    with explaining_failures():
        asyncio.run(_serve(config, token))


async def _serve(config: Config, token: str) -> None:
    from bot.hosting.client import Riposte

    # While a costly job runs, a move waits this long for the interpreter after each of its many system calls.
    sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
    stop = asyncio.Event()
    _on_stop_signal(stop.set)
    # Leaving this block calls the bot's close(), which finishes the moves under way.
    async with Riposte(config) as bot:
        running = asyncio.create_task(bot.start(token))
        running.add_done_callback(lambda _: stop.set())
        await stop.wait()
        if running.done():
            running.result()
            return
        log.info("Stopping once the moves under way are finished")
        # This ends a start-up or a reconnection, so that none runs on behind close(). Moves have their own tasks.
        running.cancel()
        await asyncio.wait([running])


def _on_stop_signal(callback: Callable[[], None]) -> None:
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, callback)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(callback))


class _RedactingFormatter(logging.Formatter):
    """Masks the token in the formatted text, so that tracebacks and other libraries' messages are covered too."""

    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._secret, "[token]")


def start_logging(level: str, *, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(token))
    # Libraries stop at INFO: at DEBUG discord.py logs all that players type, and each interaction's own token.
    logging.basicConfig(level="INFO" if level == "DEBUG" else level, handlers=[handler])
    logging.getLogger("bot").setLevel(level)
