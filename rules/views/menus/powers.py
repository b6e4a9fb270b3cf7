"""The powers that someone is offered: all that they could use now, or those that would help against an attack."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from operator import itemgetter

from rules.engine.defenses import best, defenses, risk_of
from rules.engine.play import rehearse
from rules.errors import Refusal
from rules.model import moves
from rules.model.catalog import game_for
from rules.model.choices import MORE, Action, Offer
from rules.model.state import Encounter, OpenAttack
from rules.views.menus.parts import Menu
from rules.views.menus.stamps import stamp_of, standing_of

_WEIGHED_FOR_A_DEFENSE = 8  # Each takes a rehearsal and a reckoning of the odds. The rest are in /status.
_ON_SHOW = 2  # With more, a defense prompt outgrows a phone's screen.


def _rehearsed(state: Encounter, seat: int, *, defending: bool) -> Iterator[tuple[Action, Encounter]]:
    """Each legal use, with how things would stand after it."""
    combatant = state[seat]
    sender = combatant.player or next(iter(state.gms), None)
    offered = game_for(state.system).power_actions(state, combatant, defending=defending)
    for each in islice(offered, _WEIGHED_FOR_A_DEFENSE if defending else None):
        trial = rehearse(state, replace(each.move, character=seat), by=sender)
        if not isinstance(trial, Refusal):
            yield each, trial.state


def can_use_power(state: Encounter, seat: int) -> bool:
    return any(_rehearsed(state, seat, defending=False))


def powers_menu(state: Encounter, seat: int) -> Menu:
    """Build a combatant's menu of powers, which needs no prompt. Show it only to users who may act for them."""
    uses = (each for each, _ in _rehearsed(state, seat, defending=False))
    actions = tuple(replace(each, stamp=stamp_of(state, seat, each.move)) for each in uses)
    return Menu(title=f"{state[seat].name}'s powers", actions=actions, footer=standing_of(state, seat))


def choose_power(state: Encounter, seat: int, key: str) -> moves.Move:
    for each in game_for(state.system).power_actions(state, state[seat], defending=False):
        if each.key == key:
            return replace(each.move, character=seat)
    raise Refusal("That power is no longer open. See /status for where things stand.")


def helpful_powers(state: Encounter, attack: OpenAttack) -> list[Action]:
    """The powers that spare the best answer to this attack from giving up an action, then those that make it safest."""
    game = game_for(state.system)
    if not (uses := list(_rehearsed(state, attack.target, defending=True))):
        return []
    offer = best(game, state, attack, [each for each in defenses(game, state, attack) if isinstance(each, Offer)])
    answer = offer.move if offer else None

    def burden(standing: Encounter) -> tuple[bool, tuple[float, float]]:
        aborts = offer is not None and game.offer(standing, attack, offer.move).aborts
        return aborts, risk_of(game.odds(standing, attack, answer))

    weighed = []
    for action, after in uses:
        with suppress(Refusal):  # It would rule that answer out.
            weighed.append((burden(after), action))
    before = burden(state)
    ranked = [action for after, action in sorted(weighed, key=itemgetter(0)) if after < before]
    return [*ranked[:_ON_SHOW], *(replace(each, group=MORE) for each in ranked[_ON_SHOW:])]
