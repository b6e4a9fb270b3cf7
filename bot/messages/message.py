"""A message as plain data, so that it can be stored until it is sent."""

import gzip
import math
import textwrap
from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal

from bot.messages.markdown import clip

CONTROL_ID_LIMIT = 100
TITLE_LIMIT = 256
DESCRIPTION_LIMIT = 4096
FIELD_LIMIT = 1024
LABEL_LIMIT = 80
OPTION_LIMIT = 100
TYPED_LIMIT = 6000
OPTIONS_PER_MENU = 25
BUTTONS_PER_ROW = 5
ROWS_PER_MESSAGE = 5
BUTTONS_PER_MESSAGE = BUTTONS_PER_ROW * ROWS_PER_MESSAGE
UPLOAD_LIMIT = 8_000_000

_BUTTONS_ACROSS_A_PHONE = 3
_FOOTER_ROOM = 500
_EMBEDS_PER_MESSAGE = 10
_EMBED_TEXT_PER_MESSAGE = 5200  # Under Discord's 6,000, for a prompt grows when it is redrawn with other options.


class Colour(IntEnum):
    PLAIN = 0x80848E
    ROUND = 0x5865F2
    PROMPT = 0xF0B232
    SAFE = 0x23A55A
    HURT = 0xDA373C


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    value: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Embed:
    title: str = ""
    description: str = ""
    fields: tuple[Field, ...] = ()
    colour: int = Colour.PLAIN
    footer: str = ""
    image: str | None = None
    """The name of an attached file."""

    def __len__(self) -> int:
        return sum(map(len, self.texts))

    @property
    def texts(self) -> tuple[str, ...]:
        fields = (text for each in self.fields for text in (each.name, each.value))
        return (self.title, self.description, *fields, self.footer)


@dataclass(frozen=True, slots=True, kw_only=True)
class Button:
    id: str
    label: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    emoji: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class MenuOption:
    value: str
    label: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class SelectMenu:
    id: str
    placeholder: str
    options: tuple[MenuOption, ...]
    several: bool = False
    """Any number can be picked, or none."""
    most: int = 1
    """The most options that can be picked, the least being one. Ignored if `several` is set."""


Row = tuple[Button, ...] | SelectMenu


@dataclass(frozen=True, slots=True)
class File:
    name: str
    content: str | bytes
    """Bytes cannot be stored in a dispatch, so a file sent that way must be text."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Message:
    content: str = ""
    embeds: tuple[Embed, ...] = ()
    rows: tuple[Row, ...] = ()
    pings: tuple[int, ...] = ()
    """The only users whom it may notify."""
    files: tuple[File, ...] = ()

    @property
    def control_ids(self) -> list[str]:
        return [each.id for row in self.rows for each in ((row,) if isinstance(row, SelectMenu) else row)]


def text_file(name: str, text: str) -> File:
    """Make a file of this text, gzipped if it is too large to upload."""
    data = text.encode()
    return File(name, text) if len(data) <= UPLOAD_LIMIT else File(f"{name}.gz", gzip.compress(data))


def embed(title: str, lines: Iterable[str], colour: int = Colour.PLAIN, *, footer: str = "") -> Embed:
    """An embed that fits, if need be without its last lines."""
    description = fit_lines(lines, DESCRIPTION_LIMIT)
    return Embed(
        title=clip(title, TITLE_LIMIT), description=description, colour=colour, footer=clip(footer, _FOOTER_ROOM)
    )


def whole_embeds(title: str, lines: Iterable[str], colour: int = Colour.PLAIN) -> Iterator[Embed]:
    """As many embeds as it takes to leave nothing out."""
    page = ""
    for line in (part for each in lines for part in textwrap.wrap(each, DESCRIPTION_LIMIT - 1) or [""]):
        if len(page) + len(line) > DESCRIPTION_LIMIT:
            yield Embed(title=title, description=page.strip(), colour=colour)
            title = page = ""
        page += f"{line}\n"
    if page.strip():
        yield Embed(title=title, description=page.strip(), colour=colour)


def field(name: str, lines: Iterable[str], limit: int = FIELD_LIMIT) -> Field:
    return Field(clip(name, TITLE_LIMIT), fit_lines(lines, limit))


def fit_lines(lines: Iterable[str], limit: int) -> str:
    kept = list(lines)
    if len(text := "\n".join(kept)) <= limit:
        return text
    text = clip(text, limit - 24)
    whole = text.rpartition("\n")[0] or text
    left_out = len(kept) - whole.count("\n") - 1
    return f"{whole}\n… and {left_out} more lines" if left_out > 0 else whole


def button_rows(buttons: Sequence[Button], per_row: int = BUTTONS_PER_ROW) -> list[Row]:
    return [tuple(buttons[start : start + per_row]) for start in range(0, len(buttons), per_row)]


def button_grid(buttons: Sequence[Button], rows: int = ROWS_PER_MESSAGE) -> list[Row]:
    """Lay buttons out three to a row, since a phone wraps long rows raggedly, or wider if needed to fit in `rows`."""
    return button_rows(buttons, max(_BUTTONS_ACROSS_A_PHONE, math.ceil(len(buttons) / rows)))


def with_button(message: Message, button: Button) -> Message | None:
    """The message with one more button at its end, or None if it has no room."""
    rows = message.rows
    if rows and isinstance(last := rows[-1], tuple) and len(last) < BUTTONS_PER_ROW:
        return replace(message, rows=(*rows[:-1], (*last, button)))
    return replace(message, rows=(*rows, (button,))) if len(rows) < ROWS_PER_MESSAGE else None


def fits(embeds: Sequence[Sized]) -> bool:
    return len(embeds) <= _EMBEDS_PER_MESSAGE and sum(map(len, embeds)) <= _EMBED_TEXT_PER_MESSAGE


def in_messages(embeds: Iterable[Embed]) -> Iterator[Message]:
    """As few messages as hold these embeds, in order."""
    batch: list[Embed] = []
    for each in embeds:
        if batch and not fits([*batch, each]):
            yield Message(embeds=tuple(batch))
            batch = []
        batch.append(each)
    if batch:
        yield Message(embeds=tuple(batch))
