"""Powers, spells, and the points that pay for them."""

import rules
from bot.features.combat.between_fights import at_any_time, subject, whose
from bot.interactions.call import Call, Caller, Controls
from bot.interactions.commands import GameOptions, Option
from bot.interactions.options import NOTE, everyone, several
from bot.interactions.suggestions import Suggestions
from bot.render.powers import PowersPanel, powers_message
from rules import Encounter, Refusal, limits, moves


async def _powers(caller: Caller) -> Suggestions:
    state, combatant = await subject(caller)
    return rules.game_for(state.system).powers(state, combatant)


async def _spells(caller: Caller) -> Suggestions:
    state, combatant = await subject(caller)
    return rules.game_for(state.system).spells(combatant.sheet)


async def _points(caller: Caller) -> Suggestions:
    return rules.suggest_points(*await subject(caller))


_CHARACTER = whose("Who, if I cannot tell; between fights, a GM can name several, or party")
_TARGET = several("target", "Whom it is for or against; several names take commas", everyone, most=limits.TARGETS)
_CHANGING_POINTS = (
    Option("points", "Which points, such as blood or Willpower", required=True, suggest=_points),
    Option("amount", "How many; 1 if not given", int),
    _CHARACTER,
    NOTE,
)

COMMANDS = (
    at_any_time(
        moves.Use,
        "use",
        "Use a power, and pay for it",
        Option(
            "power",
            "A power's name, or a whole line for a one-off",
            required=True,
            suggest=_powers,
            length=limits.POWER_LENGTH,
        ),
        _TARGET,
        Option("amount", "X: how many points, dots, levels or actions; 1 if not given", int),
        whose("Who uses it, if I cannot tell; a GM can name several: players, foes or, between fights, party"),
        GameOptions(moves.Use),
        NOTE,
    ),
    at_any_time(
        moves.Cast,
        "cast",
        "Cast a spell. One that is meant to harm is held open like any attack",
        Option(
            "sphere",
            "What it takes, such as Forces 3, Prime 2, or a saved spell",
            required=True,
            suggest=_spells,
            length=limits.POWER_LENGTH,
        ),
        _TARGET,
        _CHARACTER,
        GameOptions(moves.Cast),
        NOTE,
    ),
    at_any_time(moves.Spend, "spend", "Spend points on something that I do not run", *_CHANGING_POINTS),
    at_any_time(moves.Gain, "gain", "Gain points, up to their maximum", *_CHANGING_POINTS),
)


def _controlled_seat(state: Encounter, seat: int, user: int) -> int:
    combatant = rules.combatant_named(state, seat)
    if not rules.may_act_for(state, user, combatant):
        raise Refusal(f"Those powers are {combatant.name}'s, not yours. /status has a button for your own.")
    return seat


async def open_panel(call: Call, fight: str, seat: str, page: str = "", aiming: str = "") -> None:
    """Open the panel or, from one of its own buttons, which give a `page`, draw it again."""
    panel = PowersPanel(int(fight), int(seat), int(page or 0), aiming)
    state = (await call.fight(panel.fight)).state
    menu = rules.powers_menu(state, _controlled_seat(state, panel.seat, call.user))
    await (call.reply.replace if page else call.reply.private)(powers_message(menu, panel))


async def use(call: Call, fight: str, seat: str, key: str, stamp: str = "") -> None:
    panel = PowersPanel(int(fight), int(seat))

    def chosen_move(state: Encounter) -> moves.Move:
        seat = _controlled_seat(state, panel.seat, call.user)
        move = rules.choose_power(state, seat, key)
        rules.require_fresh(state, seat, move, stamp)
        return rules.aimed_at(move, [int(each) for each in call.values])

    await call.play(chosen_move, fight=panel.fight, pressed=panel)


CONTROLS: Controls = {"powers": open_panel, "use": use}
