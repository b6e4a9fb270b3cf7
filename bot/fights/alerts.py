"""Pings about a move that need no answer: a player is told of their losses, and the GMs that one side is down."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

import rules
from bot.messages.control_ids import control_id
from bot.messages.markdown import clip, escape, mentions
from bot.messages.message import BUTTONS_PER_MESSAGE, LABEL_LIMIT, Button, Message, button_grid, fit_lines
from bot.render.tracker import status_button
from bot.store.encounters import Fight
from rules import Encounter, Notice

_TEXT_ROOM = 1500


def alerts(before: Encounter, fight: Fight, notices: Sequence[Notice], pinged: Collection[int]) -> Iterator[Message]:
    """Yield a move's alerts. Nobody is pinged twice, counting `pinged`, the users whom the move's prompts ping."""
    called = set(pinged)
    for users, message in _unaddressed(before, fight, notices):
        pings = tuple(each for each in users if each not in called)
        called.update(pings)
        yield replace(message, content=f"{mentions(pings)} {message.content}".lstrip(), pings=pings)


def _unaddressed(before: Encounter, fight: Fight, notices: Sequence[Notice]) -> Iterator[tuple[Sequence[int], Message]]:
    state = fight.state
    for player in dict.fromkeys(each.player for each in notices):
        yield (player,), _notice_message(fight, [each for each in notices if each.player == player])
    if before.round and not state.ended and rules.is_decided(state) and not rules.is_decided(before):
        end = Button(id=control_id("end", fight.id), label="End the fight", style="danger")
        yield state.gms, Message(content="One side is down. The GM can end the fight, or play on.", rows=((end,),))


def _notice_message(fight: Fight, notices: Sequence[Notice]) -> Message:
    """Combine one player's notices into a message, with a button for each remedy."""
    state = fight.state
    buttons = [
        Button(
            id=control_id("remedy", fight.id, notice.seat, each.key),
            label=clip(f"{state[notice.seat].name}: {each.label}" if len(notices) > 1 else each.label, LABEL_LIMIT),
        )
        for notice in notices
        for each in rules.remedies(state, notice)
    ]
    text = fit_lines((escape(rules.notice_text(state, each)) for each in notices), _TEXT_ROOM)
    return Message(content=text, rows=tuple(button_grid(buttons[:BUTTONS_PER_MESSAGE] or [status_button(fight.id)])))
