"""Where on Discord something happens, and which servers are this process's."""

from dataclasses import dataclass

SHARD_SHIFT = 22
"""Discord gives a server to the shard `(id >> 22) % count`."""


@dataclass(frozen=True, slots=True)
class Place:
    guild: int
    channel: int
    parent: int | None = None
    """The channel that a thread or forum post belongs to."""

    @property
    def channels(self) -> tuple[int, ...]:
        """The channels whose choices apply here, the nearest first."""
        return (self.channel,) if self.parent is None else (self.channel, self.parent)

    def link_to(self, message_id: int | None = None) -> str:
        return f"https://discord.com/channels/{self.guild}/{self.channel}" + (f"/{message_id}" if message_id else "")


@dataclass(frozen=True, slots=True)
class Shards:
    """The part of a sharded bot that this process runs. With no `ids`, all of it."""

    count: int = 1
    ids: tuple[int, ...] | None = None

    def __str__(self) -> str:
        return "all" if self.ids is None else f"{','.join(map(str, self.ids))} of {self.count}"
