"""The pieces of Space Heroes, each drawn around (0, 0) to fit a cell of 58. Ships point north."""

import math
from functools import cache

from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Circle, Group, Line, Point, Polygon, Rect, Shape, Text

SHADE = "#00000033"


def outline(*numbers: float) -> tuple[Point, ...]:
    """Points from x, y, x, y, ..."""
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _mirrored(*numbers: float) -> tuple[Point, ...]:
    right = outline(*numbers)
    return right + tuple((-x, y) for x, y in reversed(right) if x)


# A rocket, a delta wing, a saucer and a twin-pod cruiser: the wings, then the hull.
_SHIPS = (
    (
        _mirrored(0, 0, 9, 0, 18, 12, 18, 22, 8, 15),
        _mirrored(0, -26, 6, -19, 10, -10, 11, 0, 10, 9, 7, 17),
    ),
    (_mirrored(0, -22, 24, 19, 13, 17, 0, 12), _mirrored(0, -26, 5, -14, 9, 2, 6, 17)),
    (
        _mirrored(0, -12, 10, -11, 18, -7, 23, 0, 23, 5, 18, 12, 10, 16, 0, 17),
        _mirrored(0, -26, 9, -10, 12, 0, 10, 9, 5, 17),
    ),
    (
        _mirrored(0, -2, 14, 2, 14, -6, 18, -13, 22, -6, 22, 21, 14, 21, 14, 12, 0, 12),
        _mirrored(0, -26, 8, -13, 9, 10, 6, 17),
    ),
)


@cache
def hull(number: int, palette: Palette) -> tuple[Shape, ...]:
    """Each ship has its own outline. All have a sharp nose, and a flame behind."""
    wings, body = _SHIPS[number]
    ink, colour = palette.ink, palette.ships[number]
    return (
        Polygon(_mirrored(0, 28, 4, 22, 5, 16), palette.accent, ink if palette.on_paper else None),
        Polygon(wings, palette.rock if palette.mono else colour, ink, 1.5),
        Polygon(body, colour, ink, 1.5),
        Polygon(_mirrored(0, -26, 5.5, -16), ink if palette.on_paper else palette.paper, ink, 1),
    )


def ship(number: int, angle: float, palette: Palette) -> tuple[Shape, ...]:
    """Ship `number`, counted from 0. The number that it shows stays upright."""
    return (
        Group(hull(number, palette), angle=angle),
        Circle(0, 0, 8.5, palette.paper, palette.ink, 1.5),
        Text(0, 0, str(number + 1), 13, palette.ink, bold=True),
    )


@cache
def rock(palette: Palette) -> tuple[Shape, ...]:
    """An asteroid, with a crystal of esporum in it."""
    edge = outline(-16, -3, -10, -13, 2, -16, 13, -10, 17, 2, 10, 13, -2, 16, -13, 10)
    crystal = palette.paper if palette.mono else "#6ff5df"
    return (
        Polygon(edge, palette.rock, palette.ink, 1.5),
        Circle(-6, 5, 4, SHADE),
        Circle(7, 7, 2.5, SHADE),
        Polygon(outline(3, -11, 8, -5, 3, 1, -2, -5), crystal, palette.ink),
    )


@cache
def big_rock(palette: Palette) -> tuple[Shape, ...]:
    """A big asteroid: spiky and cracked, so that nobody takes it for one to collect."""
    edge = _star(11, 27, 20)
    fill = palette.faint_ink if palette.mono else palette.big_rock
    glow = palette.paper if palette.mono else palette.accent
    return (
        Polygon(edge, fill, palette.ink, 1.5),
        Circle(-9, -7, 5.5, SHADE),
        Circle(10, 8, 4.5, SHADE),
        Line(outline(7, -16, 1, -6, 6, -1, -3, 6, -2, 15), glow, 2.5),
    )


@cache
def earth(palette: Palette) -> tuple[Shape, ...]:
    """The Americas on the left; Europe and Africa on the right."""
    if palette.mono:
        return _globe(palette)
    lands = (
        outline(-19, -13, -11, -20, -4, -19, -6, -13, -10, -9, -10, -5, -13, -6, -10, 0, -17, -5),
        outline(-11, 0, -5, 0, 0, 5, -3, 11, -7, 15, -9, 21, -11, 11, -14, 5),
        outline(5, -13, 8, -19, 15, -17, 21, -9, 15, -9, 11, -12, 7, -10),
        outline(4, -3, 8, -7, 17, -5, 22, 1, 18, 5, 17, 12, 13, 17, 11, 10, 10, 4, 5, 2),
    )
    return (
        *(() if palette.on_paper else (Circle(0, 0, 27, "#7cc8ff55"),)),
        Circle(0, 0, 24, palette.ocean, palette.ink if palette.on_paper else None, 1.5),
        *(Polygon(land, palette.land) for land in lands),
        Line(outline(-4, -22, 0, -22.5, 4, -22), palette.paper, 2),
    )


def _globe(palette: Palette) -> tuple[Shape, ...]:
    """White and ruled, since grey lands would look like an asteroid's craters."""
    ink, turns = palette.ink, [math.tau * step / 32 for step in range(32)]
    meridian = tuple((11 * math.cos(turn), 24 * math.sin(turn)) for turn in turns)
    return (
        Circle(0, 0, 24, palette.paper, ink, 3),
        Polygon(meridian, None, ink, 1.5),
        Line(outline(-22.5, -8, 22.5, -8), ink, 1.5),
        Line(outline(-22.5, 8, 22.5, 8), ink, 1.5),
    )


@cache
def wall(palette: Palette) -> tuple[Shape, ...]:
    """A braced plate of a wreck. It fills its cell, so that a row of them reads as one wall."""
    plate, brace = ("#c4c4c4", "#777777") if palette.on_paper else ("#6c7aa3", "#47537a")
    return (
        Rect(-29, -29, 58, 58, plate, palette.ink if palette.on_paper else "#aab6d9", 2),
        Line(
            outline(-19, -19, 19, 19, 19, -19, -19, 19, -19, -19, 19, -19, 19, 19, -19, 19),
            brace,
            2.5,
        ),
    )


@cache
def flag(palette: Palette) -> tuple[Shape, ...]:
    """The goal of a puzzle."""
    return (
        Polygon(outline(-9, -21, 19, -11, -9, -1), palette.accent, palette.on_space, 1.5),
        Line(outline(-9, -22, -9, 20, -15, 20, -3, 20), palette.on_space, 3),
    )


def burst(radius: float, fill: str, ink: str) -> Shape:
    """A bang."""
    return Polygon(_star(8, radius, radius * 0.55), fill, ink, 1.2)


def pump(colour: str, shine: str) -> tuple[Shape, ...]:
    """The fuel symbol: a pump."""
    return (
        Rect(-11, -14, 17, 26, colour, radius=3),
        Rect(-8, -10, 11, 8, shine, radius=1),
        Line(outline(-13, 13, 8, 13), colour, 3),
        Line(outline(6, -1, 9, 0, 9, 7, 11, 9, 13, 7, 13, -7, 9, -11), colour, 2.2),
    )


def _star(spikes: int, outer: float, inner: float) -> tuple[Point, ...]:
    corners = ((math.pi * at / spikes, inner if at % 2 else outer) for at in range(2 * spikes))
    return tuple(
        (round(r * math.sin(turn), 1), round(-r * math.cos(turn), 1)) for turn, r in corners
    )


def damage(palette: Palette) -> tuple[Shape, ...]:
    """The sign on a damaged ship."""
    return burst(12, palette.bad, palette.paper), Text(0, 0, "!", 12, palette.paper, bold=True)
