"""The one exception that the rules raise."""


class Refusal(Exception):
    """An illegal move or unreadable input. Nothing was changed and nothing was rolled.

    The message is plain text for the person who asked: it names the cause and what to do instead.
    """
