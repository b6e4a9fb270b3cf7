"""What becomes of a pressed panel: it is drawn again after a power's use, or moves on to the GM's next prompt."""

from dataclasses import replace

import rules
from bot.messages.message import Message
from bot.render.powers import PowersPanel, powers_message
from bot.render.prompts import Panel, menu_message
from rules import Encounter, Prompt, Selection, short_key

Pressed = Panel | PowersPanel


def prompt_message(state: Encounter, prompt: Prompt, panel: Panel) -> Message:
    return menu_message(rules.menu(state, prompt, panel.selection, opened=panel.group), panel)


def carried_over(panel: Pressed, before: Encounter, after: Encounter) -> Pressed | None:
    """The panel after a power's use, with what was picked on it. None if its choice has gone."""
    if isinstance(panel, PowersPanel):
        return panel
    old = before.prompt(panel.prompt)
    new = old and next((each for each in after.prompts if replace(each, id=old.id) == old), None)
    if new is None:
        return None
    # A weapon that nobody picked follows the default, which a new form may change. So does one that has gone.
    weapon, was, now = panel.selection.weapon, _weapons(before, new.seat), _weapons(after, new.seat)
    is_kept = weapon in was[1:] and weapon in now
    return replace(panel, prompt=new.id, selection=replace(panel.selection, weapon=weapon if is_kept else ""))


def still_picked(selection: Selection, seat: int, before: Encounter, after: Encounter) -> Selection:
    """What was picked on a prompt, without any target who has since fallen or gone, or weapon that is lost."""
    game = rules.game_for(after.system)

    def is_kept(target: int) -> bool:
        was, now = before.combatants.get(target), after.combatants.get(target)
        return bool(was and now and game.fallen(now) in (None, game.fallen(was)))

    targets = ".".join(each for each in selection.target.split(".") if each and is_kept(int(each)))
    return replace(selection, target=targets, weapon=selection.weapon * (selection.weapon in _weapons(after, seat)))


def _weapons(state: Encounter, seat: int) -> list[str]:
    return list(map(short_key, rules.game_for(state.system).weapons(state, seat)))


def drawn(panel: Pressed, state: Encounter) -> Message | None:
    if isinstance(panel, PowersPanel):
        return powers_message(rules.powers_menu(state, panel.seat), panel)
    prompt = state.prompt(panel.prompt)
    return prompt_message(state, prompt, panel) if prompt else None


def next_for(fight: int, state: Encounter, user: int) -> Message | None:
    """The first prompt that waits for this user and that only they may see."""
    waiting = (each for each in state.prompts if not each.suspended and user in state.owners(each))
    prompt = next((each for each in waiting if rules.is_secret(state, each)), None)
    return prompt_message(state, prompt, Panel(fight=fight, prompt=prompt.id)) if prompt else None
