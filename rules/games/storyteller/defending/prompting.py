"""What a defense prompt says of each defense that is open, and the options that go with it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.games.storyteller.attacking.arsenal import hand_weapons
from rules.games.storyteller.defending.defenses import (
    Defense,
    abort_throw,
    can_riposte,
    chosen_defense,
    is_deadly,
    landing,
    why_no_abort,
)
from rules.games.storyteller.house_rules import NO_COVER, PRONE
from rules.games.storyteller.rounds.holds import held_by
from rules.games.storyteller.status import Fighter, State, Strike, willpower_left
from rules.model.choices import Offer, Toggle, short_key
from rules.model.moves import TAKE, Defend
from rules.model.settings import SHOW_ODDS
from rules.text.names import listed

_OTHER_PARRY_WEAPONS_OFFERED = 4


def offer(state: State, strike: Strike, move: Defend) -> Offer:
    defense, defender = chosen_defense(state, strike, move), state[strike.target]
    remark = ""
    if counters := can_riposte(state, strike, defense):
        remark = "may counter"
    elif strike.blow.weapon.kind == "ranged" and move.maneuver == "dodge":
        remark = "ends prone" if landing(defender, move) == PRONE else "ends in cover"
    last = ", leaving no other this round" if _is_last(state, defender, defense) else ""
    if held := held_by(state, defender.seat):
        last += f", and lets go of {listed(map(str, held))}"
    return Offer(
        move=move,
        strength="no defense" if move.maneuver == TAKE else str(defense.throw),
        cost=_cost(state, defender, defense) + last,
        remark=remark,
        aborts=defense.payment == "abort",
        takes_extra=defense.payment == "extra" and not defense.actions.holding_extra,
        bonus_prize=counters,
    )


def _is_last(state: State, defender: Fighter, defense: Defense) -> bool:
    after = replace(defense.actions, used=defense.actions.used + 1)
    kept = after.desperate or after.declared or after.left.defenses or after.left.extra
    return not kept and why_no_abort(state, defender, after) is not None


def _cost(state: State, defender: Fighter, defense: Defense) -> str:
    if defense.payment != "abort":
        return "uses a reserved defense" if defense.payment == "reserved" else "uses an extra action"
    move = defense.move
    if move.abort == "spend":
        price = f"1 of your {willpower_left(defender)} Willpower points"
    else:
        chance = (
            f" ({1 - abort_throw(state, defender).pool.chances()[0]:.0%} to pass)" if state.is_on(SHOW_ODDS) else ""
        )
        price = f"a Willpower roll{chance}"
    if move.desperate:
        return f"takes your whole round and {price}"
    return f"takes dice from your action, and {price}" if move.keep_action else f"takes your action and {price}"


def toggles(state: State, strike: Strike) -> Iterator[Toggle]:
    if strike.stage == "soak":
        return
    defender = state[strike.target]
    actions, points = defender.status.actions, willpower_left(defender)
    aborts = not (actions.left.defenses or actions.left.extra)
    if aborts and points:
        yield Toggle(
            key="s", label="Spend Willpower to abort", about="A point, and no roll", options={"abort": "spend"}
        )
    if aborts and not actions.used:
        yield Toggle(key="k", label="Keep my action", about="Do both, with fewer dice", options={"keep_action": True})
    if points and not actions.willpower_used:
        yield Toggle(
            key="w",
            label="Willpower for a success",
            about=f"{points} left",
            options={"willpower": True},
            excludes=("s",) if points == 1 else (),
        )
    if defender.sheet.specialties:
        yield Toggle(key="y", label="Use a specialty", about="10s do more", options={"specialty": True})
    if not actions.used and not actions.declared:
        yield Toggle(
            key="d", label="Desperate defense", about="Defend all round", options={"desperate": True}, excludes=("k",)
        )
    if strike.blow.weapon.kind == "ranged" and not defender.has(NO_COVER):
        yield Toggle(
            key="c", label="Dodge into cover", about="Instead of prone", options={"to": "cover"}, maneuver="dodge"
        )
    held = hand_weapons(defender) if strike.blow.weapon.kind == "melee" else []
    if (
        strike.blow.weapon.ability == "brawl"
        and any(map(is_deadly, held))
        and state.settings["parry_counter"] != "none"
    ):
        yield Toggle(key="n", label="No counter", about="Only parry", options={"riposte": False}, maneuver="parry")
    for weapon in held[1 : 1 + _OTHER_PARRY_WEAPONS_OFFERED]:
        yield Toggle(
            key=short_key(weapon.name)[:4],
            label=f"Parry with {weapon.name}",
            about=f"Instead of {held[0].name}",
            options={"weapon": weapon.name},
            maneuver="parry",
        )
