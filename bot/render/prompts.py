"""A prompt's menu as an embed with buttons."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.messages import message
from bot.messages.control_ids import control_id
from bot.messages.markdown import clip, escape, mentions, prose
from bot.messages.message import Button, Colour, MenuOption, Message, Row, SelectMenu
from bot.render.actions import STAR, Page, action_lines, button_label, target_message
from bot.render.ruled_out import WHY_NOT, ruled_out_line
from rules import NOTHING_PICKED, Action, Menu, Picker, PromptView, Selection, moves, short_key

PAGE = "page "
"""The prefix of a select option's value when the option only turns the page."""

STAMPED = "@"
"""In a button's id, separates the action's key from its `Action.stamp`, by which an outdated press is refused."""

WITHIN = "/"
"""In a control's id, separates a picker's field from the key of the group that shows it, or that key from a page."""

STEP_IN = "step"
"""The verb of the button by which others step in."""

_CALLS = {
    "turn": "your turn",
    "defense": "defend!",
    "soak": "roll to withstand the hit",
    "permission": "a ruling, please",
}
_PLACEHOLDERS = {
    "target": "Target",
    "protector": "Stepping in",
    "weapon": "Weapon",
    "toggles": "Options: set them, then press",
}
_PICKS_PER_PAGE = message.OPTIONS_PER_MENU - 2  # Leaves room to turn the page either way.


@dataclass(frozen=True, slots=True, kw_only=True)
class Panel:
    """A prompt, with what its answerer has picked and opened so far."""

    fight: int
    prompt: int
    selection: Selection = NOTHING_PICKED
    group: str = ""
    """The short key of the group of actions that is open."""
    page: tuple[str, int] | None = None
    """The field of the picker, or the key of the group, whose page was turned, and the page that it is on."""
    aiming: str = ""
    """The key of the action whose target is being picked."""

    def id(self, verb: str, what: str = "") -> str:
        chosen = self.selection
        return control_id(verb, self.fight, self.prompt, what, chosen.target, chosen.weapon, ".".join(chosen.toggles))

    @classmethod
    def read(cls, fight: str, prompt: str, target: str, weapon: str, toggles: str) -> Self:
        """Rebuild a panel from the arguments that its `id` method put in a control's id."""
        selection = Selection(target=target, weapon=weapon, toggles=tuple(filter(None, toggles.split("."))))
        return cls(fight=int(fight), prompt=int(prompt), selection=selection)

    def picked(self, field: str, values: Sequence[str]) -> Self:
        """The panel after these values are picked from the picker for `field`."""
        chosen = self.selection
        if field == "toggles":
            # What has just been picked goes last, so that it displaces any earlier pick that it excludes.
            chosen = replace(chosen, toggles=tuple(sorted(values, key=lambda each: each not in chosen.toggles)))
        elif page := next((each for each in values if each.startswith(PAGE)), None):
            return replace(self, page=(field, int(page.removeprefix(PAGE))))
        elif field == "weapon":
            chosen = replace(chosen, weapon=values[0])
        else:
            chosen = replace(chosen, target=".".join(values))
        return replace(self, selection=chosen)


def with_ping(prompt: PromptView, shown: Message, *, reminder: bool = False, sparing: int | None = None) -> Message:
    """Ping the prompt's owners, except `sparing`. A ping notifies only from the content of a new message."""
    pings = tuple(each for each in prompt.owners if each != sparing)
    call = f"{'a reminder: ' if reminder else ''}{shown.content or _CALLS[prompt.kind]}"
    return replace(shown, content=f"{mentions(pings)} {call}".lstrip(), pings=pings)


def answer_button(fight: int, prompt: PromptView) -> Button:
    """A button that opens the prompt in private."""
    return Button(
        id=Panel(fight=fight, prompt=prompt.id).id("open"), label=f"Answer for {prompt.name}", style="primary"
    )


def secret_message(fight: int, prompt: PromptView) -> Message:
    """The public message for a foe's secret prompt: its summary, and a button that opens it in private."""
    return Message(content=escape(prompt.summary), rows=((answer_button(fight, prompt),),))


def menu_message(menu: Menu, panel: Panel, *, with_step_in: bool = False) -> Message:
    panel = replace(panel, selection=menu.selection or panel.selection)
    if aimed := next((each for each in menu.actions if each.targets and each.key == panel.aiming), None):
        return target_message(menu, aimed, use=_do_id(aimed, panel), back=panel.id("group", panel.group))
    if opened := [each for each in menu.actions if each.group and short_key(each.group) == panel.group]:
        return _group_message(menu, opened, panel)
    uses = [each for each in menu.actions if isinstance(each.move, moves.Use)]
    on_show = [each for each in uses if not each.group]
    powers = uses if on_show else []  # A group of powers goes beside those on show, or else among the answers.
    answers = [each for each in menu.actions if each not in powers]
    choices = action_lines([each for each in answers if not each.group])
    intro = [prose(line) for line in menu.intro]
    ruled_out = ruled_out_line(menu.ruled_out)
    small_print = "\n".join(filter(None, (" ".join(menu.notes), menu.footer)))
    shown = message.embed(
        escape(menu.title), filter(None, (*intro, *choices, ruled_out)), Colour.PROMPT, footer=small_print
    )
    if on_show:
        shown = replace(shown, fields=(message.field("Powers that would help", action_lines(on_show)),))
    pickers = [each for each in menu.pickers if not each.group]
    why = [Button(id=panel.id("why"), label=WHY_NOT)] if menu.ruled_out else []
    step_in = [Button(id=panel.id(STEP_IN), label="Step in")] if with_step_in else []
    return Message(embeds=(shown,), rows=tuple(_rows(answers, [*why, *step_in], powers, pickers, panel)))


