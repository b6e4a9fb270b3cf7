"""`/help`."""

from bot.commands import completion
from bot.commands.spec import Option, command
from bot.features.helping import help_on
from bot.interactions.call import Call
from bot.render.help import START


@command(
    "help",
    "How to start, and how each rule works in this channel",
    Option("topic", "Such as dodge, abort or play-by-post", complete=completion.topics),
)
async def show_help(call: Call, topic: str = START) -> None:
    await call.reply.private(await help_on(call, topic))


COMMANDS = (show_help,)
