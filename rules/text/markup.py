"""Turning text pasted from a book, a wiki or a forum into plain lines.

Every pattern here looks a bounded way ahead, or never backs up, so the work is linear in the text.
"""

import html
import re
import unicodedata
from itertools import pairwise

from rules.text.names import clean

_TAGS = "b|i|u|s|size|color|colour|font|center|left|right|indent|url|img|quote|code|spoiler|list|ul|ol|table|h[1-6]"
_FILLED = "●•⬤⚫◉■◆"
_EMPTY = "○◯⚪◦□◇"

_LINE_BREAK = re.compile(r"\[(?:\*|br|hr|/?li|/?tr)\]|</?(?:br|hr|p|li|tr|div|h[1-6])\b[^<>\n]{0,200}>", re.IGNORECASE)
_CELL_BREAK = re.compile(r"[\[<]/?t[dh][\]>]|\t", re.IGNORECASE)
_TAG = re.compile(rf"\[/?(?:{_TAGS})(?:=[^\[\]\n]{{0,200}})?\]|</?[a-z][^<>\n]{{0,200}}>", re.IGNORECASE)
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,100}\|)?([^\[\]|\n]{1,100})\]\]")
_MARKDOWN_LINK = re.compile(r"\[([^\[\]\n]{1,100})\]\((?:http|/|#)[^()\s]{0,300}\)")
_CODE_BLOCK = re.compile(r"^```\w*+$|\x1b\[[\d;]{0,30}[mK]", re.MULTILINE)  # Its fences and colors.
_EMPHASIS = re.compile(r"(\*{1,3})(\w[^*]{0,300}+)\1")
_DECORATION = re.compile(r"'{2,}+|`|~~|={2,}+|\ufe0f")
_BULLET = re.compile(r"^(?:[#>]++ ?|[-–—+*] |[•·▪◦‣](?= ?[^\W\d])|\d{1,2}[.)] | )++")
_RULE = re.compile(r"[-–—=*:|+ ]*+")
_ASTERISKS = re.compile(r"(?<=[\w:)] )\*++(?![\w/])")
_DOT_BETWEEN = re.compile(r"(?<=[\d)]) • (?=[^\W\d])| · ")
_DOTS = re.compile(rf"[{_FILLED}{_EMPTY}](?: ?[{_FILLED}{_EMPTY}])*+(?:[oO]++\b)?")
_NUMBER_CELL = re.compile(r"\d[\d/ ]*+(?:\(.*)?")
_PUNCTUATION = str.maketrans({"[": "(", "]": ")", "−": "-", "–": "-", "—": "-", "’": "'", "_": " "})


def plain_lines(text: str) -> list[str]:
    """The text's lines with no markup, dots counted and tables unfolded. Blank lines stay, as empty strings."""
    text = "\n".join(unicodedata.normalize("NFKC", text).splitlines())
    text = _CELL_BREAK.sub("|", _LINE_BREAK.sub("\n", _CODE_BLOCK.sub("", text)))
    text = _MARKDOWN_LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", _TAG.sub("", text)))
    rows: list[list[str]] = []
    for raw in text.split("\n"):
        line = clean(html.unescape(raw))
        if line and _RULE.fullmatch(line):
            continue
        cells = _cells(line)
        if rows and _are_ratings_of(cells, rows[-1]):
            rows[-1] = [f"{name} {rating}" for name, rating in zip(rows[-1], cells, strict=True)]
        else:
            rows.append(cells)
    return [_joined(cells) for cells in rows]


def _cells(line: str) -> list[str]:
    line = _DECORATION.sub("", _EMPHASIS.sub(r"\2", line))
    line = _BULLET.sub("", line).translate(_PUNCTUATION)
    cells = (" ".join(_count_dots(cell).split()) for cell in line.split("|"))
    return [cell for cell in cells if cell]


def _count_dots(text: str) -> str:
    text = _DOT_BETWEEN.sub(", ", _ASTERISKS.sub(lambda stars: "●" * len(stars[0]), text))
    return _DOTS.sub(lambda dots: f" {sum(dot in _FILLED for dot in dots[0])} ", text)


def _are_ratings_of(cells: list[str], above: list[str]) -> bool:
    """Whether this is a row of numbers under a row of names."""
    return (
        0 < len(cells) == len(above)
        and all(_NUMBER_CELL.fullmatch(cell) for cell in cells)
        and all(len(name) < 100 and name.rstrip(":")[-1:].isalpha() for name in above)
    )


def _joined(cells: list[str]) -> str:
    """A table row as a line: a number, or whatever follows a colon, belongs to the cell before it."""
    parts = cells[:1]
    for before, cell in pairwise(cells):
        parts += [" " if before.endswith(":") or _NUMBER_CELL.fullmatch(cell) else ", ", cell]
    return "".join(parts)
