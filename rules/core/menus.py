"""What a prompt offers, so that a whole fight can be played without typing."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Literal, TypeVar

from rules.bars import percent
from rules.core import moves
from rules.core.catalog import game_for
from rules.core.choices import Action, Odds, Offer, RuledOut, Toggle, short_key
from rules.core.defenses import defenses, name_of
from rules.core.game import Game
from rules.core.play import PASSED, is_legal, spell_out
from rules.core.scene import Scene
from rules.core.state import Combatant, Encounter, OpenAttack, Prompt
from rules.core.trial import NO_DICE
from rules.core.views import hidden_from, prompt_view
from rules.errors import Refusal

AnswerT = TypeVar("AnswerT", bound=moves.Move)

_ALWAYS = Toggle(key="a", label="Always do this", about="Make my answer a standing order", options={"always": True})


@dataclass(frozen=True, slots=True, kw_only=True)
class Selection:
    """What has been picked on a prompt so far."""

    target: str = ""
    weapon: str = ""
    toggles: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Pick:
    key: str
    label: str
    about: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Picker:
    field: Literal["target", "weapon", "toggles"]
    """The part of the selection that it sets."""
    picks: tuple[Pick, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Menu:
    title: str
    intro: tuple[str, ...] = ()
    actions: tuple[Action, ...]
    """Legal moves, the usual ones first."""
    ruled_out: tuple[tuple[str, str], ...] = ()
    """Each defense that is not open, and why."""
    pickers: tuple[Picker, ...] = ()
    selection: Selection | None = None
    """The selection with its defaults filled in, so that a press means what its button said."""


def is_secret(state: Encounter, prompt: Prompt) -> bool:
    """Whether only a GM may see this prompt's menu."""
    return prompt.kind != "permission" and prompt.seat in hidden_from(state, None)


def require_answerer(state: Encounter, prompt_id: int, user: int) -> Prompt:
    """The prompt, if it is still open and this user may answer it."""
    prompt = state.prompt(prompt_id)
    if prompt is None:
        raise Refusal(PASSED)
    if user != prompt.owner and user not in state.gms:
        whose = "the GM's" if prompt.owner is None else f"{state[prompt.seat].name}'s"
        raise Refusal(f"That choice is {whose}, not yours. You will be pinged when you are needed.")
    return prompt


def menu(state: Encounter, prompt: Prompt, selection: Selection = Selection()) -> Menu:
    """The prompt as its owner sees it. Show it to others only where `is_secret` is false."""
    game = game_for(state.system)
    title = prompt_view(state, prompt).summary
    if prompt.kind == "turn":
        built = _turn(game, state, prompt, selection, title)
    else:
        build = {"defense": _defense, "soak": _soak, "permission": _permission}[prompt.kind]
        built = build(game, state, state.attack(prompt.attack), selection, title)
    return replace(
        built,
        intro=tuple(spell_out(state, line) for line in built.intro if line),
        actions=tuple(
            replace(each, move=replace(each.move, prompt=prompt.id), about=spell_out(state, each.about))
            for each in built.actions
        ),
        ruled_out=tuple((name, spell_out(state, reason)) for name, reason in built.ruled_out),
    )


def choose(state: Encounter, prompt: Prompt, selection: Selection, key: str) -> moves.Move:
    """The move behind a menu's action. `apply` judges it, and says why if it has since become illegal."""
    if prompt.kind == "turn":
        actions = list(_turn_actions(game_for(state.system), state, prompt, selection).values())
    else:
        actions = list(menu(replace(state, settings={**state.settings, "show_odds": "off"}), prompt, selection).actions)
    for each in actions:
        if each.key == key:
            return replace(each.move, prompt=prompt.id)
    raise Refusal("That choice is no longer open. See /status for the ones that are.")


def _sender(state: Encounter, prompt: Prompt) -> int | None:
    return next(iter(state.owners(prompt)), None)


def _turn_actions(game: Game, state: Encounter, prompt: Prompt, selection: Selection) -> dict[str, Action]:
    """All that a turn might offer, legal or not."""
    target = _picked({str(each.seat): each for each in _targets(game, state, state[prompt.seat])}, selection.target)
    weapon = _picked({short_key(name): name for name in game.weapons(state, prompt.seat)}, selection.weapon)
    attack = moves.Attack(target=target.seat, weapon=weapon) if target else None
    scene = Scene(game, state, NO_DICE, _sender(state, prompt))
    offered = {each.key: each for each in game.turn_actions(scene, prompt.seat, attack)}
    if target and attack:
        usual = offered.pop("attack", Action(key="attack", label="", move=attack))
        offered = {"attack": replace(usual, label=f"Attack {target.name}"), **offered}
    offered.setdefault("pass", Action(key="pass", label="Pass", move=moves.Pass()))
    offered["delay"] = Action(key="delay", label="Delay", move=moves.Delay())
    if _is_decided(game, state):
        offered["end"] = Action(key="end", label="End the fight", move=moves.End(), about="only the GM can")
    return offered


