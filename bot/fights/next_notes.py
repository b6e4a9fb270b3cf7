"""The narration that someone has set aside, to be the note of their next move."""

from dataclasses import replace

from bot.store.encounters import Fight, Narration
from rules import moves

# What narration can describe. Bookkeeping, such as orders or adding a foe, leaves it waiting.
_NARRATED = (moves.Attack, moves.Cast, moves.Defend, moves.Take, moves.Pass, moves.Delay, moves.Escape)


def for_move(fight: Fight, user: int, move: moves.Move) -> Narration | None:
    return fight.next_notes.get(user) if isinstance(move, _NARRATED) else None


def with_note(fight: Fight, user: int, note: Narration) -> Fight:
    return replace(fight, next_notes={**fight.next_notes, user: note})


def without(fight: Fight, user: int) -> Fight:
    return replace(fight, next_notes={key: each for key, each in fight.next_notes.items() if key != user})
