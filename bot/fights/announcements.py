"""What a move has to say, and to whom. Public messages are built only from what the whole channel may see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import rules
from bot.fights.alerts import alerts
from bot.fights.panels import prompt_message
from bot.messages.discord_calls import CONTENT_LIMIT
from bot.messages.markdown import moment, prose
from bot.messages.message import BUTTONS_PER_ROW, Embed, File, Message, Row, button_rows, embed, fits, with_button
from bot.render.events import is_exchange
from bot.render.powers import powers_buttons
from bot.render.prompts import Panel, secret_message, with_ping
from bot.render.results import breakdown_button, in_brief, in_full
from bot.render.tracker import resume_row, tracker_message
from bot.store.encounters import Fight
from bot.store.log import Entry, Seat
from bot.store.posts import Post
from rules import (
    Combatant,
    Encounter,
    Event,
    Notice,
    Prompt,
    deadline_of,
    has_changed,
    is_secret,
    prompt_view,
    secrets_in,
    with_names,
)

_DEADLINE_ROOM = 60  # The outbox adds it to a prompt's content.


class Audience:
    """Turns seats into names, and keeps from one viewer what they may not see. A viewer of None is the channel."""

    def __init__(self, state: Encounter, viewer: int | None, others: Mapping[int, Seat | Combatant]) -> None:
        self._seats = {**others, **state.everyone}
        players = {seat for seat, each in others.items() if each.player is not None}
        self._hidden = rules.hidden_from(state, viewer, players)
        self._unknown = self._hidden - state.combatants.keys()

    def name(self, seat: int) -> str:
        return self._seats[seat].name if seat in self._seats else "someone who has left"

    def may_see(self, events: Sequence[Event]) -> tuple[Event, ...]:
        return tuple(rules.redact(events, self._hidden))

    def note_on(self, events: Sequence[Event], note: str | None) -> str | None:
        """The note of a hidden foe's move is as secret as the move."""
        is_secret_move = bool(events) and events[0].secret in self._unknown
        return None if is_secret_move else note

    def reading(self, entry: Entry) -> Entry:
        return replace(entry, events=self.may_see(entry.events), note=self.note_on(entry.events, entry.note))

    def may_not_see(self, events: Sequence[Event]) -> list[str]:
        return [with_names(line, self.name) for line in secrets_in(events, self._hidden)]


def tracker_post(fight: Fight) -> Post:
    state = fight.state
    stock = rules.game_for(state.system).stock_characters(state.system)
    message = tracker_message(fight.id, rules.view(state, None), stock)
    return Post(place=fight.place, fight=fight.id, message=message, tracker=True)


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


def reminder_post(fight: Fight, prompt: Prompt, due_at: float | None) -> Post:
    """The prompt again, buttons and all, for the first may be far up the channel or deleted."""
    post = prompt_post(fight, prompt, reminder=True)
    until = f" · by {moment(due_at)}" if due_at else ""
    return replace(post, message=replace(post.message, content=post.message.content + until))


def move_posts(
    before: Encounter,
    fight: Fight,
    events: Sequence[Event],
    note: str | None,
    files: Sequence[File] = (),
    panel: Panel | None = None,
    *,
    notices: Sequence[Notice] = (),
    watching: int | None = None,
) -> list[Post]:
    """A move's result, its alerts, and a ping for each new prompt. The first shares the result's message if it can.

    `watching` is a GM whose private panel moves on by itself.
    """
    state = fight.state
    was_asked = {each.id: not each.suspended for each in before.prompts}
    asked = [each for each in state.prompts if not each.suspended and not was_asked.get(each.id)]
    audience = Audience(state, None, before.everyone)
    note = audience.note_on(events, note)
    told = _worth_telling(
        audience.may_see(events), {each.attack for each in asked if each.kind == "defense" and not note}
    )
    parties = [_parties(before, state, each) for each in told if is_exchange(each)]
    is_brief = state.settings["detail"] == "brief" or any(it.squad for each in parties for it in each)
    messages = (in_brief if is_brief else in_full)(told, audience.name, note) if told else []
    if messages:
        messages[-1] = replace(messages[-1], rows=tuple(_result_rows(before, fight)), files=tuple(files))
    results = [Post(place=fight.place, fight=fight.id, message=each) for each in messages]
    pinged = [user for each in asked for user in state.owners(each)]
    alerted = [Post(place=fight.place, fight=fight.id, message=each) for each in alerts(before, fight, notices, pinged)]
    deadline = deadline_of(state.settings)
    prompts = [
        replace(prompt_post(fight, each, panel, watching=watching), deadline=None if each.id in was_asked else deadline)
        for each in asked
    ]
    calls = [*alerted, *prompts, *_changed_prompts(before, fight, panel)]
    if not results:
        return calls
    authors = [_parties(before, state, told[0])] if note else []
    concerned = [_users_of(each, state, calls[0].prompt if calls else None) for each in (*parties, *authors)]
    ending = _ending(results[-1], calls, concerned, breakdown_of=fight.last_move if is_brief and parties else None)
    return [*results[:-1], *ending]


