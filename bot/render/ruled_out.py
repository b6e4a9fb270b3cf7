"""The defenses that are ruled out: one line on a prompt, and their reasons a press away."""

from collections.abc import Sequence

from bot.messages.markdown import escape, prose
from bot.messages.message import Message, embed

WHY_NOT = "Why not?"

Reasons = Sequence[tuple[str, str]]
"""Each defense's name, and why it is not open."""


def ruled_out_line(reasons: Reasons) -> str:
    return f"*Ruled out: {escape(', '.join(dict(reasons)))}*" if reasons else ""


def reasons_message(reasons: Reasons) -> Message:
    lines = [f"**{escape(name)}** · {prose(reason)}" for name, reason in reasons]
    return Message(embeds=(embed("Ruled out", lines or ["Nothing is ruled out any longer."]),))
