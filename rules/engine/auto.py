"""The defense that a good player would choose.

A fight is a race. A defense stops a share of the harm that the enemy deals in a round, and its action would have been
a share of the harm that the defender's side deals. It is worth making when the first share is the greater: often for
someone who keeps a lone enemy busy while allies strike, and seldom for someone who stands alone.

Nobody plays to be taken out, however, so a grave risk of that is never accepted where a defense would halve it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.model.choices import Odds, Offer, Stakes
from rules.model.game import Game
from rules.model.moves import Attack
from rules.model.state import Combatant, Encounter, OpenAttack

_NOTICEABLE = 1e-9
_GRAVE_RISK, _GRAVE_ESTIMATE = 0.245, 0.2  # The first is the least that is shown as 25%.
"""The chance of falling that is too much to accept. The bar is lower for an estimate, since the truth may be worse."""
_LEFT_OF_A_RISK, _LEFT_OF_A_HIGH_ESTIMATE = 0.5, 0.6
"""How much of it a defense may leave. The truth may also be milder, and then a defense stops a larger share."""
_USUAL_BLOW, _LEAST_BLOW = 0.25, 0.15
"""The harm assumed for an ordinary blow, and the floor for a known one, as shares of the target's full health."""


@dataclass(frozen=True, slots=True)
class Advice:
    offer: Offer | None
    """The defense to make, or None to take the attack."""
    reason: str


def auto(game: Game, state: Encounter, attack: OpenAttack, offers: Sequence[Offer]) -> Offer | None:
    return advise(game, state, attack, offers).offer if offers else None


def advise(
    game: Game, state: Encounter, attack: OpenAttack, offers: Sequence[Offer], taking: Odds | None = None
) -> Advice:
    """Choose a defense that averts a grave risk, a free one that helps, or one that saves more than it costs.

    `taking` is the odds of making no defense, for a defender who has picked options that may change them.
    """
    taken = game.stakes(state, attack, None)
    if taking:
        taken = replace(taken, fall=taking.fall)
    stakes = [(offer, game.stakes(state, attack, offer.move)) for offer in offers]
    undefended, rescues = taken.loss, _rescues(taken, stakes)
    helping = rescues or [(offer, it) for offer, it in stakes if it.loss < undefended - _NOTICEABLE or it.actions < 0]
    if not helping:
        return Advice(None, "no defense would help")
    price = _price_of_an_action(game, state, attack, undefended) if any(it.actions for _, it in helping) else 0.0
    price *= 1 - taken.fall  # An action is kept only by someone who is left standing.
    gains = [(undefended - each.loss - price * each.actions, each.is_free, offer) for offer, each in helping]
    # Only a grave risk is worth stopping the fight for the GM's permission.
    worthwhile = [(gain, free, it) for gain, free, it in gains if rescues or ((free or gain > 0) and not it.permission)]
    if not worthwhile:
        return Advice(None, "keeps your attack" + (", if you stay up" if taken.fall >= _GRAVE_RISK else ""))
    _, is_free, offer = max(worthwhile, key=lambda each: (not each[2].permission, each[0]))
    if rescues:
        return Advice(offer, "helps you stay in the fight")
    return Advice(offer, "costs you no attack" if is_free else "saves more than it costs")


def _rescues(undefended: Stakes, defended: Sequence[tuple[Offer, Stakes]]) -> list[tuple[Offer, Stakes]]:
    """The defenses to choose among when taking the attack is a grave risk that one of them would halve."""
    halving = [(offer, each) for offer, each in defended if _is_rash(undefended, each)]
    return [(offer, each) for offer, each in halving if not any(_is_rash(each, other) for _, other in halving)]


def _is_rash(answer: Stakes, other: Stakes) -> bool:
    """Whether an answer runs a grave risk of falling that the other would halve, or might for all that is known."""
    if answer.fall < (_GRAVE_ESTIMATE if answer.is_estimate else _GRAVE_RISK) - _NOTICEABLE:
        return False
    left = _LEFT_OF_A_HIGH_ESTIMATE if answer.is_estimate and answer.fall >= _GRAVE_RISK else _LEFT_OF_A_RISK
    return other.fall <= left * answer.fall + _NOTICEABLE


def _price_of_an_action(game: Game, state: Encounter, attack: OpenAttack, blow: float) -> float:
    """What giving up an action costs, as a share of the defender's health. `blow` is the share this attack risks."""
    defender, attacker = state[attack.target], state[attack.attacker]
    others = [it for it in state.combatants.values() if it.seat not in attack.parties and not game.fallen(it)]
    allies = [each for each in others if each.is_foe == defender.is_foe]
    enemies = [each for each in others if each.is_foe != defender.is_foe]
    worth = game.action_worth(state, defender.seat, _next_attack(defender, attacker, enemies))
    return worth * _harm_in_a_round(game, blow, enemies) / _harm_in_a_round(game, worth, allies)


def _harm_in_a_round(game: Game, known: float, others: Sequence[Combatant]) -> float:
    """Estimate a side's harm per round: the one `known` blow, plus a usual blow from each of `others` by its vigor."""
    # Without the floor, a feeble punch would be all that a lone fighter has, and so too dear to give up.
    return max(known, _LEAST_BLOW) + _USUAL_BLOW * sum(map(game.vigor, others))


def _next_attack(defender: Combatant, attacker: Combatant, enemies: Sequence[Combatant]) -> Attack:
    seats = {each.seat for each in (attacker, *enemies)}
    if defender.posted and isinstance(defender.posted.move, Attack) and defender.posted.move.target in seats:
        return defender.posted.move
    return Attack(target=defender.last_target if defender.last_target in seats else attacker.seat)
