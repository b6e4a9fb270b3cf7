"""The people in one channel: they make a move, by button or by command, and time its answer."""

import random
import sqlite3
from typing import Any, Protocol

from benchmarks.results import Invalid
from benchmarks.tactics import GM, Step, Tactic
from benchmarks.venue import Venue
from bot.messages.control_ids import read_control_id
from bot.store.codec import unpack_state
from rules import Encounter, Prompt, moves
from rules.model.choices import short_key
from tests.standin.records import Channel, Interaction, Message

_BY_BUTTON = 0.5
_FLOOR_BUTTON = {"custom_id": "move", "type": 2}


class Players(Protocol):
    async def move(self) -> float:
        """Make one move, and return the seconds until it was answered."""


class FloorPlayers:
    def __init__(self, venue: Venue, channel: Channel) -> None:
        self._venue, self._channel = venue, channel
        self._rng = random.Random(venue.channels.index(channel))
        self._latest: Message | None = None

    async def move(self) -> float:
        discord = self._venue.discord
        if self._latest and self._rng.random() < _BY_BUTTON:
            interaction = discord.press(self._latest, _FLOOR_BUTTON, GM)
        else:
            interaction = discord.slash(self._channel, GM, "move")
        answered_at = await self._venue.acknowledged(interaction)
        self._latest = interaction.answer
        return answered_at - interaction.sent_at


class FightPlayers:
    """They read the fight from the bot's database between moves, to know what is legal and that each move was made."""

    def __init__(
        self, venue: Venue, channel: Channel, database: sqlite3.Connection, fight: int, tactic: Tactic
    ) -> None:
        self._venue, self._channel, self._database, self._fight = venue, channel, database, fight
        self._tactic, self._rng = tactic, random.Random(fight)
        self.pressed_last = False
        """Whether the latest move was made by a button."""
        self._number, self._state = self._read()

    def _read(self) -> tuple[int, Encounter]:
        query = "SELECT last_move, system, state FROM encounters WHERE id = ?"
        [(number, system, packed)] = self._database.execute(query, (self._fight,)).fetchall()
        return number, unpack_state(system, packed)

    def _read_number(self) -> int:
        return self._database.execute("SELECT last_move FROM encounters WHERE id = ?", (self._fight,)).fetchall()[0][0]

    async def move(self) -> float:
        venue, step = self._venue, self._tactic(self._state, self._rng)
        earlier = venue.on_show(self._channel)
        interaction = await self._press(step) if self._rng.random() < _BY_BUTTON else None
        self.pressed_last = interaction is not None
        interaction = interaction or self._type(step)
        acknowledged_at = await venue.acknowledged(interaction)
        expected, known = self._number + 1, {each.id for each in self._state.prompts}

        def result() -> float | None:
            # A deferred move may not be stored yet, when a late message of the one before comes in.
            at = venue.first_shown_after(interaction, earlier)
            return at if at and self._read_number() >= expected else None

        try:
            shown_at = await venue.until(self._channel, result, "a move's result")
        except Invalid:
            raise _not_made(step, interaction) from None
        self._number, self._state = self._read()
        if self._number != expected:
            raise _not_made(step, interaction)
        # Prompts are posted last, so nothing of this move is then left to be taken for the next one's result.
        for prompt in self._state.prompts:
            if prompt.id not in known:
                await venue.until(self._channel, lambda prompt=prompt: self._message_of(prompt), "a prompt")
        return max(acknowledged_at, shown_at) - interaction.sent_at

    def _type(self, step: Step) -> Interaction:
        options = step.move.options
        command = options.pop("maneuver", type(step.move).__name__.lower().removeprefix("set"))
        return self._venue.discord.slash(self._channel, step.user, command, **options)

    async def _press(self, step: Step) -> Interaction | None:
        """None if no recent button makes this move. An attack's button aims at the target that the prompt offers."""
        discord = self._venue.discord
        message = step.prompt and self._message_of(step.prompt)
        if message is None:
            return None
        if opener := _button(message, "open", ""):
            opening = discord.press(message, opener, step.user)
            await self._venue.acknowledged(opening)
            message = await opening.reply()
        button = _button(message, "do", _key(step.move))
        return button and discord.press(message, button, step.user)

    def _message_of(self, prompt: Prompt) -> Message | None:
        for message in reversed(self._venue.recent[self._channel.id]):
            if any(verb in ("do", "open") and ids[1] == str(prompt.id) for verb, ids, _ in _controls(message)):
                return message
        return None


def _controls(message: Message) -> list[tuple[str, list[str], dict[str, Any]]]:
    """The verb, the arguments and the JSON of each. A prompt's arguments begin with its fight, its id and a key."""
    return [(*control, each) for each in message.components if (control := read_control_id(each["custom_id"]))]


def _button(message: Message, verb: str, key: str) -> dict[str, Any] | None:
    return next((each for its, arguments, each in _controls(message) if (its, arguments[2:3]) == (verb, [key])), None)


def _key(move: moves.Move) -> str:
    if isinstance(move, moves.Defend):
        return move.maneuver + (f"-{short_key(move.power)}" if move.power else "")
    return "guarded" if isinstance(move, moves.Attack) and move.reserve else type(move).__name__.lower()


def _not_made(step: Step, interaction: Interaction) -> Invalid:
    return Invalid(f"{step.move} had no result. The bot said: {interaction.answer and interaction.answer.text}")
