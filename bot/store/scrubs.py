"""A deletion notes that the files must be scrubbed, so that a scrub which fails or is cut short is made later."""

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
    """Make any scrub that is owed. False if it is still owed, for it failed or must wait until there is no hurry."""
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
    """Strike off this debt alone. A deletion that came meanwhile has changed the value, and needs its own scrub."""
    connection.execute(delete(schema.facts).filter_by(name=_OWED, value=debt))
