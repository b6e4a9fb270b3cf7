"""A werewolf's change of shape."""

from dataclasses import replace

from rules.dice.pools import USUAL_DIFFICULTY
from rules.errors import Refusal
from rules.games.storyteller.powers import costs
from rules.games.storyteller.rolling import effects, throws
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.rounds import plans
from rules.games.storyteller.rounds.holds import let_go
from rules.games.storyteller.sheet import power_table
from rules.games.storyteller.sheet.power_table import Power
from rules.games.storyteller.sheet.traits import ATTRIBUTES, label
from rules.games.storyteller.status import Fighter, GameScene, State, points_left
from rules.model.events import Remark
from rules.model.moves import Rolling

_ROLLED = ("stamina", "primal urge")


def is_free(fighter: Fighter, form: Power) -> bool:
    return form is effects.breed_form(fighter.sheet)


def shifting_throw(state: State, fighter: Fighter) -> Throw:
    now = effects.form_of(fighter)
    return throws.check_throw(state, fighter, _ROLLED, now.form.leave if now and now.form else USUAL_DIFFICULTY)


def physical_ratings(fighter: Fighter) -> str:
    return ", ".join(f"{label(each)} {effects.rating(fighter, each)}" for each in ATTRIBUTES[:3])


def shift(scene: GameScene, seat: int, form: Power, *, rolled: bool) -> None:
    fighter, before = scene[seat], effects.form_of(scene[seat])
    if form is before:
        raise Refusal(f"{fighter} is already in {form}.")
    for strike in scene.state.attacks:
        if strike.stage == "soak" and strike.defender == seat:
            raise Refusal(f"An attack has already hit {fighter} in this form. Finish it with /soak first.")
        if strike.attacker == seat and before and strike.blow.weapon in before.weapons:
            raise Refusal(f"{fighter}'s attack with {strike.title} is unsettled. Shift once it has been answered.")
    if rolled:
        form = _roll_towards(scene, seat, form)
    elif not is_free(fighter, form):
        if form.cost and not points_left(fighter, form.cost):
            raise Refusal(f"That takes 1 {form.cost.capitalize()}, and {fighter} has 0. Shift on your turn: roll:true")
        costs.pay(scene, seat, form, 1)
    # A form's own attack becomes the default.
    last_weapon = None if form.weapons and form is not before else fighter.status.last_weapon
    scene.set_status(seat, replace(scene[seat].status, form=form.name, last_weapon=last_weapon))
    scene.show(Remark(f"{physical_ratings(scene[seat])}.", secret=seat))
    costs.report(scene, seat, f"{fighter} {'stays in' if form is before else 'shifts to'} {form}", took_action=rolled)


def _roll_towards(scene: GameScene, seat: int, goal: Power) -> Power:
    """Spend an action on a roll to shift. Returns the form reached: one step towards `goal` for each success."""
    fighter, forms = scene[seat], list(power_table.TABLE.forms.values())
    costs.require_turn(scene, fighter, goal, "To shift at once, leave out roll.")
    throw = plans.spend_on(scene, seat, shifting_throw(scene.state, fighter))
    throws.check(scene.state, fighter, fighter.status.actions, Rolling(), throw)
    let_go(scene, seat)
    steps = throws.roll(scene, "check", seat, f"{fighter} shifts", throw).result
    start = forms.index(effects.form_of(fighter) or goal)
    return forms[max(start - steps, min(forms.index(goal), start + steps))]
