"""The games that can be played, with their settings and options."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rules.errors import Refusal
from rules.model.choices import GameOption
from rules.model.game import Game
from rules.model.moves import Move
from rules.model.settings import TABLE_SETTINGS, Setting, System, resolve
from rules.text.names import find, fold

_SYSTEMS: dict[str, tuple[System, Game]] = {}
# Each action on a menu asks for its options. Gathering them every time would be a quarter of a move's work.
_OPTIONS: dict[tuple[type[Move], Game | None], Mapping[str, GameOption]] = {}


def register(game: Game) -> None:
    """Add a game. A bot offers those that are registered before it is created."""
    for move, option in ((move, each) for move, options in game.options.items() for each in options):
        if isinstance(option, GameOption) and options_of(move).get(option.name, option).type is not option.type:
            raise ValueError(f"Another game's option {option.name} has another type, and they would share a command.")
    _SYSTEMS.update({system.name: (system, game) for system in game.systems})
    _OPTIONS.clear()


def unregister(game: Game) -> None:
    for system in game.systems:
        del _SYSTEMS[system.name]
    _OPTIONS.clear()


def systems() -> dict[str, System]:
    """Every system by name. The first is the default."""
    return {name: system for name, (system, _) in _SYSTEMS.items()}


def chosen_system(chosen: Mapping[str, str]) -> str:
    """The system that a new encounter plays, given the settings that a table has chosen."""
    return chosen.get("system") or next(iter(_SYSTEMS))


def game_for(system: str) -> Game:
    entry = _SYSTEMS.get(system) or find(system, _SYSTEMS, "system")
    return entry[1]


def settings_for(system: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """A value for every setting of a system, given those that a table has chosen."""
    house_rules = game_for(system).house_rules
    return resolve(_SYSTEMS[system][0], house_rules, chosen)


def _read_role(typed: str) -> str:
    if fold(typed) in ("none", "off", "anyone"):
        return "none"
    if found := re.fullmatch(r"<@&([0-9]{1,19})>|([0-9]{1,19})", typed.strip()):
        return found[1] or found[2]
    raise Refusal("gm_role takes a role of this server, or none.")


def all_settings(system: str | None = None) -> dict[str, Setting]:
    """Every game's settings by name. Where two share a name, `system`'s wins; otherwise their values are merged."""
    names = tuple(systems())
    games = Setting(name="system", about="The game that new encounters play", default=names[0], values=names)
    gm_role = Setting(
        name="gm_role",
        about="The role that may start encounters and keep shared characters",
        default="none",
        values=("none",),
        reader=_read_role,
    )
    settings = {each.name: each for each in (games, *TABLE_SETTINGS, gm_role)}
    for rule in (rule for _, game in _SYSTEMS.values() for rule in game.house_rules):
        first = settings.get(rule.name, rule)
        settings[rule.name] = replace(first, values=_union(first.values, rule.values))
    return settings | {each.name: each for each in (game_for(system).house_rules if system else ())}


def find_setting(name: str, system: str | None = None) -> Setting:
    return find(name.strip().replace(" ", "_").replace("-", "_"), all_settings(system), "setting")


def read_setting(name: str, value: str, system: str | None = None) -> tuple[str, str]:
    """A setting's name and value in their usual spelling."""
    setting = find_setting(name, system)
    return setting.name, setting.read(value)


def options_of(move: type[Move], game: Game | None = None) -> Mapping[str, GameOption]:
    """The options that one game adds to a move or, with no game, that any does."""
    if (move, game) not in _OPTIONS:
        _OPTIONS[move, game] = _gather_options(move, game)
    return _OPTIONS[move, game]


def _gather_options(move: type[Move], game: Game | None) -> Mapping[str, GameOption]:
    if game:
        own = (each if isinstance(each, GameOption) else options_of(move)[each] for each in game.options.get(move, ()))
        return {each.name: each for each in own}
    merged: dict[str, GameOption] = {}
    for option in (option for _, each in _SYSTEMS.values() for option in each.options.get(move, ())):
        if isinstance(option, GameOption):
            first = merged.get(option.name, option)
            merged[option.name] = _widest(first, option)
    return merged


def _union(first: tuple[str, ...], second: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(first + second))


def _widest(first: GameOption, second: GameOption) -> GameOption:
    """One option that takes whatever either of two games' options of that name takes."""
    ends = first.bounds and second.bounds and first.bounds + second.bounds
    return replace(
        first,
        choices=_union(first.choices, second.choices),
        bounds=(min(ends), max(ends)) if ends else None,
        length=max(first.length, second.length) if first.length and second.length else None,
    )
