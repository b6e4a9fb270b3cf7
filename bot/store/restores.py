"""Follow-up to restoring a backup: mark the running fights to be told, and skip ids issued since the backup."""

import secrets

from sqlalchemy import Connection, func, select, update

from bot.store import facts, schema
from bot.store.backends.transfer import SQLITE_COUNTERS, set_counter

RESTORED = "restored"
"""The mark on a fight whose channel has not yet been told of the restore."""

IDS_OWED = "ids to skip"
_LEAST_GAP = 1_000_000
_table = schema.encounters


def mark(connection: Connection) -> None:
    """Note a restore, and that every tracker is stale. Migrations come later, so this uses only the first schema."""
    stale = update(_table).where(_table.c.ended_at.is_(None)).values(tracked_move=0)
    for fight_id in connection.scalars(stale.returning(_table.c.id)).all():
        facts.mark(connection, RESTORED, fight_id)
    facts.put(connection, IDS_OWED, "")


def gap(least: int = _LEAST_GAP) -> int:
    """How many ids to skip. It is random, so that two restores of one backup do not issue the same ids."""
    return least + secrets.randbelow(8 * least)


def skip_row_ids(connection: Connection) -> None:
    """After a restore, skip ahead in the ids of encounters and characters: old buttons may carry the next ones."""
    if not facts.remove(connection, IDS_OWED):
        return
    for table in (schema.encounters, schema.characters):
        if connection.dialect.name == "sqlite":
            last = connection.scalar(select(SQLITE_COUNTERS.c.seq).where(SQLITE_COUNTERS.c.name == table.name)) or 0
            set_counter(connection, table.name, last + gap())
        else:
            sequence = func.pg_get_serial_sequence(table.name, "id")
            connection.execute(select(func.setval(sequence, func.nextval(sequence) + gap())))
