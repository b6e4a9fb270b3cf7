"""What is known of the messages that carry prompts, in the minutes after they are sent.

It only saves messages and calls. Once it is forgotten, as at a restart, a prompt is edited through its channel and a
result is posted below it.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.messages.reply import Reply
from bot.store.dispatches import Dispatch

# After this, talk has probably pushed a prompt off the screen. An interaction's token lasts three times as long.
_SECONDS = 5 * 60
_REMEMBERED = 2048


class RecentPrompts:
    def __init__(self, now: Callable[[], float]) -> None:
        self.senders: TTLCache[int, Reply] = TTLCache(_REMEMBERED, _SECONDS, now)
        """By message, the interaction through which it was sent, and can be edited."""
        self._below_last_result: TTLCache[int, set[int]] = TTLCache(_REMEMBERED, _SECONDS, now)
        self._answering: set[Reply] = set()

    def note_shown(self, dispatch: Dispatch, message_id: int, reply: Reply | None) -> None:
        """Note that a dispatch is on show: in a new message, or in the place of one of these prompts."""
        if dispatch.prompt is None:
            self.senders.pop(message_id, None)
        elif reply:
            self.senders[message_id] = reply
        channel = dispatch.place.channel
        if dispatch.is_bare_prompt:
            self._below_last_result[channel] = {*self._below_last_result.get(channel, ()), message_id}
        else:
            self.keep_results_below(channel, message_id)

    def keep_results_below(self, channel: int, message_id: int) -> None:
        """Let no result take the place of this message, or of a prompt above it. Ids rise down the channel."""
        if prompts := self._below_last_result.get(channel):
            prompts -= {each for each in prompts if each <= message_id}

    def note_cleared(self, channel: int, message_id: int) -> None:
        """Note that a message's buttons are being taken off. That edit may come late, so no result can go there."""
        self._below_last_result.get(channel, set()).discard(message_id)

    def may_replace(self, channel: int, message_id: int, reply: Reply) -> bool:
        """Whether the result of `reply`'s move can take a prompt's place, and still come after every earlier result.

        Not while another press on that prompt is being answered, since that may yet draw it again. Nor where the
        press shows that a moderator has hidden the message's embeds, which an edit leaves hidden.
        """
        if reply.pressed and reply.is_press_on(message_id) and reply.pressed.flags.suppress_embeds:
            return False
        return message_id in self._below_last_result.get(channel, ()) and not self.is_contested(message_id, reply)

    def is_contested(self, message_id: int, reply: Reply) -> bool:
        """Whether a press on this message, other than `reply`'s, is being answered."""
        return any(each.is_press_on(message_id) for each in self._answering if each is not reply)

    @contextmanager
    def answering(self, reply: Reply) -> Iterator[None]:
        """Keep an interaction in mind for as long as it is being answered."""
        self._answering.add(reply)
        try:
            yield
        finally:
            self._answering.remove(reply)
