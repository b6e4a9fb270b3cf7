"""The menu of topics under `/help`."""

from bot.features.helping import help_on
from bot.interactions.call import Call


async def pick_topic(call: Call) -> None:
    await call.reply.replace(await help_on(call, call.values[0]))


HANDLERS = {"help": pick_topic}
