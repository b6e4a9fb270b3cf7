"""Turning an attack on whoever steps in front of it, and finding who has declared that they will."""

from dataclasses import replace

from rules.games.storyteller.defending.defenses import Defense, if_it_meets
from rules.games.storyteller.status import State, Strike


def redirected(state: State, strike: Strike, seat: int) -> tuple[State, Strike]:
    """The fight and the attack as they would be with this combatant as its target."""
    turned = replace(strike, target=seat)

    def in_order(other: Strike) -> Strike:
        if other.id == strike.id:
            return turned
        # The protector's later attacks now share a combatant with this one, and so wait for it.
        return replace(other, stage="queued") if seat in other.parties and other.stage == "defense" else other

    attacker = state[strike.attacker]
    has_attacked_since = any(each.attacker == attacker.seat and each.id > strike.id for each in state.attacks)
    if (latest := attacker.status.latest_attack) and not has_attacked_since:  # It now outnumbers the protector.
        attacker = replace(attacker, status=replace(attacker.status, latest_attack=replace(latest, target=seat)))
    combatants = {**state.combatants, attacker.seat: attacker}
    return replace(state, attacks=tuple(map(in_order, state.attacks)), combatants=combatants), turned


def declared_protection(state: State, strike: Strike) -> tuple[int, Defense] | None:
    """The protector's seat and defense, for the first protection declared for its target that can meet this attack."""
    if len(state.parts_of(strike)) > 1:
        return None
    waiting = [
        (seat, each)
        for seat, fighter in state.combatants.items()
        for each in fighter.status.actions.declared
        if each.move.protect == strike.target and seat != strike.attacker
    ]
    for seat, declared in sorted(waiting, key=lambda each: (each[1].move.against is None, each[1].place)):
        if defense := if_it_meets(*redirected(state, strike, seat), declared):
            return seat, defense
    return None


def declared_protector(state: State, strike: Strike) -> int | None:
    protection = declared_protection(state, strike)
    return protection[0] if protection else None
