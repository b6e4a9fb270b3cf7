"""Using a power: pay, roll, and let it land on each target. One that a defense can meet is made as an attack."""

from dataclasses import replace

from rules.engine import attacks, effects, lasting, points, posted, turns, who
from rules.engine.rehearsal import try_out
from rules.engine.scene import EngineScene
from rules.errors import NoEffect, Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.events import ConditionChange, Remark
from rules.model.powers import NOT_IN_A_FIGHT, KnownPower, Power
from rules.model.scene import Scene
from rules.model.state import DEAD, Combatant, Encounter, PostedAttack
from rules.model.usage import Landing, Usage
from rules.text.names import clean, clean_name, fold, listed

_VERBS = {"power": "uses", "spell": "casts", "check": "rolls", "hazard": "suffers"}


def cast(scene: EngineScene, move: moves.Cast) -> None:
    use(scene, moves.Use.from_options(power="", **move.options))


def use(scene: EngineScene, move: moves.Use) -> None:
    user = who.subject(scene, move)
    usage = _usage(scene, user, move)
    if not usage.takes_action:
        turns.note_stand_in(scene, user)
        _make(scene, usage)
    elif posted.must_wait(scene, user):
        posted.rehearse(scene, user, lambda trial: make(trial, user.seat, usage.move))
        posted.post(scene, user.seat, move, _for_later(scene, usage))
    else:
        turns.claim_action(scene, user)
        if _would_overtake(scene.state, usage):
            _hold_up(scene, usage)
        else:
            _make(scene, usage)


def _for_later(scene: EngineScene, usage: Usage) -> PostedAttack:
    return posted.keeping(scene, usage.user, usage.move, usage.power.name, is_attack=usage.known.is_attack)


def _would_overtake(state: Encounter, usage: Usage) -> bool:
    """Whether a turn's power would land before an earlier attack that it bears on, and so change that attack."""
    # One that is not open is for its user, or is a secret among foes that a wait would give away.
    is_at_once = usage.is_open and not usage.known.is_attack
    is_in_turn = state.turn == usage.user and state[usage.user].squad is None
    return is_at_once and is_in_turn and state.is_in_an_attack(usage.user, *usage.targets)


def _hold_up(scene: EngineScene, usage: Usage) -> None:
    if isinstance(trial := try_out(scene, lambda trial: _make(trial, usage)), Refusal):
        raise trial
    scene.change(usage.user, posted=_for_later(scene, usage))
    scene.show("It waits for an earlier attack to be settled.")
    targets = listed(str(scene[each]) for each in usage.targets)
    _note_one_off(scene, usage)
    scene.report(f"{scene[usage.user]} readies {usage.power.name} for {targets}")


def _note_one_off(scene: EngineScene, usage: Usage) -> None:
    """Record a one-off's name as the sender's own word, whoever they act for."""
    for seat in usage.targets if usage.move.is_one_off else ():
        scene.note(ConditionChange(seat, usage.power.name))


def make(scene: EngineScene, seat: int, move: moves.Use) -> None:
    """Use a power for someone whose right to act now is already settled."""
    _make(scene, _usage(scene, scene[seat], move))


def _usage(scene: EngineScene, user: Combatant, move: moves.Use) -> Usage:
    known = scene.game.power_for(scene, user.seat, move)
    power = known.power
    if power.time == "always":
        raise Refusal(f"{power.name} needs no /use, for it always applies{f': {known.about}' * bool(known.about)}.")
    if known.is_new_night and not scene.is_between_fights:
        raise Refusal(NOT_IN_A_FIGHT)
    amount = move.amount or 1
    if amount > (most := power.up_to or (amount if power.has_x else 1)):
        raise Refusal(f"{power.name} takes no amount above {most}.", reason="amount too high")
    outsider = _outsider(user, known, move) if scene.is_between_fights else ""
    targets = [] if outsider else [user] if scene.is_between_fights else _targets(scene, user, known, move)
    seats = tuple(each.seat for each in targets)
    if move.target is not None and seats:
        move = replace(move, target=seats[0], others=seats[1:] or None)
    return Usage(
        known=known,
        power=power.with_x(amount),
        move=replace(move, character=user.seat, prompt=None),
        user=user.seat,
        targets=seats,
        outsider=outsider,
        takes_action=power.time == "action" and scene.state.round > 0,
        is_open=seats != (user.seat,) and not all(each.is_foe for each in (user, *targets)),
    )


