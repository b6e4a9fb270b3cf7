"""Events as embeds: the outcome first, then each roll with its reasons, then the health track."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from bot.messages.markdown import Link, clip, escape, prose
from bot.messages.message import DESCRIPTION_LIMIT, FIELD_LIMIT, Colour, Embed, embed, field
from bot.render.dice import NO_PICTURES, Pictures, dice_faces, faces_of
from rules import Event, Health, Remark, Roll, Sum, Term, with_names

Names = Callable[[int], str]
Note = str | Link
"""The words that go with a move, or a link to the post that has them."""

_COLOURS = {"hit": Colour.HURT, "miss": Colour.SAFE, "round": Colour.ROUND}
_EXCHANGE_ROOM = 4600
_NOTE_ROOM = 2400  # Escaping can double a note, which would crowd out the rolls beside it.


def event_embeds(events: Sequence[Event], names: Names, note: Note | None, pictures: Pictures) -> list[Embed]:
    """Each exchange has an embed of its own, and lesser events share one."""
    embeds: list[Embed] = []
    for exchanges, run in groupby(events, key=is_exchange):
        if exchanges:
            for event in run:
                embeds.append(_exchange(event, names, None if embeds else note, pictures))
        else:
            embeds += _shared_embeds(list(run), names, None if embeds else note)
    return embeds


def is_exchange(event: Event) -> bool:
    return event.kind in ("hit", "miss") or any(_is_shown_roll(step) for step in event.steps)


def _is_shown_roll(step: object) -> bool:
    # A round's own lines give initiative, in order.
    return isinstance(step, Roll) and step.kind != "initiative"


def _exchange(event: Event, names: Names, note: Note | None, pictures: Pictures) -> Embed:
    opening, sections = _sections(event, names, pictures)
    made = embed(headline(event, names), [*quoted(note), *opening], _COLOURS.get(event.kind, Colour.PLAIN))
    room = min(FIELD_LIMIT, (_EXCHANGE_ROOM - len(made)) // max(1, len(sections)))
    for plainer in (NO_PICTURES, None):  # A huge pool loses its pictures first, and then its faces.
        if not all(each.fits(room) for each in sections):
            _, shorter = _sections(event, names, plainer)
            sections = [each if each.fits(room) else short for each, short in zip(sections, shorter, strict=True)]
    return replace(made, fields=tuple(field(each.heading, each.lines, room) for each in sections))


def _shared_embeds(events: list[Event], names: Names, note: Note | None) -> Iterator[Embed]:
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


def quoted(note: Note | None) -> list[str]:
    """A note as a block quote, clipped to leave room for the rest of its embed."""
    return [clip("\n".join(quoted_in_full(note)), _NOTE_ROOM)] if note else []


def quoted_in_full(note: Note | None) -> list[str]:
    if isinstance(note, Link):
        return [f"> {note}"]
    return [f"> {escape(line)}" for line in (note or "").splitlines()]


@dataclass(slots=True)
class _StepText:
    """A roll with the remarks that follow from it, or someone's health."""

    heading: str
    lines: list[str]

    def fits(self, room: int) -> bool:
        return len("\n".join(self.lines)) < room


def _sections(event: Event, names: Names, pictures: Pictures | None) -> tuple[list[str], list[_StepText]]:
    """Split an event's steps into its opening remarks, and a section for each roll or health track.

    With `pictures` of None, the dice are left out altogether.
    """
    opening: list[str] = []
    sections: list[_StepText] = []
    for step in sorted(event.steps, key=lambda each: isinstance(each, Remark) and each.aftermath):
        if isinstance(step, Remark):
            (sections[-1].lines if sections else opening).append(prose(with_names(step.text, names)))
        elif isinstance(step, Health):
            sections.append(_StepText(f"{escape(names(step.seat))}'s health", [health_text(step)]))
        elif _is_shown_roll(step):
            faces = f"{dice_faces(faces_of(step), pictures)} → " if step.dice and pictures is not None else ""
            lines = [escape(str(each)) for each in map(_readable, step.sums) if each.explains]
            lines.append(f"{faces}{escape(step.arithmetic)}{' (typed)' if step.typed else ''}")
            sections.append(_StepText(escape(with_names(step.heading, names)), lines))
    return opening, sections


def _readable(parts: Sum) -> Sum:
    """Merge terms with no reason, such as a hidden foe's traits, into one. Beside a pool's other terms it is "base"."""
    bare, explained = [each for each in parts.terms if not each.reason], [each for each in parts.terms if each.reason]
    if not bare:
        return parts
    is_pool = parts.label[:1].isdecimal()
    base = Term(sum(each.value for each in bare), "base" if is_pool and explained else "")
    return Sum(parts.label, (base, *explained))


def step_lines(event: Event, names: Names) -> list[str]:
    """The steps as running text, a line for each roll."""
    opening, sections = _sections(event, names, NO_PICTURES)
    return [*opening, *(f"**{each.heading}**: {' · '.join(each.lines)}" for each in sections)]


def health_text(health: Health) -> str:
    track = f"`{health.track}` " if health.track else ""
    return f"{track}{health.word}" + (f" (−{-health.penalty})" if health.penalty else "")
