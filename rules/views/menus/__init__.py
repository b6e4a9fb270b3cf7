"""What a prompt offers, so that a whole fight can be played without typing."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from operator import eq

from rules.engine.play import PASSED, spell_out
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.choices import Action
from rules.model.state import Encounter, Prompt
from rules.views.menus.answers import defense_answers, defense_menu, permission_menu, soak_menu
from rules.views.menus.parts import NOTHING_PICKED, Menu, Selection
from rules.views.menus.powers import helpful_powers
from rules.views.menus.stamps import stamp_of, standing_of
from rules.views.menus.stepping_in import can_step_in
from rules.views.menus.turn import Turn
from rules.views.view import prompt_view


def is_secret(state: Encounter, prompt: Prompt) -> bool:
    """Whether only a GM may see this prompt's menu."""
    return prompt.kind != "permission" and state.hides(prompt.seat)


def require_answerer(state: Encounter, prompt_id: int, user: int) -> Prompt:
    """The prompt, if it is still open and this user may answer it."""
    prompt = state.prompt(prompt_id)
    if prompt is None:
        raise Refusal(PASSED, reason="passed")
    if user != prompt.owner and user not in state.gms:
        whose = "the GM's" if prompt.owner is None else f"{state[prompt.seat].name}'s"
        has_button = prompt.owner is not None and can_step_in(state, prompt)
        hint = "A friend can press Step in." if has_button else "You will be pinged when you are needed."
        raise Refusal(f"That choice is {whose}, not yours. {hint}")
    return prompt


def menu(state: Encounter, prompt: Prompt, selection: Selection = NOTHING_PICKED, *, opened: str | None = None) -> Menu:
    """Build a prompt's menu as its owner sees it. Show it to others only where `is_secret` is false.

    To save work, pass as `opened` the `short_key` of the group of actions on show, or "" for none. Every other group
    then gets only its first action, and no picker.
    """
    if state.paused:  # A prompt offers what will be legal once the fight goes on.
        state = replace(state, paused=None)
    if prompt.kind == "turn":
        built = Turn(game_for(state.system), state, prompt, selection).menu(prompt_view(state, prompt).summary, opened)
    else:
        built = _answers(state, prompt, selection)
    powers = helpful_powers(state, state.attack(prompt.attack)) if prompt.kind == "defense" else ()
    return replace(
        built,
        intro=tuple(spell_out(state, line) for line in built.intro if line),
        actions=tuple(
            replace(
                each,
                move=replace(each.move, prompt=prompt.id),
                about=spell_out(state, each.about),
                stamp=stamp_of(state, prompt.seat, each.move),
            )
            for each in (*built.actions, *powers)
        ),
        notes=tuple(spell_out(state, line) for line in built.notes),
        ruled_out=tuple((name, spell_out(state, reason)) for name, reason in built.ruled_out),
        footer="" if prompt.kind == "permission" else standing_of(state, prompt.seat),
    )


def _answers(state: Encounter, prompt: Prompt, selection: Selection) -> Menu:
    build = {"defense": defense_menu, "soak": soak_menu, "permission": permission_menu}[prompt.kind]
    title = prompt_view(state, prompt).summary
    return build(game_for(state.system), state, state.attack(prompt.attack), selection, title)


def choose(state: Encounter, prompt: Prompt, selection: Selection, key: str) -> moves.Move:
    """The move behind a menu's action. `apply` judges it, and says why if it has since become illegal."""
    game = game_for(state.system)
    why_not = "That choice is no longer open. Choose another, or see /status."
    offered: Iterable[tuple[str, moves.Move]]
    if prompt.kind == "turn":
        offered = _by_key(Turn(game, state, prompt, selection).actions())
        why_not = "That target, weapon or power is no longer there. Pick another, or see /status."
    elif prompt.kind == "defense":
        answers = defense_answers(game, state, state.attack(prompt.attack), selection)
        offered = chain(answers.items(), _by_key(game.power_actions(state, state[prompt.seat], defending=True)))
    else:
        offered = _by_key(_answers(state, prompt, selection).actions)
    for its_key, move in offered:
        if its_key == key:
            return replace(move, prompt=prompt.id)
    raise Refusal(why_not)


def _by_key(actions: Iterable[Action]) -> Iterator[tuple[str, moves.Move]]:
    return ((each.key, each.move) for each in actions)


def has_changed(before: Encounter, after: Encounter, prompt: Prompt, selection: Selection = NOTHING_PICKED) -> bool:
    """Whether the menu of a prompt that is open in both states, with this selection, differs between them."""
    if _standing(before) != _standing(after):
        if prompt.kind == "turn":  # Those are the targets that it lists.
            return True
    elif prompt.attack is not None and _is_untouched(before, after, after.attack(prompt.attack).parties):
        return False
    was, now = (_as_offered(menu(it, it.prompt(prompt.id) or prompt, selection, opened="")) for it in (before, after))
    return was != now


def _standing(state: Encounter) -> dict[int, tuple[str, bool]]:
    """Each combatant's name, and whether they are still on their feet."""
    game = game_for(state.system)
    return {seat: (each.name, game.fallen(each) is None) for seat, each in state.combatants.items()}


def _is_untouched(before: Encounter, after: Encounter, parties: tuple[int, int]) -> bool:
    """Whether the two parties, their attackers and the settings are unchanged. Checking saves building two menus."""
    attackers = ({it.attacker for it in each.attacks if it.target in parties} for each in (before, after))
    return before.settings == after.settings and eq(*attackers) and all(before[it] is after[it] for it in parties)


def _as_offered(shown: Menu) -> Menu:
    """The menu without its list of targets, in which a word for someone's health changes no choice."""
    return replace(shown, pickers=tuple(each for each in shown.pickers if each.field != "target"))
