"""What each defense can meet, what it costs, and the pool that it rolls."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from rules.dice.pools import Pool
from rules.errors import Refusal
from rules.games.storyteller.attacking.arsenal import parry_weapon
from rules.games.storyteller.attacking.pools import is_clinched
from rules.games.storyteller.defending.pools import COUNTER, defense_throw
from rules.games.storyteller.house_rules import (
    BLINDED,
    BLINDED_DEFENDS,
    COVER,
    CRAMPED,
    DAZED,
    HELD,
    NO_COVER,
    PRONE,
    WARDED,
)
from rules.games.storyteller.powers import magick
from rules.games.storyteller.rolling import effects, throws
from rules.games.storyteller.rolling.throws import Throw, trait_terms
from rules.games.storyteller.rounds.plans import check_size, desperately
from rules.games.storyteller.sheet.character import Weapon
from rules.games.storyteller.sheet.power_words import ARMOR
from rules.games.storyteller.status import Actions, Declared, Fighter, State, Strike, willpower_left
from rules.games.storyteller.wounds.health import is_dazed_now, is_helpless
from rules.model.events import total
from rules.model.game.defenses import MANEUVERS
from rules.model.moves import TAKE, Defend
from rules.model.state import COWED, FLEEING, SURPRISED, ConditionName

Payment = Literal["reserved", "extra", "abort", "declared"]

ALL_MANEUVERS = (*MANEUVERS, COUNTER)


@dataclass(frozen=True, slots=True, kw_only=True)
class Defense:
    """A legal defense against one attack."""

    move: Defend
    payment: Payment
    actions: Actions
    """The defender's actions after paying for this defense."""
    throw: Throw
    weapon: Weapon | None = None


def is_unseen(state: State, strike: Strike) -> bool:
    return bool(strike.move.unseen) or state[strike.target].has(BLINDED)


def check_possible(defender: Fighter, move: Defend) -> Weapon | None:
    """Refuse a maneuver that they cannot make against anything. Returns a parry's weapon."""
    if move.maneuver == "dodge" and defender.has(CRAMPED):
        raise Refusal("There is no room to dodge: the space is cramped.")
    if move.maneuver == "dodge" and defender.has(HELD):
        raise Refusal(f"{defender} is held, and has no room to dodge.")
    if move.protect is not None and defender.has(HELD):
        raise Refusal(f"{defender} is held, and cannot step in for anyone.")
    if move.maneuver == COUNTER:
        magick.check_can_counter(defender, None)
    return parry_weapon(defender, move.weapon) if move.maneuver == "parry" else None


def maneuvers_against(strike: Strike) -> tuple[str, ...]:
    return ALL_MANEUVERS if strike.blow.weapon.spell else MANEUVERS


def _check_can_step_in(state: State, strike: Strike, friend: Fighter) -> None:
    """Refuse an attack that nobody can step in front of. Its target is already the protector."""
    attacker, weapon = state[strike.attacker], strike.blow.weapon
    if weapon.kind == "direct":
        raise Refusal("Nobody can step in against a direct attack.")
    if is_unseen(state, strike) or friend.has(BLINDED):
        why = "" if strike.move.unseen else ", as every attack on the blinded is"
        raise Refusal(f"Nobody can step in against an attack that is unseen{why}.")
    if is_clinched(weapon, attacker, friend) or (weapon.power and weapon.power.needs_hold):
        raise Refusal(f"{attacker} has hold of {friend}, and nobody can come between them.")


