"""What can go wrong outside the rules."""

from rules import Refusal


class StartupError(Exception):
    """A fault that the host must mend. The message says how, and is shown with no traceback."""


class StorageError(Exception):
    """The database failed: it is full, locked, read-only or out of reach. The message holds no stored text."""


class Conflict(Exception):
    """A write broke a uniqueness or foreign-key constraint, and was rolled back."""


class LinkedRefusal(Refusal):
    """A refusal that ends with a link to where the user should go."""

    def __init__(self, message: str, *, label: str, url: str, reason: str = "") -> None:
        super().__init__(message, reason=reason)
        self.label, self.url = label, url
