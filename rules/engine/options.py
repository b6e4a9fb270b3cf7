"""Checking a move's options, and reading those that mean the same in every game that has them."""

from collections.abc import Callable, Mapping

from rules import limits
from rules.dice.notation import read_faces, read_pool
from rules.dice.terms import Traits
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import options_of
from rules.model.choices import GameOption
from rules.model.events import Remark, Term
from rules.model.game import Game
from rules.model.scene import Scene
from rules.model.settings import TYPED_DICE
from rules.sheets.values import Figure, read_figures
from rules.text.names import clean, listed, quote

# A game takes these moves with these options whether or not it lists them.
_COMMON: Mapping[type[moves.Move], frozenset[str]] = {
    moves.Attack: frozenset({"target", "others", "weapon"}),
    moves.Cast: frozenset({"target"}),
    moves.Use: frozenset({"power", "amount", "target", "others"}),
    moves.Defend: frozenset({"maneuver", "against", "protect", "always"}),
    moves.Take: frozenset({"always"}),
    moves.Soak: frozenset(),
    moves.Pass: frozenset({"flee"}),
    moves.Damage: frozenset({"amount"}),
    moves.Heal: frozenset({"amount"}),
    moves.SetOrders: frozenset({"defense", "abort", "when"}),
}
_OPTIONAL_MOVES = {moves.Plan: "/plan", moves.Escape: "/escape", moves.Use: "/use", moves.Cast: "/cast"}

BONUS = GameOption("bonus", "Add to the roll, or with a minus take from it", int, bounds=(-limits.POOL, limits.POOL))
DIFFICULTY = GameOption("difficulty", "8 sets the difficulty; +2 changes it")
POOL = GameOption("pool", "Roll this instead of the usual traits: 7, or dex+athletics", is_secret=True)
ROLLED = GameOption("rolled", "The faces of real dice, such as 8 6 1 3")
UNSEEN = GameOption("unseen", "The target cannot tell where it comes from", bool)
DAMAGE = GameOption("damage", "5 lethal, +2, 2 per success lethal, or none")
KIND = GameOption("kind", "For a spell or stunt: what can defend against it")


def check_options(game: Game, move: moves.Move) -> None:
    """Refuse an option that is out of range, or that the game has no use for."""
    kind, given = type(move), move.options
    if kind in _OPTIONAL_MOVES and kind not in game.options:
        raise Refusal(f"This game has no use for {_OPTIONAL_MOVES[kind]}. See /help for what a turn can do.")
    if isinstance(move, moves.Defend):
        _check_maneuver(game, move)
    own = options_of(kind, game)
    optional = given.keys() - _COMMON[kind] - {"character", "prompt"} if kind in _COMMON else move.game_options
    if unused := [name for name in given if name in optional and name not in own]:
        raise Refusal(f"This game has no use for {listed(unused, 'or')} here. Leave that out and try again.")
    for name, value in given.items():
        option = own.get(name) or options_of(kind).get(name)
        if bounds := option.bounds if option else limits.BOUNDS.get(name):
            check_bounds(name, value, bounds)


def check_bounds(name: str, value: int, bounds: tuple[int, int]) -> None:
    if not bounds[0] <= value <= bounds[1]:
        raise Refusal(f"The limit for {name} is {bounds[0]} to {bounds[1]}, and you gave {value}.")


def _check_maneuver(game: Game, move: moves.Defend) -> None:
    if move.protect is None:
        if move.maneuver not in game.maneuvers:
            raise Refusal(f"This game has no {move.maneuver}. Defend with {listed(game.maneuvers, 'or')}.")
    elif not game.ways_to_protect:
        raise Refusal("This game has no rule for defending someone else. Leave out protect to defend yourself.")
    elif move.maneuver not in game.ways_to_protect:
        raise Refusal(f"A {move.maneuver} cannot protect someone else. Use {listed(game.ways_to_protect, 'or')}.")


def check_needs_no_encounter(game: Game, move: moves.Move) -> None:
    own = (name for name, option in options_of(type(move), game).items() if option.needs_encounter)
    for_a_fight = {"against", "protect", *own}
    if idle := [name for name in move.options if name in for_a_fight]:
        raise Refusal(
            f"With no encounter I keep no turns or actions, so there is no use for {listed(idle, 'or')}. "
            "Leave that out, or start one with /encounter start."
        )


def show_overrides(scene: Scene, seat: int, move: moves.Rolling) -> None:
    """Show everyone the options that were typed in place of the rules' numbers. A foe's trait names stay secret."""
    given = {name: getattr(move, name, None) for name in ("pool", "damage", "bonus", "difficulty", "kind")}
    given["bonus"] = move.bonus and f"{move.bonus:+}"
    parts = [f"{name} {clean(value)}" for name, value in given.items() if value]
    if getattr(move, "unseen", None):
        parts.append("unseen")
    if parts:
        text = f"Given: {', '.join(parts)}."
        if move.pool and any(map(str.isalpha, move.pool)):
            scene.show(Remark(text, secret=seat, instead=f"Given: {', '.join(['another pool', *parts[1:]])}."))
        else:
            scene.show(text)


def given_terms(pool: str, ratings: Traits, label: Callable[[str], str], seat: int) -> list[Term]:
    """The `pool` option as a roll's terms. The traits that it names are their owner's secret."""
    given = read_pool(pool, ratings)
    return [
        Term(value, label(name), seat, trait=True, trait_name=name) if name else Term(value, "given")
        for name, value in given
    ]


def typed_faces(settings: Mapping[str, str], rolled: str | None) -> tuple[int, ...] | None:
    """The faces of real dice, where the table accepts them."""
    if rolled is None:
        return None
    if settings[TYPED_DICE] != "on":
        raise Refusal(
            "Typed dice are off, so leave out rolled. A GM can allow them: /settings set name:typed_dice value:on"
        )
    return read_faces(rolled)


def read_adjustment(text: str, option: str) -> Figure:
    """A number that is set, like `8`, or changed, like `+2`."""
    figures, rest = read_figures(text)
    if rest or len(figures) != 1 or figures[0].name:
        raise Refusal(f"I cannot read {quote(text)} as {option}. Type 8 to set it, or +2 or -1 to change it.")
    return figures[0]
