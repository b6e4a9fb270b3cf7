"""What a move has to say, and to whom. Public messages are built only from what the whole channel may see."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import rules
from bot.fights.alerts import alerts
from bot.fights.audience import Audience
from bot.fights.prompt_dispatches import changed_prompt_dispatches, prompt_dispatch
from bot.messages.discord_calls import CONTENT_LIMIT
from bot.messages.message import BUTTONS_PER_ROW, File, Row, button_rows, fits, with_button
from bot.render.dice import NO_PICTURES, Pictures
from bot.render.events import Note, is_exchange
from bot.render.powers import powers_buttons
from bot.render.prompts import Panel
from bot.render.results import breakdown_button, in_brief, in_full
from bot.render.tracker import resume_row, tracker_message
from bot.store.dispatches import Dispatch
from bot.store.encounters import Fight
from rules import Combatant, Encounter, Event, Notice, deadline_of

_DEADLINE_ROOM = 60  # The outbox adds it to a prompt's content.


def tracker_dispatch(fight: Fight) -> Dispatch:
    state = fight.state
    stock = rules.game_for(state.system).stock_characters(state.system)
    message = tracker_message(fight.id, rules.view(state, None), stock)
    return Dispatch(place=fight.place, fight=fight.id, message=message, tracker=True)


def move_dispatches(
    before: Encounter,
    fight: Fight,
    events: Sequence[Event],
    note: Note | None,
    files: Sequence[File] = (),
    panel: Panel | None = None,
    *,
    notices: Sequence[Notice] = (),
    pictures: Pictures = NO_PICTURES,
    watching: int | None = None,
) -> list[Dispatch]:
    """Build a move's dispatches: its result, alerts and prompts (the first may share its message), then edits.

    `watching` is a GM whose private panel moves on to the next secret prompt by itself, and who needs no ping for it.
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
    messages = (in_brief if is_brief else in_full)(told, audience.name, note, pictures) if told else []
    if messages:
        messages[-1] = replace(messages[-1], rows=tuple(_result_rows(before, fight)), files=tuple(files))
    results = [Dispatch(place=fight.place, fight=fight.id, message=each) for each in messages]
    pinged = [user for each in asked for user in state.owners(each)]
    alerted = [
        Dispatch(place=fight.place, fight=fight.id, message=each) for each in alerts(before, fight, notices, pinged)
    ]
    deadline = deadline_of(state.settings)
    prompts = [
        replace(
            prompt_dispatch(fight, each, panel, watching=watching), deadline=None if each.id in was_asked else deadline
        )
        for each in asked
    ]
    changed = changed_prompt_dispatches(before, fight, panel)
    calls = [*alerted, *prompts, *(each for each in changed if not each.in_place)]
    edits = [each for each in changed if each.in_place]
    if not results:
        return [*calls, *edits]
    ending = _ending(results[-1], calls, breakdown_of=fight.last_move if is_brief and parties else None)
    return [*results[:-1], *ending, *edits]


def _worth_telling(events: Sequence[Event], prompted: set[int | None]) -> list[Event]:
    """Drop each attack event that has no steps to show, if a prompt, hit or miss announces that attack anyway."""
    covered = prompted | {each.attack for each in events if each.kind in ("hit", "miss")}
    return [each for each in events if each.steps or each.kind != "attack" or each.attack not in covered]


def _parties(before: Encounter, after: Encounter, event: Event) -> list[Combatant]:
    everyone = {**before.everyone, **after.everyone}
    return [everyone[seat] for seat in rules.seats_in(event.headline) if seat in everyone]


def _result_rows(before: Encounter, fight: Fight) -> Iterator[Row]:
    """A result's buttons: Resume after a pause, and Powers for players' newly fallen combatants, who get no prompt."""
    state, game = fight.state, rules.game_for(fight.state.system)
    if state.paused and not before.paused:
        yield resume_row(fight.id)
    changed = (each for seat, each in state.combatants.items() if before.combatants.get(seat, each) is not each)
    fallen = (each for each in changed if not each.is_foe and game.fallen(each) and not game.fallen(before[each.seat]))
    able = [each for each in fallen if rules.can_use_power(state, each.seat)]
    yield from button_rows(powers_buttons(fight.id, able[:BUTTONS_PER_ROW]))


def _ending(result: Dispatch, calls: list[Dispatch], *, breakdown_of: int | None) -> list[Dispatch]:
    """Return a result's last dispatch, with any breakdown button, and then the `calls` (alerts and prompts).

    The first call is merged into the result's message where it can be.
    """

    def finished(dispatch: Dispatch) -> Dispatch | None:
        if breakdown_of is None or dispatch.fight is None:
            return dispatch
        message = with_button(dispatch.message, breakdown_button(dispatch.fight, breakdown_of))
        return replace(dispatch, message=message, breakdown_of=breakdown_of) if message else None

    shared = _shared(result, calls[0]) if calls else None
    if shared and (both := finished(shared)):
        return [both, *calls[1:]]
    return [finished(result) or result, *calls]


def _shared(result: Dispatch, call: Dispatch) -> Dispatch | None:
    """Merge a result with an alert or prompt, if they fit. The result's id is kept, so that it still sorts first."""
    first, second = result.message, call.message
    if first.rows or (first.embeds and second.content):  # A message's text, and so its ping, comes above its embeds.
        return None
    content, embeds = "\n\n".join(filter(None, (first.content, second.content))), (*first.embeds, *second.embeds)
    if not fits(embeds) or len(content) > CONTENT_LIMIT - _DEADLINE_ROOM:
        return None
    return replace(call, id=result.id, is_bare_prompt=False, message=replace(second, content=content, embeds=embeds))
