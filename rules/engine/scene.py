"""The engine's scene, which also knows its game. A game needs only the plain `Scene`."""

from collections import defaultdict

from rules.dice.source import Dice
from rules.model.catalog import game_for
from rules.model.characters import StatReading
from rules.model.game import Game
from rules.model.scene import Scene
from rules.model.state import Combatant, Encounter


class EngineScene(Scene):
    def __init__(self, state: Encounter, dice: Dice, by: int | None) -> None:
        super().__init__(state, dice, by)
        self.losses: defaultdict[int, list[str]] = defaultdict(list)
        """By seat: what someone has lost without being asked, besides health."""
        self.departed: dict[int, Combatant] = {}
        """By seat: those who have left in this move, as they were when they did."""
        self.stepped_into: set[int] = set()
        """The attacks that the move's sender chose to step in front of."""
        self.fully_healed: set[int] = set()
        self.readings: list[StatReading] = []

    @property
    def game(self) -> Game:
        return game_for(self.state.system)
