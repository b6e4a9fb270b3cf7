"""Takes up the fights of a restored backup, whose channels still show what came after it."""

from bot.fights import prompt_posts
from bot.fights.referee import Referee
from bot.fights.trackers import Trackers
from bot.messages.message import Message
from bot.store import encounters, posts, prompts, restores
from bot.store.database import Connection
from bot.store.posts import Post

_NOTICE = Message(
    content="The host has restored a backup, so this fight is back where it stood then. "
    "The tracker shows it, and any later moves must be made again."
)


async def announce(referee: Referee, trackers: Trackers) -> None:
    """Store a notice and the open prompts of each such fight, for the outbox to find as it starts."""
    for fight_id in await referee.database.read(restores.unannounced, referee.shards):
        await referee.database.write(_store_posts, fight_id)
        trackers.pin_again(fight_id)  # It was unpinned if the fight ended after the backup.


def _store_posts(connection: Connection, fight_id: int) -> None:
    fight = encounters.by_id(connection, fight_id)
    if fight is None:
        return
    to_post = [Post(place=fight.place, fight=fight.id, message=_NOTICE)]
    for wait in prompts.of_fight(connection, fight_id).values():
        prompt = fight.state.prompt(wait.prompt)
        # One with no message is still among the waiting posts.
        if prompt and wait.message and not prompt.suspended:
            to_post.append(prompt_posts.reminder_post(fight, prompt, None if wait.stopped else wait.due_at))
    posts.add(connection, to_post)
    restores.mark_announced(connection, fight_id)