def _check_meets(state: State, strike: Strike, move: Defend) -> Weapon | None:
    defender, weapon = state[strike.target], strike.blow.weapon
    if move.protect is not None:
        _check_can_step_in(state, strike, state[int(move.protect)])
    if move.maneuver == TAKE:
        return check_possible(defender, move)
    if move.maneuver == COUNTER:
        if weapon.spell is None:
            raise Refusal("Countermagick meets only a spell that is made with /cast.")
        magick.check_can_counter(defender, weapon.spell)
        return None
    if weapon.kind == "direct":
        raise Refusal(
            "Only countermagick meets a direct spell." if weapon.spell else "No defense meets a direct attack."
        )
    if move.maneuver != "dodge" and weapon.kind == "ranged":
        raise Refusal(f"A {move.maneuver} meets only hand-to-hand attacks, and this one is ranged.")
    if move.maneuver != "dodge" and is_unseen(state, strike):
        raise Refusal(f"A {move.maneuver} cannot meet an unseen attack.")
    if move.maneuver == "block" and is_deadly(weapon) and not can_block_blades(state, defender):
        raise Refusal("Blocking a lethal or aggravated attack takes armor, magic or special training.")
    return check_possible(defender, move)


def is_deadly(weapon: Weapon) -> bool:
    dealt = [each.what for each in weapon.power.effects_that("deals")] if weapon.power else []
    return any(kind != "bashing" for kind in ([weapon.damage.type] if weapon.damage else dealt))


def can_block_blades(state: State, fighter: Fighter) -> bool:
    sheet = fighter.sheet
    armor = sheet.armor + total(effects.changes_to(state, fighter, ARMOR, sheet.armor))
    has_means = armor or sheet.training or effects.rating(fighter, "do") or effects.rating(fighter, "fortitude")
    return bool(has_means) or fighter.has(WARDED) or sheet.is_blank


def can_riposte(state: State, strike: Strike, defense: Defense) -> bool:
    attack = strike.blow.weapon
    wanted = defense.move.riposte is not False and state.settings["parry_counter"] != "none"
    dares = not state[strike.target].has(COWED, FLEEING)
    return wanted and dares and attack.ability == "brawl" and defense.weapon is not None and is_deadly(defense.weapon)


def _check_able(state: State, defender: Fighter) -> None:
    if is_helpless(defender):
        raise Refusal(f"{defender} is helpless, and has no defense.")
    if defender.has(SURPRISED) or is_dazed_now(state, defender):
        raise Refusal(f"{defender} is {SURPRISED if defender.has(SURPRISED) else DAZED}, and has no defense.")
    if defender.has(BLINDED) and not state.is_on(BLINDED_DEFENDS):
        raise Refusal(f"{defender} is blinded, and has no defense.")
    if defender.first_round > state.round:
        raise Refusal(f"{defender} has no action to defend with until the next round.")


def why_no_abort(state: State, defender: Fighter, actions: Actions) -> str | None:
    if actions.failed_abort:
        return f"{defender} failed to abort this round, and must go on as planned."
    if not actions.left.actions:
        return f"{defender} has no action left to defend with."
    if actions.used and state.settings["abort_needs"] == "not_acted":
        return f"{defender} has already acted this round, and so cannot abort."
    return None


def check_not_desperate(defender: Fighter, move: Defend) -> None:
    if move.protect is not None and (move.desperate or defender.status.actions.desperate):
        raise Refusal(f"A desperate defense is all for {defender}'s own skin, and cannot protect someone else.")


def _pay(state: State, defender: Fighter, move: Defend) -> tuple[Payment, Actions]:
    """How the defense is paid for, and the actions left: a reserved defense, else an extra action, else an abort."""
    actions = defender.status.actions
    check_not_desperate(defender, move)
    if actions.desperate:
        raise Refusal(f"{defender}'s desperate {actions.desperate.maneuver} cannot meet this attack.")
    if actions.left.defenses and not move.desperate:
        return "reserved", actions.spend(defenses=1)
    if actions.left.extra and not move.desperate:
        return "extra", actions.spend(extra=1)
    paid = _aborted(state, defender, move)
    if move.abort == "spend" and not willpower_left(defender):
        raise Refusal(f"{defender} has no Willpower point left to spend. Roll for the abort instead.")
    if not effects.rating(defender, "willpower"):
        raise Refusal(f"{defender} has no Willpower to abort with.")
    return "abort", paid


