"""Which powers a fighter has, and which of them a move means."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.errors import Refusal
from rules.games.storyteller.house_rules import EMPTY
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.sheet.character import Sheet, Weapon
from rules.games.storyteller.sheet.library import LIBRARY, Holders, Row
from rules.games.storyteller.sheet.paths import FIRST_PATH, MOST_DOTS, THAUMATURGY, THAUMATURGY_PATHS
from rules.games.storyteller.sheet.power_words import Words
from rules.games.storyteller.sheet.traits import label
from rules.games.storyteller.status import Fighter, State
from rules.model.powers import NOT_IN_A_FIGHT, Power
from rules.sheets.powers.reading import read_power
from rules.text.names import find, fold, listed, matches, quote

_NOBODY = Holders()


def assumed_path(sheet: Sheet) -> str | None:
    """The Path that Thaumaturgy stands for on a sheet that names none of the library's."""
    return FIRST_PATH if sheet.rating(THAUMATURGY) and not any(map(sheet.rating, THAUMATURGY_PATHS)) else None


def _ratings(fighter: Fighter) -> dict[str, int]:
    """The fighter's dots in each trait that brings powers."""
    given = (name for each in fighter.conditions for name in each.effect)
    dots = {name: effects.rating(fighter, name) for name in (*fighter.sheet.traits, *given) if name in LIBRARY.traits}
    if path := assumed_path(fighter.sheet):
        dots[path] = effects.rating(fighter, THAUMATURGY)
    elif dots.get(FIRST_PATH, 0) > MOST_DOTS and not fighter.sheet.rating(THAUMATURGY):
        del dots[FIRST_PATH]  # So high, it is the Path of Enlightenment of that name.
    return dots


def _qualifies(fighter: Fighter, row: Row, dots: Mapping[str, int]) -> bool:
    """Whether the fighter has a library power without naming it."""
    holders, sheet = row.holders, fighter.sheet
    if row.spell:
        return all(dots.get(trait, 0) >= needed for trait, needed in row.spell.needs)
    return (
        (not holders.trait or dots.get(holders.trait, 0) >= holders.dots)
        and (not holders.creatures or sheet.creature in holders.creatures)
        and (not holders.needs_breed or effects.has_forms(sheet))
        and (not holders.needs_gun or fighter.has(EMPTY) or any(each.firearm for each in sheet.weapons))
        and (holders != _NOBODY or row.sort == "hazard")
    )


def spell_row(weapon: Weapon, power: Power) -> Row:
    return Row(power=power, weapon=weapon, sort="spell")


def _listed_on(sheet: Sheet, called: str = "") -> Iterator[Row]:
    """The powers and the spells with an effect that a sheet lists. A library rote that it names is a practiced one."""
    for power in (each for each in sheet.powers if called in ("", each.name)):
        row = LIBRARY.standing_for(power, sheet.creature)
        if row is None:
            yield Row(power=power)
        elif row.weapon and row.spell:
            yield replace(row, weapon=replace(row.weapon, spell=replace(row.spell, rote=True)))
        elif not row.has_own_rules:  # Those go by a rating or a kind of creature, which a name does not give.
            yield row
    yield from (spell_row(each, each.power) for each in sheet.spells if each.power and called in ("", each.name))


def _with_own_x(fighter: Fighter, row: Row) -> Row:
    return replace(row, power=row.power.with_x(effects.rating(fighter, row.x_is))) if row.x_is else row


def known_powers(state: State, fighter: Fighter, called: str = "") -> list[Row]:
    """The powers that the fighter has here and now or, to save work, only those that are so `called`."""
    return [
        each
        for each in powers_under_any_settings(fighter, called)
        if each.holders.setting.items() <= state.settings.items() and (state.is_between_fights or not each.is_new_night)
    ]


def powers_under_any_settings(fighter: Fighter, called: str = "") -> list[Row]:
    """The fighter's powers: the library's, then the sheet's, which win over them, and last the checks."""
    sheet, dots = fighter.sheet, _ratings(fighter)
    library = [row for row in LIBRARY.rows if called in ("", row.power.name) and _qualifies(fighter, row, dots)]
    own = [_with_own_x(fighter, each) for each in _listed_on(sheet, called)]
    taken = {fold(each.power.name) for each in own} | {fold(each.name) for each in sheet.spells}
    if called and library:  # A line of the sheet's may have that name in another letter case.
        taken |= {fold(each.name) for each in sheet.powers if fold(each.name) == fold(called) and not each.is_bare}
    kept = (row for row in library if fold(row.power.name) not in taken)
    return sorted((*kept, *own), key=lambda each: each.sort in ("check", "hazard"))


