"""Powers that add something for a time: dots, dice, successes, actions or weapons."""

from dataclasses import replace

from rules import limits
from rules.errors import Refusal
from rules.games.storyteller.powers import costs
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.rolling.effects import EXTRA_ACTIONS
from rules.games.storyteller.rounds import plans
from rules.games.storyteller.sheet.points import generation_of
from rules.games.storyteller.sheet.power_table import Power, Strain
from rules.games.storyteller.sheet.traits import label
from rules.games.storyteller.status import Boost, Fighter, GameScene, State
from rules.model.events import Remark
from rules.text.names import counted, listed

_HIGHEST_RATING = 10
_ROUNDS_ABOVE_MAXIMUM = 3


def _overlapping(fighter: Fighter, power: Power) -> Boost | None:
    """The boost from an earlier use of this power, if it will still be in force when a new use begins."""
    same = (each for each in fighter.status.boosts if each.power == power.name)
    return next((each for each in same if each.rounds is None or each.waits + each.rounds > power.waits), None)


def _most(fighter: Fighter, power: Power) -> int:
    dots = effects.rating(fighter, power.trait) if power.trait else 0
    return {"one": 1, "rating": dots, "half rating": -(-dots // 2), "any": limits.POOL}[power.most]


def _room_for(fighter: Fighter, power: Power) -> int:
    """How much more of this power the fighter can use before reaching its maximum."""
    if power.raises:
        return _HIGHEST_RATING - effects.rating(fighter, power.raises)
    earlier = _overlapping(fighter, power)
    return _most(fighter, power) - (earlier.amount if earlier else 0)


def _check_moment(state: State, fighter: Fighter, power: Power) -> None:
    actions = fighter.status.actions
    if power.before_acting or (EXTRA_ACTIONS in {**power.adds, **power.adds_per_dot} and not power.waits):
        costs.require_able(state, fighter, power)
    if power.rounds and not power.waits and fighter.first_round > state.round:
        raise Refusal(f"{power} would be over before {fighter}'s first round of the fight. Use it then.")
    if power.before_acting and (actions.used or actions.declared or actions.desperate):
        raise Refusal(f"{power} comes before any action of the round, and {fighter} has used one. Use it next round.")
    if power.single_action and actions.plan.size > 1:
        raise Refusal(f"{power} never goes with a multiple action, and {fighter} plans {actions.plan.size}. See /plan.")


def use(scene: GameScene, seat: int, power: Power, amount: int) -> None:
    fighter = scene[seat]
    _check_moment(scene.state, fighter, power)
    if power.weapons and not (power.adds or power.adds_per_dot) and set(power.weapons) <= set(fighter.sheet.weapons):
        raise Refusal(f"{fighter}'s sheet already has {listed(each.name for each in power.weapons)}, at no cost.")
    earlier = _overlapping(fighter, power)
    if amount > _room_for(fighter, power):
        if power.most == "one":
            raise Refusal(f"{fighter} has already used {power}, and it has not ended.")
        has = f", and has used {earlier.amount}" if earlier else ""
        raise Refusal(f"{fighter} can use {power} for at most {_most(fighter, power)} at a time{has}.")
    costs.pay(scene, seat, power, amount)
    boost = _boost(scene, fighter, power, amount + (earlier.amount if earlier else 0))
    _put(scene, seat, boost, instead_of=earlier)
    more = boost.adds.get(EXTRA_ACTIONS, 0) - (earlier.adds.get(EXTRA_ACTIONS, 0) if earlier else 0)
    if more and not power.waits:
        plans.add_extra(scene, seat, more)
        scene.show(Remark(f"{fighter} has {plans.actions_left(scene[seat])}.", secret=seat))
    else:
        scene.show(Remark(f"{power}: {power.about}.", secret=seat))
    costs.report(scene, seat, f"{fighter} uses {power}" + (f" ×{amount}" if amount > 1 else ""))


def _strain(fighter: Fighter, power: Power, amount: int) -> Strain | None:
    """The power's penalty for overuse, if `amount` is above the traits that limit it."""
    strain = power.strain
    return strain if strain and amount > min(effects.rating(fighter, each) for each in strain.above) else None


def _describe_strain(strain: Strain) -> str:
    return listed(f"{key} {change:+}" for key, change in strain.adds.items())


def describe_use(fighter: Fighter, power: Power) -> str:
    """Describe what one more use of the power would do, including any penalty for overuse."""
    if power.raises:
        return describe_raise(fighter, power.raises, 1)
    earlier = _overlapping(fighter, power)
    strain = _strain(fighter, power, 1 + (earlier.amount if earlier else 0))
    return power.about + (f", with {_describe_strain(strain)} to attacks and defenses" if strain else "")


def _boost(scene: GameScene, fighter: Fighter, power: Power, amount: int) -> Boost:
    adds = effects.adds_of(fighter, power, amount)
    if strain := _strain(fighter, power, amount):
        adds |= strain.adds
        above = listed(map(label, strain.above), "or")
        scene.show(Remark(f"That is above {above}: {_describe_strain(strain)}.", secret=fighter.seat))
    return Boost(
        power=power.name,
        reason=power.reason,
        amount=amount,
        adds=adds,
        weapons=power.weapons,
        single_action=power.single_action,
        waits=power.waits,
        rounds=power.rounds,
    )


def _put(scene: GameScene, seat: int, boost: Boost, *, instead_of: Boost | None) -> None:
    status = scene[seat].status
    scene.set_status(seat, replace(status, boosts=(*(each for each in status.boosts if each is not instead_of), boost)))


def lasting_room(fighter: Fighter, trait: str) -> int:
    """The dots that the trait can still gain for the whole fight, up to one above the generation's maximum."""
    lasting = sum(each.adds.get(trait, 0) for each in fighter.status.boosts if each.rounds is None)
    return max(0, generation_of(fighter.sheet).trait_maximum + 1 - fighter.sheet.rating(trait) - lasting)


def describe_raise(fighter: Fighter, trait: str, amount: int) -> str:
    brief = amount - min(amount, lasting_room(fighter, trait))
    rounds = counted(_ROUNDS_ABOVE_MAXIMUM, "round")
    lasts = f"{rounds}" if brief == amount else f"the fight, {brief} of it for {rounds}" if brief else "the fight"
    return f"{label(trait)} {effects.rating(fighter, trait) + amount} for {lasts}"


def raise_trait(scene: GameScene, seat: int, power: Power, trait: str, amount: int) -> None:
    fighter = scene[seat]
    if amount > _room_for(fighter, power):
        now = effects.rating(fighter, trait)
        raise Refusal(f"{label(trait)} never goes above {_HIGHEST_RATING}, and {fighter} has {now}.")
    costs.pay(scene, seat, power, amount)
    lasting = min(amount, lasting_room(fighter, trait))
    for dots, rounds in ((lasting, None), (amount - lasting, _ROUNDS_ABOVE_MAXIMUM)):
        if dots:
            same = (each for each in scene[seat].status.boosts if (each.power, each.rounds) == (power.name, rounds))
            earlier = next(same, None)
            dots_now = dots + (earlier.amount if earlier else 0)
            boost = Boost(power=power.name, reason=power.reason, amount=dots_now, adds={trait: dots_now}, rounds=rounds)
            _put(scene, seat, boost, instead_of=earlier)
    costs.report(scene, seat, f"{fighter} has {describe_raise(fighter, trait, amount)}")


def describe(boost: Boost) -> str:
    """A few words for the tracker."""
    raised = boost.adds.get(boost.power)
    name = f"{label(boost.power)} +{raised}" if raised else boost.power.capitalize()
    if not raised and boost.amount > 1:
        name += f" ×{boost.amount}"
    if boost.waits:
        return f"{name} (next round)" if boost.waits == 1 else f"{name} (in {boost.waits} rounds)"
    if boost.rounds is None:
        return name
    return f"{name} ({'this round' if boost.rounds == 1 else counted(boost.rounds, 'round')})"


def actions_on_offer(fighter: Fighter, power: Power) -> int:
    """The extra actions that a power could still buy, if it must be used before acting. 0 for any other power."""
    if not power.before_acting or fighter.status.actions.used:
        return 0
    return power.adds.get(EXTRA_ACTIONS, 0) * max(0, min(_room_for(fighter, power), costs.affordable(fighter, power)))