def _outsider(user: Combatant, known: KnownPower, move: moves.Use) -> str:
    """The name of a target between fights, or nothing if the power is for its user."""
    if move.target is None:
        return "someone" if known.power.is_hostile else ""
    if who.user_mentioned(str(move.target)):
        raise Refusal("Between fights, give the target's name. For your own character, leave out target.")
    name = clean_name(str(move.target), "target's name")
    if fold(name) == fold(user.name):
        return ""
    _require_reach(known, move)
    return name


def _require_reach(known: KnownPower, move: moves.Use) -> None:
    """Refuse to use on someone else a power that is for its user. A spell or a one-off is for whomever it names."""
    if known.power.on == "oneself" and known.sort != "spell" and not move.is_one_off:
        raise Refusal(
            f"{known.power.name} works only on its user. Leave out target, or say whose it is with character."
        )


def _targets(scene: EngineScene, user: Combatant, known: KnownPower, move: moves.Use) -> list[Combatant]:
    power = known.power
    if move.target is None:
        if power.is_hostile:
            raise Refusal(f"{power.name} is used on {power.on}. Say whom with target.", reason="no target")
        return [user]
    targets = who.targets(scene.state, move, in_groups=power.takes_several)
    if len(targets) > 1 and not power.takes_several:
        raise Refusal(f"{power.name} is for one target. Name only one.", reason="too many targets")
    if targets[0] is not user:
        _require_reach(known, move)
    return targets


def _make(scene: EngineScene, usage: Usage) -> None:
    known: KnownPower = usage.known
    user = scene[usage.user]
    _check_user(scene, user, usage)
    for target in map(scene.__getitem__, usage.targets):
        _check_target(scene, user, target, usage.power)
    if usage.move.is_one_off:
        given = f"Given: {clean(usage.move.power)}"
        scene.show(Remark(given, secret=user.seat) if usage.power.costs else given)
    _note_one_off(scene, usage)
    if known.is_attack and not scene.is_between_fights:
        turns.require_able(scene, user)
        attacks.declare(
            scene, user.seat, moves.Attack.from_options(**usage.move.options), is_free=not usage.takes_action
        )
    else:
        scene.game.begin_power(scene, usage)
        play(scene, usage)


def _check_user(scene: EngineScene, user: Combatant, usage: Usage) -> None:
    power, state, word = usage.power, scene.state, scene.game.fallen(user)
    if user.has(DEAD):
        raise NoEffect(f"{user} is dead: no power works.")
    if word and not usage.known.befalls_the_helpless:
        if scene.game.disabled(user) and not power.effects_that("heals"):
            raise Refusal(f"{user} is {word}, and can use only a power that heals.")
        if usage.targets != (user.seat,):
            raise Refusal(f"{user} is {word}, and can use a power only on themselves.")
    if usage.takes_action and usage.known.sort != "spell" and not scene.game.has_ordinary_action(state, user.seat):
        raise Refusal(f"{power.name} takes an ordinary action, and {user} has none left this round.")
    if power.is_hostile or any(state[seat].is_foe != user.is_foe for seat in usage.targets):
        attacks.require_nerve(user)
    if power.duration == "this round" and scene.is_between_fights and not (power.roll or power.note):
        raise Refusal(f"{power.name} is for a fight, and {user} is in none. To mark off points, use /spend.")
    if power.duration == "this round" and user.first_round > state.round and not scene.is_between_fights:
        raise Refusal(f"{power.name} would be over before {user}'s first round of the fight. Use it then.")


def _check_target(scene: EngineScene, user: Combatant, target: Combatant, power: Power) -> None:
    if target.has(DEAD):
        raise Refusal(f"{target} is dead. Choose another target.")
    if target is user and (power.needs_hold or power.effects_that("steals")):
        raise Refusal(f"{user} cannot be the target of their own {power.name}. Name someone else.")
    if power.needs_hold and not scene.game.has_hold(scene.state, user.seat, target.seat):
        raise Refusal(
            f"{power.name} needs a hold, and {user} does not hold {target}. Attack with a hold first.", reason="no hold"
        )
    lasting.check_room(scene.game, target, power)


