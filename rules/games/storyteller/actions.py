"""What a turn can be spent on: declaring an attack or a defense, passing, standing up, breaking a hold."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from rules.engine import points
from rules.engine.options import show_overrides, typed_faces
from rules.errors import Refusal
from rules.games.storyteller import health, magick, modifiers, plans, throws
from rules.games.storyteller.aims import aim_of, keeps_hold
from rules.games.storyteller.arsenal import attack_weapon, can_be_dropped, without_mode
from rules.games.storyteller.defenses import ALL_MANEUVERS, check_possible, held_by, why_no_abort
from rules.games.storyteller.house_rules import DISARMED, HELD, PRONE
from rules.games.storyteller.sheet.character import Weapon
from rules.games.storyteller.status import Blow, Declared, Fighter, GameScene, LatestAttack, State, Strike, set_actions
from rules.games.storyteller.throws import Throw
from rules.model import moves
from rules.model.events import Remark
from rules.text.names import listed

NO_DICE_LEFT = "no dice left for a defense"


def declare_attack(scene: GameScene, seat: int, target: int, move: moves.Attack) -> tuple[str, Blow]:
    attacker = scene[seat]
    weapon, remembered = attack_weapon(scene.state, attacker, move, by_gm=scene.by_gm)
    if move.range is not None and (weapon.kind != "ranged" or move.range not in modifiers.RANGES):
        raise Refusal(f"Only a ranged attack has a range: {listed(modifiers.RANGES, 'or')}. Leave it out.")
    held = attacker.condition(HELD)
    if held and held.by is not None and (held.by != target or move.others):
        raise Refusal(f"{attacker} is held, and can attack only the holder. Do that, or /escape.")
    if move.willpower and any(each.attacker == seat and each.move.willpower for each in scene.state.attacks):
        raise Refusal(f"{attacker} can spend Willpower for a success only once a round, and already has.")
    _begin_any_spell(scene, seat, weapon, move)
    plans.reserve(scene, seat, move.reserve)
    extra = plans.use_action(scene, seat)
    released = let_go(scene, seat, keeping=target if keeps_hold(weapon) else None)
    state, attacker = scene.state, scene[seat]
    # Even an attack that needs no roll is worked out now: a refusal when it opens would stop the whole queue.
    throw = modifiers.attack_throw(state, attacker, state[target], weapon, move)
    typed_faces(state.settings, move.rolled)
    if move.others or modifiers.is_rolled(weapon, attacker, state[target]):
        actions = modifiers.after_waiting_attacks(state, seat)
        share = throw if extra else throws.shared(state, seat, actions, throw, move.split)
        throws.check(state, attacker, actions, move, share)
    blow = Blow(weapon=weapon, extra=extra, previous=attacker.status.latest_attack, released=released, aim=aim_of(move))
    latest = LatestAttack(target=target, round=state.round, close=weapon.kind == "melee", others=move.others or ())
    scene.set_status(seat, replace(attacker.status, latest_attack=latest))
    if remembered:
        note_weapon(scene, seat, weapon, hand_weapon=weapon.can_parry and move.kind is None)
    show_overrides(scene, seat, move)
    # A spell that was typed out goes by its Spheres, which would give away a foe's sheet.
    return "magick" if weapon.spell and not remembered and state.hides(seat) else weapon.name, blow


def _begin_any_spell(scene: GameScene, seat: int, weapon: Weapon, move: moves.Attack) -> None:
    if weapon.spell is None:
        if magick.quintessence_in(move):
            raise Refusal(f"Quintessence eases only a spell, not {weapon.name}. Leave it out, or use /cast.")
    elif scene.is_standalone:
        raise Refusal(f"With no encounter, use /cast sphere:{weapon.name}, which keeps count of Paradox.")
    elif aim_of(move):
        raise Refusal("A spell cannot be aimed. Leave out aim.")
    else:
        magick.begin_casting(scene, seat, weapon.spell, move, *modifiers.hindrances(scene.state, scene[seat]))


def note_weapon(scene: GameScene, seat: int, weapon: Weapon, *, hand_weapon: bool) -> None:
    status = scene[seat].status
    in_hand = weapon.name if hand_weapon else status.last_hand_weapon
    held = without_mode(weapon) if can_be_dropped(weapon) and not scene[seat].has(DISARMED) else status.last_held
    scene.set_status(seat, replace(status, last_weapon=weapon.name, last_hand_weapon=in_hand, last_held=held))


def take_back(scene: GameScene, strike: Strike) -> None:
    plans.return_action(scene, strike.attacker, extra=strike.blow.extra)
    scene.set_status(strike.attacker, replace(scene[strike.attacker].status, latest_attack=strike.blow.previous))
    if strike.blow.weapon.spell:
        set_actions(scene, strike.attacker, replace(scene[strike.attacker].status.actions, has_cast=False))
    for seat in strike.blow.released:
        if seat in scene.state.combatants and not scene[seat].has(HELD):
            scene.add_condition(seat, HELD, by=strike.attacker)
            scene.show(f"{scene[seat]} is still held.")


def refund(scene: GameScene, parts: Sequence[Strike]) -> None:
    magick.refund(scene, parts[0].attacker, parts[0].move)
    for part in parts:
        if part.blow.abort_was_bought and part.target in scene.state.combatants:
            points.change(scene, part.target, "willpower", 1)


def let_go(scene: GameScene, holder: int, *, keeping: int | None = None) -> tuple[int, ...]:
    """A hold lasts until the holder does something else. Returns those who are released."""
    released = tuple(each.seat for each in held_by(scene.state, holder) if each.seat != keeping)
    for seat in released:
        scene.remove_conditions(seat, HELD)
        scene.show(f"{scene[holder]} lets go of {scene[seat]}.")
    return released


def defenses_left(state: State, fighter: Fighter) -> str:
    """What they can still defend with this round."""
    actions = fighter.status.actions
    if actions.desperate or actions.declared:
        return plans.actions_left(fighter)
    if not (actions.left.defenses or actions.left.extra):
        return "no defense left this round" if why_no_abort(state, fighter, actions) else "can still abort to a defense"
    pools = []
    for move in map(moves.plain_defense, ALL_MANEUVERS):
        with suppress(Refusal):
            check_possible(fighter, move)
            if size := modifiers.defense_throw(state, fighter, move, actions, extra=not actions.left.defenses).size:
                pools.append(f"{move.maneuver} {size}")
    return f"next defense's dice: {', '.join(pools)}" if pools else NO_DICE_LEFT


def defenses_remark(state: State, seat: int) -> Remark:
    return Remark(f"{state[seat]}: {defenses_left(state, state[seat])}.", secret=seat, aftermath=True)


def declare_defense(scene: GameScene, seat: int, move: moves.Defend) -> None:
    state, fighter = scene.state, scene[seat]
    actions = fighter.status.actions
    if actions.failed_abort:
        raise Refusal(f"{fighter} failed to abort, and cannot declare a defense for the rest of the round.")
    if move.rolled is not None:
        raise Refusal("No attack is waiting, so there is nothing to roll yet. Leave out rolled.")
    check_possible(fighter, move)
    extra = False
    if move.desperate:
        actions = plans.desperately(fighter, move)
        _require_convertible_action(state, fighter)
    else:
        if actions.left.defenses:
            actions = actions.spend(defenses=1)
        elif actions.left.actions:
            _require_convertible_action(state, fighter)
            actions = actions.spend(actions=1)
        elif extra := actions.left.extra > 0:
            actions = replace(actions.spend(extra=1), last_lap=state.lap)
        else:
            raise Refusal(f"No attack is waiting for {fighter}, who has no action left to declare a defense with.")
        if move.maneuver in ("block", "parry") and move.against is None:
            raise Refusal(
                f"No attack is waiting for {fighter}. To {move.maneuver} a later one, name its attacker in against."
            )
        actions = replace(actions, declared=(*actions.declared, Declared(move=move, extra=extra)))
    throw = modifiers.defense_throw(state, fighter, move, actions, extra=extra)
    throws.check(state, fighter, actions, move, throw)
    set_actions(scene, seat, actions)
    _announce(scene, fighter, move, throw)


def _announce(scene: GameScene, fighter: Fighter, move: moves.Defend, throw: Throw) -> None:
    """`fighter` is as they were before declaring."""
    state, seat = scene.state, fighter.seat
    meets = "the first attack that it can"
    if move.desperate:
        meets = "every attack that it can this round, with a die fewer each time"
    elif move.against is not None:
        meets = f"the first attack by {scene[int(move.against)]}"
    scene.show(f"It rolls {throw}, and meets {meets}.")
    if scene[seat].status.actions.left.actions < fighter.status.actions.left.actions and state.turn != seat:
        scene.show("No attack on them is waiting, and this takes their action. To take it back: /undo")
    show_overrides(scene, seat, move)
    scene.report(f"{fighter} readies a {'desperate ' if move.desperate else ''}{move.maneuver}", secret=seat)
    if state.turn == seat and state.hides(seat):
        scene.report(f"{fighter} waits")


def _require_convertible_action(state: State, fighter: Fighter) -> None:
    """An ordinary action becomes a defense, with no abort, on one's turn or while the plan can change."""
    if state.turn != fighter.seat and (reason := plans.why_fixed(state, fighter)):
        raise Refusal(f"{fighter} cannot declare a defense now: {reason}. Wait for their turn, or for a prompt.")


