"""Which power is meant, and whether it can be used at all."""

import re

from rules.errors import Refusal
from rules.games.storyteller.house_rules import STAKED, TORPOR
from rules.games.storyteller.powers import boosts, forms, healing
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.sheet import power_table
from rules.games.storyteller.sheet.power_table import Power
from rules.games.storyteller.sheet.traits import label
from rules.games.storyteller.status import Fighter, GameScene, State
from rules.games.storyteller.wounds import health
from rules.model.moves import Use
from rules.model.state import DEAD
from rules.text.names import find, listed, matches, quote


def own_powers(state: State, fighter: Fighter) -> list[Power]:
    return [each for each in effects.powers_of(fighter) if each.is_played_under(state.settings)]


def _by_name(powers: list[Power]) -> dict[str, Power]:
    """Index powers by name and by Discipline. If two share a key, a usable power beats one that is always on."""
    powers = sorted(powers, key=lambda each: not each.always)
    return {each.trait: each for each in powers if each.trait} | {each.name: each for each in powers}


def _named(state: State, fighter: Fighter, typed: str) -> Power:
    wanted, own = re.sub("[_-]", " ", typed), own_powers(state, fighter)
    if wanted in (by_name := _by_name(own)) or matches(wanted, by_name):
        return by_name.get(wanted) or find(wanted, by_name, "power")
    usable = listed([each.name for each in own if not each.always], "or")
    instead = f"They can use {usable}." if usable else "They have none to use."
    known = matches(wanted, _by_name(list(power_table.TABLE.powers)))
    if len(known) == 1:
        raise Refusal(f"{_why_lacking(fighter, *known.values())} {instead}")
    raise Refusal(
        f"I apply no power of {fighter}'s called {quote(typed)}. {instead} "
        "For any other, /spend its cost, and use /condition with stats, or /attack with pool and damage."
    )


def _why_lacking(fighter: Fighter, power: Power) -> str:
    if power.trait and (has := effects.rating(fighter, power.trait)) < power.dots:
        return f"That takes {label(power.trait)} {power.dots}, and {fighter} has {label(power.trait)} {has}."
    if power.creatures and fighter.sheet.creature not in power.creatures:
        return f"{power} is for a {listed(power.creatures, 'or')}, and {fighter} is a {fighter.sheet.creature}."
    if power.needs_breed and not fighter.sheet.breed:
        return f"{fighter}'s sheet gives no breed, and so no forms. Add one, such as Breed: homid."
    return f"This table's settings leave out {power}."


def _check_open(scene: GameScene, fighter: Fighter, power: Power, move: Use) -> None:
    if power.always:
        raise Refusal(f"{power} needs no /use, for it always applies: {power.about}.")
    if scene.is_between_fights and not (power.heals and power.cost):
        raise Refusal(f"{power} is for a fight, and {fighter} is in none. To mark off points, use /spend.")
    if fighter.has(DEAD, TORPOR, STAKED):
        raise Refusal(
            f"{fighter} is {'staked' if fighter.has(STAKED) else health.health(fighter).word}: no power works."
        )
    if power.only_fallen and not health.disabled(fighter):
        raise Refusal(f"{power} is only for the incapacitated, and {fighter} is still standing.")
    if health.disabled(fighter) and not power.heals:
        raise Refusal(f"{fighter} is incapacitated, and can use only a power that heals.")
    if power.name in fighter.status.used_up:
        raise Refusal(f"{power} works once a fight, and {fighter} has used it.")
    if (move.amount or 1) > 1 and power.most == "one":
        raise Refusal(f"{power} takes no amount above 1. Leave it out.")
    if move.game_options.get("roll") and not (power.check or power.form):
        raise Refusal(f"{power} has no roll. Leave it out.")


def use(scene: GameScene, seat: int, move: Use) -> None:
    power = _named(scene.state, scene[seat], move.power)
    _check_open(scene, scene[seat], power, move)
    amount, rolled = move.amount or 1, bool(move.game_options.get("roll"))
    if power.once:
        healing.use_up(scene, seat, power)
    if power.form:
        forms.shift(scene, seat, power, rolled=rolled)
    elif power.heals:
        healing.use(scene, seat, power, power.heals, amount, rolled=rolled)
    elif power.raises:
        boosts.raise_trait(scene, seat, power, power.raises, amount)
    else:
        boosts.use(scene, seat, power, amount)
