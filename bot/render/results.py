"""A move's result as messages: in full, or with a line for each roll and a button that opens the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.messages.control_ids import control_id, read_control_id
from bot.messages.markdown import escape, prose
from bot.messages.message import Button, Embed, Message, in_messages, whole_embeds
from bot.render.dice import NO_PICTURES, Pictures, dice_faces, faces_of
from bot.render.events import Names, Note, event_embeds, headline, health_text, is_exchange, quoted_in_full, step_lines
from rules import Event, Health, Remark, Roll, with_names

SMALL = "-# "  # Discord's subtext.
_SHORT_NOTE = 500
_TEXT_ROOM = 1600  # Leaves room in a message's content for a ping and its deadline.


def in_full(events: Sequence[Event], names: Names, note: Note | None, pictures: Pictures) -> list[Message]:
    """A move's whole result as embeds. A long note comes first, in an embed of its own."""
    embeds: list[Embed] = []
    if isinstance(note, str) and len(note) > _SHORT_NOTE:
        embeds, note = list(whole_embeds("", quoted_in_full(note))), None

    def messages(shown: Pictures) -> list[Message]:
        return list(in_messages([*embeds, *event_embeds(events, names, note, shown)]))

    pictured = messages(pictures)
    # Pictures are not worth a further message.
    return min(pictured, messages(NO_PICTURES), key=len) if pictures and len(pictured) > 1 else pictured


def in_brief(events: Sequence[Event], names: Names, note: Note | None, pictures: Pictures) -> list[Message]:
    """A move's result with a line for each roll. It is plain text if that fits, so a ping can share the message."""
    lines = quoted_in_full(note)
    for event in _with_last_health(events):
        lines.append(f"**{headline(event, names)}**")
        steps = list(_brief_steps(event, names, pictures)) if is_exchange(event) else step_lines(event, names)
        is_order = event.kind == "round" and steps
        lines += (SMALL + each for each in ([" · ".join(steps)] if is_order else steps))
    messages = as_text(lines)
    return in_brief(events, names, note, NO_PICTURES) if pictures and messages[0].embeds else messages


def as_text(lines: Sequence[str]) -> list[Message]:
    """Lines as one plain message or, if they are too long for that, as embeds."""
    text = "\n".join(lines)
    return [Message(content=text)] if len(text) <= _TEXT_ROOM else list(in_messages(whole_embeds("", lines)))


def _with_last_health(events: Sequence[Event]) -> Iterator[Event]:
    """The events, keeping only each combatant's last health step, so that several hits report health once."""
    last = {step.seat: step for event in events for step in event.steps if isinstance(step, Health)}
    for event in events:
        steps = (each for each in event.steps if not isinstance(each, Health) or each is last[each.seat])
        yield replace(event, steps=tuple(steps))


def _brief_steps(event: Event, names: Names, pictures: Pictures) -> Iterator[str]:
    for step in sorted(event.steps, key=lambda each: isinstance(each, Remark) and each.aftermath):
        if isinstance(step, Roll):
            yield _roll_line(step, pictures)
        elif isinstance(step, Health):
            yield f"{escape(names(step.seat))}: {health_text(replace(step, track=''))}"
        elif not step.is_working:
            yield prose(with_names(step.text, names))


def _roll_line(roll: Roll, pictures: Pictures) -> str:
    faces = dice_faces(faces_of(roll), pictures, compact=True)
    parts = (
        escape(roll.kind.capitalize()),
        f"vs {roll.difficulty}" if faces and roll.difficulty is not None else "",
        faces,
        f"→\N{NO-BREAK SPACE}{roll.result}",
        "(typed)" if roll.typed else "",
    )
    return " ".join(filter(None, parts))


def breakdown_button(fight: int, move: int) -> Button:
    return Button(id=control_id("breakdown", fight, move), label="Breakdown")


def breakdown_among(controls: Sequence[str]) -> Button | None:
    """The Breakdown button, rebuilt from its id if that is among these control ids."""
    found = (read[1] for each in controls if (read := read_control_id(each)) and read[0] == "breakdown")
    return next((breakdown_button(*map(int, args)) for args in found), None)
