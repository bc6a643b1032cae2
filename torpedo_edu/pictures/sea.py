"""Torpedo's grids and dock."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil
from string import ascii_uppercase as LETTERS

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.language import _
from torpedo_edu.pictures import sea_pieces as pieces
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.sea_pieces import UNIT
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Point, Rect, Shape, Text
from torpedo_edu.submarines import Fleet, Mark, Submarine, View
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.submarines.submarine import parse_submarines

SIDE, MARGIN, WATER = 360, 24, 330
DOCK_WIDTH = 210


def grid_picture(
    size: int = 10,
    submarines: Iterable[Submarine | str] | str = (),
    view: View | None = None,
    *,
    last: str | None = None,
    selected: str | None = None,
    highlight: Iterable[str] = (),
    shading: Mapping[Cell, float] | None = None,
    ruled_out: Iterable[str] = (),
    palette: Palette = SCREEN,
) -> Picture:
    """A labelled grid, with any submarines, legal or not, under the marks of a view.

    `last` is the latest shot, `selected` gets crosshairs and `highlight` a frame each. `shading`
    gives cells a square that grows from 0 to 1. Cells that are `ruled_out` are hatched.
    """
    given = parse_submarines(submarines) if isinstance(submarines, str) else submarines
    fleet = [Submarine.parse(each) for each in given]
    marks, wrecks = (view.marks, view.wrecks) if view else ({}, ())
    pointed = sorted(map(Cell.parse, highlight))
    shapes: list[Shape] = [_water(size, palette)]
    if shading:
        squares = [_shade(size, cell, part, palette) for cell, part in shading.items() if part > 0]
        shapes.append(Group(tuple(squares)))
    shapes += [_cell_piece(size, cell, "hatch", palette) for cell in sorted(ruled_out)]
    if last:
        shapes.append(_cell_piece(size, last, "glow", palette))
    shapes += [_submarine(size, each, False, palette) for each in fleet if each not in wrecks]
    shapes += [_submarine(size, each, True, palette) for each in wrecks]
    if last:
        shapes.append(_cell_piece(size, last, "corners", palette))
    shapes += [_cell_piece(size, cell, mark, palette) for cell, mark in marks.items()]
    shapes += [_cell_piece(size, cell, "frame", palette) for cell in pointed]
    if selected:
        shapes.append(_cell_piece(size, selected, "sight", palette))
    return Picture(SIDE, SIDE, tuple(shapes), _described(size, fleet, marks, pointed))


def cell_at(size: int, x: float, y: float) -> Cell | None:
    """The cell at a point of a grid's picture, or None on its frame."""
    if not (MARGIN <= x < MARGIN + WATER and MARGIN <= y < MARGIN + WATER):
        return None
    return Cell(*(int((each - MARGIN) * size / WATER) + 1 for each in (x, y)))


def cell_centre(size: int, cell: str) -> Point:
    """The middle of a cell in a grid's picture."""
    at, step = Cell.parse(cell), WATER / size
    return MARGIN + (at.column - 0.5) * step, MARGIN + (at.row - 0.5) * step


def on_cell(size: int, cell: str, shapes: tuple[Shape, ...]) -> Group:
    """A piece, placed and scaled for one cell of a grid."""
    return Group(shapes, *cell_centre(size, cell), scale=WATER / size / UNIT)


def along(size: int, submarine: Submarine, shapes: tuple[Shape, ...]) -> Group:
    """A piece as long as a submarine, placed and turned like it."""
    (left, top), (right, bottom) = (cell_centre(size, c) for c in (submarine.start, submarine.end))
    angle = 0 if submarine.across else -90
    return Group(shapes, (left + right) / 2, (top + bottom) / 2, angle, WATER / size / UNIT)