def _group_message(menu: Menu, actions: Sequence[Action], panel: Panel) -> Message:
    """Show an opened group of actions. If it has pickers, the attacks are shown too, as the pickers change them."""
    group = actions[0].group
    pickers = [_picker(each, panel) for each in menu.pickers if each.group == group]
    attacks = _attacks(menu.actions) if pickers else []
    above = [*pickers, *message.button_rows(_buttons(attacks, panel))]
    page = Page(actions, panel.page[1] if panel.page and panel.page[0] == panel.group else 0)
    turning = page.turning(lambda number: panel.id("group", f"{panel.group}{WITHIN}{number}"))
    buttons = [*(_button(each, panel) for each in page.actions), *turning, Button(id=panel.id("group"), label="Back")]
    lines = [*map(prose, menu.intro if pickers else ()), *action_lines([*attacks, *page.actions])]
    shown = message.embed(escape(f"{menu.title} · {group}"), lines, Colour.PROMPT, footer=menu.footer)
    return Message(embeds=(shown,), rows=(*above, *message.button_grid(buttons, message.ROWS_PER_MESSAGE - len(above))))


def _rows(
    answers: Sequence[Action],
    asides: Sequence[Button],
    powers: Sequence[Action],
    pickers: Sequence[Picker],
    panel: Panel,
) -> list[Row]:
    """Lay out a prompt's controls: attacks, the pickers that aim them, other answers, then powers in any rows left."""
    attacks = _attacks(answers)
    rest = _buttons([each for each in answers if each not in attacks], panel)
    first, menus = message.button_rows(_buttons(attacks, panel)), [_picker(each, panel) for each in pickers]
    free = message.ROWS_PER_MESSAGE - len(first) - len(menus)
    room = free * message.BUTTONS_PER_ROW - len(asides)
    # The last answer is to do nothing, which must never be crowded out.
    kept = rest if len(rest) <= room else [*rest[: room - 1], rest[-1]]
    rows = message.button_rows([*kept, *asides])
    rows = [*rows, *message.button_rows(_buttons(powers, panel))][:free]
    return [*first, *menus, *rows] if first else [*rows, *menus]


def _attacks(actions: Sequence[Action]) -> list[Action]:
    return [each for each in actions if isinstance(each.move, moves.Attack) and not each.group]


def _buttons(actions: Sequence[Action], panel: Panel) -> list[Button]:
    buttons = (
        Button(id=panel.id("group", short_key(each.group)), label=f"{each.group}…")
        if each.group
        else _button(each, panel)
        for each in actions
    )
    return list(dict.fromkeys(buttons))


def _do_id(action: Action, panel: Panel) -> str:
    return panel.id("do", f"{action.key}{STAMPED}{action.stamp}" if action.stamp else action.key)


def _button(action: Action, panel: Panel) -> Button:
    button = Button(
        id=panel.id("aim", action.key) if action.targets else _do_id(action, panel),
        label=button_label(action),
        emoji=STAR if action.is_advised else None,
    )
    match action.move:
        case moves.Attack() | moves.Soak():
            return replace(button, style="primary")
        case moves.Defend() | moves.Rule(allow=True):
            return replace(button, style="success")
        case moves.End() | moves.Rule():
            return replace(button, style="danger")
    return button


def _picker(picker: Picker, panel: Panel) -> SelectMenu:
    several = picker.field == "toggles"
    prefix = "" if several else f"{_PLACEHOLDERS[picker.field]}: "
    options = [
        MenuOption(
            value=each.key,
            label=clip(prefix + each.label, message.OPTION_LIMIT),
            about=clip(each.about, message.OPTION_LIMIT),
            chosen=each.chosen,
        )
        for each in picker.picks
    ]
    if len(options) > message.OPTIONS_PER_MENU:
        # Where several can be picked, those that are picked stay on every page, so that a later pick keeps them.
        pinned = [each for each in options if each.chosen and picker.most > 1]
        rest, size = [each for each in options if each not in pinned], _PICKS_PER_PAGE - len(pinned)
        chosen = next((place for place, each in enumerate(rest) if each.chosen), 0)
        page = panel.page[1] if panel.page and panel.page[0] == picker.field else chosen // size
        options = [*pinned, *_page(rest, page, size)]
    return SelectMenu(
        id=panel.id("pick", f"{picker.field}{WITHIN}{short_key(picker.group)}" if picker.group else picker.field),
        placeholder=_PLACEHOLDERS[picker.field],
        options=tuple(options),
        several=several,
        most=picker.most,
    )


def _page(options: list[MenuOption], page: int, size: int) -> list[MenuOption]:
    last = (len(options) - 1) // size
    page = max(0, min(page, last))
    return [
        *([MenuOption(value=f"{PAGE}{page - 1}", label="Back…")] if page else []),
        *options[page * size : (page + 1) * size],
        *([MenuOption(value=f"{PAGE}{page + 1}", label="More…")] if page < last else []),
    ]
