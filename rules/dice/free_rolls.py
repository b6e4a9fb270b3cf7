"""Rolls made outside the rules of any fight: a pool that counts successes, or dice that are added up."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.dice.pools import SIDES, Pool, Tens
from rules.dice.source import Dice, roll
from rules.text.names import counted, listed


@dataclass(frozen=True, slots=True, kw_only=True)
class PoolRoll:
    pool: Pool
    """The pool as typed: 10s are plain unless the text gave a rule. `played_with` adds the table's specialty rule."""
    reading: str
    specialty: str | None = None
    """The specialty's name: empty if one was claimed without a name, and None if none was claimed."""
    traits: tuple[str, ...] = ()
    """The labels of the traits that the roll adds."""
    label: str = field(default="", compare=False)
    """The words among its dice that say what is rolled, such as `soak`. They are part of the note too."""
    note: str | None = None
    times: int = 1

    def played_with(self, specialty_tens: Tens) -> Pool:
        if self.specialty is None or self.pool.tens != "plain":
            return self.pool
        return replace(self.pool, tens=specialty_tens)


@dataclass(frozen=True, slots=True)
class Handful:
    """Dice of one kind, such as `2d6`."""

    count: int
    sides: int
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(frozen=True, slots=True, kw_only=True)
class SumRoll:
    handfuls: tuple[Handful, ...]
    modifier: int = 0
    target: int | None = None
    """A total that meets it succeeds."""
    reading: str
    traits: tuple[str, ...] = ()
    """The labels of the traits that the roll adds."""
    label: str = field(default="", compare=False)
    """The words among its dice that say what is rolled, such as `soak`. They are part of the note too."""
    note: str | None = None
    times: int = 1


FreeRoll = PoolRoll | SumRoll


@dataclass(frozen=True, slots=True, kw_only=True)
class FreeResult:
    headline: str
    reading: str
    """How the roll's text was understood, including the rule for its 10s."""
    faces: tuple[int, ...]
    sides: tuple[int, ...]
    """For each face, how many sides its die has."""
    marks: str
    """As in `Tally.marks`. No die of a sum succeeds by itself, so all of its marks are `.`."""
    rerolls: int
    """How many of the faces, at the end, are rerolls."""
    arithmetic: str
    result: int
    botch: bool = False
    note: str | None


def roll_free(asked: FreeRoll, dice: Dice, specialty_tens: Tens) -> FreeResult:
    """One throw of the roll, however many `times` it asks for."""
    if isinstance(asked, SumRoll):
        return _roll_sum(asked, dice)
    tally = asked.played_with(specialty_tens).roll(dice)
    failure = "Botch" if tally.botch else "Failure"
    return FreeResult(
        headline=counted(tally.result, "success", "successes") if tally.result else failure,
        reading=full_reading(asked, specialty_tens),
        faces=tally.faces,
        sides=(SIDES,) * len(tally.faces),
        marks=tally.marks,
        rerolls=len(tally.faces) - asked.pool.size,
        arithmetic=tally.arithmetic,
        result=tally.result,
        botch=tally.botch,
        note=asked.note,
    )


def dice_alone(asked: FreeRoll, note: str | None) -> FreeRoll:
    """The same roll, with no word of the sheet that it came from, and with only this note."""
    if isinstance(asked, PoolRoll):
        return replace(asked, reading=str(asked.pool), traits=(), label="", note=note)
    needs = "" if asked.target is None else f", needing {asked.target} or more"
    return replace(asked, reading=write_dice(asked) + needs, traits=(), label="", note=note)


def write_dice(asked: SumRoll) -> str:
    dice = [(handful.sign, str(handful)) for handful in asked.handfuls]
    return write_sum([*dice, (asked.modifier, str(abs(asked.modifier)))] if asked.modifier else dice)


def full_reading(asked: FreeRoll, specialty_tens: Tens) -> str:
    reading = asked.reading
    if isinstance(asked, PoolRoll) and (effects := _what_tens_do(asked.played_with(specialty_tens))):
        reading += f" (10s {listed(effects)})"
    return reading if asked.times == 1 else f"Each of {asked.times} rolls: {reading}"


def write_sum(parts: Iterable[tuple[int, str]]) -> str:
    """A sum in writing, from each part's sign and text."""
    text = " ".join(f"{'−' if sign < 0 else '+'} {part}" for sign, part in parts)
    return text.removeprefix("+ ")


def write_number(number: int) -> str:
    return str(number).replace("-", "−")


def _what_tens_do(pool: Pool) -> list[str]:
    effects = {
        "count twice": pool.ten_rule.worth == 2,
        "are rolled again": pool.ten_rule.again == "always",
        "are rolled again once": pool.ten_rule.again == "once",
        "each cancel a 1": pool.tens_cancel_ones,
    }
    return [effect for effect, applies in effects.items() if applies]


def _roll_sum(asked: SumRoll, dice: Dice) -> FreeResult:
    thrown = [(handful, roll(dice, handful.count, handful.sides)) for handful in asked.handfuls]
    total = sum(handful.sign * sum(faces) for handful, faces in thrown) + asked.modifier
    parts = [(handful.sign, f"{sum(faces)} on {handful}") for handful, faces in thrown]
    if asked.modifier:
        parts.append((asked.modifier, str(abs(asked.modifier))))
    headline = write_number(total)
    if asked.target is not None:
        headline = f"{'Success' if total >= asked.target else 'Failure'}: {headline} against {asked.target}"
    all_faces = tuple(face for _, faces in thrown for face in faces)
    return FreeResult(
        headline=headline,
        reading=asked.reading,
        faces=all_faces,
        sides=tuple(handful.sides for handful, faces in thrown for _ in faces),
        marks="." * len(all_faces),
        rerolls=0,
        arithmetic=f"{write_sum(parts)} = {write_number(total)}" if len(parts) > 1 else write_sum(parts),
        result=total,
        note=asked.note,
    )
