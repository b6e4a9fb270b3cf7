"""Building a pool with a reason for every die, and rolling it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from rules import limits
from rules.dice.notation import read_faces
from rules.dice.pools import DIFFICULTIES, SIDES, USUAL_DIFFICULTY, Pool, Tally, Tens
from rules.engine.options import given_terms, read_adjustment, typed_faces
from rules.errors import NoDice, Refusal
from rules.games.storyteller import status
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.sheet import traits
from rules.games.storyteller.sheet.character import Sheet
from rules.games.storyteller.status import Actions, Fighter, GameScene, State
from rules.model.events import Remark, Roll, Sum, Term, modifier, total
from rules.model.moves import Rolling
from rules.text.names import counted

RollKind = Literal["abort", "attack", "defense", "damage", "soak", "escape", "check", "resist"]

_USUAL = Term(USUAL_DIFFICULTY)


@dataclass(frozen=True, slots=True, kw_only=True)
class Throw:
    """A roll that is worked out and not yet made."""

    dice: tuple[Term, ...]
    difficulty: tuple[Term, ...] = (_USUAL,)
    tens: Tens = "plain"
    willpower: bool = False
    automatic: tuple[Term, ...] = ()
    """Successes from powers, which 1s cannot cancel."""
    ones_cancel: bool = True
    can_botch: bool = True
    needs_dice: bool = True
    """False for an attack by a power that has no roll."""
    gained: int = 0
    """How many of the dice are bonuses for this action alone, and so are not split in a multiple action."""
    whole: int | None = None
    """The pool, less `gained`, before a multiple action reduced it. None if the roll is not counted as part of one."""

    @property
    def size(self) -> int:
        return max(0, min(total(self.dice), limits.POOL))

    @property
    def can_be_made(self) -> bool:
        return self.size > 0 or not self.needs_dice

    @property
    def pool(self) -> Pool:
        return Pool(
            size=self.size,
            difficulty=total(self.difficulty),
            tens=self.tens,
            willpower=self.willpower,
            certain=max(0, total(self.automatic)),
            ones_cancel=self.ones_cancel,
            can_botch=self.can_botch,
        )

    @property
    def in_dice(self) -> str:
        return counted(self.size, "die", "dice")

    def __str__(self) -> str:
        if not self.needs_dice:
            return "1 success with no roll"
        difficulty = total(self.difficulty)
        automatic = f" + {total(self.automatic)} automatic" if self.automatic else ""
        return self.in_dice + automatic + ("" if difficulty == USUAL_DIFFICULTY else f" at difficulty {difficulty}")


def nonzero(*terms: Term) -> tuple[Term, ...]:
    return tuple(term for term in terms if term.value)


def named_rating(sheet: Sheet, typed: str) -> tuple[str, int]:
    """A trait's name and rating. One of the game's usual traits that the sheet lacks is 0."""
    name = traits.name_among(typed, sheet.traits)
    return name, sheet.rating(name)


def rating_of(sheet: Sheet, typed: str) -> tuple[str, int]:
    name, rating = named_rating(sheet, typed)
    return traits.label(name), rating


def trait_terms(state: State, fighter: Fighter, *names: str) -> tuple[Term, ...]:
    """The terms for these traits: each one's rating on the sheet, followed by its modifiers."""
    terms: list[Term] = []
    for name in filter(None, names):
        dots = fighter.sheet.rating(name)
        terms.append(Term(dots, traits.label(name), secret=fighter.seat, trait=True, trait_name=name))
        terms += effects.changes_to(state, fighter, name, dots)
    return tuple(terms)


def from_powers(state: State, fighter: Fighter, base: Iterable[Term], what: str) -> tuple[Term, ...]:
    """The `dice` or `successes` that powers add to a roll of these traits.

    A power that a typed pool already names is skipped, so that it does not count twice.
    """
    named = {term.trait_name: term.reason for term in base if term.trait_name and term.value >= 0}
    found = (term for trait in named for term in effects.added(state, fighter, f"{trait} {what}"))
    return tuple(term for term in found if term.reason not in named.values())


def _typed_pool(state: State, fighter: Fighter, pool: str) -> list[Term]:
    terms = []
    for term in given_terms(pool, partial(named_rating, effects.with_points(fighter)), traits.label, fighter.seat):
        terms.append(term)
        if term.trait_name and term.value >= 0:
            terms += effects.changes_to(state, fighter, term.trait_name, term.value)
    return terms


def armor_term(fighter: Fighter, *, dexterous: bool) -> Term:
    return modifier(-fighter.sheet.armor_penalty * dexterous, "armor", secret=fighter.seat)


