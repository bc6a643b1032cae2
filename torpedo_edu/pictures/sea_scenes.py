"""What surrounds Torpedo's grids on screen: title, preview, medal and the coach's chart."""

import math
from collections.abc import Sequence

from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures import sea
from torpedo_edu.pictures import sea_pieces as pieces
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.sea_pieces import UNIT
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Polygon, Rect, Shape, Text
from torpedo_edu.submarines import Mark

_DEPTHS = "#2a86c9", "#1f6cb0", "#175494", "#123f77"
_BUBBLE = "#ffffff88"


def title_picture(title: str, width: int = 880, height: int = 190) -> Picture:
    """A submarine fires a torpedo under the waves."""
    shapes: list[Shape] = [Rect(0, 0, width, height, SCREEN.water)]
    for layer, colour in enumerate(_DEPTHS):
        level = height * (0.1 + 0.22 * layer)
        crest = [(x, level + 5 * math.sin(x / 28 + 2 * layer)) for x in range(0, width + 10, 10)]
        shapes.append(Polygon((*crest, (width, height), (0, height)), colour))
    for x, tall in ((24, 54), (38, 34), (width - 60, 40), (width - 42, 66), (width - 26, 46)):
        stem = tuple((x + 4 * math.sin(y / 7 + x), height - y) for y in range(0, tall, 4))
        shapes.append(Line(stem, SCREEN.land, 5))
    middle, shot = height * 0.56, width - 470
    for x, y, radius in ((62, -8, 5), (48, -28, 7), (66, -50, 4), (shot - 44, 46, 3)):
        shapes.append(Circle(x, middle + y, radius, None, _BUBBLE, 2))
    torpedo = (
        Line(((-78, -3), (-40, -3)), _BUBBLE, 2, (10, 8)),
        Line(((-66, 4), (-40, 4)), _BUBBLE, 2, (10, 8)),
        Polygon(((-32, -11), (-16, 0), (-32, 11)), SCREEN.hit, SCREEN.ink, 1.5),
        Rect(0, -7, 32, 14, SCREEN.hit, SCREEN.ink, 1.5, 7),
        Rect(-24, -7, 42, 14, SCREEN.card, SCREEN.ink, 1.5, 3),
    )
    shapes += [
        Group(pieces.submarine_shapes(3, SCREEN), 220, middle, -4, 3),
        Group(torpedo, shot + 70, middle + 42),
        Text(width - 257, middle - 19, title, 54, SCREEN.ink, bold=True),
        Text(width - 260, middle - 23, title, 54, SCREEN.paper, bold=True),
    ]
    return Picture(width, height, tuple(shapes), title)


def preview_shape(size: int, start: Cell, length: int, across: bool, allowed: bool) -> Group:
    """A submarine about to be put down: green with a tick, or red with a cross."""
    colour, shift = SCREEN.good if allowed else SCREEN.bad, (length - 1) * UNIT / 2
    body = (
        Rect(-length * UNIT / 2, -UNIT / 2, length * UNIT, UNIT, colour + "88", colour, 3, 7),
        *pieces.submarine_shapes(length, SCREEN),
    )
    tick, cross = [((-4, 0), (-1, 3), (4, -3))], [((-3, -3), (3, 3)), ((3, -3), (-3, 3))]
    shapes = (
        Group(body, shift, 0) if across else Group(body, 0, shift, -90),
        Circle(-12, -12, 8.5, colour, SCREEN.paper, 1.5),
        Group(
            tuple(Line(each, SCREEN.paper, 2) for each in (tick if allowed else cross)), -12, -12
        ),
    )
    return sea.on_cell(size, start, shapes)


def burst_shape(size: int, cell: Cell, mark: Mark, age: float) -> Group:
    """A shot landing. Its mark stays on top, so that it can be read at once."""
    shapes = pieces.burst_shapes(mark, age, SCREEN) + pieces.mark_shapes(mark, SCREEN)
    return sea.on_cell(size, cell, shapes)


def badge_picture(length: int, mark: Mark | None) -> Picture:
    """A small submarine for the list beside a grid, with a mark if it is hit or sunk."""
    scale = min(0.62, 74 / (length * UNIT))
    hull = pieces.submarine_shapes(length, SCREEN, mark == Mark.SUNK)
    signs = (Group(pieces.mark_shapes(mark, SCREEN), 38, 11, scale=0.7),) if mark else ()
    return Picture(76, 21, (Group(hull, 38, 10.5, scale=scale), *signs))


def outcome_picture(won: bool) -> Picture:
    """A cup for a win; for a loss, a submarine on the sea bed."""
    shapes: list[Shape] = [Rect(0, 0, 176, 92, SCREEN.frame, radius=8)]
    if not won:
        shapes += [
            Rect(0, 74, 176, 18, "#e3c08d", radius=8),
            Group(pieces.submarine_shapes(2, SCREEN), 84, 54, 14, 1.6),
            *(Circle(120 + 9 * (n % 2), 38 - 13 * n, 3 + n, None, _BUBBLE, 2) for n in range(3)),
        ]
        return Picture(176, 92, tuple(shapes))
    for n in range(22):
        x, y = 10 + (n * 53) % 158, 9 + (n * 31) % 75
        shapes.append(Group((Rect(-3, -1.5, 6, 3, SCREEN.ships[n % 4]),), x, y, n * 47))
    bowl = [
        (23 * math.cos(n * math.pi / 10), 26 + 30 * math.sin(n * math.pi / 10)) for n in range(11)
    ]
    cup: tuple[Shape, ...] = (
        *(Circle(x, 30, 10, None, SCREEN.accent, 4) for x in (-24, 24)),
        Rect(-4, 52, 8, 20, SCREEN.accent),
        Rect(-18, 70, 36, 10, SCREEN.accent, radius=3),
        Polygon(((-23, 12), (23, 12), *bowl), SCREEN.accent, SCREEN.ink, 1.5),
        Text(0, 31, "1", 24, SCREEN.ink, bold=True),
    )
    return Picture(176, 92, (*shapes, Group(cup, 88, 0)))


def chances_picture(chances: Sequence[tuple[float, float]], current: int | None) -> Picture:
    """A bar for each shot: its own chance of a hit, dark, in front of the best cell's, pale."""
    width, tall = 176, 50
    step = width / max(len(chances), 1)
    shapes: list[Shape] = [Rect(0, 0, width, tall, SCREEN.paper)]
    for number, (chance, best) in enumerate(chances):
        for part, colour in ((best, "#c9aef0"), (chance, SCREEN.ink)):
            shapes.append(Rect(number * step, tall * (1 - part), step * 0.85, tall * part, colour))
    if current is not None:
        x = (current + 0.4) * step
        shapes.append(Polygon(((x, tall + 1), (x + 5, tall + 8), (x - 5, tall + 8)), SCREEN.hit))
    description = _("Each shot's chance of a hit (dark), and the best cell's (pale).")
    return Picture(width, tall + 8, tuple(shapes), description)
