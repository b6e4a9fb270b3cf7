"""The rolls that a sheet keeps by name: `Rolls: sneak (dex+stealth diff 7)`."""

from collections.abc import Mapping

from rules.sheets.items import Item
from rules.sheets.report import Report
from rules.sheets.sections import ROLLS

_LONGEST = 100
_REMEDY = f"Give a roll a name and then its dice in brackets, in at most {_LONGEST} characters: Rolls: sneak (7 diff 8)"


def read_rolls(report: Report, before: Mapping[str, str]) -> Mapping[str, str]:
    """The dice of each roll by its name, or those from `before` if the text lists none."""

    def usable(item: Item) -> Item | None:
        if item.name[0].isalpha() and 0 < len(_dice(item)) <= _LONGEST:
            return item
        report.not_used(item.text, _REMEDY)
        return None

    items = report.read_list([ROLLS], usable)
    return before if items is None else {item.name: _dice(item) for item in items}


def write_rolls(rolls: Mapping[str, str]) -> str:
    return ", ".join(f"{name} ({dice})" for name, dice in rolls.items())


def _dice(item: Item) -> str:
    """The text inside the item's outermost brackets, which may hold a specialty's brackets. Empty if unbalanced."""
    inside = item.text.partition("(")[2].rpartition(")")[0].strip()
    is_balanced = inside.count("(") == inside.count(")") and inside.find("(") <= inside.find(")")
    return inside if is_balanced else ""
