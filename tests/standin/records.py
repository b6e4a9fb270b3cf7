"""What the stand-in remembers. Times are `time.perf_counter()` readings."""

import asyncio
import time
from dataclasses import dataclass, field

from tests.standin.waiting import PATIENCE

EPHEMERAL = 1 << 6
LOADING = 1 << 7


@dataclass(frozen=True)
class Channel:
    id: int
    guild_id: int
    parent_id: int | None = None  # Set for a thread.
    is_voice: bool = False


@dataclass(eq=False)
class Message:
    id: int
    channel: Channel
    body: dict  # The JSON that the bot sent, with its later edits applied.
    files: dict[str, bytes]
    interaction_id: int | None = None  # Set for a reply or a followup.
    edits: list[dict] = field(default_factory=list)
    pinned: bool = False
    deleted: bool = False
    created_at: float = field(default_factory=time.perf_counter)
    written_at: float = field(default_factory=time.perf_counter)  # When it was made, or last edited.

    @property
    def private(self):
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def text(self):
        """The content and all the words of the embeds."""
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or ():
            parts += [embed.get("author", {}).get("name"), embed.get("title"), embed.get("description")]
            parts += [each[key] for each in embed.get("fields", ()) for key in ("name", "value")]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def components(self):
        """The JSON of each button and menu."""
        return [component for row in self.body.get("components") or () for component in row["components"]]


@dataclass(eq=False)
class Interaction:
    id: int
    channel: Channel
    payload: dict
    source: Message | None = None  # The message whose component was used.
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    callback: dict | None = None  # The JSON of the first response.
    original: Message | None = None  # The message that the first response made or updated.
    answer: Message | None = None  # The first message with something in it: after a deferral, an edit or a followup.
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def reply(self, *, seconds=PATIENCE):
        """Wait for `answer`, or raise `TimeoutError`."""
        async with asyncio.timeout(seconds):
            await self.answered.wait()
        return self.answer

    def answer_with(self, message):
        self.answer = self.answer or message
        self.answered.set()


@dataclass
class Call:
    """One HTTP request from the bot."""

    route: str  # A key of `rest.ROUTES`.
    channel_id: int | None
    status: int | None = None  # None while it is under way, or if the connection was dropped.
    at: float = field(default_factory=time.perf_counter)
