"""The attributes, figures and points that a ZeroSpace power's line can name."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rules.errors import Refusal
from rules.games.zerospace.sheet import traits
from rules.games.zerospace.sheet.character import Sheet
from rules.model.game.combatants import COMMON_CONDITIONS
from rules.model.powers import PowerWords
from rules.text.names import find

ARMOR, INITIATIVE, DAMAGE, ATTACKERS = "armor", "initiative", "damage", "attackers"
DICE, DIFFICULTY, SOAK = "dice", "difficulty", "soak"
PLOT_POINTS = "plot points"

_FIGURES = (ARMOR, INITIATIVE, DAMAGE, ATTACKERS, DICE, DIFFICULTY, SOAK)


@dataclass(frozen=True, slots=True)
class Words(PowerWords):
    sheet: Sheet

    example = "Force Field (1 plot point, action, Armor +2, 2 rounds)"
    conditions = tuple(COMMON_CONDITIONS)

    def label(self, name: str) -> str:
        return traits.label(name)

    def in_plain_terms(self, text: str) -> str:
        return traits.VOCABULARY.in_plain_terms(text)

    def figure(self, typed: str, given: Collection[str]) -> str:
        return effect_trait(self.sheet, typed)

    def points(self, typed: str, *, are_own: bool) -> str:
        if (name := re.sub(" points?$", "", typed)) in self.sheet.points:
            return name
        if PLOT_POINTS not in (traits.trait_name(typed), f"{typed}s"):
            raise Refusal("Write 1 plot point. Other points go on the sheet first: Points: Credits 40.")
        return PLOT_POINTS


def effect_trait(sheet: Sheet, typed: str) -> str:
    names = {each: each for each in (*sheet.traits, *_FIGURES)}
    return names.get(traits.trait_name(typed)) or find(typed, names, "attribute or figure")