def _turn(game: Game, state: Encounter, prompt: Prompt, selection: Selection, title: str) -> Menu:
    combatant = state[prompt.seat]
    targets = _targets(game, state, combatant)
    weapons = game.weapons(state, prompt.seat)
    target = _picked({str(each.seat): each for each in targets}, selection.target)
    weapon = _picked({short_key(name): name for name in weapons}, selection.weapon)
    offered = _turn_actions(game, state, prompt, selection)
    sender, end = _sender(state, prompt), offered.pop("end", None)
    going = replace(state, paused=None)
    actions = [each for each in offered.values() if is_legal(going, replace(each.move, prompt=prompt.id), by=sender)]
    intro = []
    if target and not any(each.key == "attack" for each in actions):
        intro.append(f"{combatant} cannot attack {target} with {weapon} now.")
    if end:
        intro.append("One side has nobody left standing.")
        actions.append(end)
    target_picks = [
        Pick(key=str(each.seat), label=each.name, about=game.health(each).word, chosen=each is target)
        for each in targets
    ]
    weapon_picks = [
        Pick(key=short_key(name), label=name, about=about, chosen=name == weapon) for name, about in weapons.items()
    ]
    pickers = (Picker(field="target", picks=tuple(target_picks)), Picker(field="weapon", picks=tuple(weapon_picks)))
    return Menu(
        title=title,
        intro=tuple(intro),
        actions=tuple(actions),
        pickers=tuple(each for each in pickers if target and len(each.picks) > 1),
        selection=Selection(target=str(target.seat), weapon=short_key(weapon or "")) if target else Selection(),
    )


T = TypeVar("T")


def _picked(options: dict[str, T], key: str) -> T | None:
    """With nothing picked, the first. What was picked and has since gone is refused, never swapped for another."""
    if key and key not in options:
        raise Refusal("That target or weapon is no longer there. Pick another, or see /status.")
    return options[key] if key else next(iter(options.values()), None)


def _targets(game: Game, state: Encounter, attacker: Combatant) -> list[Combatant]:
    """Everyone who can be attacked, the likeliest first."""
    holders = {each.by for each in attacker.conditions}

    def unlikeliness(each: Combatant) -> tuple[bool, ...]:
        return (
            each.seat not in holders,
            each.is_foe == attacker.is_foe,
            game.fallen(each) is not None,
            each.seat != attacker.last_target,
            each.last_target != attacker.seat,
        )

    others = (each for each in state.combatants.values() if each is not attacker and not each.has("dead"))
    return sorted(others, key=unlikeliness)


def _is_decided(game: Game, state: Encounter) -> bool:
    everyone = state.combatants.values()
    standing = [each for each in everyone if not game.fallen(each)]
    return len(standing) < 2 or len({each.is_foe for each in standing}) < len({each.is_foe for each in everyone})


def _amended(move: AnswerT, toggles: Sequence[Toggle]) -> AnswerT:
    names = {each.name for each in fields(move)}
    for toggle in toggles:
        if toggle.options.keys() <= names and toggle.maneuver in (None, getattr(move, "maneuver", None)):
            move = replace(move, **toggle.options)
    return move


def _toggle_picker(toggles: Sequence[Toggle], selection: Selection) -> tuple[Picker, ...]:
    picks = (
        Pick(key=each.key, label=each.label, about=each.about, chosen=each.key in selection.toggles) for each in toggles
    )
    return (Picker(field="toggles", picks=tuple(picks)),) if toggles else ()


def _defense(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    toggles = [*game.toggles(state, attack), _ALWAYS]
    chosen = [each for each in toggles if each.key in selection.toggles]
    judged = defenses(game, state, attack, lambda move: _amended(move, chosen))
    if attack.requested:
        waiting = "The GM's answer is awaited."
        judged = [
            RuledOut(move=each.move, reason=waiting) if isinstance(each, Offer) and each.permission else each
            for each in judged
        ]
    offers = [each for each in judged if isinstance(each, Offer)]
    costs = dict.fromkeys(each.cost for each in offers)
    # Expected harm would give away how hard a hidden foe hits before it has.
    with_harm = state[attack.target].is_foe or attack.attacker not in hidden_from(state, None)

    def odds(move: moves.Defend | None) -> str:
        return _odds_text(game.odds(state, attack, move), with_harm=with_harm) if state.is_on("show_odds") else ""

    actions = [
        Action(
            key=each.move.maneuver + (f"-{short_key(each.move.power)}" if each.move.power else ""),
            label=name_of(each.move),
            move=each.move,
            about=_joined(each.strength, odds(each.move), each.remark, each.cost if len(costs) > 1 else ""),
        )
        for each in offers
    ]
    take = Action(
        key="take", label="Take it", move=_amended(moves.Take(), chosen), about=_joined("no defense", odds(None))
    )
    return Menu(
        title=title,
        intro=(game.describe(state, attack), *(f"A defense {cost}." for cost in costs if len(costs) == 1)),
        actions=(*actions, take),
        ruled_out=tuple((name_of(each.move), each.reason) for each in judged if isinstance(each, RuledOut)),
        pickers=_toggle_picker(toggles, selection),
    )


def _joined(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _odds_text(odds: Odds, *, with_harm: bool) -> str:
    return _joined(f"hit {percent(odds.hit)}", f"harm {odds.harm:.1f}" if with_harm and odds.harm else "")


def _soak(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    toggles = list(game.toggles(state, attack))
    move = _amended(moves.Soak(), [each for each in toggles if each.key in selection.toggles])
    return Menu(
        title=title,
        intro=(game.describe(state, attack),),
        actions=(Action(key="soak", label="Roll", move=move),),
        pickers=_toggle_picker(toggles, selection),
    )


def _permission(game: Game, state: Encounter, attack: OpenAttack, selection: Selection, title: str) -> Menu:
    asked = (f"{name_of(attack.requested)}, against {attack.title}?",) if attack.requested else ()
    return Menu(
        title=title,
        intro=(*asked, "The answer stands for the rest of this fight."),
        actions=(
            Action(key="allow", label="Allow", move=moves.Rule(allow=True)),
            Action(key="refuse", label="Refuse", move=moves.Rule(allow=False)),
        ),
    )
