"""Finding out whether a move would be refused, without making it."""

from collections.abc import Callable

from rules.engine.scene import EngineScene
from rules.errors import Refusal


class _WouldRoll(Exception):
    """Stops a rehearsal at its first die. Every refusal comes before that, so a move that gets this far is legal."""


class _NoDice:
    def randint(self, a: int, b: int) -> int:
        raise _WouldRoll


NO_DICE = _NoDice()


def try_out(scene: EngineScene, play: Callable[[EngineScene], object]) -> EngineScene | Refusal:
    """A copy of the scene, played as far as the first die, or the refusal."""
    trial = EngineScene(scene.state, NO_DICE, scene.by)
    try:
        play(trial)
    except _WouldRoll:
        pass
    except Refusal as refusal:
        return refusal
    return trial
