"""Finding out whether a move would be refused, without making it."""

from collections.abc import Callable

from rules.core.scene import Scene
from rules.errors import Refusal


class _WouldRoll(Exception):
    """Every refusal comes before the first die, so a move that gets this far is legal."""


class _NoDice:
    def randint(self, a: int, b: int) -> int:
        raise _WouldRoll


NO_DICE = _NoDice()


def refusal_of(scene: Scene, play: Callable[[Scene], object]) -> Refusal | None:
    try:
        play(scene.fork(NO_DICE))
    except Refusal as refusal:
        return refusal
    except _WouldRoll:
        pass
    return None
