"""Powers as buttons, suggestions and the tracker show them."""

from collections.abc import Iterator

from rules.games.storyteller.powers import boosts, costs, forms, healing
from rules.games.storyteller.powers.using import own_powers
from rules.games.storyteller.rolling import effects
from rules.games.storyteller.sheet.power_table import Healing, Power
from rules.games.storyteller.status import Fighter, State
from rules.model.choices import Action, short_key
from rules.model.moves import Use
from rules.text.names import counted

_FOR_OFFENSE = ("strength", effects.INITIATIVE)


def _price(power: Power, amount: int = 1) -> str:
    return f"{amount} {power.cost.capitalize()}" if power.cost else "free"


def suggestions(state: State, fighter: Fighter) -> dict[str, str]:
    return {each.name: f"{_price(each)} · {each.about}" for each in own_powers(state, fighter) if not each.always}


def in_use(fighter: Fighter) -> list[str]:
    form = effects.form_of(fighter)
    return [*([str(form)] if form else []), *map(boosts.describe, fighter.status.boosts)]


def _may_defend(power: Power) -> bool:
    """Whether the power might help a defender, and so is worth offering with a defense prompt."""
    changed = (*power.adds, *power.adds_per_dot, *([power.raises] if power.raises else []))
    return bool(power.form) or (not power.waits and any(not key.startswith(_FOR_OFFENSE) for key in changed))


def actions(state: State, fighter: Fighter, *, defending: bool) -> Iterator[Action]:
    for power in own_powers(state, fighter):
        if power.always or (defending and not _may_defend(power)):
            continue
        if power.form:
            yield from _shifts(state, fighter, power, defending=defending)
        elif power.heals:
            yield from _heals(state, fighter, power, power.heals)
        else:
            yield _boost(fighter, power)


def _action(power: Power, *about: str, amount: int = 1, roll: bool = False) -> Action:
    return Action(
        key=f"use-{short_key(power.name)[:4]}{'r' if roll else '-'}{amount}",
        label=str(power) + (f" ×{amount}" if amount > 1 else "") + (" by roll" if roll else ""),
        move=Use(power=power.name, amount=amount, game_options={"roll": True} if roll else {}),
        about=" · ".join(about),
    )


def _boost(fighter: Fighter, power: Power) -> Action:
    """The button that uses a power once. For a larger amount, the player presses it again."""
    return _action(power, _price(power), boosts.describe_use(fighter, power))


def _shifts(state: State, fighter: Fighter, form: Power, *, defending: bool) -> Iterator[Action]:
    if form is effects.form_of(fighter):
        return
    is_free = forms.is_free(fighter, form)
    yield _action(form, "free" if is_free else _price(form), form.about)
    if not (defending or is_free):
        yield _action(form, "an action", str(forms.shifting_throw(state, fighter)), roll=True)


def _heals(state: State, fighter: Fighter, power: Power, heals: Healing) -> Iterator[Action]:
    if not (wounds := healing.healable(fighter, heals)):
        return
    dice = str(healing.check_throw(state, fighter, power.check)) if power.check else ""
    if heals.per_success:
        yield _action(power, dice, power.about)
        return
    most = max(1, min(len(wounds), costs.affordable(fighter, power)))
    for amount in sorted({1, most}):
        yield _action(power, f"{_price(power, amount)} and your turn", counted(amount, "level"), amount=amount)
    if dice:
        yield _action(
            power, _price(power, most), f"{counted(most, 'level')}, on a check of {dice}", amount=most, roll=True
        )
