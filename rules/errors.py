"""The exceptions that the rules raise."""


class Refusal(Exception):
    """An illegal move or unreadable input. Nothing was changed and nothing was rolled.

    The message is plain text for the person who asked: it names the cause and what to do instead.
    """

    reason = "other"
    """A few fixed words for the cause, by which tests and logs know it however the message is worded."""

    def __init__(self, message: str, *, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason or self.reason


class NoDice(Refusal):
    """The move's pool has no dice left in it."""

    reason = "no dice"


class NoEffect(Refusal):
    """The move has nothing to do to this character, so a command for several can pass over them."""

    reason = "no effect"


class Outdated(Refusal):
    """A button would no longer do what it promised when it was drawn."""

    reason = "outdated"
