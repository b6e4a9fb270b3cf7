"""Checks on a move's options that are the same in every game."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, fields

from rules import limits
from rules.core import moves
from rules.core.events import Remark, Term
from rules.core.game import Game
from rules.core.scene import Scene
from rules.errors import Refusal
from rules.text.names import clean, listed, quote
from rules.text.notation import Traits, read_faces, read_pool

# A game takes these moves with these options whether or not it lists them.
_COMMON: Mapping[type[moves.Move], frozenset[str]] = {
    moves.Attack: frozenset({"target", "weapon"}),
    moves.Defend: frozenset({"maneuver", "against", "always"}),
    moves.Take: frozenset({"always"}),
    moves.Soak: frozenset(),
    moves.Pass: frozenset(),
    moves.Damage: frozenset({"amount"}),
    moves.Heal: frozenset({"amount"}),
    moves.SetOrders: frozenset({"defense", "abort", "when"}),
}
_OPTIONAL_MOVES = {moves.Plan: "/plan", moves.Escape: "/escape"}
_RANGES = {
    "bonus": (-limits.POOL, limits.POOL),
    "split": (1, limits.POOL),
    "reserve": (0, limits.PLANNED_ACTIONS),
    "actions": (0, limits.PLANNED_ACTIONS),
    "defenses": (0, limits.PLANNED_ACTIONS),
    "extra": (0, limits.PLANNED_ACTIONS),
    "amount": (1, limits.POOL),
    "willpower_points": (1, limits.POOL),
    "plot_points": (1, limits.POOL),
    "keep_willpower": (0, limits.POOL),
    "rounds": (1, 1000),
    "count": (1, limits.COMBATANTS),
    "initiative": (-1000, 1000),
}


def check_options(game: Game, move: moves.Move) -> None:
    """Refuse an option that is out of range, or that the game has no use for."""
    kind = type(move)
    given = {each.name: value for each in fields(move) if (value := getattr(move, each.name)) is not None}
    if kind in _OPTIONAL_MOVES and kind not in game.options:
        raise Refusal(f"This game has no use for {_OPTIONAL_MOVES[kind]}. See /help for what a turn can do.")
    if kind in _COMMON:
        known = _COMMON[kind] | game.options.get(kind, frozenset()) | {"character", "prompt"}
        if unused := [name for name in given if name not in known]:
            raise Refusal(f"This game has no use for {listed(unused, 'or')} here. Leave that out and try again.")
    if isinstance(move, moves.Defend) and move.maneuver not in game.maneuvers:
        raise Refusal(f"This game has no {move.maneuver}. Defend with {listed(game.maneuvers, 'or')}.")
    for name in given.keys() & _RANGES.keys():
        low, high = _RANGES[name]
        if not low <= given[name] <= high:
            raise Refusal(f"The limit for {name} is {low} to {high}, and you gave {given[name]}.")


def show_overrides(scene: Scene, seat: int, move: moves.Rolling) -> None:
    """Whatever was typed in place of the rules' own numbers is shown to everyone, though not a foe's trait names."""
    given = {name: getattr(move, name, None) for name in ("pool", "damage", "bonus", "difficulty", "kind")}
    parts = [
        f"{name} {value:+}" if name == "bonus" else f"{name} {clean(value)}" for name, value in given.items() if value
    ]
    if getattr(move, "unseen", None):
        parts.append("unseen")
    if parts:
        text = f"Given: {', '.join(parts)}."
        if move.pool and any(map(str.isalpha, move.pool)):
            scene.show(Remark(text, secret=seat, instead=f"Given: {', '.join(['another pool', *parts[1:]])}."))
        else:
            scene.show(text)


def given_terms(pool: str, traits: Traits, seat: int) -> list[Term]:
    """The `pool` option as a roll's terms. The traits that it names are their owner's secret."""
    given = read_pool(pool, traits)
    return [Term(value, name, seat, trait=True) if name else Term(value, "given") for name, value in given]


def typed_faces(settings: Mapping[str, str], rolled: str | None) -> tuple[int, ...] | None:
    """The faces of real dice, where the table accepts them."""
    if rolled is None:
        return None
    if settings["typed_dice"] != "on":
        raise Refusal(
            "Typed dice are off, so leave out rolled. A GM can allow them: /settings set name:typed_dice value:on"
        )
    return read_faces(rolled)


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A number that is set, like `8`, or changed, like `+2`."""

    value: int
    relative: bool


def read_adjustment(text: str, option: str) -> Adjustment:
    found = re.fullmatch(r"([-+]?) ?([0-9]{1,3})", text.strip().replace("−", "-").replace("–", "-"))
    if not found:
        raise Refusal(f"I cannot read {quote(text)} as {option}. Type 8 to set it, or +2 or -1 to change it.")
    return Adjustment(int(found[1] + found[2]), relative=bool(found[1]))
