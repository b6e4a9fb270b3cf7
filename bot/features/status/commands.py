"""`/status`: where a fight stands for one person, or which fights are waiting for them; and a result's breakdown."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

import rules
from bot.features.status.screens import elsewhere_message, recap_lines, status_message, wait_line
from bot.fights.audience import Audience
from bot.interactions.call import Call, Controls
from bot.interactions.commands import command
from bot.messages.markdown import escape
from bot.messages.message import Message, button_rows
from bot.render.powers import checks_button, powers_buttons
from bot.render.results import in_full
from bot.store import encounters, log, prompts
from bot.store.database import Connection
from bot.store.encounters import Fight
from rules import Combatant, Refusal

_MOVES_RECALLED = 60
_POWERS_BUTTONS = 10


async def in_fight(call: Call, fight: Fight) -> Message:
    waits, latest, seats = await call.services.database.read(
        lambda connection: (
            prompts.of_fight(connection, fight.id),
            log.latest(connection, fight.id, _MOVES_RECALLED),
            log.seats(connection, fight.id),
        )
    )
    audience = Audience(fight.state, call.user, seats)
    missed = [each for each in takewhile(lambda entry: entry.user != call.user, latest) if _still_stands(each)]
    seen = [audience.reading(each) for each in reversed(missed)]
    recap = recap_lines([each for each in seen if each.events], audience.name)
    shown = status_message(fight.id, fight.place, rules.view(fight.state, call.user), call.user, waits, recap)
    calls = call.user in fight.state.gms and bool(rules.game_for(fight.state.system).checks(fight.state))
    buttons = [*[checks_button(fight.id)] * calls, *powers_buttons(fight.id, _with_powers(fight, call.user))]
    return replace(shown, rows=(*shown.rows, *button_rows(buttons[:_POWERS_BUTTONS])))


def _with_powers(fight: Fight, user: int) -> Iterator[Combatant]:
    """The user's combatants who could use a power now. Those with an open prompt come first."""
    asked = {each.seat for each in fight.state.prompts}
    mine = sorted(rules.played_by(fight.state, user), key=lambda each: each.seat not in asked)
    return islice((each for each in mine if rules.can_use_power(fight.state, each.seat)), _POWERS_BUTTONS)


def _still_stands(entry: log.Entry) -> bool:
    return not entry.undone and all(each.kind != "undo" for each in entry.events)


async def elsewhere(call: Call) -> Message:
    services, lines = call.services, []
    channels = await services.database.read(encounters.running_channels, call.place.guild, member=call.user)
    for channel in channels:
        if (fight := await services.fights.running(channel)) is None:
            continue
        view = rules.view(fight.state, call.user)
        if mine := [each for each in view.prompts if call.user in each.owners]:
            waits = await services.database.read(prompts.of_fight, fight.id)
            lines.append(f"**{escape(view.name)}** in <#{channel}>{' (paused)' if view.paused else ''}")
            lines += [wait_line(fight.place, each, waits.get(each.id)) for each in mine]
    return elsewhere_message(lines)


@command("status", "What you missed, where the fight stands, and who is being waited for")
async def status(call: Call, fight_id: str | None = None) -> None:
    """Show this channel's fight, or else those waiting for the user. The tracker's button passes `fight_id`."""
    fight = await (call.running() if fight_id is None else call.fight(int(fight_id)))
    await call.reply.private(await (in_fight(call, fight) if fight else elsewhere(call)))


async def breakdown(call: Call, fight_id: str, number: str) -> None:
    """Show the whole of a brief result, read from the log. It works after the fight has ended too."""

    def read(connection: Connection) -> tuple[log.Entry, Audience]:
        fight = encounters.by_id(connection, int(fight_id))
        is_here = fight is not None and fight.place.channel == call.place.channel
        if not (fight and is_here and log.has_entry(connection, fight.id, int(number))):
            raise Refusal("That fight's log is no longer kept.")
        audience = Audience(fight.state, call.user, log.seats(connection, fight.id))
        return log.entry(connection, fight.id, int(number)), audience

    entry, audience = await call.services.database.read(read)
    warning = [Message(content="This move has been undone.")] if entry.undone else []
    pictures = await call.pictures()
    await call.reply.private(*warning, *in_full(audience.may_see(entry.events), audience.name, None, pictures))


COMMANDS = (status,)
CONTROLS: Controls = {"status": status.handler, "breakdown": breakdown}