def _worth_telling(events: Sequence[Event], prompted: set[int | None]) -> list[Event]:
    """An attack with nothing to add is announced well enough by its prompt, or by its outcome."""
    covered = prompted | {each.attack for each in events if each.kind in ("hit", "miss")}
    return [each for each in events if each.steps or each.kind != "attack" or each.attack not in covered]


def _parties(before: Encounter, after: Encounter, event: Event) -> list[Combatant]:
    everyone = {**before.everyone, **after.everyone}
    return [everyone[seat] for seat in rules.seats_in(event.headline) if seat in everyone]


def _result_rows(before: Encounter, fight: Fight) -> Iterator[Row]:
    """The way on from a pause, and the powers of any player's combatant who has just fallen, who gets no prompt."""
    state, game = fight.state, rules.game_for(fight.state.system)
    if state.paused and not before.paused:
        yield resume_row(fight.id)
    fallen = (
        each
        for seat, each in state.combatants.items()
        if not each.is_foe and game.fallen(each) and seat in before.combatants and not game.fallen(before[seat])
    )
    able = [each for each in fallen if rules.can_use_power(state, each.seat)]
    yield from button_rows(powers_buttons(fight.id, able[:BUTTONS_PER_ROW]))


def _changed_prompts(before: Encounter, fight: Fight, panel: Panel | None) -> list[Post]:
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


def _users_of(parties: Sequence[Combatant], state: Encounter, prompt_id: int | None) -> set[int]:
    """Those whose ping may head these parties' exchange. A GM's may not when it calls on some other foe."""
    prompt = state.prompt(prompt_id) if prompt_id else None
    has_gms = any(each.is_foe and (prompt is None or prompt.seat == each.seat) for each in parties)
    return {*(each.player for each in parties if each.player), *(state.gms if has_gms else ())}


def _ending(result: Post, calls: list[Post], concerned: Sequence[set[int]], *, breakdown_of: int | None) -> list[Post]:
    """The last of a result, and the calls that follow it. `concerned` has the users of each exchange."""

    def finished(post: Post) -> Post | None:
        if breakdown_of is None or post.fight is None:
            return post
        message = with_button(post.message, breakdown_button(post.fight, breakdown_of))
        return replace(post, message=message, breakdown_of=breakdown_of) if message else None

    shared = _shared(result.message, calls[0].message, concerned) if calls else None
    # It keeps the result's id, which sorts before those of the other calls.
    if shared and (both := finished(replace(calls[0], id=result.id, message=shared))):
        return [both, *calls[1:]]
    return [finished(result) or result, *calls]


def _shared(result: Message, call: Message, concerned: Sequence[set[int]]) -> Message | None:
    """Both in one, if they fit. A ping stands above all embeds, so it must be for someone whom those are about."""
    content, embeds = "\n\n".join(filter(None, (result.content, call.content))), (*result.embeds, *call.embeds)
    misleads = result.embeds and call.pings and any(each.isdisjoint(call.pings) for each in concerned)
    if result.rows or misleads or not fits(embeds) or len(content) > CONTENT_LIMIT - _DEADLINE_ROOM:
        return None
    return replace(call, content=content, embeds=embeds)


def private_answer(before: Encounter, state: Encounter, events: Sequence[Event], sender: int) -> Message:
    """For a command that cannot be answered in public: what a GM alone may know of its outcome."""
    if secrets := for_gm_alone(before, state, events, sender):
        return Message(embeds=secrets)
    return Message(content="Done. Only you can see what you typed.")


def for_gm_alone(before: Encounter, state: Encounter, events: Sequence[Event], sender: int) -> tuple[Embed, ...]:
    secrets = Audience(state, None, before.everyone).may_not_see(events) if sender in state.gms else []
    return (embed("For the GM's eyes", map(prose, secrets)),) if secrets else ()
