"""A menu's actions as lines and buttons: a page of them, and the pick of a target."""

from collections.abc import Callable, Sequence

from bot.messages import message
from bot.messages.markdown import clip, escape, prose
from bot.messages.message import Button, Colour, MenuOption, Message, SelectMenu
from rules import Action, Menu

STAR = "⭐"

_PER_PAGE = 12  # With the buttons that turn it, that is five rows of three.


class Page:
    """As many of a long list of actions as suit a phone."""

    def __init__(self, actions: Sequence[Action], number: int) -> None:
        self._last = max(0, len(actions) - 1) // _PER_PAGE
        self.number = min(number, self._last)
        self.actions = actions[self.number * _PER_PAGE : (self.number + 1) * _PER_PAGE]

    def turning(self, id_of: Callable[[int], str]) -> list[Button]:
        """The buttons that lead to the pages on either side."""
        sides = {"Previous page": self.number - 1, "Next page": self.number + 1}
        return [Button(id=id_of(number), label=label) for label, number in sides.items() if 0 <= number <= self._last]


def button_label(action: Action) -> str:
    return clip(action.label + "…" * bool(action.targets), message.LABEL_LIMIT)


def action_lines(actions: Sequence[Action]) -> list[str]:
    lines = [f"**{escape(each.label)}** · {prose(each.about)}" for each in actions if each.about]
    return [*lines, *(f"{STAR} **{escape(each.label)}**: {prose(each.reason)}" for each in actions if each.is_advised)]


def target_message(menu: Menu, action: Action, *, use: str, back: str) -> Message:
    """Ask whom an action is for. The pick itself makes the move, by the control id `use`."""
    targets = action.targets[: message.OPTIONS_PER_MENU]
    options = tuple(MenuOption(value=each.key, label=each.label, about=each.about) for each in targets)
    question = (
        "On whom? Pick them all, and it is used." if action.most_targets > 1 else "On whom? Pick, and it is used."
    )
    more = ["For anyone who is not listed, type it with `/use`."] * (len(targets) < len(action.targets))
    shown = message.embed(escape(menu.title), [*action_lines([action]), *more], Colour.PROMPT, footer=menu.footer)
    picker = SelectMenu(id=use, placeholder=question, options=options, most=action.most_targets)
    return Message(embeds=(shown,), rows=(picker, (Button(id=back, label="Back"),)))
