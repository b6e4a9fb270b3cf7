"""Publishing a roll that is in no encounter's log."""

from dataclasses import replace
from functools import partial

from bot.fights.publisher import InPrivate, InPublic, Stored, Write
from bot.interactions.call import Call
from bot.messages.message import Message
from bot.store import dispatches, standalone_rolls
from bot.store.database import Connection
from bot.store.dispatches import Dispatch, Spent
from bot.store.encounters import Fight
from rules import Encounter


def roll_write(
    call: Call,
    message: Message,
    *,
    waiting: Encounter | None = None,
    settles: int | None = None,
    spent: int | None = None,
) -> Write:
    """The `Write` that commits a standalone roll and its dispatch. `waiting` is an attack to keep open; `settles` is
    the interaction id of an open attack to close, and `spent` the id of that attack's message.
    """
    place, now = call.place, call.services.now()
    dispatch = Dispatch(place=place, message=message)

    def store(connection: Connection) -> Stored:
        if settles is not None:
            standalone_rolls.settle(connection, settles)
        standalone_rolls.add(
            connection, call.interaction.id, guild=place.guild, user=call.user, now=now, waiting=waiting
        )
        dispatches.add(connection, [dispatch])
        return Stored([dispatch], spent_messages=[Spent(spent)] if spent else [])

    return Write(
        store=store,
        has_landed=partial(dispatches.is_pending, dispatch=dispatch),
        explain_conflict=lambda _: "That roll had already been made, and its result stands.",
    )


async def publish_roll(
    call: Call, message: Message, waiting: Encounter | None = None, private: Message | None = None
) -> None:
    async def prepare(_: Fight | None) -> Write:
        return replace(roll_write(call, message, waiting=waiting), answer=InPrivate(private) if private else InPublic())

    await call.publish(prepare)
