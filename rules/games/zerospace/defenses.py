"""Blocking and dodging: what each can meet, what it gives, and the action that it takes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.errors import Refusal
from rules.games.zerospace import checks, harm
from rules.games.zerospace.arsenal import KINDS
from rules.games.zerospace.house_rules import DODGE_MENTAL
from rules.games.zerospace.sheet.character import Weapon
from rules.games.zerospace.status import Fighter, GameScene, Guard, Poised, State, Strike
from rules.model import moves
from rules.model.choices import Offer, Permission, Toggle
from rules.model.events import Term, total
from rules.model.state import HELPLESS, SURPRISED
from rules.text.names import find, fold

_EXPERTISE_IN = {"block": "blocking", "dodge": "dodging"}


@dataclass(frozen=True, slots=True, kw_only=True)
class Defense:
    """A legal defense against one hit."""

    gains: tuple[Term, ...]
    guard: Guard
    """The defender's guard after making this defense."""
    power: Weapon | None = None
    permission: Permission | None = None

    def against(self, strike: Strike) -> Strike:
        """The strike with its target number raised by this defense. The attack's roll stands."""
        blow = strike.blow
        return replace(strike, blow=replace(blow, target_number=blow.target_number + total(self.gains), guarded=True))


def usual_name(maneuver: str) -> str:
    """The maneuver's standard name. A parry counts as a block, made with finesse."""
    return "block" if maneuver == "parry" else maneuver


def can_dodge(state: State, weapon: Weapon) -> bool:
    return weapon.kind == "ranged" or (weapon.kind == "mental" and state.is_on(DODGE_MENTAL))


def can_block(strike: Strike) -> bool:
    """Whether the attack can be blocked without a power."""
    return strike.blow.weapon.kind == "melee" and strike.blow.rating is not None


def _blocks_power(guard: Guard, weapon: Weapon) -> bool:
    return weapon.power and fold(weapon.name) in guard.powers


def is_guarded(state: State, guard: Guard, weapon: Weapon) -> bool:
    return (
        (guard.block and weapon.kind == "melee")
        or (guard.dodge and can_dodge(state, weapon))
        or _blocks_power(guard, weapon)
    )


def waiting_expertise(state: State, strike: Strike) -> Poised | None:
    """The expert block or dodge, declared on the defender's turn, that applies to this hit with no prompt."""
    defender, weapon = state[strike.target], strike.blow.weapon
    poised = defender.status.poised
    if poised is None or poised.against not in (None, strike.attacker) or _why_unable(state, defender):
        return None
    if poised.maneuver == "dodge":
        return poised if can_dodge(state, weapon) else None
    return poised if can_block(strike) or _blocks_power(defender.status.guard, weapon) else None


def _why_unable(state: State, defender: Fighter) -> str | None:
    return harm.disabled(defender) or next((name for name in (HELPLESS, SURPRISED) if defender.has(name)), None)


def _ruling_key(own: str, attacking: str) -> str:
    return f"{fold(own)}\n{fold(attacking)}"


def _ruling(state: State, own: Weapon, attacking: Weapon) -> bool | None:
    """Whether one power may block another; None until the GM has said."""
    return True if fold(own.name) == fold(attacking.name) else state.rulings.get(_ruling_key(own.name, attacking.name))


def _own_power(defender: Fighter, typed: str) -> Weapon:
    if not defender.sheet.powers:
        raise Refusal(f"{defender} has no power to block with.")
    return find(typed, {each.name: each for each in defender.sheet.powers}, "power")


def _blocking_power(state: State, strike: Strike, move: moves.Defend) -> Weapon | None:
    """The power that this block is made with, if any. Refuses a block that cannot meet the attack."""
    defender, weapon = state[strike.target], strike.blow.weapon
    if defender.sheet.is_blank and weapon.power:
        return weapon  # Someone with no sheet is taken at their word that they have it.
    if move.power is not None:
        power = _own_power(defender, move.power)
        if not weapon.power:
            raise Refusal(f"A power blocks only another power, not {weapon.name}.")
        if _ruling(state, power, weapon) is False:
            raise Refusal(f"The GM has refused {power.name} against {weapon.name}.")
        return power
    if weapon.power and (own := [each for each in defender.sheet.powers if _ruling(state, each, weapon)]):
        return own[0]
    if weapon.kind != "melee":
        raise Refusal(
            f"A block meets only hand-to-hand attacks or a power of one's own, and this is {KINDS[weapon.kind]}."
        )
    if not can_block(strike):
        raise Refusal("Only an attack that inflicts endurance damage can be blocked.")
    return None


def is_own_turn(state: State, fighter: Fighter) -> bool:
    return state.turn == fighter.seat and not fighter.status.acted


