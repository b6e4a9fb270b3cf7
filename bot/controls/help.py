"""The menu of topics under `/help`."""

from bot.table.call import Call
from bot.table.helping import help_on


async def pick_topic(call: Call) -> None:
    await call.reply.replace(await help_on(call, call.values[0]))


HANDLERS = {"help": pick_topic}
