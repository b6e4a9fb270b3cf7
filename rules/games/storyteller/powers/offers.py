"""Powers as buttons, suggestions and the tracker show them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.engine import power_offers
from rules.engine.power_offers import action, price
from rules.games.storyteller.powers import boosts, costs, forms, healing, magick, rolls
from rules.games.storyteller.powers.known import is_passive, known_powers, spell_row
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.sheet.character import Sheet
from rules.games.storyteller.sheet.library import LIBRARY, Row
from rules.games.storyteller.sheet.power_words import DAMAGE, INITIATIVE, Words
from rules.games.storyteller.sheet.spell_lines import write_spell
from rules.games.storyteller.status import Fighter, State
from rules.model.characters import ListedPower
from rules.model.choices import Action
from rules.model.events import total
from rules.model.moves import Rolling
from rules.model.powers import Power
from rules.sheets.powers.explaining import explain
from rules.sheets.powers.writing import write_power
from rules.text.names import counted

_FOR_OFFENSE = ("strength", INITIATIVE, DAMAGE)


def suggestions(state: State, fighter: Fighter) -> dict[str, str]:
    return {
        each.power.name: power_offers.summary(each) for each in known_powers(state, fighter) if not is_passive(each)
    }


def listed_on(sheet: Sheet) -> Iterator[ListedPower]:
    for power in sheet.powers:
        row = LIBRARY.standing_for(power, sheet.creature) or Row(power=power)
        explained = f"{row.group}: {row.about}." if row.has_own_rules and row.about else explain(row)
        yield ListedPower(power.name, row.line or write_power(power, Words(sheet)), explained)
    for each in sheet.spells:
        explained = explain(spell_row(each, each.power)) if each.power else "It is an attack, and among their weapons."
        yield ListedPower(each.name, write_spell(each, each.spell) if each.spell else each.name, explained)


def in_use(fighter: Fighter) -> list[str]:
    return [form.power.name] if (form := effects.form_of(fighter)) else []


def _may_defend(row: Row) -> bool:
    """Whether the power might help a defender at once, and so is worth offering with a defense prompt."""
    power = row.power
    helps = (
        it for it in power.effects_that("changes", "leaves", "heals", "ends") if not it.what.startswith(_FOR_OFFENSE)
    )
    return power_offers.may_defend(power) and (bool(row.special.form) or any(helps))


def actions(state: State, fighter: Fighter, *, defending: bool) -> Iterator[Action]:
    rolled_shifts: list[Action] = []  # They come last, or they would push a werewolf's Gifts off the first page.
    for key, row in power_offers.keyed(each for each in known_powers(state, fighter) if not is_passive(each)):
        if row.sort == "hazard" or (defending and not _may_defend(row)):
            continue
        if row.special.form:
            shifts = _shifts(state, fighter, key, row, defending=defending)
            yield from islice(shifts, 1)
            rolled_shifts += shifts
        elif row.special.closes_wounds:
            yield from _heals(state, fighter, key, row)
        elif row.special.most or row.special.raises:  # For a larger amount, the player presses it again.
            yield action(key, row.power, price(row.power.with_x(1)), boosts.describe_use(fighter, row))
        else:
            for_now = power_offers.for_oneself(row) if defending else row
            yield from power_offers.actions(
                state, fighter, key, for_now, partial(dice_of, state, fighter, row, row.power)
            )
    yield from rolled_shifts


def dice_of(state: State, fighter: Fighter, row: Row, power: Power) -> str:
    """A power's roll in a few words. A difficulty that goes by a target's traits is left unsaid, being their secret."""
    if spell := row.spell:
        throw = magick.spell_throw(state, fighter, spell, Rolling(), in_a_fight=True)
        return f"{throw.in_dice} at {total(throw.difficulty)}" + f", {spell.magick}" * (spell.magick != "coincidental")
    if power.roll is None:
        return ""
    throw = rolls.check_throw(state, fighter, power, Rolling(), None)
    return throw.in_dice if power.difficulty.names else f"{throw.in_dice} at {total(throw.difficulty)}"


def _by_roll(made: Action) -> Action:
    key, _, amount = made.key.rpartition("-")
    return replace(
        made, key=f"{key}r{amount}", label=f"{made.label} by roll", move=replace(made.move, game_options={"roll": True})
    )


def _shifts(state: State, fighter: Fighter, key: str, row: Row, *, defending: bool) -> Iterator[Action]:
    """The shift to this form at once, and then any by a roll."""
    if row is effects.form_of(fighter):
        return
    power = forms.as_reached_from(fighter, row.power)
    yield action(key, power, price(power), row.about)
    if power.costs and row.by_roll and not defending:
        rolled = forms.as_reached_from(fighter, row.by_roll)
        yield _by_roll(action(key, rolled, price(rolled), dice_of(state, fighter, row, rolled)))


def _heals(state: State, fighter: Fighter, key: str, row: Row) -> Iterator[Action]:
    if not (wounds := healing.healable(fighter, row)):
        return
    most = max(1, min(len(wounds), costs.affordable(fighter, row)))
    for amount in sorted({1, most}):
        cost = price(replace(row.power.with_x(amount), time="free"))
        yield action(key, row.power, f"{cost} and your turn", counted(amount, "level"), amount=amount)
    if rolled := row.by_roll:
        levels = f"{counted(most, 'level')}, on a check of {dice_of(state, fighter, row, rolled)}"
        yield _by_roll(action(key, rolled, price(rolled.with_x(most)), levels, amount=most))
