"""What powers, forms and conditions add to someone as they stand, each with its reason."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.errors import Refusal
from rules.games.storyteller.sheet import power_table, traits
from rules.games.storyteller.sheet.character import Sheet, Weapon
from rules.games.storyteller.sheet.points import POINTS
from rules.games.storyteller.sheet.power_table import Power
from rules.games.storyteller.status import Boost, Fighter, State, points_of
from rules.model.events import Term, total
from rules.model.memo import by_identity
from rules.model.state import Condition
from rules.text.names import fold

SOAK, ARMOR, INITIATIVE, DICE, DIFFICULTY = "soak", "armor", "initiative", "dice", "difficulty"
EXTRA_ACTIONS = "extra actions"

_Boosts = tuple[Boost, ...]
_Conditions = tuple[Condition, ...]

_NO_TRAITS = {
    **{each: each for each in (SOAK, ARMOR, INITIATIVE, DICE, DIFFICULTY)},
    "armour": ARMOR,
    "init": INITIATIVE,
    "die": DICE,
    "diff": DIFFICULTY,
}
_ONLY_POINTS = {rule.written: name for name, rule in POINTS.items() if rule.written != rule.most}


def effect_trait(sheet: Sheet, typed: str) -> str:
    name = _NO_TRAITS.get(fold(typed)) or traits.name_among(typed, sheet.traits)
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


def _has(sheet: Sheet, ratings: Mapping[str, int], power: Power) -> bool:
    return (
        (not power.creatures or sheet.creature in power.creatures)
        and (not power.trait or ratings.get(power.trait, 0) >= power.dots)
        and (not power.needs_breed or has_forms(sheet))
    )


def has_power(fighter: Fighter, power: Power) -> bool:
    return _has(fighter.sheet, _ratings_of(fighter), power)


def powers_of(fighter: Fighter) -> tuple[Power, ...]:
    return _powers(power_table.TABLE, fighter.sheet, _ratings_of(fighter))


@by_identity
def _powers(table: power_table.PowerTable, sheet: Sheet, ratings: Mapping[str, int]) -> tuple[Power, ...]:
    return tuple(each for each in table.powers if _has(sheet, ratings, each))


def _adds(ratings: Mapping[str, int], power: Power, amount: int) -> dict[str, int]:
    dots, keys = ratings.get(power.trait or "", 0), {**power.adds, **power.adds_per_dot}
    return {key: power.adds.get(key, 0) * amount + power.adds_per_dot.get(key, 0) * dots for key in keys}


def adds_of(fighter: Fighter, power: Power, amount: int) -> dict[str, int]:
    return _adds(_ratings_of(fighter), power, amount)


def _merged(added: Iterable[tuple[str, Term]]) -> dict[str, tuple[Term, ...]]:
    """By key, with one term for each reason."""
    sums: defaultdict[str, dict[tuple[str, str | None], Term]] = defaultdict(dict)
    for key, term in added:
        earlier = sums[key].get((term.reason, term.condition))
        sums[key][term.reason, term.condition] = replace(term, value=earlier.value + term.value) if earlier else term
    return {key: tuple(term for term in terms.values() if term.value) for key, terms in sums.items()}


def _temporary(seat: int, form: Power | None, boosts: _Boosts, conditions: _Conditions) -> Iterator[tuple[str, Term]]:
    in_force: list[Power | Boost] = [each for each in boosts if not each.waits]
    for source in [form, *in_force] if form else in_force:
        yield from ((key, Term(change, source.reason, seat)) for key, change in source.adds.items())
    for each in conditions:
        yield from ((key, Term(change, each.name, seat, condition=each.name)) for key, change in each.effect.items())


@by_identity
def _ratings(sheet: Sheet, form: Power | None, boosts: _Boosts, conditions: _Conditions) -> Mapping[str, int]:
    changes = _merged(_temporary(0, form, boosts, conditions))
    return {**sheet.traits, **{key: max(0, sheet.rating(key) + total(terms)) for key, terms in changes.items()}}


def _ratings_of(fighter: Fighter) -> Mapping[str, int]:
    if not (fighter.status.boosts or fighter.conditions or fighter.sheet.breed):
        return fighter.sheet.traits
    return _ratings(fighter.sheet, form_of(fighter), fighter.status.boosts, fighter.conditions)


def rating(fighter: Fighter, trait: str) -> int:
    """The dots that they have now."""
    return _ratings_of(fighter).get(trait, 0)


@by_identity
def _all_added(
    settings: Mapping[str, str], seat: int, sheet: Sheet, form: Power | None, boosts: _Boosts, conditions: _Conditions
) -> Mapping[str, tuple[Term, ...]]:
    ratings = _ratings(sheet, form, boosts, conditions)
    always = (
        each for each in power_table.TABLE.always if _has(sheet, ratings, each) and each.is_played_under(settings)
    )
    lasting = ((key, Term(change, it.reason, seat)) for it in always for key, change in _adds(ratings, it, 1).items())
    return _merged((*lasting, *_temporary(seat, form, boosts, conditions)))


def all_added(state: State, fighter: Fighter) -> Mapping[str, tuple[Term, ...]]:
    """By the keys of `powers.toml`."""
    return _all_added_to(state.settings, fighter)


@by_identity
def _all_added_to(settings: Mapping[str, str], fighter: Fighter) -> Mapping[str, tuple[Term, ...]]:
    """One roll asks many times. `_all_added` also outlasts changes to the fighter, such as a spent action."""
    status = fighter.status
    return _all_added(settings, fighter.seat, fighter.sheet, form_of(fighter), status.boosts, fighter.conditions)


def added(state: State, fighter: Fighter, key: str) -> tuple[Term, ...]:
    return all_added(state, fighter).get(key, ())


def changes_to(state: State, fighter: Fighter, key: str, base: int) -> tuple[Term, ...]:
    """What is added to a rating, which stops at 0."""
    terms = added(state, fighter, key)
    if terms and (below := base + total(terms)) < 0:
        return (*terms, Term(-below, "as it stops at 0", fighter.seat))
    return terms


def gained_weapons(fighter: Fighter) -> tuple[Weapon, ...]:
    form = form_of(fighter)
    boosted = (weapon for boost in fighter.status.boosts if not boost.waits for weapon in boost.weapons)
    return (*(form.weapons if form else ()), *boosted)


def with_points(fighter: Fighter) -> Sheet:
    """Their sheet, on which a pool can also name what they have of blood and the like."""
    left = {POINTS[each.name].written: each.left for each in points_of(fighter)}
    return replace(fighter.sheet, traits={**fighter.sheet.traits, **{n: left[n] for n in left.keys() & _ONLY_POINTS}})


def current_sheet(fighter: Fighter) -> Sheet:
    sheet = with_points(fighter)
    given = (name for each in fighter.conditions for name in each.effect if name not in _NO_TRAITS)
    names = (*(name for name in sheet.traits if name not in _ONLY_POINTS), *given)
    return replace(sheet, traits={**sheet.traits, **{name: rating(fighter, name) for name in names}})
