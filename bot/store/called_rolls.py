"""Who was asked for a roll that a GM has called, and what each rolled. The call itself is a standalone roll."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection, insert, select, update

from bot.errors import Conflict
from bot.store import characters, schema
from bot.store.characters import Listing
from bot.store.codec import Codec
from rules.dice import FreeResult

_table = schema.called_rolls


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    format: Literal[1] = 1
    thrown: FreeResult
    by_gm: bool = False
    """A GM rolled it in the player's place."""


Answers = Mapping[Listing, Answer | None]
"""The characters who were asked, in the order of their names. None is for one who has yet to roll."""

_ANSWER: Codec[Answer] = Codec(Answer)


def add(connection: Connection, interaction: int, asked: Iterable[Listing]) -> None:
    connection.execute(insert(_table), [{"interaction_id": interaction, "character_id": each.id} for each in asked])


def answers(connection: Connection, interaction: int) -> Answers:
    query = characters.LISTINGS.add_columns(_table.c.answer).join(_table).where(_table.c.interaction_id == interaction)
    rows = {row.id: row for row in connection.execute(query)}
    return {each: _load(rows[each.id].answer) for each in characters.in_order(rows.values())}


def record(connection: Connection, interaction: int, answers: Mapping[int, Answer]) -> None:
    """Keep what some characters rolled, by their ids. Raises `Conflict` if one is no longer waited for."""
    for character, answer in answers.items():
        waiting = update(_table).filter_by(interaction_id=interaction, character_id=character, answer=None)
        if not connection.execute(waiting.values(answer=_ANSWER.dump(answer))).rowcount:
            raise Conflict


def of_character(connection: Connection, character: int) -> list[Answer | None]:
    query = select(_table.c.answer).filter_by(character_id=character).order_by(_table.c.interaction_id)
    return list(map(_load, connection.scalars(query)))


def _load(text: str | None) -> Answer | None:
    return None if text is None else _ANSWER.load(text)
