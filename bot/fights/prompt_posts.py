"""The posts that carry a prompt: when it is new, when it has changed, and as a reminder."""

from dataclasses import replace

from bot.fights.panels import prompt_message
from bot.messages.markdown import moment
from bot.messages.message import Message
from bot.render.prompts import Panel, secret_message, with_ping
from bot.store.encounters import Fight
from bot.store.posts import Post
from rules import Encounter, Prompt, has_changed, is_secret, prompt_view


def prompt_post(
    fight: Fight, prompt: Prompt, panel: Panel | None = None, *, reminder: bool = False, watching: int | None = None
) -> Post:
    """If `panel` is this prompt's, what was picked on it stays picked. A secret one does not ping who is `watching`."""
    state = fight.state
    shown = prompt_view(state, prompt)
    if is_secret(state, prompt):
        message = secret_message(fight.id, shown)
    else:
        own = panel if panel and panel.prompt == prompt.id else Panel(fight=fight.id, prompt=prompt.id)
        message = prompt_message(state, prompt, own)
    message = with_ping(shown, message, reminder=reminder, sparing=watching if is_secret(state, prompt) else None)
    return Post(place=fight.place, fight=fight.id, message=message, prompt=prompt.id)


def new_prompt_post(fight: Fight, prompt: Prompt, panel: Panel | None, watching: int | None) -> Post:
    """Left undrawn, unless it has no menu or must keep what was picked on `panel`."""
    if is_secret(fight.state, prompt) or (panel and panel.prompt == prompt.id):
        return prompt_post(fight, prompt, panel, watching=watching)
    ping = with_ping(prompt_view(fight.state, prompt), Message())
    return Post(place=fight.place, fight=fight.id, message=ping, prompt=prompt.id, undrawn=True)


def with_prompt(post: Post, fight: Fight) -> Post | None:
    """The post, with any undrawn prompt as it now stands. None if that no longer waits for an answer."""
    if not post.undrawn:
        return post
    prompt = fight.state.prompt(post.prompt) if post.prompt else None
    if prompt is None or prompt.suspended:
        return None
    return replace(post, message=prompt_post(fight, prompt).message, undrawn=False)


def reminder_post(fight: Fight, prompt: Prompt, due_at: float | None) -> Post:
    """The prompt again, buttons and all, for the first may be far up the channel or deleted."""
    post = prompt_post(fight, prompt, reminder=True)
    until = f" · by {moment(due_at)}" if due_at else ""
    return replace(post, message=replace(post.message, content=post.message.content + until))


def changed_prompt_posts(before: Encounter, fight: Fight, panel: Panel | None) -> list[Post]:
    """Prompts that a power, a wound, a second attacker or the like has made untrue, again but with no ping."""
    state = fight.state

    def is_untrue(prompt: Prompt) -> bool:
        # A move that answers some other prompt only shifts a turn's odds, which is not worth repeating it for.
        is_worth_asking = prompt.attack is not None or state.prompts == before.prompts
        return not state.paused and is_worth_asking and has_changed(before, state, prompt)

    shown = (each for each in state.prompts if each in before.prompts and not each.suspended)
    posts = (
        prompt_post(fight, each, panel)
        for each in shown
        if not is_secret(state, each) and ((panel and panel.prompt == each.id) or is_untrue(each))
    )
    return [replace(each, message=replace(each.message, content="", pings=())) for each in posts]
