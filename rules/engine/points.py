"""Spending and gaining points: those that every character of a game has, such as Willpower, and the named ones."""

import re
from contextlib import suppress
from dataclasses import replace

from rules import limits
from rules.engine import turns, who
from rules.engine.scene import EngineScene
from rules.errors import NoEffect, Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.characters import Points, Vitals, as_named_among, points_title
from rules.model.events import Remark
from rules.model.game import Game
from rules.model.scene import Scene
from rules.model.state import Combatant, Encounter
from rules.text.names import clean, find, fold, listed, matches, quote

_FILLER = re.compile(r" (?:pool|points?)$")


def full_points(game: Game, combatant: Combatant) -> int | None:
    """`Vitals.points` when none has been spent."""
    return game.vitals(replace(combatant, status=game.enter(combatant.sheet, Vitals()))).points


def with_warnings(state: Encounter, combatant: Combatant) -> tuple[Points, ...]:
    """The combatant's named points, each with the game's warning about its present level filled in."""
    game = game_for(state.system)
    return tuple(replace(each, warning=game.points_warning(state, each, 0)) for each in game.named_points(combatant))


def all_points(game: Game, combatant: Combatant) -> dict[str, Points]:
    found = list(game.named_points(combatant))
    if (left := game.vitals(combatant).points) is not None:
        found.append(Points(name=game.points_name.lower(), left=left, most=full_points(game, combatant) or 0))
    return {each.name: each for each in found}


def change(scene: Scene, seat: int, name: str, by: int) -> None:
    """Gain points, as far as their maximum, or spend them. Spending more than there are is refused."""
    combatant = scene[seat]
    if (before := _find(game_for(scene.state.system), combatant, name)) is None:
        raise Refusal(f"That takes {points_title(name)}, and {combatant}'s sheet has none.", reason="too few points")
    if by < 0 and before.barred_by:
        raise Refusal(f"{combatant} is {before.barred_by}, and cannot spend {before.title}.")
    if before.left + by < 0:
        raise Refusal(f"That takes {-by} {before.title}, and {combatant} has {before.left}.", reason="too few points")
    adjust(scene, seat, name, by)


def adjust(scene: Scene, seat: int, name: str, by: int, *, is_named: bool = False) -> int:
    """Gain or lose points as far as they go, and return the change. With `is_named`, the remark says whose they are."""
    game, combatant = game_for(scene.state.system), scene[seat]
    if (before := _find(game, combatant, name)) is None:
        scene.show(Remark(f"{combatant}'s sheet has no {points_title(name)}.", secret=seat))
        return 0
    vitals, left = game.vitals(combatant), max(0, min(before.left + by, max(before.left, _ceiling(before))))
    stated = Vitals(named_points={name: left}) if name in vitals.named_points else Vitals(points=left)
    scene.set_status(seat, game.enter(combatant.sheet, vitals.amended(stated), combatant.status))
    after = replace(before, left=left)
    amount = f"{'+' if by > 0 else '−'}{abs(left - before.left)}"
    warning = game.points_warning(scene.state, after, max(0, by))
    title = f"{combatant}'s {after.title}" if is_named else after.title
    news = f"stays at {after.figures}" if left == before.left else f"{amount}, now {after.figures}"
    if scene.is_between_fights:  # The change in their vitals says the total there, so only the rest is news.
        scene.show(Remark(f"{title} {news}.", secret=seat, is_working=True))
        lack = f"{combatant} has no {after.title} left to lose." * (by < 0 and not before.left)
        if lack or warning:
            scene.show(Remark(lack or warning, secret=seat))
    else:
        scene.show(Remark(f"{title} {news}. {warning}".rstrip(), secret=seat))
    return left - before.left


def _ceiling(points: Points) -> int:
    return limits.POINTS if points.most is None else points.most


def _find(game: Game, combatant: Combatant, name: str) -> Points | None:
    named = (each for each in game.named_points(combatant) if each.name == name)
    return next(named, None) or all_points(game, combatant).get(name)


def plain_name(typed: str) -> str:
    """A typed name of points as a sheet would keep it: `blood` for `Blood Pool`."""
    return _FILLER.sub("", fold(clean(typed)))


def called(game: Game, combatant: Combatant, typed: str) -> Points | None:
    """The combatant's points that a typed name means, if any. A name that could mean several is refused."""
    own = all_points(game, combatant)
    name = as_named_among(plain_name(typed), own)
    if not matches(name, own):
        with suppress(Refusal):  # Such as `wp`.
            name = plain_name(game.trait(combatant.sheet, name)[0])
    return find(name, own, "points") if matches(name, own) else None


def spend_or_gain(scene: EngineScene, move: moves.Spend | moves.Gain) -> None:
    combatant = who.subject(scene, move)
    if (points := called(scene.game, combatant, move.points)) is None:
        has = listed(map(str, all_points(scene.game, combatant).values())) or "none"
        raise Refusal(f"{combatant} has no points called {quote(move.points)}. They have {has}.")
    gains = isinstance(move, moves.Gain)
    if gains and points.left >= _ceiling(points):
        raise NoEffect(f"{combatant} has {points}, which is their maximum.")
    turns.note_stand_in(scene, combatant)
    change(scene, combatant.seat, points.name, move.amount if gains else -move.amount)
    scene.report(f"{combatant} {'gains' if gains else 'spends'} {points.title}", secret=combatant.seat)
