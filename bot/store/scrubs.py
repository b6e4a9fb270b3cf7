"""Scrubs wipe deleted data from the database's files. Deletions record that one is owed, so a failed one is retried."""

import logging
import secrets

from sqlalchemy import Connection, delete

from bot.errors import StorageError
from bot.store import facts, schema
from bot.store.database import Database

log = logging.getLogger(__name__)

_OWED = "scrub owed"


def owe(connection: Connection) -> None:
    facts.put(connection, _OWED, secrets.token_hex(8))


async def scrub_if_owed(database: Database, *, unhurried: bool = False) -> bool:
    """Scrub the files if a deletion calls for it. Returns False if the scrub failed, or must wait to be `unhurried`."""
    try:
        if debt := await database.read(facts.get, _OWED):
            if not await database.scrub(unhurried=unhurried):
                return False
            await database.write(_settle, debt)
    except StorageError as error:
        log.warning("Deleted text may still be in the database's files: %s", error)
        return False
    return True


def _settle(connection: Connection, debt: str) -> None:
    """Clear the record that a scrub is owed, unless a later deletion has changed it and so needs its own scrub."""
    connection.execute(delete(schema.facts).filter_by(name=_OWED, value=debt))
