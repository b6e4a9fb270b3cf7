"""Committing a `/roll` in one transaction with its buttons' state, any button that it used, and Willpower spent."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from bot.features.rolls.willpower import Spending
from bot.fights.publisher import InPrivate, InPublic, Stored, Write
from bot.interactions.call import Call
from bot.messages.message import Message
from bot.store import dispatches, standalone_rolls
from bot.store.database import Connection
from bot.store.dispatches import Dispatch, Spent
from bot.store.standalone_rolls import OpenRoll
from rules import Refusal

PASSED = "That has passed: it was already done, or has waited too long."


@dataclass(frozen=True, slots=True, kw_only=True)
class PressedRoll:
    """An earlier roll, one of whose buttons is being used."""

    interaction: int
    user: int
    roll: OpenRoll

    @classmethod
    async def load(cls, call: Call, interaction: str | int) -> Self:
        found = await call.services.database.read(standalone_rolls.open_roll, call.place.guild, int(interaction))
        if found is None:
            raise Refusal(PASSED, reason="passed")
        return cls(interaction=int(interaction), user=found[0], roll=found[1])

    async def require_unchanged(self, call: Call) -> None:
        """Refuse if the roll has changed. Under the channel's lock, this stops a second press before it rolls."""
        if await self.load(call, self.interaction) != self:
            raise Refusal(PASSED, reason="passed")


@dataclass(frozen=True, slots=True)
class Use:
    """A button press on an earlier roll. `left` is that roll's state afterwards, with the buttons still to be used."""

    pressed: PressedRoll
    left: OpenRoll


def open_roll_write(
    call: Call,
    message: Message | None,
    *,
    private: bool,
    for_gm: Message | None = None,
    opens: OpenRoll | None = None,
    use: Use | None = None,
    spending: Spending | None = None,
    also: Callable[[Connection], None] = lambda _: None,
) -> Write:
    """The `Write` that commits a `/roll`. For a foe, `message` has only the dice and `for_gm` has the whole roll."""
    own = [Dispatch(place=call.place, message=message)] if message and not private else []
    on = call.interaction.message
    spent = [Spent(on.id)] if on and use and not (use.left.is_open or private) else []

    def store(connection: Connection) -> Stored:
        if use:
            standalone_rolls.change(connection, use.pressed.interaction, use.pressed.roll, use.left)
        also(connection)
        dispatches.add(connection, own)
        paid = spending.store(connection) if spending else Stored(())
        return Stored([*own, *paid.dispatches], paid.fight, [*spent, *paid.spent_messages])

    return replace(
        call.standalone_write(store, waiting=opens),
        answer=InPrivate(message) if private else InPrivate(for_gm) if for_gm else InPublic(),
    )