def always_on(sheet: Sheet) -> Iterator[Power]:
    return (each.power for each in _listed_on(sheet) if each.power.time == "always")


def checks(state: State) -> list[Row]:
    """The checks and hazards that someone in the fight could face."""
    dots = [(each, _ratings(each)) for each in state.combatants.values()]
    rows = (each for each in LIBRARY.rows if each.sort in ("check", "hazard"))
    return [row for row in rows if any(_qualifies(fighter, row, its) for fighter, its in dots)]


def is_passive(row: Row) -> bool:
    return row.power.time == "always" or row.special.regenerates


def named(state: State, fighter: Fighter, typed: str) -> Row:
    """The power that is named, or spelled out as a one-off."""
    if "(" in typed:
        return Row(power=read_power(typed, Words(fighter.sheet)))
    if exact := next((each for each in known_powers(state, fighter, typed) if typed and not is_passive(each)), None):
        return exact
    own = known_powers(state, fighter)
    by_name = _by_name(own)
    if len(of_group := _of_group(own, typed)) == 1 and fold(typed) not in map(fold, by_name):
        return of_group[0]
    wanted = typed if matches(typed, by_name) else re.sub("[_-]", " ", typed)
    # A whole name that they lack must not be taken for the start of another that they have.
    lacked = LIBRARY.named(wanted) if fold(wanted) not in map(fold, by_name) else None
    if not lacked and (found := matches(wanted, by_name)):
        return (
            next(iter(found.values()))
            if len({id(each) for each in found.values()}) == 1
            else find(wanted, found, "power")
        )
    raise Refusal(_why_not(fighter, typed, wanted, lacked, own), reason="unknown name")


def _by_name(rows: list[Row]) -> dict[str, Row]:
    """Index powers by their names. If two share one, a power that is used beats one that is always on."""
    return {
        name: each for each in sorted(rows, key=lambda it: not is_passive(it)) for name in (each.power.name, *each.also)
    }


def _of_group(rows: list[Row], typed: str) -> list[Row]:
    return [each for each in rows if fold(each.group) == fold(typed) and each.group and not is_passive(each)]


def _why_not(fighter: Fighter, typed: str, wanted: str, lacked: Row | None, own: list[Row]) -> str:
    usable = [each for each in own if not is_passive(each) and each.sort != "hazard"]
    if of_group := _of_group(own, wanted):
        return f"Say which power of {quote(typed)}: {listed((each.power.name for each in of_group), 'or')}."
    instead = (
        f"They can use {listed((each.power.name for each in usable), 'or')}." if usable else "They have none to use."
    )
    known = [lacked] if lacked else list(matches(wanted, _by_name(list(LIBRARY.rows))).values())
    if len(known) == 1:
        return f"{_why_lacking(fighter, known[0])} {instead}"
    return (
        f"{fighter} has no power called {quote(typed)}. {instead} "
        "For any other, give its whole line here, or add it to the sheet. See /help topic:clauses"
    )


def _why_lacking(fighter: Fighter, row: Row) -> str:
    holders, name, sheet = row.holders, row.power.name, fighter.sheet
    if row.is_new_night:
        return NOT_IN_A_FIGHT
    spheres = row.spell.needs if row.spell else ()
    for trait, dots in (*([(holders.trait, holders.dots)] if holders.trait else []), *spheres):
        if (has := _ratings(fighter).get(trait, 0)) < dots:
            return f"That takes {label(trait)} {dots}, and {fighter} has {label(trait)} {has}."
    if holders.creatures and sheet.creature not in holders.creatures:
        return f"{name} is for a {listed(holders.creatures, 'or')}, and {fighter} is a {sheet.creature}."
    if holders.needs_breed and not sheet.breed:
        return f"{fighter}'s sheet gives no breed, and so no forms. Add one, such as Breed: homid."
    if holders.needs_gun:
        return f"{fighter} has no gun."
    if holders.setting:
        return f"This table's settings leave out {name}."
    return f"{fighter}'s sheet does not list {name}. To add it, edit in Powers: {name}."
