"""Storyteller's part in using a power that is no attack: its line, its checks, its action and its roll."""

from dataclasses import replace

from rules.dice.pools import DIFFICULTIES
from rules.engine import points, powers
from rules.engine.effects import NOT_KEPT
from rules.engine.options import read_adjustment, show_overrides
from rules.errors import NoEffect, Refusal
from rules.games.storyteller.house_rules import HELD, STAKED, TORPOR
from rules.games.storyteller.powers import boosts, costs, forms, healing, known, magick, rolls
from rules.games.storyteller.rolling import throws
from rules.games.storyteller.rolling.throws import Throw
from rules.games.storyteller.rounds import plans
from rules.games.storyteller.rounds.holds import let_go
from rules.games.storyteller.rounds.situation import hindrances
from rules.games.storyteller.sheet.library import Botch, Row
from rules.games.storyteller.status import GameScene, State
from rules.games.storyteller.wounds import health
from rules.model.events import Remark
from rules.model.moves import Use
from rules.model.powers import Power
from rules.model.state import DEAD
from rules.model.usage import Usage
from rules.text.names import fold, listed

_FOR_A_ROLL = ("bonus", "difficulty", "willpower", "specialty", "split", "rolled")


def power_for(scene: GameScene, seat: int, move: Use) -> Row:
    fighter = scene[seat]
    row = known.named(scene.state, fighter, move.power) if move.power else magick.cast_row(scene, fighter, move)
    power = row.power
    if fighter.has(DEAD):
        raise NoEffect(f"{fighter} is dead: no power works.")
    if fighter.has(TORPOR, STAKED) and not row.befalls_the_helpless:
        raise Refusal(
            f"{fighter} is {'staked' if fighter.has(STAKED) else health.health(fighter).word}: no power works."
        )
    if row.special.regenerates:
        raise Refusal(f"{power.name} needs no /use, for it always applies: {row.about}.")
    if move.game_options.get("roll"):
        if row.by_roll is None:
            raise Refusal(f"{power.name} has no roll to ask for. Leave out roll.")
        power = row.by_roll
    if row.special.form:
        power = forms.as_reached_from(fighter, power)
    if row.special.closes_wounds:
        power = healing.as_closing(scene, fighter, row, power, move.amount or 1)
    return replace(row, power=power if power.roll or row.spell else _with_no_roll(power, move))


def _with_no_roll(power: Power, move: Use) -> Power:
    """Refuse the options of a roll. Only `difficulty` has a use without one: it is then that of soaking the wounds."""
    sets_soak = bool(power.effects_that("deals") and power.soak_at)
    if idle := [each for each in _FOR_A_ROLL if getattr(move, each) and not (each == "difficulty" and sets_soak)]:
        raise Refusal(f"{power.name} has no roll, so leave out {listed(idle)}.")
    if move.difficulty is None or power.soak_at is None:
        return power
    given = read_adjustment(move.difficulty, "a difficulty")
    if (soak_at := given.value + power.soak_at * given.relative) not in DIFFICULTIES:
        raise Refusal(f"A difficulty is 2 to 10, and that makes {soak_at}.")
    return replace(power, soak_at=soak_at)


def has_hold(state: State, seat: int, target: int) -> bool:
    held = state[target].condition(HELD)
    return health.is_helpless(state[target]) or (held is not None and held.by == seat)


def begin(scene: GameScene, usage: Usage[Row]) -> None:
    fighter, row, power = scene[usage.user], usage.known, usage.power
    if row.special.only_fallen and not health.disabled(fighter):
        raise Refusal(f"{power.name} is only for the incapacitated, and {fighter} is still standing.")
    if usage.move.reserve is not None and not usage.takes_action:
        raise Refusal(f"{power.name} takes no action now, so there is none to keep defenses beside. Leave out reserve.")
    if row.special.form:
        forms.check(scene.state, fighter, power)
    elif row.special.raises:
        boosts.check_raise(fighter, row, usage.amount)
    elif row.special.most:
        boosts.check(scene.state, fighter, row, usage.amount)
    if row.spell:
        magick.begin_casting(scene, fighter.seat, row.spell, usage.move, *hindrances(scene.state, fighter))
    if not row.special.unlimited:
        costs.count_blood(scene, fighter.seat, power, usage.amount)


