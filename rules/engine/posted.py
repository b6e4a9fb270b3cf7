"""Which targets of a posted attack are still to be attacked when its turn comes."""

from dataclasses import replace

from rules.model.game import Game
from rules.model.moves import Attack
from rules.model.state import DEAD, Combatant, Encounter, PostedAttack


def fallen_since(game: Game, state: Encounter, posted: PostedAttack) -> list[Combatant]:
    """The targets who have fallen or died since the attack was posted. It must not strike them unasked."""
    targets = (state[seat] for seat in _seats(posted.move) if seat in state.combatants)
    return [it for it in targets if (it.has(DEAD) if it.seat in posted.fallen_targets else game.fallen(it))]


def against_the_rest(game: Game, state: Encounter, posted: PostedAttack) -> Attack:
    """The posted attack without targets who have since left or fallen, or unchanged if that would leave none."""
    spared = {each.seat for each in fallen_since(game, state, posted)}
    seats = [seat for seat in _seats(posted.move) if seat in state.combatants and seat not in spared]
    return replace(posted.move, target=seats[0], others=tuple(seats[1:]) or None) if seats else posted.move


def _seats(move: Attack) -> tuple[int, ...]:
    return int(move.target), *(move.others or ())
