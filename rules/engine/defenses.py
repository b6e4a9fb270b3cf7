"""Which defenses are open against an attack. Buttons, commands, orders, deadlines and odds all ask here."""

from collections.abc import Callable
from functools import partial

from rules.errors import Refusal
from rules.model.choices import Odds, Offer, RuledOut
from rules.model.game import Game
from rules.model.moves import TAKE, Defend
from rules.model.state import Encounter, OpenAttack

VERBS = {"block": "blocks", "dodge": "dodges", "parry": "parries", "counter": "counters"}

_PRECISION = 9  # Equal odds must compare as equal, whatever the order in which floats were added.


def defenses(
    game: Game, state: Encounter, attack: OpenAttack, amend: Callable[[Defend], Defend] = lambda move: move
) -> list[Offer | RuledOut]:
    """Each defense with its strength and cost, or with the reason that it is ruled out."""
    return [judge(partial(game.offer, state, attack), amend(move)) for move in game.candidates(state, attack)]


def why_no_choice(game: Game, state: Encounter, attack: OpenAttack) -> str | None:
    """The reason that the defender has no legal defense, or None if they have one."""
    reasons = set()
    for move in game.candidates(state, attack):
        judged = judge(partial(game.offer, state, attack), move)
        if isinstance(judged, Offer):
            return None
        reasons.add(judged.reason)
    return reasons.pop() if len(reasons) == 1 else f"None of {state[attack.target]}'s defenses can meet this attack."


def judge(offer: Callable[[Defend], Offer], move: Defend) -> Offer | RuledOut:
    """The offer for a defense, or the reason for which `offer` refuses it."""
    try:
        return offer(move)
    except Refusal as refusal:
        return RuledOut(move=move, reason=str(refusal))


def best(game: Game, state: Encounter, attack: OpenAttack, offers: list[Offer]) -> Offer | None:
    """The defense with the least harm to expect, unless none changes anything about this attack."""
    if not offers:
        return None
    risks = [(risk_of(game.odds(state, attack, each.move)), not each.bonus_prize) for each in offers]
    least = min(risks)
    return offers[risks.index(least)] if least[0] < risk_of(game.odds(state, attack, None)) else None


def risk_of(odds: Odds) -> tuple[float, float]:
    """A sort key that puts the safest odds first: by expected harm, then by the chance of a hit."""
    return round(odds.harm, _PRECISION), round(odds.hit, _PRECISION)


def name_of(move: Defend) -> str:
    """A defense's display name, such as `Dodge` or `Block with Telepathy`."""
    if move.maneuver == TAKE:
        return "Take the hit"
    return move.maneuver.capitalize() + (f" with {move.power}" if move.power else "")
