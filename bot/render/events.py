"""Events as embeds: the outcome first, then each roll with its reasons, then the health track."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from bot.render.message import DESCRIPTION_LIMIT, Colour, Embed, embed
from bot.render.text import escape, prose
from rules import Event, Health, Remark, Roll
from rules.core.events import Sum, with_names

Names = Callable[[int], str]

_COLOURS = {"hit": Colour.HURT, "miss": Colour.SAFE, "round": Colour.ROUND}
_MARKS = {"+": "✓", "x": "✗", ".": ""}


def event_embeds(events: Sequence[Event], names: Names, note: str | None = None) -> list[Embed]:
    """Each exchange has an embed of its own, and lesser events share one."""
    embeds: list[Embed] = []
    for exchanges, run in groupby(events, key=_is_exchange):
        if exchanges:
            embeds += [_exchange(each, names, None if embeds or place else note) for place, each in enumerate(run)]
        else:
            embeds += _lesser(list(run), names, None if embeds else note)
    return embeds


def _is_exchange(event: Event) -> bool:
    return event.kind in ("hit", "miss") or any(_is_shown_roll(step) for step in event.steps)


def _is_shown_roll(step: object) -> bool:
    # A round's own lines give initiative, in order.
    return isinstance(step, Roll) and step.kind != "initiative"


def _exchange(event: Event, names: Names, note: str | None) -> Embed:
    lines = [*quoted(note), *step_lines(event, names)]
    if sum(len(line) + 1 for line in lines) > DESCRIPTION_LIMIT:
        lines = [*quoted(note), *step_lines(event, names, faces=False)]
    return embed(headline(event, names), lines, _COLOURS.get(event.kind, Colour.PLAIN))


def _lesser(events: list[Event], names: Names, note: str | None) -> Iterator[Embed]:
    colour = Colour.ROUND if any(each.kind == "round" for each in events) else Colour.PLAIN
    lines: list[str] = []
    for place, event in enumerate(events):
        block = [f"**{headline(event, names)}**", *quoted(None if place else note), *step_lines(event, names)]
        if lines and sum(len(line) + 1 for line in (*lines, *block)) > DESCRIPTION_LIMIT:
            yield embed("", lines, colour)
            lines = []
        lines += block
    yield embed("", lines, colour)


def headline(event: Event, names: Names) -> str:
    return escape(with_names(event.headline, names))


def quoted(note: str | None) -> list[str]:
    return [f"> {escape(note)}"] if note else []


def step_lines(event: Event, names: Names, *, faces: bool = True) -> list[str]:
    lines: list[str] = []
    for step in event.steps:
        if isinstance(step, Remark):
            lines.append(prose(with_names(step.text, names)))
        elif isinstance(step, Health):
            lines += [*([""] if lines else []), f"**{escape(names(step.seat))}** {health_text(step)}"]
        elif _is_shown_roll(step):
            lines += [*([""] if lines else []), *_roll_lines(step, names, faces=faces)]
    return lines


def _roll_lines(roll: Roll, names: Names, *, faces: bool) -> Iterator[str]:
    title, _, figures = escape(with_names(roll.heading, names)).rpartition(" · ")
    yield f"**{title}** · {figures}" if title else f"**{figures}**"
    yield from (escape(str(each)) for each in roll.sums if _explains(each))
    shown = f"{dice_faces(roll.dice, roll.marks)} → " if roll.dice and faces else ""
    yield f"{shown}{escape(roll.arithmetic)}{' (typed)' if roll.typed else ''}"


def _explains(parts: Sum) -> bool:
    """A bare number says nothing that the heading has not."""
    return len(parts.terms) > 1 or any(term.reason for term in parts.terms)


def dice_faces(faces: Sequence[int], marks: str) -> str:
    """Successes are ticked and 1s crossed, so that no colour is needed to tell them apart."""
    return " ".join(f"`{face}{_MARKS[mark]}`" for face, mark in zip(faces, marks.ljust(len(faces), "."), strict=True))


def health_text(health: Health) -> str:
    track = f"`{health.track}` " if health.track else ""
    return f"{track}{health.word}" + (f" (−{-health.penalty})" if health.penalty else "")
