"""Changes to saved characters between fights: saving them, telling the tables that share them, and undoing them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import discord

from bot.features.characters import change_lines, saved
from bot.features.characters.change_lines import Change
from bot.features.characters.reach import Reach
from bot.fights.publisher import Answer, InPrivate, InPublic, OnPanel, Stored, Write
from bot.interactions.call import Call, Controls
from bot.messages.message import Message
from bot.place import Place
from bot.store import characters, choices, dispatches, last_changes
from bot.store.characters import SavedCharacter
from bot.store.database import Connection
from bot.store.dispatches import Dispatch, Spent
from bot.store.encounters import Fight
from rules import Refusal

_Telling = Callable[[Sequence[Change]], Sequence[Message]]
"""Draws the news for a table, from the changes to the characters that are shared there."""


def save(connection: Connection, call: Call, reach: Reach, changes: Sequence[Change], *, can_undo: bool = True) -> None:
    """Save all of the changes, or refuse if any character is no longer as it was read."""
    for each in changes:
        if reach.load(connection, each.before.id) != each.before:
            raise Refusal(f"That was not done, for {each.before.name} changed just as you sent it. Send it again.")
        characters.save(connection, each.after)
        if can_undo:
            last_changes.keep(connection, call.interaction.id, each.before)


def announce(
    connection: Connection, call: Call, changes: Sequence[Change], tell: _Telling, *, is_shown_here: bool = False
) -> list[Dispatch]:
    """Store the news for each table that shares any of these characters, wherever the command was sent."""
    by_table = defaultdict(list)
    for change in changes:
        for place in {_where_seen(call, each) for each in choices.channels_sharing(connection, change.after.id)}:
            if not (is_shown_here and place == call.place):
                by_table[place].append(change)
    news = [Dispatch(place=place, message=each) for place, shared in by_table.items() for each in tell(shared)]
    dispatches.add(connection, news)
    return news


def _where_seen(call: Call, shared_in: int) -> Place:
    """Where to post for the table of a channel. That is here if this is the channel, or a thread that it can read."""
    here = call.interaction.channel
    is_aside = isinstance(here, discord.Thread) and here.is_private() and shared_in != here.id
    return call.place if shared_in in call.place.channels and not is_aside else Place(call.place.guild, shared_in)


def plain_news(call: Call, count: int) -> _Telling:
    """News of only the differences, with an Undo for the `count` characters that this interaction changes."""
    return lambda shared: change_lines.with_undo(
        change_lines.differences(shared, call.user), call.interaction.id, count
    )


def write(
    call: Call,
    reach: Reach,
    changes: Sequence[Change],
    result: Sequence[Message],
    *,
    private: bool,
    is_undo: bool = False,
) -> Write:
    """Build the write that saves changes and shows their `result` here. Other tables see only the differences."""
    shown = [] if private else [Dispatch(place=call.place, message=each) for each in result]
    tell = partial(change_lines.undone, by=call.user) if is_undo else plain_news(call, len(changes))
    pressed = call.reply.pressed
    spent = [Spent(pressed.id)] if is_undo and pressed and not private else []

    def store(connection: Connection) -> Stored:
        save(connection, call, reach, changes, can_undo=not is_undo)
        dispatches.add(connection, shown)
        news = announce(connection, call, changes, tell, is_shown_here=not private)
        return Stored([*shown, *news], spent_messages=spent)

    answer: Answer = InPrivate(result[0], result[1:]) if private else InPublic()
    if call.reply.is_on_private_message and not private:
        answer = InPrivate(None)  # The handler draws that screen again.
    return replace(call.standalone_write(store), answer=answer)


async def undo(call: Call, interaction: str, count: str, only: str) -> None:
    """Take back one command's changes, for someone who could have made them all."""
    reach, private = await Reach.of(call), call.reply.is_on_private_message

    def plan(connection: Connection) -> list[Change]:
        changed = [each for each in last_changes.made_by(connection, int(interaction)) if only in ("", str(each))]
        if len(changed) != int(count):
            who = "the character has" if int(count) == 1 else "one of them has"
            raise Refusal(
                f"That has passed: it was already undone, or {who} changed since. "
                "Put things right with /heal, /damage, /gain or /spend.",
                reason="passed",
            )
        in_order = sorted((reach.load(connection, each) for each in changed), key=lambda each: each.name)
        return [_taken_back(connection, each) for each in in_order]

    async def prepare(_: Fight | None) -> Write:
        changes = await call.services.database.read(plan)
        result = change_lines.undone(changes, by=call.user)
        made = write(call, reach, changes, result, private=private, is_undo=True)
        return replace(made, answer=OnPanel(result[0])) if private else made

    await call.publish(prepare)


def _taken_back(connection: Connection, character: SavedCharacter) -> Change:
    saved.require_no_fight(character)
    return Change(character, last_changes.before(connection, character) or character)


CONTROLS: Controls = {"revert": undo}
