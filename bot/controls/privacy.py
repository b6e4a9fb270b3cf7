"""The answers to "Delete your data?". They concern only whoever presses them."""

from bot.table import privacy

HANDLERS = {"erase": privacy.delete, "spare": privacy.keep}
