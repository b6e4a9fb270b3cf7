"""Free rolls that are read against a character's sheet: its traits, its named rolls, its powers and its wounds."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from rules.dice.free_rolls import FreeRoll, PoolRoll
from rules.dice.named_rolls import split_name
from rules.dice.notation import read_roll
from rules.dice.terms import Modifiers
from rules.errors import Refusal
from rules.model.catalog import game_for
from rules.model.characters import Doubt
from rules.model.events import Sum, Term, total
from rules.model.game import Game
from rules.model.game.combatants import RollModifiers
from rules.model.state import Encounter
from rules.text.names import quote

WILLPOWER = "Willpower"
"""The points that `wp` in a roll stands for."""


@dataclass(frozen=True, slots=True, kw_only=True)
class SheetRoll:
    asked: FreeRoll
    uses_sheet: bool = False
    """Whether the roll names traits, or is one of the sheet's named rolls."""
    untaken_penalty: int = 0
    """The wound penalty that was not applied to the roll, because `rolls_use_sheet` is off."""
    willpower: int = 0
    """The points that it would cost this character."""
    spends: bool = False
    """Whether rolling deducts that Willpower from the character, as it does when `rolls_use_sheet` is on."""


def read_sheet_roll(state: Encounter, seat: int, typed: str, extra: str = "") -> SheetRoll:
    """Read a roll for one combatant. `extra` is more of its dice, such as `wp`, even if `typed` ends in a note."""
    game, combatant = game_for(state.system), state[seat]
    sheet = game.current_sheet(combatant)
    traits, rolls = partial(game.trait, sheet), game.named_rolls(sheet)
    name, added = split_name(typed, rolls, traits) or ("", "")
    dice = game.usual_roll(rolls[name] if name else typed)
    added = ", ".join(filter(None, (extra, added)))
    read = partial(read_roll, dice, specialties=partial(game.specialties, sheet), added=added)
    asked, is_automatic = read(traits), state.settings.get("rolls_use_sheet") == "on"
    if asked.traits and is_automatic:
        modifiers = game.roll_modifiers(state, combatant, asked)
        _require_dice(combatant.name, asked, modifiers)
        changes = [each for label in asked.traits for each in modifiers.ratings.get(label, ())]

        def unchanged(typed: str) -> tuple[str, int]:
            label, rating = traits(typed)
            return label, rating - total(modifiers.ratings.get(label, ()))

        asked = read(unchanged, modifiers=Modifiers(_named((*changes, *modifiers.dice)), _named(modifiers.successes)))
    if name:
        asked = replace(asked, reading=f"{name}: {asked.reading}")
    costs = isinstance(asked, PoolRoll) and asked.pool.willpower and game.points_name == WILLPOWER
    return SheetRoll(
        asked=asked,
        uses_sheet=bool(name or asked.traits),
        untaken_penalty=-game.wound_penalty(state, combatant, asked) if asked.traits and not is_automatic else 0,
        willpower=asked.times if costs else 0,
        spends=is_automatic,
    )


def _named(terms: Iterable[Term]) -> tuple[tuple[str, int], ...]:
    return tuple((each.reason, each.value) for each in terms if each.value)


def _require_dice(name: str, asked: FreeRoll, modifiers: RollModifiers) -> None:
    if isinstance(asked, PoolRoll) and asked.pool.size + total(modifiers.dice) < 1:
        pool = Sum("pool", (Term(asked.pool.size), *(each for each in modifiers.dice if each.value)))
        raise Refusal(f"{name} has no dice to roll ({pool}). To roll all the same, type a number of dice.")


def doubted_rolls(game: Game, sheet: object) -> Iterator[Doubt]:
    """Yield a `Doubt` for each of the sheet's named rolls that cannot be read."""
    for name, dice in game.named_rolls(sheet).items():
        try:
            read_roll(game.usual_roll(dice), partial(game.trait, sheet), partial(game.specialties, sheet))
        except Refusal as refusal:
            yield Doubt(f"The roll {quote(name)} cannot be made. {refusal}", "Edit it under Rolls.")
