"""Makes the commands that a message names tappable."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from discord import app_commands

from bot.messages.discord_calls import CONTENT_LIMIT
from bot.messages.message import DESCRIPTION_LIMIT, FIELD_LIMIT, Embed, Message, fits

_NAMED = re.compile(r"(?<![\\`])`/([a-z]+(?: [a-z]+)?)`")


@dataclass(frozen=True, slots=True)
class CommandLinks:
    """Turns `/command` names into links, except in titles, or with options, which a link cannot fill in."""

    ids: Mapping[str, int] = field(default_factory=dict)
    """By each command's full name, the id that Discord gave to it or to its group."""

    @classmethod
    def of(cls, tree: app_commands.CommandTree, synced: Iterable[app_commands.AppCommand]) -> Self:
        ids = {each.name: each.id for each in synced}
        names = (each.qualified_name for each in tree.walk_commands() if isinstance(each, app_commands.Command))
        return cls({name: ids[top] for name in names if (top := name.partition(" ")[0]) in ids})

    def added_to(self, message: Message) -> Message:
        """Return the message with its commands linked. Links are longer, so are left out where they would not fit."""
        embeds = tuple(map(self._in_embed, message.embeds))
        content = self._in_text(message.content, CONTENT_LIMIT)
        return replace(message, content=content, embeds=embeds if fits(embeds) else message.embeds)

    def _in_embed(self, embed: Embed) -> Embed:
        fields = tuple(replace(each, value=self._in_text(each.value, FIELD_LIMIT)) for each in embed.fields)
        return replace(embed, description=self._in_text(embed.description, DESCRIPTION_LIMIT), fields=fields)

    def _in_text(self, text: str, limit: int) -> str:
        linked = _NAMED.sub(self._link, text)
        return linked if len(linked) <= limit else text

    def _link(self, named: re.Match[str]) -> str:
        return f"</{named[1]}:{self.ids[named[1]]}>" if named[1] in self.ids else named[0]