def chosen_defense(state: State, strike: Strike, move: moves.Defend) -> Defense:
    """The defense that this move would be, or a refusal that says why there is none."""
    defender, blow, maneuver = state[strike.target], strike.blow, usual_name(move.maneuver)
    before = defender.status.guard
    if word := _why_unable(state, defender):
        raise Refusal(f"{defender} is {word}, and cannot defend.")
    if strike.move.unseen:
        raise Refusal("There is no forced action against an unseen attack.")
    if defender.status.owes_turn:
        raise Refusal(f"{defender} has already spent their next turn on a forced action.")
    checks.check_plot_point(defender, move.plot_point)
    power = permission = None
    if maneuver == "dodge":
        if not can_dodge(state, blow.weapon):
            raise Refusal(f"A dodge meets only ranged attacks, and this is {KINDS[blow.weapon.kind]}.")
        guard = replace(before, dodge=True)
    else:
        power = _blocking_power(state, strike, move)
        blocked = {*before.powers, fold(blow.weapon.name)} if power else before.powers
        guard = replace(before, block=True, powers=tuple(sorted(blocked)))
        if power and _ruling(state, power, blow.weapon) is None:
            question = f"may {power.name} block {blow.weapon.name}?"
            permission = Permission(key=_ruling_key(power.name, blow.weapon.name), question=question)
    expert = defender.sheet.is_expert(_EXPERTISE_IN[maneuver]) and not blow.expert
    gains: tuple[Term, ...] = (
        Term(0 if blow.guarded else checks.DEFENSE_BONUS, maneuver),
        Term(checks.EXPERTISE * expert, "expertise", secret=defender.seat),
    )
    if not total(gains) and (guard.block, guard.dodge) == (before.block, before.dodge):
        raise Refusal(f"{defender} already has the bonus that a {maneuver} would give.")
    gains += (Term(move.bonus or 0, "bonus"),)
    return Defense(gains=tuple(each for each in gains if each.value), guard=guard, power=power, permission=permission)


def candidates(state: State, strike: Strike) -> Iterator[moves.Defend]:
    yield moves.Defend(maneuver="block")
    yield moves.Defend(maneuver="dodge")
    weapon, powers = strike.blow.weapon, state[strike.target].sheet.powers
    if weapon.power and not any(_ruling(state, each, weapon) for each in powers):
        yield from (moves.Defend(maneuver="block", power=each.name) for each in powers)


def bonus_ends(state: State) -> str:
    """The words for when a forced action's bonus ends, under the table's setting."""
    return "that turn" if state.settings["forced_bonus_ends"] == "spent_turn" else "the turn after"


def offer(state: State, strike: Strike, move: moves.Defend) -> Offer:
    defense = chosen_defense(state, strike, move)
    blow = defense.against(strike).blow
    is_softened = blow.total >= blow.target_number and harm.margin_term(blow) != harm.margin_term(strike.blow)
    remarks = [f"takes {harm.WIDE_MARGIN_BONUS} off its damage"] if is_softened and blow.rating is not None else []
    if defense.permission:
        remarks.append("asks the GM")
    elif defense.power:
        remarks.append(f"with {defense.power.name}")
    # The maneuver's own bonus comes first unless they have it already, and needs no naming.
    named = (f"{each.value:+} {each.reason}" for each in defense.gains[not strike.blow.guarded :])
    gains = [*([] if strike.blow.guarded else [f"{checks.DEFENSE_BONUS:+}"]), *named]
    forced = not is_own_turn(state, state[strike.target])
    forced_cost = f"takes your next turn; its +{checks.DEFENSE_BONUS} lasts until {bonus_ends(state)}"
    return Offer(
        move=move,
        strength=f"{', '.join(gains) or '+0'} → {blow.target_number}",
        cost=forced_cost if forced else "takes this turn's action",
        remark=", ".join(remarks),
        aborts=forced,
        permission=defense.permission,
    )


def toggles(state: State, strike: Strike) -> Iterator[Toggle]:
    points = state[strike.target].status.plot_points
    if points and strike.blow.rating is not None and not strike.blow.plot_point:
        about = f"+{checks.PLOT_POINT} to resist, if it comes to that ({points} left)"
        yield Toggle(key="p", label="Spend a plot point", about=about, options={"plot_point": True})


def declare(scene: GameScene, seat: int, move: moves.Defend) -> None:
    """Spend the fighter's own turn on a block or dodge, whose bonus starts at once."""
    state, fighter, maneuver = scene.state, scene[seat], usual_name(move.maneuver)
    if state.turn != seat and not scene.by_gm and scene.by is not None:
        raise Refusal(f"No attack has hit {fighter}, and it is not their turn. You will be asked when one hits.")
    if move.bonus is not None or move.plot_point:
        raise Refusal("A bonus or plot point is for a hit that is waiting, and none is. Leave it out.")
    if maneuver == "dodge":
        guard, covers = Guard(dodge=True), "ranged attacks"
    elif move.power is None:
        guard, covers = Guard(block=True), "hand-to-hand attacks"
    else:
        power = _own_power(fighter, move.power)
        allowed = (key.split("\n") for key, allow in state.rulings.items() if allow)
        blocked = {fold(power.name), *(attacking for own, attacking in allowed if own == fold(power.name))}
        guard = Guard(block=True, powers=tuple(sorted(blocked)))
        covers = f"hand-to-hand attacks and {power.name}"
    use_action(scene, seat)
    against = None if move.against is None else int(move.against)
    poised = Poised(maneuver=maneuver, against=against) if fighter.sheet.is_expert(_EXPERTISE_IN[maneuver]) else None
    scene.set_status(seat, replace(scene[seat].status, guard=guard, poised=poised))
    scene.show(f"+{checks.DEFENSE_BONUS} against {covers} until their next turn.")
    if strike := state.attack_meant(seat, against):
        scene.show(f"It guards {fighter} alone, and not {state[strike.target]}. To take it back: /undo")
    scene.report(f"{fighter} is {_EXPERTISE_IN[maneuver]}")


def use_action(scene: GameScene, seat: int) -> None:
    status = scene[seat].status
    if status.acted or status.owes_turn:
        raise Refusal(f"{scene[seat]} has no task action left until their next turn.")
    # A turn that the GM takes early ends the last one's bonus, as any turn does.
    scene.set_status(seat, replace(status, acted=True, guard=Guard(), poised=None))
