"""Draws the pictures of dice: `python -m bot.hosting.draw_dice`.

Discord shows them 22 pixels wide, on dark or on light, so numbers are large and no kind relies on its colour. A success
is bright and ticked, a 1 that cancels lies on a cross, and any other d10 is dark and flat.
"""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Circle, FancyBboxPatch, Patch, PathPatch, Polygon
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D

from bot.render.dice import PICTURED, Face

Points = Sequence[tuple[float, float]]

_SIZE = 128  # Every length is in pixels, from the bottom left.
_POINTS_PER_INCH = 72
_MIDDLE = _SIZE / 2

_WHITE, _BLACK, _IVORY = "#ffffff", "#111418", "#f7f3e8"
_SLATE, _GREY, _SILVER = "#3a3d44", "#858a94", "#dfe2e6"
_TICK_GREEN = "#1fae5e"
# The front of a die, its sides, its underside and its rim.
_GREENS = ("#8af0b4", "#4fd98c", "#27b868", "#14914d")
_REDS = ("#d0222e", "#ad1823", "#85111a", "#f5555d")

_TOP, _BOTTOM = (64, 124), (64, 4)
_D10 = (_TOP, (120, 80), (120, 44), _BOTTOM, (8, 44), (8, 80))
_FRONT = (_TOP, (104, 46), (64, 22), (24, 46))
_UNDERSIDE = ((8, 44), (24, 46), (64, 22), (104, 46), (120, 44), _BOTTOM)
_TICK = ((96, 116), (106, 106), (121, 121))
_CROSS = (((12, 12), (116, 116)), ((12, 116), (116, 12)))

_FONT = FontProperties(family="DejaVu Sans", weight="bold")
_NUMBER_HEIGHT, _NUMBER_WIDTH = 62, 76

_PIP_SPACING, _PIP_RADIUS = 29, 12
_DIAGONAL, _OTHER_DIAGONAL, _ACROSS = ((-1, -1), (1, 1)), ((-1, 1), (1, -1)), ((-1, 0), (1, 0))


def draw(face: Face) -> Figure:
    figure = Figure(figsize=(_SIZE / _POINTS_PER_INCH,) * 2, dpi=_POINTS_PER_INCH)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, _SIZE), ylim=(0, _SIZE))
    axes.set_axis_off()
    for patch in _d6(face.number) if face.sides == 6 else _d10(face):
        axes.add_patch(patch)
    return figure


def _d10(face: Face) -> Iterator[Patch]:
    if face.mark == "+":
        yield from _solid(*_GREENS)
        yield _number(face.number, _BLACK)
        yield _line(_TICK, _TICK_GREEN, 12)
    elif face.mark == "x":
        yield from (_line(arm, _REDS[-1], 22) for arm in _CROSS)
        yield from _solid(*_REDS)
        yield _number(face.number, _WHITE)
    else:
        yield Polygon(_D10, facecolor=_SLATE)  # A bare number cannot stand out on both dark and light.
        yield _line(_D10, _GREY, 6, closed=True)
        yield _number(face.number, _SILVER)


def _solid(front: str, sides: str, underside: str, rim: str) -> Iterator[Patch]:
    yield Polygon(_D10, facecolor=sides)
    yield Polygon(_UNDERSIDE, facecolor=underside)
    yield Polygon(_FRONT, facecolor=front)
    yield _line(_D10, rim, 6, closed=True)


def _line(points: Points, colour: str, width: float, *, closed: bool = False) -> Patch:
    return Polygon(
        points, closed=closed, fill=False, color=colour, linewidth=width, joinstyle="round", capstyle="round"
    )


def _number(number: int, colour: str) -> Patch:
    """The number in the middle of a die. A 10 is narrowed to fit, and keeps its height."""
    outline = TextPath((0, 0), str(number), prop=_FONT)
    box = outline.get_extents()
    scale = _NUMBER_HEIGHT / box.height
    centred = Affine2D().translate(-box.x0 - box.width / 2, -box.y0 - box.height / 2)
    placed = centred.scale(min(scale, _NUMBER_WIDTH / box.width), scale).translate(_MIDDLE, _MIDDLE)
    return PathPatch(placed.transform_path(outline), facecolor=colour, linewidth=0)


def _d6(number: int) -> Iterator[Patch]:
    yield FancyBboxPatch((27, 27), 74, 74, "round,pad=20", facecolor=_IVORY, edgecolor=_GREY, linewidth=6)
    pairs = (_DIAGONAL, _OTHER_DIAGONAL, _ACROSS)[: number // 2]
    pips = [pip for pair in pairs for pip in pair] + [(0, 0)] * (number % 2)
    for across, up in pips:
        centre = (_MIDDLE + across * _PIP_SPACING, _MIDDLE + up * _PIP_SPACING)
        yield Circle(centre, _PIP_RADIUS, facecolor=_BLACK)


if __name__ == "__main__":
    for each in PICTURED:
        # Without the library's version in it, a file changes only when its picture does.
        draw(each).savefig(each.picture, transparent=True, metadata={"Software": None})