def action_dice(
    state: State, fighter: Fighter, attribute: str, ability: str, move: Rolling, *others: Term
) -> tuple[Term, ...]:
    """Attribute + Ability, or the pool given instead, with powers and effects, less armor."""
    if move.pool is None:
        return pool_dice(state, fighter, trait_terms(state, fighter, attribute, ability), move, *others)
    base = _typed_pool(state, fighter, move.pool)
    is_dexterous = attribute == "dexterity" and not any(term.trait for term in base)
    return pool_dice(state, fighter, base, move, *others, is_dexterous=is_dexterous)


def pool_dice(
    state: State, fighter: Fighter, base: Sequence[Term], move: Rolling, *others: Term, is_dexterous: bool = False
) -> tuple[Term, ...]:
    """The `base` traits with powers and the move's bonus, less armor if Dexterity is among them or `is_dexterous`."""
    armor = armor_term(fighter, dexterous=is_dexterous or any(term.trait_name == "dexterity" for term in base))
    return (
        *base,
        *from_powers(state, fighter, base, "dice"),
        *nonzero(*others, modifier(move.bonus or 0, "bonus"), armor),
    )


def check_throw(state: State, fighter: Fighter, base: Sequence[Term], difficulty: int) -> Throw:
    """A reflexive roll of the `base` traits, which wounds and multiple actions leave alone."""
    return action_throw(state, fighter, Rolling(), pool_dice(state, fighter, base, Rolling()), (Term(difficulty),))


def action_difficulty(
    move: Rolling, changes: Iterable[Term], outnumbered: int = 0, cap: int = 10, *, base: Sequence[Term] = (_USUAL,)
) -> tuple[Term, ...]:
    """The `base` difficulty and its changes, or the one that was set outright."""
    terms = [*base, *nonzero(*changes)]
    if move.difficulty is not None:
        given = read_adjustment(move.difficulty, "a difficulty")
        if not given.relative:
            if given.value not in DIFFICULTIES:
                raise Refusal(f"A difficulty is 2 to 10. To change the usual one, add a sign: +{given.value}")
            return (Term(given.value, "given"),)
        terms += nonzero(modifier(given.value, "given"))
    terms += nonzero(modifier(max(0, min(outnumbered, cap - total(terms))), "outnumbered"))
    bounded = max(DIFFICULTIES[0], min(total(terms), DIFFICULTIES[-1]))
    # The correction would tell by how much a secret base is out of range.
    secret = next((each.secret for each in base if each.trait), None)
    return (*terms, *nonzero(modifier(bounded - total(terms), "to stay within 2 to 10", secret)))


def specialty_tens(settings: Mapping[str, str]) -> Tens:
    return "double" if settings["specialty_tens"] == "double" else "reroll"


def action_throw(
    state: State, fighter: Fighter, move: Rolling, dice: tuple[Term, ...], difficulty: tuple[Term, ...]
) -> Throw:
    has_point = status.willpower_left(fighter) > 0 and not fighter.status.actions.willpower_used
    tens = specialty_tens(state.settings) if move.specialty else "plain"
    willpower, automatic = bool(move.willpower) and has_point, from_powers(state, fighter, dice, "successes")
    gained = max(0, move.bonus or 0)
    return Throw(dice=dice, difficulty=difficulty, tens=tens, willpower=willpower, automatic=automatic, gained=gained)


def gaining(throw: Throw, terms: Iterable[Term]) -> Throw:
    """Mark the bonus dice in `terms`, already in the throw, as being for this action alone. See `Throw.gained`."""
    gained = sum(max(0, each.value) for each in terms)
    return replace(throw, gained=throw.gained + gained) if gained else throw


def _left_to_split(actions: Actions, whole: int) -> int:
    smallest = whole if actions.smallest_pool is None else min(whole, actions.smallest_pool)
    return max(0, smallest - actions.dice_rolled)


