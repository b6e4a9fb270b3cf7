"""What a power takes: points, and sometimes an action."""

from dataclasses import replace

from rules.engine import points
from rules.errors import Refusal
from rules.games.storyteller.sheet.points import BLOOD, blood_a_round
from rules.games.storyteller.sheet.power_table import Power
from rules.games.storyteller.status import Fighter, GameScene, State, points_left, set_actions
from rules.games.storyteller.wounds.health import is_dazed_now, is_helpless
from rules.model.state import SURPRISED


def _is_limited(power: Power) -> bool:
    return power.cost == BLOOD and not power.unlimited


def affordable(fighter: Fighter, power: Power) -> int:
    """How many uses of the power the fighter can pay for this round."""
    left = points_left(fighter, power.cost) if power.cost else 1
    if _is_limited(power):
        return min(left, blood_a_round(fighter.sheet) - fighter.status.actions.blood_spent)
    return left


def pay(scene: GameScene, seat: int, power: Power, price: int) -> None:
    fighter = scene[seat]
    if _is_limited(power) and not scene.is_between_fights and price <= points_left(fighter, BLOOD):
        actions, limit = fighter.status.actions, blood_a_round(fighter.sheet)
        if actions.blood_spent + price > limit:
            spent = f"has spent {actions.blood_spent}" if actions.blood_spent else f"that takes {price}"
            raise Refusal(f"{fighter} can spend {limit} Blood a round, and {spent}.")
        set_actions(scene, seat, replace(actions, blood_spent=actions.blood_spent + price))
    if power.cost:
        points.change(scene, seat, power.cost, -price)


def require_able(state: State, fighter: Fighter, power: Power) -> None:
    """Refuse someone who has no actions this round."""
    if is_helpless(fighter) or fighter.has(SURPRISED) or is_dazed_now(state, fighter):
        raise Refusal(f"{fighter} cannot act this round, so {power} is no use to them now.")
    if fighter.first_round > state.round:
        raise Refusal(f"{power} must wait for {fighter}'s first round of the fight.")


def require_turn(scene: GameScene, fighter: Fighter, power: Power, otherwise: str) -> None:
    require_able(scene.state, fighter, power)
    if scene.state.turn != fighter.seat and not scene.by_gm:
        raise Refusal(f"That takes an action, and it is not {fighter}'s turn. {otherwise}")


def report(scene: GameScene, seat: int, headline: str, *, took_action: bool = False) -> None:
    """Report the use of a power. For a hidden foe, players see only that it waits, and only if that took an action."""
    scene.report(headline, secret=seat)
    if took_action and scene.state.hides(seat):
        scene.report(f"{scene[seat]} waits")
