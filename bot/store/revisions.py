"""Which revision of the schema a database has, and bringing it up to date."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from bot.errors import StartupError
from bot.store.schema import metadata

MIGRATIONS = Path(__file__).with_name("migrations")


def latest_revision() -> str:
    return next(ScriptDirectory(MIGRATIONS).walk_revisions()).revision


def read_revision(connection: Connection, database_name: str) -> str | None:
    """Return the database's revision, or None if it is empty. Refuse one that this release does not know."""
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is None:
        if inspect(connection).get_table_names():
            raise StartupError(
                f"{database_name} holds tables that are not Riposte's, and was left as it is. "
                "Give Riposte a database of its own with `url` under [database]."
            )
    elif revision not in {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}:
        raise StartupError(
            f"{database_name} was written by a newer Riposte (schema {revision}), and was left as it is. "
            "Upgrade Riposte, or bring back a backup from before the upgrade with `riposte restore FILE`."
        )
    return revision


def create_schema(connection: Connection) -> None:
    """Fill an empty database, which is quicker than replaying its history."""
    metadata.create_all(connection, checkfirst=False)
    MigrationContext.configure(connection).stamp(ScriptDirectory(MIGRATIONS), "head")


def migrate(connection: Connection, revision: str = "head") -> None:
    """Run the migrations inside the caller's transaction."""
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
