"""What can go wrong outside the rules."""


class StartupError(Exception):
    """A fault that the host must mend. The message says how, and is shown with no traceback."""


class StorageError(Exception):
    """The database failed: it is full, locked, read-only or out of reach. The message holds no stored text."""


class Conflict(Exception):
    """A write broke a uniqueness or foreign-key constraint, and was rolled back."""
