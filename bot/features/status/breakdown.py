"""The whole of a brief result, read from the log for whoever asks."""

from bot.fights.audience import Audience
from bot.interactions.call import Call, Controls
from bot.messages.message import Message
from bot.render.results import in_full
from bot.store import encounters, log
from bot.store.database import Connection
from rules import Refusal


async def show(call: Call, fight_id: str, number: str) -> None:
    """It works after the fight has ended too."""

    def read(connection: Connection) -> tuple[log.Entry, Audience]:
        fight = encounters.by_id(connection, int(fight_id))
        is_here = fight is not None and fight.place.channel == call.place.channel
        if not (fight and is_here and log.has_entry(connection, fight.id, int(number))):
            raise Refusal("That fight's log is no longer kept.")
        audience = Audience(fight.state, call.user, log.seats(connection, fight.id))
        return log.entry(connection, fight.id, int(number)), audience

    entry, audience = await call.services.database.read(read)
    warning = [Message(content="This move has been undone.")] if entry.undone else []
    await call.reply.private(*warning, *in_full(audience.may_see(entry.events), audience.name, None))


CONTROLS: Controls = {"breakdown": show}
