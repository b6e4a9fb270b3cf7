"""Dice as text or as pictures, and the faces that have a picture."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from rules import Roll

_FOLDER = Path(__file__).with_name("dice_pictures")
_SIGNS = {"+": "✓", "x": "✗", ".": ""}
_LETTERS = {"+": "s", "x": "x", ".": "n"}


class Face(NamedTuple):
    """What one die shows. `mark` is `+` for a success, `x` for a 1 that cancels one, and `.` for neither."""

    sides: int | None
    number: int
    mark: str = "."

    def __str__(self) -> str:
        return f"{self.number}{_SIGNS[self.mark]}"

    @property
    def picture(self) -> Path:
        """The file of its picture, such as `d10s7.png`. The name is short, for each die in a message repeats it."""
        return _FOLDER / f"d{self.sides}{_LETTERS[self.mark]}{self.number}.png"


PICTURED = (
    *(Face(10, number, "+") for number in range(2, 11)),
    *(Face(10, number) for number in range(1, 11)),  # A 10 is neither when dice are added up.
    Face(10, 1, "x"),
    *(Face(6, number) for number in range(1, 7)),
)

Pictures = Mapping[Face, str]
"""The emoji that shows each face, as it is written in a message."""

NO_PICTURES: Pictures = MappingProxyType({})


def dice_faces(faces: Sequence[Face], pictures: Pictures, *, compact: bool = False) -> str:
    """Show dice as pictures if every one has a picture. Otherwise each is text in a box, which `compact` dice share."""
    if all(each in pictures for each in faces):
        return " ".join(pictures[each] for each in faces)
    return f"`{' '.join(map(str, faces))}`" if compact else " ".join(f"`{each}`" for each in faces)


def faces_of(roll: Roll) -> list[Face]:
    marks = roll.marks.ljust(len(roll.dice), ".")
    return [Face(roll.sides, number, mark) for number, mark in zip(roll.dice, marks, strict=True)]
