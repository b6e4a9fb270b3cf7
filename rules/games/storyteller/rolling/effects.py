"""The modifiers that a fighter's powers, form and conditions currently give, each with its reason."""

from collections.abc import Iterator
from dataclasses import replace

from rules.errors import Refusal
from rules.games.storyteller.sheet import power_table, traits
from rules.games.storyteller.sheet.character import Sheet, Weapon
from rules.games.storyteller.sheet.points import POINTS
from rules.games.storyteller.sheet.power_table import Power
from rules.games.storyteller.status import Fighter, State, points_of
from rules.model.events import Term, total
from rules.text.names import fold

SOAK, ARMOR, INITIATIVE, DICE, DIFFICULTY = "soak", "armor", "initiative", "dice", "difficulty"
EXTRA_ACTIONS = "extra actions"


_NO_TRAITS = {"init": INITIATIVE, **{each: each for each in (SOAK, ARMOR, INITIATIVE, DICE, DIFFICULTY)}}
_ONLY_POINTS = {rule.written: name for name, rule in POINTS.items() if rule.written != rule.most}


def effect_trait(sheet: Sheet, typed: str) -> str:
    name = _NO_TRAITS.get(fold(traits.VOCABULARY.in_plain_terms(typed))) or traits.name_among(typed, sheet.traits)
    if name in _ONLY_POINTS:
        raise Refusal(f"{traits.label(name)} is points, and no rating. Change it with /gain or /spend.")
    if name in ("generation", *(rule.most for rule in POINTS.values() if not rule.is_rated)):
        raise Refusal(f"An effect cannot change {traits.label(name)}. Use /encounter edit.")
    return name


def has_forms(sheet: Sheet) -> bool:
    return sheet.breed is not None and sheet.creature == "werewolf"


def breed_form(sheet: Sheet) -> Power | None:
    return power_table.TABLE.breed_forms[sheet.breed or ""] if has_forms(sheet) else None


def form_of(fighter: Fighter) -> Power | None:
    born = breed_form(fighter.sheet) if fighter.sheet.breed else None
    return born and power_table.TABLE.forms.get(fighter.status.form or "", born)


def is_frail(fighter: Fighter) -> bool:
    """Whether they are a homid or a lupus in their breed form."""
    born = breed_form(fighter.sheet)
    return bool(born and born.form and born.form.frail and form_of(fighter) is born)


def has_power(fighter: Fighter, power: Power) -> bool:
    return (
        (not power.creatures or fighter.sheet.creature in power.creatures)
        and (not power.trait or rating(fighter, power.trait) >= power.dots)
        and (not power.needs_breed or has_forms(fighter.sheet))
    )


def powers_of(fighter: Fighter) -> tuple[Power, ...]:
    return tuple(each for each in power_table.TABLE.powers if has_power(fighter, each))


def adds_of(fighter: Fighter, power: Power, amount: int) -> dict[str, int]:
    """The modifiers that `amount` uses of a power give, keyed as `adds` is in `powers.toml`."""
    dots, keys = rating(fighter, power.trait or ""), {**power.adds, **power.adds_per_dot}
    return {key: power.adds.get(key, 0) * amount + power.adds_per_dot.get(key, 0) * dots for key in keys}


def _lasting(state: State, fighter: Fighter, key: str) -> Iterator[Term]:
    """The modifiers to `key` (a trait, soak and so on) from the fighter's always-on powers."""
    for each in power_table.TABLE.always:
        is_relevant = key in each.adds or key in each.adds_per_dot
        if is_relevant and has_power(fighter, each) and each.is_played_under(state.settings):
            yield Term(adds_of(fighter, each, 1)[key], each.reason, fighter.seat)


def _temporary(fighter: Fighter, key: str) -> Iterator[Term]:
    """The modifiers to `key` from the fighter's form, active boosts and conditions."""
    for source in (form_of(fighter), *(each for each in fighter.status.boosts if not each.waits)):
        if source and key in source.adds:
            yield Term(source.adds[key], source.reason, fighter.seat)
    for each in fighter.conditions:
        if key in each.effect:
            yield Term(each.effect[key], each.name, fighter.seat, condition=each.name)


def rating(fighter: Fighter, trait: str) -> int:
    """The dots that they have now."""
    return max(0, fighter.sheet.rating(trait) + total(_temporary(fighter, trait)))


def added(state: State, fighter: Fighter, key: str) -> tuple[Term, ...]:
    """All that is added under a key of `powers.toml`, with one term for each reason."""
    sums: dict[tuple[str, str | None], Term] = {}
    for term in (*_lasting(state, fighter, key), *_temporary(fighter, key)):
        earlier = sums.get((term.reason, term.condition))
        sums[term.reason, term.condition] = replace(term, value=earlier.value + term.value) if earlier else term
    return tuple(term for term in sums.values() if term.value)


def changes_to(state: State, fighter: Fighter, key: str, base: int) -> tuple[Term, ...]:
    """The modifiers to a rating of `base`, with a correcting term if they would take it below 0."""
    terms = added(state, fighter, key)
    if terms and (below := base + total(terms)) < 0:
        return (*terms, Term(-below, "as it stops at 0", fighter.seat))
    return terms


def gained_weapons(fighter: Fighter) -> tuple[Weapon, ...]:
    form = form_of(fighter)
    boosted = (weapon for boost in fighter.status.boosts if not boost.waits for weapon in boost.weapons)
    return (*(form.weapons if form else ()), *boosted)


def with_points(fighter: Fighter) -> Sheet:
    """The fighter's sheet with their current points, such as blood, added as traits so that a pool can name them."""
    left = {POINTS[each.name].written: each.left for each in points_of(fighter)}
    return replace(fighter.sheet, traits={**fighter.sheet.traits, **{n: left[n] for n in left.keys() & _ONLY_POINTS}})


def current_sheet(fighter: Fighter) -> Sheet:
    sheet = with_points(fighter)
    given = (name for each in fighter.conditions for name in each.effect if name not in _NO_TRAITS)
    names = (*(name for name in sheet.traits if name not in _ONLY_POINTS), *given)
    return replace(sheet, traits={**sheet.traits, **{name: rating(fighter, name) for name in names}})