def pay(scene: Scene, seat: int, power: Power) -> None:
    user = scene[seat]
    if power.once:
        if fold(power.name) in user.used_up:
            raise Refusal(f"{power.name} works once a fight, and {user} has used it.", reason="used up")
        scene.change(seat, used_up=(*user.used_up, fold(power.name)))
    for cost in power.costs:
        points.change(scene, seat, cost.points, -cost.amount.number)


def refund(scene: Scene, seat: int, power: Power) -> None:
    """Give back what `pay` took, for a power that came to nothing before any die."""
    scene.change(seat, used_up=tuple(each for each in scene[seat].used_up if each != fold(power.name)))
    for cost in power.costs:
        points.adjust(scene, seat, cost.points, cost.amount.number)


def play(scene: Scene, usage: Usage) -> None:
    """Pay for a power that is no attack, roll it, and have it land."""
    game, power, user, earlier = game_for(scene.state.system), usage.power, scene[usage.user], len(scene.events)
    pay(scene, user.seat, power)
    successes = game.roll_power(scene, usage)
    if not game.play_special(scene, usage, successes):
        _land(scene, usage, successes)
    if scene.state.hides(user.seat) and all(each.secret for each in scene.events[earlier:]):
        _hint_at(scene, user, usage)


def headline_of(scene: Scene, usage: Usage) -> str:
    if usage.known.is_new_night:
        return f"{scene[usage.user]} begins a new night"
    return f"{scene[usage.user]} {_VERBS[usage.known.sort]} {usage.power.name}"


def _land(scene: Scene, usage: Usage, successes: int) -> None:
    headline = headline_of(scene, usage)
    if usage.outsider:
        _announce(scene, usage, successes, f"{headline} on {usage.outsider}")
    if is_shared := len(usage.targets) > 1:
        effects.show_note(scene, usage.power.note if successes else "")
        result = f": {effects.in_successes(successes)}" * usage.is_rolled
        scene.report(headline + result, secret=None if usage.is_open else usage.user)
    for seat in usage.targets:
        on_target = headline if usage.targets == (usage.user,) else f"{headline} on {scene[seat]}"
        was_rolled = usage.is_rolled or usage.power.resistance is not None
        effects.land(
            scene,
            Landing(
                power=usage.power,
                user=usage.user,
                target=seat,
                successes=successes,
                was_rolled=was_rolled,
                headline=on_target,
                is_open=usage.is_open,
                shows_note=not (is_shared and successes),
                tells_outcome=not usage.known.is_new_night,
            ),
        )


def _announce(scene: Scene, usage: Usage, successes: int, headline: str) -> None:
    """Say what a power does to someone whose sheet is not here. Only what it steals for its user is saved."""
    power = usage.power
    following = [each for each in power.effects if each.follows_from(successes) and each.amount.given(successes)]
    is_opposed = bool(successes and (power.kind or power.resistance))
    for each in (each for each in following if each.verb == "steals" and not is_opposed):
        points.adjust(scene, usage.user, each.what, each.amount.given(successes))
    if following:
        unless = "They may still defend or resist, which takes successes away. " * is_opposed
        scene.show(f"{unless}Nothing of {usage.outsider}'s was changed: that is for the table.")
    effects.show_note(scene, power.note)
    outcome = ", ".join(effects.as_announced(each, successes) for each in following)
    scene.report(
        f"{headline}: {outcome or effects.in_successes(successes)}" if outcome or usage.is_rolled else headline
    )


def _hint_at(scene: Scene, user: Combatant, usage: Usage) -> None:
    """Tell the table what it could see of a foe's secret power: a turn that went by, or a check that was made."""
    if usage.known.sort == "spell":
        scene.report(f"{user} works magick")
    elif usage.takes_action:
        scene.report(f"{user} waits")
    elif usage.power.roll and not usage.power.effects_that("heals"):
        scene.report(f"{user} makes a check")