def _aborted(state: State, defender: Fighter, move: Defend) -> Actions:
    """The defender's actions after a successful abort. Refuses if they cannot abort."""
    actions = defender.status.actions
    if move.desperate and not actions.failed_abort:
        return desperately(defender, move)
    if reason := why_no_abort(state, defender, actions):
        raise Refusal(reason)
    if not move.keep_action:
        return actions.spend(actions=1)
    if actions.used:
        raise Refusal(f"{defender} has already used an action, and so cannot keep one while aborting.")
    return replace(actions, plan=check_size(replace(actions.plan, defenses=actions.plan.defenses + 1)))


def chosen_defense(state: State, strike: Strike, move: Defend) -> Defense:
    """The defense that this move would be, or a refusal that says why there is none."""
    return paid_defense(state, strike, move, is_free=False)


def paid_defense(state: State, strike: Strike, move: Defend, *, is_free: bool) -> Defense:
    """Check a defense and work out its payment and roll, or refuse it. With `is_free`, it costs no action."""
    defender = state[strike.target]
    _check_able(state, defender)
    payment: Payment
    payment, actions = ("extra", defender.status.actions) if is_free else _pay(state, defender, move)
    weapon = _check_meets(state, strike, move)
    throw = defense_throw(state, defender, move, actions, strike, extra=payment == "extra")
    throws.check(state, defender, actions, move, throw, spent_first=payment == "abort" and move.abort == "spend")
    return Defense(move=move, payment=payment, actions=actions, throw=throw, weapon=weapon)


def declared_defense(state: State, strike: Strike) -> Defense | None:
    """The defense, declared ahead, that meets this attack without anyone being asked."""
    actions = state[strike.target].status.actions
    if desperate := actions.desperate:
        if own := _if_legal(state, strike, desperate, actions):
            return own
        others = maneuvers_against(strike) if state.settings["desperate_maneuvers"] == "any" else ()
        legal = (_if_legal(state, strike, replace(desperate, maneuver=each, pool=None), actions) for each in others)
        return max(filter(None, legal), key=lambda each: each.throw.size, default=None)
    for each in sorted(actions.declared, key=lambda each: each.move.against is None):
        if each.move.protect is None and (defense := if_it_meets(state, strike, each)):
            return defense
    return None


def if_it_meets(state: State, strike: Strike, declared: Declared) -> Defense | None:
    """The defense that one of the target's declarations makes against this attack, unless it cannot meet it."""
    if declared.move.against not in (None, strike.attacker):
        return None
    actions = state[strike.target].status.actions
    rest = replace(actions, declared=tuple(each for each in actions.declared if each is not declared))
    return _if_legal(state, strike, declared.move, rest, extra=declared.extra)


def _if_legal(state: State, strike: Strike, move: Defend, actions: Actions, *, extra: bool = False) -> Defense | None:
    defender = state[strike.target]
    with suppress(Refusal):
        _check_able(state, defender)
        weapon = _check_meets(state, strike, move)
        throw = defense_throw(state, defender, move, actions, strike, extra=extra)
        if throw.can_be_made:
            return Defense(move=move, payment="declared", actions=actions, throw=throw, weapon=weapon)
    return None


def as_declared(defense: Defense, attacker: int) -> Actions:
    """The defender's actions with this defense paid for and stored as declared, until the attack is rolled."""
    if defense.actions.desperate:
        return defense.actions
    waiting = Declared(move=replace(defense.move, against=attacker), extra=defense.payment == "extra")
    return replace(defense.actions, declared=(waiting, *defense.actions.declared))


def abort_throw(state: State, defender: Fighter) -> Throw:
    return Throw(dice=trait_terms(state, defender, "willpower"))


def abort_pool(state: State, defender: Fighter, defense: Defense) -> Pool | None:
    """The roll on whose failure the defender is left open, if there is one. A protector who fails is not attacked."""
    is_risked = defense.payment == "abort" and defense.move.abort != "spend" and defense.move.protect is None
    return abort_throw(state, defender).pool if is_risked else None


def landing(defender: Fighter, move: Defend) -> ConditionName:
    """The condition that dodging a ranged attack leaves the defender in: in cover, or prone."""
    return COVER if move.to == "cover" and not defender.has(NO_COVER) else PRONE
