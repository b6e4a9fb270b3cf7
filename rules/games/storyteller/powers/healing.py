"""Powers that heal: with blood, by regeneration, or by raging back."""

from dataclasses import replace

from rules.engine import points
from rules.errors import Refusal
from rules.games.storyteller.powers import costs
from rules.games.storyteller.rolling import effects, throws
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.rounds import plans
from rules.games.storyteller.rounds.holds import let_go
from rules.games.storyteller.sheet import power_table
from rules.games.storyteller.sheet.character import MARKS, DamageType
from rules.games.storyteller.sheet.power_table import Check, Healing, Power
from rules.games.storyteller.status import Fighter, GameScene, State, points_left
from rules.games.storyteller.wounds import health
from rules.model.events import Remark
from rules.model.moves import Rolling
from rules.model.state import DEAD
from rules.text.names import counted, listed


def healable(fighter: Fighter, healing: Healing, *, between_fights: bool = False) -> list[DamageType]:
    """Their wounds, in the order in which they would be healed."""
    types = (*healing.types, *(healing.between_fights if between_fights else ()))
    return [kind for kind in types for _ in range(fighter.status.marks.count(MARKS[kind]))]


def check_throw(state: State, fighter: Fighter, check: Check) -> Throw:
    return throws.check_throw(state, fighter, check.traits, check.difficulty)


def use(scene: GameScene, seat: int, power: Power, healing: Healing, amount: int, *, rolled: bool) -> None:
    fighter = scene[seat]
    wounds = healable(fighter, healing, between_fights=scene.is_between_fights)
    if amount > len(wounds):
        has = counted(len(wounds), "level") if wounds else "no wound"
        slow = "" if scene.is_between_fights else listed(healing.between_fights)
        later = f" It heals {slow} wounds only between fights." if slow else ""
        raise Refusal(f"{fighter} has {has} that {power} can heal.{later}")
    if rolled and scene.is_between_fights:
        raise Refusal("Between fights there is time to heal with no check. Leave out roll.")
    check = power.check if rolled or healing.per_success else None
    if check:
        throws.check(scene.state, fighter, fighter.status.actions, Rolling(), check_throw(scene.state, fighter, check))
    costs.pay(scene, seat, power, sum(healing.between_fights.get(kind, 1) for kind in wounds[:amount]))
    takes_turn = check is None and not scene.is_between_fights
    if takes_turn:
        _spend_turn(scene, fighter, power)
    if check and healing.per_success:
        amount = _roll(scene, seat, power, check)
    elif check and not _roll(scene, seat, power, check):
        amount = 0
    if power.leaves:
        scene.add_condition(seat, power.leaves)
        scene.show(f"{fighter} is in {power.leaves}.")
    _heal(scene, seat, power, wounds[:amount], took_action=takes_turn)


def _spend_turn(scene: GameScene, fighter: Fighter, power: Power) -> None:
    """Spend the round's ordinary actions on healing. The incapacitated get no turn, so they need not wait for one."""
    otherwise = "With roll:true it takes a check instead." if power.check else "Wait for it."
    if not health.disabled(fighter):
        costs.require_turn(scene, fighter, power, otherwise)
    if not fighter.status.actions.left.actions:
        raise Refusal(f"That takes the round's ordinary actions, and {fighter} has none left. {otherwise}")
    plans.pass_actions(scene, fighter.seat, only_one=False)
    let_go(scene, fighter.seat)


def _roll(scene: GameScene, seat: int, power: Power, check: Check) -> int:
    fighter, botch = scene[seat], check.botch
    tally = throws.roll(scene, "check", seat, f"{fighter}: {power}", check_throw(scene.state, fighter, check))
    if not tally.botch:
        return tally.result
    if power.cost and (lost := min(botch.cost, points_left(fighter, power.cost))):
        points.change(scene, seat, power.cost, -lost)
    if botch.wound:
        health.wound(scene, seat, 1, botch.wound)
        scene.show(Remark(f"The botch opens another wound: 1 {botch.wound}.", secret=seat))
    if botch.ends:
        use_up(scene, seat, power)
        scene.show(Remark(f"The botch ends {power.name} for this fight.", secret=seat))
    return 0


def use_up(scene: GameScene, seat: int, power: Power) -> None:
    status = scene[seat].status
    scene.set_status(seat, replace(status, used_up=(*status.used_up, power.name)))


def _heal(scene: GameScene, seat: int, power: Power, wounds: list[DamageType], *, took_action: bool = False) -> None:
    marks = scene[seat].status.marks
    for kind in wounds:
        marks = marks.replace(MARKS[kind], "", 1)
    scene.set_status(seat, replace(scene[seat].status, marks=marks))
    fighter = scene[seat]
    scene.show(health.health(fighter))
    if not wounds:
        costs.report(scene, seat, f"{fighter} does not heal", took_action=took_action)
    elif scene.state.hides(seat):  # Anyone can see wounds close, though not how many, or why.
        scene.report(f"{fighter} recovers")
    else:
        healed = listed(f"{wounds.count(kind)} {kind}" for kind in dict.fromkeys(wounds))
        scene.report(f"{fighter} {'regenerates' if power.always else 'heals'} {healed}")


def regenerate(scene: GameScene) -> None:
    """Apply every fighter's always-on healing. It runs as each round begins, and does nothing in the first."""
    wounded = [each for each in scene.state.combatants.values() if each.status.marks and not each.has(DEAD)]
    for fighter in wounded if scene.state.round > 1 else ():
        for power in power_table.TABLE.always:
            works = power.name not in fighter.status.used_up and power.is_played_under(scene.state.settings)
            if works and effects.has_power(fighter, power) and not effects.is_frail(fighter):
                _regenerate(scene, fighter.seat, power)


def _regenerate(scene: GameScene, seat: int, power: Power) -> None:
    if power.heals and (wounds := healable(scene[seat], power.heals)):
        succeeds = power.check is None or _roll(scene, seat, power, power.check) > 0
        _heal(scene, seat, power, wounds[:1] if succeeds else [])
