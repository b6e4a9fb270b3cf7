"""The exceptions that the rules raise."""


class Refusal(Exception):
    """An illegal move or unreadable input. Nothing was changed and nothing was rolled.

    The message is plain text for the person who asked: it names the cause and what to do instead.
    """


class NoDice(Refusal):
    """The move's pool has no dice left in it."""


class Outdated(Refusal):
    """A button would no longer do what it promised when it was drawn."""
