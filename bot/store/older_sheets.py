"""Bringing the sheets of older formats up to date, for a saved character or for a whole fight."""

from dataclasses import replace
from typing import Any, Final

from rules import Combatant, Encounter, Game, Vitals, game_for, settings_for

FORMAT: Final = 3
"""Today's, for sheets and for the states that hold them."""


def upgraded_character(game: Game, stored_format: int, sheet: object, vitals: Vitals) -> tuple[Any, Vitals]:
    """The sheet as it is kept today, and the vitals with any points that format 1 kept among its traits."""
    if stored_format == 1:
        reading = game.upgrade_sheet(sheet)
        sheet, vitals = reading.sheet, vitals.amended(reading.vitals)
    return game.correct_sheet(sheet), vitals


def upgraded_state(state: Encounter) -> Encounter:
    game = game_for(state.system)

    def upgraded(old: Combatant) -> Combatant:
        vitals = game.vitals(old)
        if state.format == 1:  # The points found on such a sheet are defaults, which the new one may start elsewhere.
            vitals = replace(vitals, named_points={})
        sheet, vitals = upgraded_character(game, state.format, old.sheet, vitals)
        return replace(old, sheet=sheet, status=game.enter(sheet, vitals, old.status))

    # This one was off by default, which a prepared fight would otherwise take for its GM's choice.
    settings = {name: value for name, value in state.settings.items() if name != "rolls_use_sheet"}
    return replace(
        state,
        format=FORMAT,
        settings={**settings_for(state.system, {}), **settings},
        combatants={seat: upgraded(each) for seat, each in state.combatants.items()},
        hidden={seat: upgraded(each) for seat, each in state.hidden.items()},
    )
