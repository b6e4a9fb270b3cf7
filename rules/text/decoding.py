"""Getting text out of a file, however it was saved."""

import codecs
import re

from rules.errors import Refusal
from rules.text.names import quote

WHAT_TO_SEND = "Send stat text as .txt, an exported character (.toml) or a Foundry VTT actor (.json)."

_BINARIES = {
    "an image": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|....ftyp(?:hei|avi)", re.DOTALL
    ),
    "a PDF": re.compile(rb"%PDF-"),
    "a zip archive or an office document": re.compile(rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0"),
    "a compressed archive": re.compile(rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a|\xfd7zXZ"),
    "a rich text (RTF) document": re.compile(rb"\{\\rtf"),
}
# UTF-32's marks come first, as one of them begins with UTF-16's.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")  # Not Escape, which opens a color code.
_SAMPLE = 2_000


def decode(data: bytes, filename: str) -> str:
    """The file's text, with plain line ends and no byte-order mark."""
    for kind, signature in _BINARIES.items():
        if signature.match(data):
            raise Refusal(f"{quote(filename)} is {kind}. {WHAT_TO_SEND}")
    for encoding in _encodings(data):
        try:
            # Some Windows tools end a file with Ctrl-Z.
            text = data.decode(encoding).rstrip("\x1a")
        except UnicodeDecodeError:
            continue
        if not _CONTROL.search(text):
            return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(f"{quote(filename)} is not a text file, or is damaged. {WHAT_TO_SEND}")


def _encodings(data: bytes) -> tuple[str, ...]:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return (encoding,)
    # In UTF-16, every other byte of a Latin letter or a digit is zero.
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if max(even, odd) > min(len(data), _SAMPLE) // 8:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")
