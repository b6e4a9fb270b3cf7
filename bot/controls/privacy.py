"""The answers to "Delete your data?". They concern only whoever presses them."""

from bot.features import privacy

HANDLERS = {"erase": privacy.delete, "spare": privacy.keep}
