"""Copies every row between a SQLite file and PostgreSQL, when both have the same revision of the schema.

The counters behind numbered rows go too: buttons carry those numbers, so even a deleted row's is never used again.
"""

from typing import Any

from sqlalchemy import Boolean, Column, Connection, MetaData, Table, column, delete, func, insert, select, table

from bot.store.schema import metadata

_ROWS_AT_ONCE = 500
SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def holds_rows(connection: Connection) -> bool:
    """Whether anything is stored besides the facts that a bot notes about itself as it starts."""
    tables = (each for each in metadata.sorted_tables if each.name != "facts")
    return any(connection.scalar(select(select(each).exists())) for each in tables)


def to_postgres(postgres: Connection, sqlite: Connection) -> None:
    for each in _tables(sqlite):
        postgres.execute(delete(each))
        _copy_rows(each, sqlite, postgres)
    for name, last in sqlite.execute(select(SQLITE_COUNTERS).where(SQLITE_COUNTERS.c.seq > 0)):
        postgres.execute(select(func.setval(func.pg_get_serial_sequence(name, "id"), last)))


def to_sqlite(postgres: Connection, sqlite: Connection) -> None:
    for each in _tables(sqlite):
        _copy_rows(each, postgres, sqlite)
        if "id" in each.c and (sequence := postgres.scalar(select(func.pg_get_serial_sequence(each.name, "id")))):
            last = postgres.exec_driver_sql(f"SELECT last_value FROM {sequence}").scalar()
            set_counter(sqlite, each.name, last)


def set_counter(sqlite: Connection, table_name: str, last: int | None) -> None:
    """Set a SQLite table's autoincrement counter, so that new ids come after `last`."""
    sqlite.execute(delete(SQLITE_COUNTERS).where(SQLITE_COUNTERS.c.name == table_name))
    sqlite.execute(insert(SQLITE_COUNTERS).values(name=table_name, seq=last))


def _tables(sqlite: Connection) -> list[Table]:
    """Return the tables as the file has them, which before a migration is not as `schema.py` does."""
    found = MetaData()
    found.reflect(sqlite, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def _copy_rows(of: Table, source: Connection, target: Connection) -> None:
    # Plain columns, so that PostgreSQL is not told to cast to SQLite's narrower types.
    plain = table(of.name, *(column(each.name, _portable_type(each)) for each in of.c))
    with source.execute(select(plain).execution_options(yield_per=_ROWS_AT_ONCE)) as result:
        for rows in result.partitions():
            target.execute(insert(plain), [row._asdict() for row in rows])


def _portable_type(of: Column[Any]) -> Boolean | None:
    return Boolean() if isinstance(of.type, Boolean) else None
