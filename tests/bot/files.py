"""Looking into the database's own files."""

import sqlite3
from contextlib import closing


def on_disk(table, *words):
    """Those of the words that are anywhere in the file or its write-ahead log, in any case."""
    data = b"".join(each.read_bytes() for each in table.database.parent.glob("riposte.db*")).lower()
    return {word for word in words if word.lower().encode() in data}


def rows(table):
    """Every row of every table that has any, by table."""
    with closing(sqlite3.connect(table.database)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: found for name in names if (found := database.execute(f"SELECT * FROM {name}").fetchall())}
