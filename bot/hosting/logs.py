"""The bot's log."""

import logging


class _RedactingFormatter(logging.Formatter):
    """Works on the finished text, so that tracebacks and other libraries' messages are covered too."""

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
