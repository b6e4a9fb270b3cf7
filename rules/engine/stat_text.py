"""Reading the stat text that a move carries. That is slow, so a caller may have it done ahead of the move."""

from rules.engine.scene import EngineScene
from rules.errors import Refusal
from rules.model import moves
from rules.model.characters import Reading, StatReading


def read(scene: EngineScene, move: moves.Arrival | moves.Edit, base: object) -> Reading:
    """The move's `stats` as changes to `base`. Each sheet is read once, however many of a squad have it."""
    game, known = scene.game, scene.readings if move.readings is None else move.readings
    found = next((each for each in known if each.game is type(game) and each.base == base), None)
    if found is None and move.readings is not None:
        raise Refusal("That was not done, for another change to that sheet or game came first. Send it again.")
    if found is None:
        try:
            found = StatReading(type(game), base, game.read_sheet(move.stats or "", base))
        except Refusal as refusal:
            found = StatReading(type(game), base, refusal)
        scene.readings.append(found)
    if isinstance(found.outcome, Refusal):
        raise found.outcome
    return found.outcome
