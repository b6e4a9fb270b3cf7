"""Checking, backing up and restoring a database from outside the running bot. A backup is always a SQLite file."""

import asyncio
from pathlib import Path

from bot.errors import StartupError, StorageError
from bot.store import restores
from bot.store.backends import backend_for
from bot.store.backends.base import Backend, backup_path
from bot.store.backends.postgres import Postgres
from bot.store.backends.sqlite import Sqlite
from bot.store.failures import as_startup_errors, as_storage_errors
from bot.store.revisions import latest_revision


async def describe(url: str) -> str:
    """Say what state the database is in, without changing it. Raise `StartupError` if the bot would refuse it."""
    backend = backend_for(url)
    with as_startup_errors(backend.name):
        backend.require_writable()
        revision = await backend.check()
        if isinstance(backend, Postgres):
            await backend.rehearse()
    if revision is None:
        return f"{backend.name} will be set up at the first run."
    if revision != latest_revision():
        return f"{backend.name} will be backed up and upgraded at the next run."
    return f"{backend.name} is up to date."


async def back_up(url: str, target: Path | None = None) -> Path:
    """Back up to a new file, or into a folder, and return the file."""
    backend = backend_for(url)
    with as_startup_errors(backend.name):
        if await backend.check() is None:
            raise StartupError(f"{backend.name} holds nothing to back up. Is this the bot's folder and config?")
    try:
        with as_storage_errors():
            target = await asyncio.to_thread(_choose_file, target, backend.backup_folder)
            await backend.back_up(target)
    except StorageError as error:
        raise StartupError(f"The backup was not made: {error}.") from None
    return target


async def restore(url: str, source: Path) -> Path | None:
    """Replace the database with a backup. Return where the old one was put, if there was one."""
    backend = backend_for(url)
    await _require_data(Sqlite(source))
    with as_startup_errors(backend.name):
        replaced = await backend.restore(source)
        await _mark_restored(backend)
    return replaced


async def _mark_restored(backend: Backend) -> None:
    engine = backend.engine(writes=True)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(restores.mark)
    finally:
        await engine.dispose()


async def copy_to_postgres(url: str, postgres_url: str) -> None:
    source, target = backend_for(url), backend_for(postgres_url)
    if not isinstance(source, Sqlite):
        raise StartupError("The config must still name the SQLite file to copy from. Change its `url` afterwards.")
    if not isinstance(target, Postgres):
        raise StartupError("Give the database to copy into as postgresql://user:password@host/database.")
    await _require_data(source)
    # A move made during the copy would be left behind, so the bot must be stopped.
    with as_startup_errors(target.name), source.claim():
        await target.restore(source.path)


async def _require_data(file: Sqlite) -> None:
    with as_startup_errors(file.name):
        if await file.check() is None:
            raise StartupError(f"{file.name} is missing or empty, so nothing was changed.")


def _choose_file(target: Path | None, default_folder: Path) -> Path:
    if target is None or target.is_dir():
        return backup_path(target or default_folder, "backup")
    if target.exists():
        raise StartupError(f"{target} already exists, and a backup overwrites nothing. Choose another name.")
    return target
