"""What each reader may know of a fight's events, and what a GM is told in private of the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

import rules
from bot.messages.markdown import prose
from bot.messages.message import Embed, Message, embed
from bot.store.log import Entry, Seat
from rules import Combatant, Encounter, Event, secrets_in, with_names

_Note = TypeVar("_Note")


class Audience:
    """Turns seats into names, and keeps from one viewer what they may not see. A viewer of None is the channel."""

    def __init__(self, state: Encounter, viewer: int | None, others: Mapping[int, Seat | Combatant]) -> None:
        self._seats = {**others, **state.everyone}
        players = {seat for seat, each in others.items() if each.player is not None}
        self._hidden = rules.hidden_from(state, viewer, players)
        self._unknown = {seat for seat in self._hidden if state.sight_of(seat, viewer) == "nothing"}
        self._is_gm = viewer in state.gms

    def name(self, seat: int) -> str:
        return self._seats[seat].name if seat in self._seats else "someone who has left"

    def may_see(self, events: Sequence[Event]) -> tuple[Event, ...]:
        return tuple(rules.redact(events, self._hidden))

    def note_on(self, events: Sequence[Event], note: _Note | None) -> _Note | None:
        """Return a move's note, or None if the move is by a foe that this viewer does not know exists."""
        is_secret_move = bool(events) and events[0].secret in self._unknown
        return None if is_secret_move else note

    def reading(self, entry: Entry) -> Entry:
        return replace(entry, events=self.may_see(entry.events), note=self.note_on(entry.events, entry.note))

    def whole_log(self, entries: Iterable[Entry]) -> list[Entry]:
        """The log as this viewer may see it. Moves are renumbered for all but GMs, so that no gap betrays a secret."""
        known = [each for each in map(self.reading, entries) if each.events]
        return known if self._is_gm else [replace(each, number=number) for number, each in enumerate(known, start=1)]

    def may_not_see(self, events: Sequence[Event]) -> list[str]:
        return [with_names(line, self.name) for line in secrets_in(events, self._hidden)]


def private_answer(before: Encounter, state: Encounter, events: Sequence[Event], sender: int) -> Message:
    """The private answer to a command that cannot be answered in public: any secrets for a GM, or else "Done"."""
    if secrets := for_gm_alone(before, state, events, sender):
        return Message(embeds=secrets)
    return Message(content="Done. Only you can see what you typed.")


def for_gm_alone(before: Encounter, state: Encounter, events: Sequence[Event], sender: int) -> tuple[Embed, ...]:
    secrets = Audience(state, None, before.everyone).may_not_see(events) if sender in state.gms else []
    return (embed("For the GM's eyes", map(prose, secrets)),) if secrets else ()