def mark_picture(mark: Mark | str, palette: Palette = SCREEN) -> Picture:
    """One mark on one cell of water."""
    mark, side = Mark(mark), UNIT + 4
    shapes = pieces.mark_shapes(mark, palette)
    if mark == Mark.SUNK:
        shapes = pieces.outline_shapes(1, palette) + shapes
    tile = Rect(0, 0, side, side, palette.water, radius=6)
    return Picture(side, side, (tile, Group(shapes, side / 2, side / 2)), mark.word)


def shots_picture(fleet: Fleet, shots: Sequence[Cell]) -> Picture:
    """A fleet in plain view after these shots, with the last one marked."""
    view = shot_at(fleet, shots).view
    return grid_picture(view.size, fleet, view, last=shots[-1] if shots else None)


def submarine_picture(length: int, palette: Palette = SCREEN) -> Picture:
    """One submarine, lying across, on no background."""
    shape = Group(pieces.submarine_shapes(length, palette), length * UNIT / 2, UNIT / 2)
    description = _("A submarine of length {length}.").format(length=length)
    return Picture(length * UNIT, UNIT, (shape,), description)


def dock_picture(
    lengths: Sequence[int],
    gone: Iterable[int] = (),
    selected: int | None = None,
    palette: Palette = SCREEN,
) -> Picture:
    """A berth for each length. `gone` and `selected` are berths' numbers, counted from 0."""
    empty = set(gone)
    edge = palette.water_line if palette.on_paper else None
    shapes: list[Shape] = [
        Rect(0, 0, DOCK_WIDTH, SIDE, palette.frame),
        Rect(6, MARGIN, DOCK_WIDTH - 12, WATER, palette.water, edge),
        Text(DOCK_WIDTH / 2, MARGIN / 2, _("Dock"), 13, palette.on_frame, bold=True),
    ]
    quay = palette.paper if palette.mono else "#e3c08d"
    for number, (berth, scale) in enumerate(berths(lengths)):
        length, x, y = lengths[number], berth.x, berth.y + berth.height / 2
        hull = pieces.submarine_shapes(length, palette, number in empty)
        if number == selected:
            box = x, berth.y + 2, berth.width, berth.height - 4
            shapes.append(Rect(*box, palette.paper, palette.ink, 2.5, 6))
        shapes += [
            Rect(x, berth.y, 22 * scale, berth.height, quay, palette.faint_ink, 1),
            Text(x + 11 * scale, y, str(length), 14 * scale, palette.ink, bold=True),
            Group(hull, x + (27 + length * UNIT / 2) * scale, y, scale=scale),
        ]
    waiting = ", ".join(str(length) for n, length in enumerate(lengths) if n not in empty)
    description = _("In the dock: {lengths}.") if waiting else _("The dock is empty.")
    return Picture(DOCK_WIDTH, SIDE, tuple(shapes), description.format(lengths=waiting))


