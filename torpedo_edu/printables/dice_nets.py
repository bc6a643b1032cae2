"""Dice to make: nets that fold into cubes, and stickers for ordinary dice."""

from itertools import pairwise

from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures.dice import die_picture, drift_picture, plain_die_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Group, Line, Picture, Point, Polygon, Rect, Shape, stacked
from torpedo_edu.printables.layout import (
    HAIR,
    WIDTH,
    banner,
    centred,
    label,
    page,
    paragraph,
    twice,
)
from torpedo_edu.spaceship import Drift
from torpedo_edu.spaceship.rules import CLASSIC

DIE, STICKER = 18, 13
_TAB = 5
# A cross, as columns and rows. Each pair of places folds into opposite faces.
_PLACES = ((1, 0), (1, 2), (1, 1), (1, 3), (0, 1), (2, 1))
# Clockwise round the cross. True where the edge to the next corner carries a tab.
_RIM = (
    (1, 0, True), (2, 0, True), (2, 1, False), (3, 1, False), (3, 2, False), (2, 2, True),
    (2, 3, True), (2, 4, False), (1, 4, True), (1, 3, True), (1, 2, False), (0, 2, False),
    (0, 1, False), (1, 1, True),
)  # fmt: skip
_FOLDS = (
    *(((1, row), (2, row)) for row in (1, 2, 3)),
    *(((column, 1), (column, 2)) for column in (1, 2)),
)
_ACROSS, _DOWN = 3, 3


def dice_faces(palette: Palette) -> dict[str, list[Picture]]:
    """The four kinds of die by name, with faces in the order of an ordinary die's 1 to 6."""
    sides = range(1, 7)
    return {
        _("Movement die"): [die_picture(face, palette) for face in CLASSIC.faces],
        _("Letter die"): [plain_die_picture(Cell(at, 1).letter, palette) for at in sides],
        _("Number die"): [plain_die_picture(at, palette) for at in sides],
        _("Drift die"): [drift_picture(face, palette) for face in Drift],
    }


def nets(palette: Palette) -> list[Picture]:
    """A whole set on two pages."""
    drawn = [_net(faces, palette) for faces in _whole_set(palette)]
    pages = []
    for first in range(0, len(drawn), _ACROSS * _DOWN):
        placed = [
            Group(net, 4 + at % _ACROSS * 62, 17.5 + at // _ACROSS * 79.5)
            for at, net in enumerate(drawn[first : first + _ACROSS * _DOWN])
        ]
        pages.append(page(banner(_("Space Heroes"), _("Dice to fold"), palette), *placed))
    steps = [
        _("1. Cut along the solid line. Thick paper is best."),
        _("2. Fold every dashed line away from you."),
        _("3. Glue the grey tabs inside the cube, the top one last."),
        _("A set has ten movement dice, a letter die, a number die and a drift die."),
    ]
    how = stacked([paragraph(step, 4, palette.ink, 106) for step in steps], 3.5)
    return [*pages[:-1], pages[-1].plus(how.at(74, 104))]


def stickers(palette: Palette) -> list[Picture]:
    """Two sets, each with a strip of six stickers for a die."""
    hint = _("For dice of 16 mm. Print on a whole-sheet label, or use glue. One strip is one die.")
    shapes: list[Shape] = [
        banner(_("Space Heroes"), _("Dice stickers"), palette),
        label(0, 14.5, hint, 3, palette.ink, WIDTH, "start"),
    ]
    dice = _whole_set(palette)
    down = -(-len(dice) // 2)
    for at, faces in enumerate(dice):
        left, top = 6 + at // down * 94, 19 + at % down * (STICKER + 1.6)
        for side, face in enumerate(faces):
            x = left + side * STICKER
            shapes.append(_face(face, x, top, STICKER))
            shapes.append(Rect(x, top, STICKER, STICKER, None, palette.ink, HAIR))
    return [twice(shapes, palette)]


def _whole_set(palette: Palette) -> list[list[Picture]]:
    movement, *others = dice_faces(palette).values()
    return [movement] * CLASSIC.dice + others


def _net(faces: list[Picture], palette: Palette) -> tuple[Shape, ...]:
    corners: list[Point] = [(column * DIE, row * DIE) for column, row, _tab in _RIM]
    folds: list[tuple[Point, Point]] = [
        ((a * DIE, b * DIE), (c * DIE, d * DIE)) for (a, b), (c, d) in _FOLDS
    ]
    shapes: list[Shape] = []
    rim: list[Point] = []
    edges = pairwise([*corners, corners[0]])
    for (start, end), (*_corner, tabbed) in zip(edges, _RIM, strict=True):
        rim.append(start)
        if tabbed:
            rim += (tips := _tab_tips(start, end))
            shapes.append(Polygon((start, *tips, end), "#e6e6e6"))
            folds.append((start, end))
    # As on a real die, the first face lies opposite the last.
    for (column, row), side in zip(_PLACES, (0, 5, 1, 4, 2, 3), strict=True):
        shapes.append(_face(faces[side], column * DIE, row * DIE, DIE))
    shapes += [Line(fold, palette.faint_ink, HAIR, (1, 1)) for fold in folds]
    return (*shapes, Polygon(tuple(rim), None, palette.ink, 0.3))


def _tab_tips(start: Point, end: Point) -> list[Point]:
    """Cut back at more than 45°, so that tabs do not meet inside the cube."""
    across, down = (end[0] - start[0]) / DIE, (end[1] - start[1]) / DIE
    return [
        (start[0] + across * along + down * _TAB, start[1] + down * along - across * _TAB)
        for along in (_TAB + 0.5, DIE - _TAB - 0.5)
    ]


def _face(die: Picture, left: float, top: float, side: float) -> Shape:
    """Without the picture's own outline: the paper has an edge already."""
    symbol = Picture(die.width, die.height, die.shapes[1:])
    return centred(symbol, left + side / 2, top + side / 2, side - 1)
