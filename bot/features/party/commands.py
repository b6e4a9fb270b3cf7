"""`/party`: the characters that are played in this channel and, for its GMs, the buttons that keep them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.features.characters import showing
from bot.features.characters.reach import PARTY, Reach
from bot.features.combat import saved_moves
from bot.features.encounter import joining
from bot.features.party.screens import party_messages
from bot.interactions.call import Call, Controls
from bot.interactions.commands import command
from bot.messages.control_ids import control_id
from bot.messages.message import OPTION_LIMIT, Message
from bot.messages.reply import TextBox
from bot.store import characters
from bot.store.characters import SavedCharacter
from bot.store.database import Connection
from rules import Refusal, limits, moves
from rules.engine.between_fights import NEW_NIGHT
from rules.text.names import quote

_USUAL_AWARD = "XP"
_NAMES_LENGTH = limits.PARTY * (limits.NAME_LENGTH + len(", "))


async def _screen(call: Call) -> list[Message]:
    reach = await Reach.of(call)

    def load(connection: Connection) -> list[SavedCharacter]:
        found = (characters.get(connection, call.place.guild, each.owner, each.id) for each in reach.here.played)
        return list(filter(None, found))

    if not (played := await call.services.database.read(load)):
        raise Refusal("Nobody has chosen a character for this channel. Show yours here with /character use.")
    return party_messages(played, reach, has_fight=await call.running() is not None)


@command("party", "See the characters that are played in this channel; a GM keeps them from here")
async def party(call: Call) -> None:
    await call.reply.private(*await _screen(call))


@asynccontextmanager
async def _redrawing(call: Call) -> AsyncIterator[None]:
    """Bring the pressed screen up to date after a change. Its buttons are on the last message of a long one."""
    await call.reply.defer()  # Or a private answer would come first, and be the message that is replaced.
    yield
    await call.reply.replace((await _screen(call))[-1])


async def new_night(call: Call) -> None:
    reach = await Reach.of(call)
    async with _redrawing(call):
        await saved_moves.play(call, reach, reach.party(), moves.Use(power=NEW_NIGHT))


async def open_award(call: Call) -> None:
    (await Reach.of(call)).party()
    boxes = {
        "How many": TextBox(custom_id="amount", placeholder="Such as 3", max_length=OPTION_LIMIT),
        "Which points": TextBox(custom_id="points", default=_USUAL_AWARD, max_length=limits.NAME_LENGTH),
        "For whom: party, or names with commas": TextBox(
            custom_id="character", default=PARTY, max_length=_NAMES_LENGTH
        ),
    }
    await call.reply.form(control_id("awarded"), "Award", boxes)


async def award(call: Call) -> None:
    reach, typed = await Reach.of(call), call.typed
    reach.require_gm("make an award")
    if not (amount := typed["amount"].strip().removeprefix("+")).isdecimal():
        raise Refusal(
            f"{quote(typed['amount'])} is not a number of points, so nothing was awarded. Give one such as 3."
        )
    move = moves.Gain(points=typed["points"], amount=int(amount))
    async with _redrawing(call):
        await saved_moves.play(call, reach, reach.named(typed["character"]), move)


async def start_fight(call: Call) -> None:
    async with _redrawing(call):
        await joining.bring_party(call, await Reach.of(call))


COMMANDS = (party,)
CONTROLS: Controls = {
    "sheet": showing.open_sheet,
    "night": new_night,
    "award": open_award,
    "awarded": award,
    "party-fight": start_fight,
}
