"""Loading the stock characters and other tables that ship with a game."""

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from rules.model.characters import StockCharacter


def load_toml(package: str, filename: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(package).joinpath(filename).read_text(encoding="utf-8"))


@cache  # Every drawing of a tracker asks, and would otherwise read the file.
def load_stock(package: str, filename: str) -> tuple[StockCharacter, ...]:
    return tuple(StockCharacter(**row) for row in load_toml(package, filename)["characters"])
