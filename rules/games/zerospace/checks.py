"""The game's one roll: 2d6 and a bonus against a target number."""

from collections.abc import Sequence
from dataclasses import replace
from math import fsum
from typing import Literal

from rules.dice.notation import read_faces
from rules.dice.source import check_typed, roll
from rules.engine.lasting import changes
from rules.engine.options import typed_faces
from rules.errors import Refusal
from rules.games.zerospace.sheet import traits
from rules.games.zerospace.sheet.character import Sheet
from rules.games.zerospace.sheet.power_words import ARMOR
from rules.games.zerospace.status import Fighter, GameScene, State
from rules.model.events import Roll, Sum, Term, modifier, total
from rules.text.names import find

DICE, SIDES = 2, 6
BASE_TARGET = 8
EXPERTISE = 3
PLOT_POINT = 3
DEFENSE_BONUS = 2

CHANCES = {each: (SIDES - abs(each - SIDES - 1)) / (SIDES * SIDES) for each in range(DICE, DICE * SIDES + 1)}
"""The probability of each total of the two dice."""

_AGILITY_CAP = 9


def named_rating(sheet: Sheet, typed: str) -> tuple[str, int]:
    name = traits.trait_name(typed)
    if name not in sheet.traits:
        name = find(typed, {each: each for each in sheet.traits}, "attribute")
    return name, attribute(sheet, name)


def rating_of(sheet: Sheet, typed: str) -> tuple[str, int]:
    name, rating = named_rating(sheet, typed)
    return traits.label(name), rating


def attribute(sheet: Sheet, name: str) -> int:
    """An attribute's effective rating: armor caps Agility."""
    rating = sheet.rating(name)
    return min(rating, _AGILITY_CAP - sheet.armor) if name == "agility" and sheet.armor else rating


def current_sheet(fighter: Fighter) -> Sheet:
    """The fighter's sheet with its attributes as their powers and conditions now make them."""
    now = {name: max(0, dots + total(changes(fighter, name))) for name, dots in fighter.sheet.traits.items()}
    return replace(fighter.sheet, traits=now)


def changes_to(fighter: Fighter, name: str) -> tuple[Term, ...]:
    """What powers and conditions add to an attribute, with a correction if it stops at 0 or at armor's cap."""
    if not (terms := tuple(changes(fighter, name))):
        return ()
    over = attribute(current_sheet(fighter), name) - attribute(fighter.sheet, name) - total(terms)
    return (*terms, modifier(over, "at its limit", fighter.seat))


def attribute_terms(fighter: Fighter, name: str) -> tuple[Term, ...]:
    own = Term(attribute(fighter.sheet, name), traits.label(name), secret=fighter.seat, trait=True, trait_name=name)
    return own, *changes_to(fighter, name)


def armor_terms(fighter: Fighter) -> tuple[Term, ...]:
    terms = (Term(fighter.sheet.armor, "armor", secret=fighter.seat), *changes(fighter, ARMOR))
    return terms if total(terms) > 0 else ()


def check_rolled(state: State, rolled: str | None) -> None:
    if (faces := typed_faces(state.settings, rolled)) is not None:
        check_typed(faces, DICE, SIDES)


def check_plot_point(fighter: Fighter, wanted: bool | None) -> None:
    if wanted and not fighter.status.plot_points:
        raise Refusal(f"{fighter} has no plot point left. Leave out plot_point.")


def spend_plot_point(scene: GameScene, seat: int, wanted: bool | None) -> Term:
    points = scene[seat].status.plot_points
    if not (wanted and (points or scene.is_standalone)):
        return Term(0)
    scene.set_status(seat, replace(scene[seat].status, plot_points=points - 1))
    return Term(PLOT_POINT, "plot point", secret=seat)


def make_check(
    scene: GameScene,
    kind: Literal["attack", "resist"],
    seat: int,
    title: str,
    bonus: Sequence[Term],
    target: Sequence[Term],
    rolled: str | None,
) -> int:
    """Roll and show a check, with no `target` if that is not yet known. Returns its total."""
    faces = roll(scene.dice, DICE, SIDES) if rolled is None else read_faces(rolled)
    added, result = total(bonus), sum(faces) + total(bonus)
    check = Roll(
        kind=kind,
        by=seat,
        heading=f"{title} · {result}" + (f" against {total(target)}" if target else ""),
        sums=(Sum("Bonus", _shown(bonus)), *([Sum("Target", _shown(target))] if target else [])),
        dice=faces,
        sides=SIDES,
        difficulty=total(target) if target else None,
        result=result,
        arithmetic=f"{sum(faces)} {'−' if added < 0 else '+'} {abs(added)} = {result}",
        typed=rolled is not None,
    )
    scene.show(check)
    return result


def _shown(terms: Sequence[Term]) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value or term.trait)


def chance_of_at_most(total_of_dice: int) -> float:
    return min(1.0, fsum(chance for each, chance in CHANCES.items() if each <= total_of_dice))