def pass_turn(scene: GameScene, seat: int, move: moves.Pass) -> None:
    fighter = scene[seat]
    if move.hold and move.stand:
        raise Refusal("Give either hold or stand, not both.")
    if move.hold:
        plans.hold(scene, seat)
        return
    if move.stand and not fighter.has(PRONE, DISARMED):
        raise Refusal(f"{fighter} is not prone or disarmed, so there is no need to stand.")
    if move.flee and fighter.has(HELD):
        raise Refusal(f"{fighter} is held, and must /escape before they can flee.")
    plans.pass_actions(scene, seat, only_one=bool(move.stand))
    if move.stand:
        scene.remove_conditions(seat, PRONE if fighter.has(PRONE) else DISARMED)
        let_go(scene, seat)
    scene.show(defenses_remark(scene.state, seat))
    does = "passes" if not move.stand else "stands up" if fighter.has(PRONE) else "picks up their weapon"
    scene.report(f"{fighter} {does}")


def _wrestle(state: State, fighter: Fighter) -> Throw:
    plain = moves.Rolling()
    dice = throws.action_dice(state, fighter, "strength", "brawl", plain, health.wound_term(fighter))
    difficulty = throws.action_difficulty(plain, [modifiers.blindness(fighter)])
    return throws.action_throw(state, fighter, plain, dice, difficulty)


def escape(scene: GameScene, seat: int) -> None:
    fighter = scene[seat]
    held = fighter.condition(HELD)
    if held is None:
        raise Refusal(f"{fighter} is not held, so there is nothing to escape.")
    throw = plans.spend_on(scene, seat, _wrestle(scene.state, fighter))
    throws.check(scene.state, fighter, fighter.status.actions, moves.Rolling(), throw)
    let_go(scene, seat)
    struggle, grip = throws.roll(scene, "escape", seat, f"{fighter} struggles", throw).result, 0
    if held.by is not None and (holding := _wrestle(scene.state, scene[held.by])).size:
        grip = throws.roll(scene, "escape", held.by, f"{scene[held.by]} holds on", holding).result
    scene.show(f"{struggle} against {grip}; it takes more to break free.")
    if struggle > grip:
        scene.remove_conditions(seat, HELD)
        scene.report(f"{fighter} breaks free", "miss")
    else:
        scene.report(f"{fighter} is still held", "hit")