def berths(lengths: Sequence[int]) -> list[tuple[Rect, float]]:
    """Each berth of the dock, and the scale of its submarine. A big fleet takes more columns."""
    room, needed = DOCK_WIDTH - 12, max(lengths, default=1) * UNIT + 34

    def scale(columns: int) -> float:
        return min(1, room / columns / needed, WATER / ceil(len(lengths) / columns or 1) / 38)

    columns = max(range(1, 14), key=scale)
    rows = ceil(len(lengths) / columns) or 1
    width, height = room / columns, WATER / rows
    return [
        (Rect(6 + n // rows * width, MARGIN + n % rows * height, width, height), scale(columns))
        for n in range(len(lengths))
    ]


def berth_at(lengths: Sequence[int], x: float, y: float) -> int | None:
    """The number of the berth at a point of the dock's picture."""
    for number, (berth, _scale) in enumerate(berths(lengths)):
        if 0 <= x - berth.x < berth.width and 0 <= y - berth.y < berth.height:
            return number
    return None


@lru_cache(maxsize=32)
def _water(size: int, palette: Palette) -> Group:
    step, end = WATER / size, MARGIN + WATER
    shapes: list[Shape] = [
        Rect(0, 0, SIDE, SIDE, palette.frame),
        Rect(MARGIN, MARGIN, WATER, WATER, palette.water),
    ]
    if not palette.on_paper:
        ripple = Line(((-12, 11), (-9, 9), (-6, 11), (-3, 9), (0, 11)), "#ffffffb0", 1.4)
        bubbles = Circle(10, -9, 2, None, "#ffffffb0"), Circle(6, -12, 1.2, "#ffffffb0")
        for cell in board_cells(size):
            if (pattern := (3 * cell.column + 7 * cell.row + cell.row**2) % 11) < 3:
                shapes.append(on_cell(size, cell, (ripple,) if pattern else bubbles))
    for at in (MARGIN + n * step for n in range(size + 1)):
        shapes.append(Line(((at, MARGIN), (at, end)), palette.water_line))
        shapes.append(Line(((MARGIN, at), (end, at)), palette.water_line))
    font = min(13, step * 0.72)
    for n in range(size):
        at = MARGIN + (n + 0.5) * step
        shapes.append(Text(at, MARGIN / 2, LETTERS[n], font, palette.on_frame, bold=True))
        shapes.append(Text(MARGIN / 2, at, str(n + 1), font, palette.on_frame, bold=True))
    return Group(tuple(shapes))


@lru_cache(maxsize=512)
def _submarine(size: int, submarine: Submarine, sunk: bool, palette: Palette) -> Group:
    shapes = () if sunk and palette.mono else pieces.submarine_shapes(len(submarine), palette, sunk)
    return along(size, submarine, shapes + pieces.outline_shapes(len(submarine), palette) * sunk)


@lru_cache(maxsize=2048)
def _cell_piece(size: int, cell: str, kind: str, palette: Palette) -> Group:
    shapes: tuple[Shape, ...]
    match kind:
        case "sight":
            shapes = pieces.sight_shapes(palette)
        case "glow":
            shapes = (Rect(-15.5, -15.5, 31, 31, palette.accent if palette.mono else "#fff3a0"),)
        case "corners":
            corner = Line(((-14.5, -8), (-14.5, -14.5), (-8, -14.5)), palette.ink, 2.5)
            shapes = tuple(Group((corner,), angle=angle) for angle in (0, 90, 180, 270))
        case "frame":
            shapes = (Rect(-14, -14, 28, 28, palette.procedure + "22", palette.procedure, 3, 5),)
        case "hatch":
            strokes = [((-14, k), (k, -14)) for k in (-4, 5, 14)]
            strokes += [((14, k), (k, 14)) for k in (-5, 4)]
            shapes = tuple(Line(stroke, palette.water_line, 2) for stroke in strokes)
        case _:
            shapes = pieces.mark_shapes(Mark(kind), palette)
    return on_cell(size, cell, shapes)


def _shade(size: int, cell: str, part: float, palette: Palette) -> Rect:
    (x, y), part = cell_centre(size, cell), min(part, 1)
    side = (WATER / size - 2) * (0.2 + 0.8 * part)
    colour = palette.right + f"{round((50 + 150 * part) * (0.7 if palette.mono else 1)):02x}"
    return Rect(x - side / 2, y - side / 2, side, side, colour)


def _described(
    size: int, fleet: list[Submarine], marks: Mapping[Cell, Mark], pointed: list[Cell]
) -> str:
    sentences = [_("A sea of {size}×{size} cells.").format(size=size)]
    if fleet:
        sentences.append(_("Submarines: {cells}.").format(cells=", ".join(map(str, fleet))))
    for mark in Mark:
        if cells := [cell for cell, its in marks.items() if its is mark]:
            sentences.append(f"{mark.word.capitalize()}: {', '.join(cells)}.")
    if pointed:
        sentences.append(_("Framed: {cells}.").format(cells=", ".join(pointed)))
    return " ".join(sentences)