def shared(state: State, seat: int, actions: Actions, throw: Throw, split: int | None) -> Throw:
    """Reduce the throw to its share as the next part of a multiple action, by penalty or by splitting the dice."""
    size, whole = actions.plan.size, total(throw.dice) - throw.gained
    if size < 2 or not throw.needs_dice:
        return replace(throw, whole=whole)
    if state.settings["multiple_actions"] == "penalty":
        cut = Term(-(size + actions.counted), f"for action {actions.counted + 1} of {size}", secret=seat)
    else:
        left = _left_to_split(actions, whole)
        share = min(split, left) if split else -(-left // max(1, size - actions.counted))
        cut = modifier(min(0, share - whole), f"split among {size} actions", secret=seat)
    return replace(throw, dice=(*throw.dice, *nonzero(cut)), whole=whole)


def check(
    state: State, fighter: Fighter, actions: Actions, move: Rolling, throw: Throw, *, spent_first: int = 0
) -> None:
    """Refuse a roll that cannot be made as asked. `spent_first` is Willpower that the move spends before rolling."""
    if move.split is not None:
        if state.settings["multiple_actions"] != "split" or throw.whole is None or actions.plan.size < 2:
            raise Refusal("Only a multiple action whose dice are split takes a split. Leave it out.")
        if move.split > (left := _left_to_split(actions, throw.whole)):
            raise Refusal(f"{fighter} has {counted(left, 'die', 'dice')} left to split, not {move.split}.")
    if total(throw.dice) > limits.POOL:
        raise Refusal(f"The limit for a pool is {limits.POOL} dice, and that makes {total(throw.dice)}.")
    if not throw.can_be_made:
        raise NoDice(f"{fighter} has no dice to roll ({Sum('pool', throw.dice)}).")
    if move.willpower and actions.willpower_used:
        raise Refusal(f"{fighter} can spend Willpower for a success only once a round, and already has.")
    if move.willpower and status.willpower_left(fighter) <= spent_first:
        raise Refusal(f"{fighter} has no Willpower point left to spend on a success.")
    if (faces := typed_faces(state.settings, move.rolled)) is not None:
        throw.pool.check_typed(faces)


def counting(actions: Actions, throw: Throw) -> Actions:
    """`actions` updated to record this throw as one part of the round's multiple action."""
    if throw.whole is None:
        return actions
    if not throw.needs_dice:
        return replace(actions, counted=actions.counted + 1)
    smallest = throw.whole if actions.smallest_pool is None else min(throw.whole, actions.smallest_pool)
    rolled = actions.dice_rolled + max(0, throw.size - throw.gained)
    return replace(actions, counted=actions.counted + 1, smallest_pool=smallest, dice_rolled=rolled)


def count_action(scene: GameScene, seat: int, throw: Throw) -> None:
    if throw.whole is not None:
        status.set_actions(scene, seat, counting(scene[seat].status.actions, throw))


def roll(
    scene: GameScene,
    kind: RollKind,
    seat: int,
    title: str,
    throw: Throw,
    rolled: str | None = None,
    *,
    is_open: bool = False,
) -> Tally:
    """Make a roll and show it. A foe's abort or check is its secret, unless it `is_open`."""
    count_action(scene, seat, throw)
    if throw.willpower:
        status.spend_willpower(scene, seat)
        status.set_actions(scene, seat, replace(scene[seat].status.actions, willpower_used=True))
    typed = None if rolled is None else _faces_if_they_fit(scene, throw, read_faces(rolled))
    tally = throw.pool.roll(scene.dice, typed)
    shown = explained(kind, seat, title, throw, tally, typed=typed is not None)
    scene.show(replace(shown, secret=seat) if kind in ("abort", "check") and not is_open else shown)
    if throw.willpower and scene.is_standalone:
        scene.show("The automatic success is a Willpower point. No sheet was changed: mark it off yourself.")
    elif throw.willpower:
        left = status.willpower_left(scene[seat])
        scene.show(Remark(f"The automatic success is a Willpower point ({left} left).", seat))
    return tally


def explained(kind: RollKind, seat: int, title: str, throw: Throw, tally: Tally, *, typed: bool = False) -> Roll:
    over = nonzero(modifier(min(0, limits.POOL - total(throw.dice)), "over the limit"))
    automatic = [Sum("Automatic", throw.automatic)] if throw.automatic else []
    tens = {"plain": "", "reroll": ", 10s roll again", "double": ", 10s count twice"}[throw.tens]
    return Roll(
        kind=kind,
        by=seat,
        heading=f"{title} · difficulty {total(throw.difficulty)}{tens}",
        sums=(Sum(throw.in_dice, (*throw.dice, *over)), Sum("Difficulty", throw.difficulty), *automatic),
        dice=tally.faces,
        sides=SIDES,
        marks=tally.marks,
        difficulty=total(throw.difficulty),
        result=tally.result,
        arithmetic=tally.arithmetic,
        typed=typed,
    )


def _faces_if_they_fit(scene: GameScene, throw: Throw, faces: tuple[int, ...]) -> tuple[int, ...] | None:
    """The typed dice faces, or None, with a notice, if the pool has changed so that they no longer fit it."""
    try:
        throw.pool.check_typed(faces)
    except Refusal:
        scene.show("The pool has changed since its faces were typed, so it is rolled instead.")
        return None
    return faces
