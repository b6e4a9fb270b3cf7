"""A stand-in for Discord that the benchmarks can wait on without polling, and that forgets as it goes."""

import asyncio
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

from benchmarks.results import Invalid
from tests.standin import GUILD_ID, PATIENCE, StandIn
from tests.standin.records import Call, Channel, Interaction, Message

T = TypeVar("T")

_CHANNELS_PER_SERVER = 10
_MESSAGES_KEPT = 20  # In each channel.
_INTERACTIONS_KEPT = 6 * 60  # Seconds. The bot edits a prompt through its interaction for five minutes.


class _Tap(list[T], Generic[T]):
    """Takes the place of one of the stand-in's lists, and hands each new record on instead of keeping it."""

    def __init__(self, receive: Callable[[T], None]) -> None:
        super().__init__()
        self._receive = receive

    def append(self, record: T) -> None:
        self._receive(record)


class Venue:
    def __init__(self, discord: StandIn, channels: int) -> None:
        self.discord = discord
        self.channels: list[Channel] = [
            discord.add_channel(guild_id=GUILD_ID + number // _CHANNELS_PER_SERVER) for number in range(channels)
        ]
        self.calls: list[Call] = []
        self.recent: defaultdict[int, deque[Message]] = defaultdict(deque)
        """Each channel's latest public messages, oldest first."""
        self.first_posts: dict[int, Message] = {}
        self.slowest_acknowledgement = 0.0
        self._activity: defaultdict[int | None, asyncio.Event] = defaultdict(asyncio.Event)
        self._answered: deque[Interaction] = deque()
        discord.calls, discord.messages = _Tap(self._on_call), _Tap(self._on_message)
        # A late acknowledgement is to be measured, not refused.
        discord.reply_seconds = PATIENCE

    def _on_call(self, call: Call) -> None:
        self.calls.append(call)
        self._activity[call.channel_id].set()

    def _on_message(self, message: Message) -> None:
        if message.private:
            return
        if self.first_posts.setdefault(message.channel.id, message) is message:
            return
        recent = self.recent[message.channel.id]
        recent.append(message)
        if len(recent) > _MESSAGES_KEPT:
            recent.popleft().body = {}

    async def until(self, channel: Channel, condition: Callable[[], T | None], what: str) -> T:
        """The first true value of a condition, which is tried after each of the bot's calls about the channel."""
        activity = self._activity[channel.id]
        try:
            async with asyncio.timeout(PATIENCE):
                while not (value := condition()):
                    activity.clear()
                    await activity.wait()
        except TimeoutError:
            raise Invalid(f"Waited {PATIENCE} s for {what}.") from None
        return value

    async def acknowledged(self, interaction: Interaction) -> float:
        """Wait for the first response, and return when it came."""
        at = await self.until(interaction.channel, lambda: interaction.acknowledged_at, "an acknowledgement")
        self.slowest_acknowledgement = max(self.slowest_acknowledgement, at - interaction.sent_at)
        self._answered.append(interaction)
        while self._answered[0].sent_at < at - _INTERACTIONS_KEPT:
            answer = self.discord.interactions.pop(self._answered.popleft().payload["token"]).answer
            if answer and answer.private:
                answer.body = {}
        return at

    def on_show(self, channel: Channel) -> dict[Message, str]:
        return {each: each.text for each in self.recent[channel.id]}

    def first_shown_after(self, interaction: Interaction, earlier: Mapping[Message, str]) -> float | None:
        """When something new was first shown after this interaction, in a new message or in one of the `earlier`.

        An edit that only takes a prompt away does not count.
        """
        written = (each for each in self.recent[interaction.channel.id] if each.written_at > interaction.sent_at)
        return min((each.written_at for each in written if each.text not in earlier.get(each, "")), default=None)
