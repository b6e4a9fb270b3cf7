"""The games that can be played: every package under `rules.games`, and any that is registered."""

import importlib
import pkgutil
import re
from collections.abc import Mapping
from functools import cache

import rules.games
from rules.core.game import Game
from rules.core.settings import TABLE_SETTINGS, Setting, System, resolve
from rules.errors import Refusal
from rules.text.names import find, fold


@cache
def _catalog() -> dict[str, tuple[System, Game]]:
    packages = sorted(each.name for each in pkgutil.iter_modules(rules.games.__path__))
    games = (importlib.import_module(f"rules.games.{name}.game").GAME for name in packages)
    return {system.name: (system, game) for game in games for system in game.systems}


def register(game: Game) -> None:
    """Add a game that lives outside `rules.games`."""
    _catalog().update({system.name: (system, game) for system in game.systems})


def unregister(game: Game) -> None:
    for system in game.systems:
        del _catalog()[system.name]


def systems() -> dict[str, System]:
    """Every system by name. The first is the default."""
    return {name: system for name, (system, _) in _catalog().items()}


def chosen_system(chosen: Mapping[str, str]) -> str:
    """The system that a new encounter plays, given the settings that a table has chosen."""
    return chosen.get("system") or next(iter(_catalog()))


def game_for(system: str) -> Game:
    entry = _catalog().get(system) or find(system, _catalog(), "system")
    return entry[1]


def settings_for(system: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """A value for every setting of a system, given those that a table has chosen."""
    return resolve(_catalog()[system][0], game_for(system).house_rules, chosen)


def _read_role(typed: str) -> str:
    if fold(typed) in ("none", "off", "anyone"):
        return "none"
    if found := re.fullmatch(r"<@&([0-9]{1,19})>|([0-9]{1,19})", typed.strip()):
        return found[1] or found[2]
    raise Refusal("gm_role takes a role of this server, or none.")


def all_settings() -> dict[str, Setting]:
    """Every setting of every game, by name."""
    names = tuple(systems())
    system = Setting(name="system", about="The game that new encounters play", default=names[0], values=names)
    gm_role = Setting(
        name="gm_role", about="The role that may start encounters", default="none", values=("none",), reader=_read_role
    )
    house_rules = (rule for _, game in _catalog().values() for rule in game.house_rules)
    return {each.name: each for each in (system, *TABLE_SETTINGS, gm_role, *house_rules)}


def find_setting(name: str) -> Setting:
    return find(name.strip().replace(" ", "_").replace("-", "_"), all_settings(), "setting")


def read_setting(name: str, value: str) -> tuple[str, str]:
    """A setting's name and value in their usual spelling."""
    setting = find_setting(name)
    return setting.name, setting.read(value)
