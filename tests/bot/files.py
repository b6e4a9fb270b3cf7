"""Looking into the database's own files."""

import re
import sqlite3
import zlib
from contextlib import closing, suppress

_ZLIB_HEADER = re.compile(b"\x78[\x01\x5e\x9c\xda]")  # The second byte depends on the level.
_STEP = 64


def _inflated(data):
    """What can be read of every compressed value, even of one that is cut short or partly overwritten."""
    for header in _ZLIB_HEADER.finditer(data):
        stream, at = zlib.decompressobj(), header.start()
        with suppress(zlib.error):
            while at < len(data) and not stream.eof:
                yield stream.decompress(data[at : at + _STEP])
                at += _STEP


def on_disk(table, *words):
    """Those of the words that are anywhere in the file or its write-ahead log, in any case, compressed or not."""
    data = b"".join(each.read_bytes() for each in table.database.parent.glob("riposte.db*"))
    data = (data + b"".join(_inflated(data))).lower()
    return {word for word in words if word.lower().encode() in data}


def rows(table):
    """Every row of every table that has any, by table."""
    with closing(sqlite3.connect(table.database)) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {name: found for name in names if (found := database.execute(f"SELECT * FROM {name}").fetchall())}
