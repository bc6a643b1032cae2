"""Torpedo's pieces: submarines, marks and pointers.

Each is drawn around (0, 0) for a cell of `UNIT` pixels, and placed and scaled by whoever uses it.
"""

import math
from functools import cache

from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Circle, Line, Point, Polygon, Rect, Shape
from torpedo_edu.submarines import Mark

UNIT = 32
_WRECK, _WRECK_LINE = "#b3d3ea", "#6f9fc4"
_FLAME = "#ff8a1e"


@cache
def submarine_shapes(length: int, palette: Palette, faded: bool = False) -> tuple[Shape, ...]:
    """Seen from the side, bow to the right, with a porthole for each cell."""
    stern, bow = 2 - length * UNIT / 2, length * UNIT / 2 - 2
    top, keel = (-6.0, 12.0) if length > 1 else (-5.0, 11.0)
    axis, depth = (top + keel) / 2, (keel - top) / 2
    tail, nose, tower = (18, 13, 8 + length) if length > 1 else (9, 8, 5)
    mast = 2 + 1.5 * (length - 1)
    hull = palette.paper if palette.mono else palette.hull
    line, glass = palette.ink, palette.paper
    if faded:
        hull = glass = palette.paper if palette.on_paper else _WRECK
        line = palette.water_line if palette.on_paper else _WRECK_LINE

    upper = [
        (stern + 5, axis - 2),
        (stern + 5 + tail * 0.45, axis - depth * 0.72),
        (stern + 5 + tail, top),
        *((bow - nose + nose * x, axis - depth * y) for x, y in _quarter_circle()),
    ]
    lower = [(x, 2 * axis - y) for x, y in reversed(upper[:-1])]
    fin = stern + 6
    fins = ((fin, top), (fin + 3, top), (fin + 11, axis), (fin + 3, keel), (fin, keel))
    blade = ((stern + 2.5, axis), (stern, axis - 6.5), (stern + 3.5, axis - 6.5))
    blades = (*blade, *((x, 2 * axis - y) for x, y in blade))
    sail = (mast - tower - 2, top + 1), (mast - tower + 1, -11.5), (mast + tower - 1, -11.5)
    shapes: list[Shape] = [
        Line(((stern + 2, axis), (fin, axis)), line, 2),
        Polygon(blades, line, line, 0.8),
        Polygon(fins, hull, line, 1.2),
        Line(((mast, -11), (mast, -14.5), (mast + 4, -14.5)), line, 1.8),
        Polygon((*sail, (mast + tower, top + 1)), hull, line, 1.4),
        Polygon((*upper, *lower), hull, line, 1.5),
    ]
    if length > 1 and not (faded or palette.mono):
        left, right = stern + 5 + tail, bow - nose
        shapes.append(Line(((left, keel - 2.2), (right, keel - 2.2)), "#c9730066", 3))
        shapes.append(Line(((left, top + 2.6), (right, top + 2.6)), "#ffffff99", 1.6))
    for number in range(length):
        x = (number - (length - 1) / 2) * UNIT + (4 if number == 0 else 0)
        shapes.append(Circle(x, axis, 3.6, glass, line, 1.4))
    return tuple(shapes)


@cache
def mark_shapes(mark: Mark, palette: Palette) -> tuple[Shape, ...]:
    """A white edge keeps each mark clear on water and on a hull."""
    if mark == Mark.MISS:
        return (Polygon(((0, -8.5), (9, 7), (-9, 7)), palette.miss, palette.paper, 1.2),)
    if mark == Mark.HIT:
        return (Circle(0, 0, 9.5, palette.hit, palette.paper, 2),)
    strokes = ((-8, -8), (8, 8)), ((8, -8), (-8, 8))
    inks = (palette.paper, 7.5), (palette.hit, 4.5)
    return tuple(Line(stroke, colour, weight) for colour, weight in inks for stroke in strokes)


def outline_shapes(length: int, palette: Palette) -> tuple[Shape, ...]:
    """The one outline around a sunk submarine."""
    width, height = length * UNIT - 3, UNIT - 3
    return (Rect(-width / 2, -height / 2, width, height, None, palette.hit, 2.5, 9),)


@cache
def sight_shapes(palette: Palette) -> tuple[Shape, ...]:
    """Crosshairs, open in the middle so that a mark shows through."""
    ticks = [((9 * x, 9 * y), (15 * x, 15 * y)) for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return (
        Circle(0, 0, 12, None, palette.paper, 6),
        Circle(0, 0, 12, None, palette.ink, 2.5),
        *(Line(tick, palette.ink, 2.5) for tick in ticks),
    )


def burst_shapes(mark: Mark, age: float, palette: Palette) -> tuple[Shape, ...]:
    """A splash or an explosion, which spreads and fades as `age` goes from 0 to 1."""
    alpha = f"{round(255 * (1 - age**2)):02x}"
    if mark == Mark.MISS:
        radii = 12 + 14 * age, 17 + 22 * age
        return tuple(Circle(0, 0, radius, None, palette.paper + alpha, 3) for radius in radii)
    reach = (24 + 20 * age) * (1.4 if mark == Mark.SUNK else 1)
    return (
        Polygon(_star(reach, 0.55, age), _FLAME + alpha),
        Polygon(_star(reach * 0.68, 0.6, -age), "#fff3a0" + alpha),
    )


def _star(reach: float, waist: float, twist: float) -> tuple[Point, ...]:
    radii = [reach * (waist if n % 2 else 1 - 0.18 * (n % 4 == 2)) for n in range(20)]
    angles = [(n + twist) * math.tau / 20 for n in range(20)]
    return tuple((r * math.cos(a), r * math.sin(a)) for r, a in zip(radii, angles, strict=True))


def _quarter_circle() -> list[Point]:
    return [(math.sin(n * math.pi / 10), math.cos(n * math.pi / 10)) for n in range(6)]
