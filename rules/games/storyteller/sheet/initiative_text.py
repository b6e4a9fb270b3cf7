"""A bonus to initiative as it stands on a sheet: `Initiative +2`. With no sign, the figure is a total."""

from dataclasses import replace

from rules.games.storyteller.sheet.character import Sheet
from rules.sheets.ratings import Rating
from rules.sheets.report import Report
from rules.sheets.sections import WRITTEN_OUT
from rules.sheets.vocabulary import key_of
from rules.text.names import quote_whole

BONUS = "initiative bonus"
MOST_BONUS = 50


def with_initiative(sheet: Sheet, bonus: Rating | None, total: Rating | None, report: Report) -> Sheet:
    if total and not is_likely_a_total(sheet, total.number) and total.section.label.name != WRITTEN_OUT:
        report.doubt(
            f"{quote_whole(total.text)} changes nothing, for initiative is Dex + Wits.",
            f"For a bonus, write Initiative +{total.number}.",
        )
    if bonus is None:
        return sheet
    number = report.single(bonus, -MOST_BONUS, MOST_BONUS)
    if is_likely_a_total(sheet, number) and not key_of(bonus.name).endswith("bonus"):
        report.doubt(
            f"Initiative {number:+} was taken for a total and not added, for it is as high as Dex + Wits.",
            f"To add it, write Initiative bonus {number}.",
        )
        return sheet
    if bonus.is_in_a_sentence:
        report.doubt(f"Initiative {number:+} was taken as a lasting bonus, though it is under {bonus.section.aside}.")
    return replace(sheet, initiative=number)


def is_likely_a_total(sheet: Sheet, number: int) -> bool:
    return number >= max(1, sheet.rating("dexterity") + sheet.rating("wits"))
