"""Lets a player pick a message of their own narration to be the note on their next move."""

import discord

from bot.fights import next_notes
from bot.fights.referee import checked_note
from bot.fights.running import checked
from bot.interactions.call import Call, Controls
from bot.interactions.commands import MessageCommand
from bot.messages.control_ids import control_id
from bot.messages.message import Button, Message
from bot.store import encounters
from bot.store.encounters import Narration
from rules import Refusal


async def set_aside(call: Call, post: discord.Message) -> None:
    if post.author.id != call.user and not (_is_proxied(post) and post.channel.id == call.place.channel):
        raise Refusal("Only a post of your own, or one made here through a bot such as Tupperbox, can be your note.")
    words = checked_note(post.content, keep_lines=True)
    if words is None:
        raise Refusal("That post has no text to use as a note.")
    fight = await _keep(call, Narration(words, post.jump_url))
    call.services.outbox.recent.keep_results_below(post.channel.id, post.id)
    drop = Button(id=control_id("unnote", fight), label="Never mind")
    said = "That post will be the note of your next attack, spell, defense or pass in this fight."
    await call.reply.private(Message(content=said, rows=((drop,),)))


def _is_proxied(post: discord.Message) -> bool:
    """Whether a webhook made the post, which hides who wrote it. A bot's answer to a command has a webhook's id too."""
    return post.webhook_id not in (None, post.application_id) and post.interaction_metadata is None


async def drop(call: Call, fight: str) -> None:
    await _keep(call, None, int(fight))
    await call.reply.replace(Message(content="Your next move will have no note but one that you type."))


async def _keep(call: Call, note: Narration | None, fight_id: int | None = None) -> int:
    """Store the note for the user's next move, or clear it with None. Returns the fight's id."""
    fights = call.services.fights
    async with fights.locked(call.place.channel) as running:
        fight = checked(running, fight_id)
        if call.user not in fight.members:
            raise Refusal("You have no combatant in this fight. Bring one in with /encounter join.")
        changed = next_notes.with_note(fight, call.user, note) if note else next_notes.without(fight, call.user)
        try:
            await call.services.database.write(encounters.save_next_notes, changed)
        finally:
            fights.forget(call.place.channel)
    return fight.id


COMMANDS = (MessageCommand("Use as my next note", "Make a post of your own the note of your next move", set_aside),)
CONTROLS: Controls = {"unnote": drop}
