"""`/privacy`: see or delete what is kept about you."""

from bot.commands.spec import Group, Option, command
from bot.features import privacy
from bot.interactions.call import Call


@command("export", "Get a file of everything that is kept about you on this server")
async def export(call: Call) -> None:
    await privacy.export(call)


@command(
    "delete",
    "Delete your characters, words and user id from this server's data",
    Option("confirm", "Delete at once, without asking. It cannot be undone", bool),
)
async def delete(call: Call, confirm: bool = False) -> None:
    await (privacy.delete(call) if confirm else privacy.offer_deletion(call))


COMMANDS = (Group("privacy", "See or delete what is kept about you", (export, delete)),)
