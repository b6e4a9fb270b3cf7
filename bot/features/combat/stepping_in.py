"""A defense prompt's Step in button, and the private panel that it opens."""

from bot.interactions.call import Call, Controls
from bot.messages.message import Button, with_button
from bot.render.prompts import STEP_IN, Panel, menu_message
from bot.render.ruled_out import reasons_message
from rules import choose_step_in, is_secret, step_in_menu


class _StepInPanel(Panel):
    """Is drawn as a prompt is, but its controls lead here."""

    def id(self, verb: str, what: str = "") -> str:
        return super().id(f"{STEP_IN}-{verb}", what)


async def _show(call: Call, panel: _StepInPanel, *, in_place: bool) -> None:
    state = (await call.fight(panel.fight)).state
    message = menu_message(step_in_menu(state, panel.prompt, call.user, panel.selection), panel)
    if (prompt := state.prompt(panel.prompt)) and is_secret(state, prompt):  # It replaces the GM's private prompt.
        back = Button(id=Panel(fight=panel.fight, prompt=panel.prompt).id("group"), label="Back")
        message, in_place = with_button(message, back) or message, call.reply.is_on_private_message
    await (call.reply.replace if in_place else call.reply.private)(message)


async def open_panel(call: Call, fight: str, prompt: str, *_: str) -> None:
    await _show(call, _StepInPanel(fight=int(fight), prompt=int(prompt)), in_place=False)


async def pick(call: Call, fight: str, prompt: str, field: str, *selection: str) -> None:
    await _show(call, _StepInPanel.read(fight, prompt, *selection).picked(field, call.values), in_place=True)


async def why_not(call: Call, fight: str, prompt: str, _: str, *selection: str) -> None:
    panel = Panel.read(fight, prompt, *selection)
    state = (await call.fight(panel.fight)).state
    await call.reply.private(reasons_message(step_in_menu(state, panel.prompt, call.user, panel.selection).ruled_out))


async def do(call: Call, fight: str, prompt: str, key: str, *selection: str) -> None:
    panel = Panel.read(fight, prompt, *selection)
    await call.play(
        lambda state: choose_step_in(state, panel.prompt, panel.selection, key), fight=panel.fight, pressed=panel
    )


CONTROLS: Controls = {STEP_IN: open_panel, f"{STEP_IN}-pick": pick, f"{STEP_IN}-why": why_not, f"{STEP_IN}-do": do}
