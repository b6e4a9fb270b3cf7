"""Presses on a prompt. Each checks the fight, the prompt and its owner again."""

from dataclasses import replace

from bot.fights.panels import prompt_message
from bot.interactions.call import Call, Controls
from bot.messages.markdown import prose
from bot.messages.message import CONTROL_ID_LIMIT, with_button
from bot.render.prompts import STAMPED, WITHIN, Panel
from bot.render.results import breakdown_among
from bot.render.ruled_out import reasons_message
from rules import (
    MORE,
    POWERS,
    Encounter,
    Outdated,
    Refusal,
    aimed_at,
    choose,
    is_secret,
    menu,
    moves,
    require_answerer,
    require_fresh,
    short_key,
)

# Buttons that an earlier release sent for these groups open the one that now holds their actions.
_FORMER_GROUPS = {short_key("Desperate defense"): short_key(MORE)}


async def do(call: Call, fight: str, prompt: str, key: str, *selection: str) -> None:
    panel = Panel.read(fight, prompt, *selection)
    key, _, stamp = key.partition(STAMPED)

    def chosen_move(state: Encounter) -> moves.Move:
        asked = require_answerer(state, panel.prompt, call.user)
        move = choose(state, asked, panel.selection, key)
        require_fresh(state, asked.seat, move, stamp)
        return aimed_at(move, [int(each) for each in call.values])

    try:
        await call.play(chosen_move, fight=panel.fight, pressed=panel)
    except Outdated as refusal:
        state = (await call.fight(panel.fight)).state
        afresh = replace(panel, selection=replace(panel.selection, target=""))
        message = prompt_message(state, require_answerer(state, panel.prompt, call.user), afresh)
        show = call.reply.replace if call.reply.is_on_private_message else call.reply.private
        await show(replace(message, content=prose(str(refusal))))


async def _show(call: Call, panel: Panel, *, in_place: bool) -> None:
    fight = await call.fight(panel.fight)
    state, prompt = fight.state, require_answerer(fight.state, panel.prompt, call.user)
    message = prompt_message(state, prompt, panel)
    if any(len(each) > CONTROL_ID_LIMIT for each in message.control_ids):
        raise Refusal("That is more than a button can hold. Pick fewer targets or options, or type it with /attack.")
    if in_place and (call.reply.is_on_private_message or not is_secret(state, prompt)):
        if not call.reply.is_on_private_message:
            fight.picks[prompt.id] = panel.selection
        breakdown = breakdown_among(call.controls_beside)
        await call.reply.redraw((breakdown and with_button(message, breakdown)) or message)
    else:
        await call.reply.private(message)


async def open_privately(call: Call, fight: str, prompt: str, _: str, *selection: str) -> None:
    await _show(call, Panel.read(fight, prompt, *selection), in_place=False)


async def open_group(call: Call, fight: str, prompt: str, group: str, *selection: str) -> None:
    group, _, page = group.partition(WITHIN)
    group = _FORMER_GROUPS.get(group, group)
    await _show(
        call, replace(Panel.read(fight, prompt, *selection), group=group, page=(group, int(page or 0))), in_place=True
    )


async def why_not(call: Call, fight: str, prompt: str, _: str, *selection: str) -> None:
    panel = Panel.read(fight, prompt, *selection)
    state = (await call.fight(panel.fight)).state
    asked = require_answerer(state, panel.prompt, call.user)
    await call.reply.private(reasons_message(menu(state, asked, panel.selection).ruled_out))


async def aim(call: Call, fight: str, prompt: str, key: str, *selection: str) -> None:
    panel = replace(Panel.read(fight, prompt, *selection), group=short_key(POWERS), aiming=key)
    await _show(call, panel, in_place=True)


async def pick(call: Call, fight: str, prompt: str, picker: str, *selection: str) -> None:
    field, _, group = picker.partition(WITHIN)
    panel = replace(Panel.read(fight, prompt, *selection), group=group).picked(field, call.values)
    await _show(call, panel, in_place=True)


CONTROLS: Controls = {"do": do, "open": open_privately, "group": open_group, "pick": pick, "aim": aim, "why": why_not}
