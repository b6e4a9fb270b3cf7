"""Help under the game and settings of the channel where it is asked for."""

from bot.features.rolling import rules_in
from bot.interactions.call import Caller
from bot.render.help import START, help_message, topics
from bot.render.message import Message
from rules.text.names import find


async def topic_names(caller: Caller) -> list[str]:
    return [START, *topics(*await rules_in(caller))]


async def help_on(caller: Caller, typed: str) -> Message:
    names = await topic_names(caller)
    # People type `/dodge`, `play by post` and `multiple_actions` too.
    topic = find(_spaced(typed).removeprefix("/"), {_spaced(each): each for each in names}, "topic")
    return help_message(*await rules_in(caller), topic)


def _spaced(text: str) -> str:
    return text.replace("-", " ").replace("_", " ")
