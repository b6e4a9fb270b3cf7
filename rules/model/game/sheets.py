"""What the shared code asks of a game about its character sheets."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic

from rules.dice.pools import Tens
from rules.errors import Refusal
from rules.model.characters import Reading, SheetT, StatLines, StockCharacter, Vitals
from rules.text.json_text import stat_text_of


class SheetRules(ABC, Generic[SheetT]):
    """Reads and writes a sheet, and finds things on it."""

    @abstractmethod
    def read_sheet(self, text: str, base: SheetT | None = None, /) -> Reading[SheetT]:
        """Read stat text; with `base`, as changes to that sheet."""

    @abstractmethod
    def write_sheet(self, sheet: SheetT, vitals: Vitals, /) -> str:
        """Stat text that reads back as the same."""

    def stat_lines(self, sheet: SheetT, vitals: Vitals, /) -> StatLines:
        """The sheet in the parts by which an edit is reported. Unless a game knows better, each is a whole line."""
        return {"": dict.fromkeys(self.write_sheet(sheet, vitals).splitlines(), "")}

    def read_actor(self, data: Mapping[str, object], /) -> Reading[SheetT]:
        """Read another tool's JSON export. Unless a game knows better, its members are read as lines of stat text."""
        return self.read_sheet(stat_text_of(data))

    def upgrade_sheet(self, sheet: SheetT, /) -> Reading[SheetT]:
        """A sheet that was stored in format 1, as it is kept today, with any vitals that it held."""
        return Reading(sheet=sheet)

    def correct_sheet(self, sheet: SheetT, /) -> SheetT:
        """Mend the stock figures that a sheet of format 1 or 2 copied when they were wrong."""
        return sheet

    def stock_characters(self, system: str, /) -> Sequence[StockCharacter]:
        return ()

    def trait(self, sheet: SheetT, typed: str, /) -> tuple[str, int]:
        """The label and rating of a trait named in a pool."""
        raise Refusal("This game's pools name no traits. Give a number.")

    def effect_trait(self, sheet: SheetT, typed: str, /) -> str:
        """The name under which a condition's effect on this trait is kept."""
        raise Refusal("This game's conditions carry no effects, so leave out stats. /encounter edit changes a trait.")

    def specialties(self, sheet: SheetT, /) -> Mapping[str, str]:
        """Each specialty on the sheet, with the name of the trait that it belongs to."""
        return {}

    def named_rolls(self, sheet: SheetT, /) -> Mapping[str, str]:
        """The `/roll` text that the sheet keeps under each name."""
        return {}

    def usual_roll(self, typed: str, /) -> str:
        """What `/roll` text means in this game, in the notation that all games share."""
        return typed

    def specialty_tens(self, settings: Mapping[str, str], /) -> Tens:
        """What a specialty does to the 10s of a pool that is rolled freely."""
        return "reroll"