def roll(scene: GameScene, usage: Usage[Row]) -> int:
    seat, row, power, move = usage.user, usage.known, usage.power, usage.move
    throw = _throw(scene, usage)
    if usage.takes_action:
        plans.reserve(scene, seat, move.reserve)
    if row.special.closes_wounds and not power.roll and scene.state.round:
        _spend_turn(scene, seat)
    elif usage.takes_action and throw:
        throw = plans.spend_on(scene, seat, throw, move.split)
    elif usage.takes_action:
        plans.pass_actions(scene, seat, only_one=True)
    if usage.takes_action:
        let_go(scene, seat, keeping=usage.targets if power.needs_hold else ())
    if throw is None:
        return 1
    throws.check(scene.state, scene[seat], scene[seat].status.actions, move, throw)
    show_overrides(scene, seat, move)
    tally = throws.roll(
        scene, "check", seat, f"{scene[seat]}'s {power.name}", throw, move.rolled, is_open=usage.is_open
    )
    if row.spell:
        magick.after_casting(scene, usage, row.spell, tally)
    elif tally.botch:
        _botch(scene, seat, power, row.special.botch)
    return tally.result


def _throw(scene: GameScene, usage: Usage[Row]) -> Throw | None:
    state, user, power, move = scene.state, scene[usage.user], usage.power, usage.move
    if spell := usage.known.spell:
        return magick.spell_throw(state, user, spell, move, in_a_fight=not scene.is_between_fights)
    if power.roll is None:
        return None
    target = rolls.hardest(state, power, map(scene.__getitem__, usage.targets))
    is_set = move.difficulty is not None and not read_adjustment(move.difficulty, "a difficulty").relative
    if target is None and power.difficulty.names and not is_set:
        raise Refusal(f"The difficulty of {power.name} is on {usage.outsider}'s sheet. Give it, such as difficulty:6.")
    rolls.show_assumed(scene, user, power.roll)
    if target and not is_set:
        rolls.show_assumed(scene, target, power.difficulty)
    return rolls.check_throw(state, user, power, move, target)


def _spend_turn(scene: GameScene, seat: int) -> None:
    if not scene[seat].status.actions.left.actions:
        raise Refusal(
            f"That takes the round's ordinary actions, and {scene[seat]} has none left. "
            "With roll:true it takes a check instead."
        )
    plans.pass_actions(scene, seat, only_one=False)


def _botch(scene: GameScene, seat: int, power: Power, botch: Botch) -> None:
    if botch == Botch():
        scene.show("It is botched: the GM says what goes wrong.")
    if botch.cost:
        points.adjust(scene, seat, power.costs[0].points, -botch.cost)
    if botch.wound:
        health.wound(scene, seat, 1, botch.wound)
        scene.show(Remark(f"The botch opens another wound: 1 {botch.wound}.", secret=seat))
        scene.show(health.health(scene[seat]))
    if botch.ends:
        scene.change(seat, used_up=(*scene[seat].used_up, fold(power.name)))
        scene.show(Remark(f"The botch ends {power.name.lower()} for this fight.", secret=seat))


def play_special(scene: GameScene, usage: Usage[Row], successes: int) -> bool:
    fighter, row = scene[usage.user], usage.known
    if row.special.form:
        headline = forms.shift(scene, usage, successes)
    elif row.special.raises:
        headline = f"{fighter} has {boosts.describe_raise(fighter, row, usage.amount)}"
        boosts.raise_trait(scene, fighter.seat, row, usage.amount)
    elif row.special.most:
        headline = powers.headline_of(scene, usage) + boosts.add_up(scene, usage)
    else:
        return False
    if scene.is_between_fights:
        scene.show(NOT_KEPT)
    scene.report(headline, secret=fighter.seat)
    return True
