"""Fills a database before the bot starts, with the bot's own rules and store but without Discord or waits for disk."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

from sqlalchemy import Connection, create_engine, insert, literal, select, update

import rules
from benchmarks import tactics
from benchmarks.tactics import GM, Step
from bot.fights import announcements, changes, prompt_dispatches
from bot.place import Place, Shards
from bot.store import dispatches, encounters, facts, schema
from bot.store.backends import sqlite_files
from bot.store.encounters import Fight
from rules import moves

_INTERACTION_IDS = count(1)
_IDS_PER_FIGHT = 10**9
SWEEP_DELAY = 25


@dataclass(frozen=True, slots=True, kw_only=True)
class Contents:
    """What a database holds when the bot starts on it."""

    system: str = tactics.STORYTELLER
    combatants: int = 10
    running: int = 1
    moves: int = 100
    """How many each running fight has already had."""
    ended: int = 0
    ended_after: int = 20
    """How many moves each ended fight had."""
    expired: int = 0
    """How many of the ended fights the bot is to delete, `SWEEP_DELAY` seconds after the seeding."""


def seed(file: Path, contents: Contents, places: Sequence[Place]) -> list[int]:
    """Play one running and one ended fight, and copy them. Returns the running fights' ids, one for each place."""
    sqlite_files.create(file)
    engine = create_engine(f"sqlite:///{file}")
    with engine.begin() as connection:
        if contents.ended:
            # Ended fights share the running ones' channels, so that looking up a channel has to pass over them.
            ended = _store(
                connection, _play(connection, contents, places[0], contents.ended_after), Step(GM, moves.End())
            )
            encounters.mark_tracked(connection, {ended.id: ended.last_move})
            _copy(connection, ended, [places[number % len(places)] for number in range(1, contents.ended)])
        first = _play(connection, contents, places[0], contents.moves)
        fights = [first, *_copy(connection, first, places[1:])]
        for fight in fights:
            # The bot posts these when it starts, as after a crash, which gives each fight a tracker and buttons.
            prompts = (prompt_dispatches.prompt_dispatch(fight, each) for each in fight.state.prompts)
            dispatches.add(connection, [announcements.tracker_dispatch(fight), *prompts])
    if contents.expired:
        with engine.begin() as connection:
            _expire(connection, contents.expired)
    engine.dispose()
    return [each.id for each in fights]


def _expire(connection: Connection, fights: int) -> None:
    connection.execute(update(schema.encounters).where(schema.encounters.c.id <= fights).values(ended_at=1))
    facts.note_look(connection, Shards(1, None), time.time() - 3600 + SWEEP_DELAY, confirms=True)


def _play(connection: Connection, contents: Contents, place: Place, length: int) -> Fight:
    fight = encounters.create(connection, place, rules.start(contents.system, gm=GM), time.time())
    for step in (*tactics.gathering(contents.system, contents.combatants), Step(GM, moves.Begin())):
        fight = _store(connection, fight, step)
    rng = random.Random(0)
    while fight.last_move < length:
        fight = _store(connection, fight, tactics.endless(fight.state, rng))
    return fight


def _store(connection: Connection, fight: Fight, step: Step) -> Fight:
    outcome = rules.apply(fight.state, step.move, random.Random(fight.last_move), by=step.user)
    change = changes.of_move(fight, step.move, outcome, time.time(), by=step.user, interaction=next(_INTERACTION_IDS))
    changes.store(connection, change, [])
    return change.after


def _copy(connection: Connection, fight: Fight, places: Sequence[Place]) -> list[Fight]:
    """Copy every row of the newest fight to each place: state, log, undo snapshots, seats and prompts."""
    copies = [replace(fight, id=fight_id, place=place) for fight_id, place in enumerate(places, fight.id + 1)]
    for table in schema.metadata.sorted_tables:
        key = "id" if table is schema.encounters else "encounter_id"
        if key not in table.c or not connection.scalar(select(select(table).filter_by(**{key: fight.id}).exists())):
            continue
        for copy in copies:
            own = {key: copy.id, "guild_id": copy.place.guild, "channel_id": copy.place.channel}
            values = {each.name: literal(own[each.name]) if each.name in own else each for each in table.c}
            if "interaction_id" in values:
                values["interaction_id"] = table.c.interaction_id + copy.id * _IDS_PER_FIGHT
            rows = select(*values.values()).where(table.c[key] == fight.id)
            connection.execute(insert(table).from_select(list(values), rows))
    return copies
