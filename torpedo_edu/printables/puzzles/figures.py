"""The parts that puzzles' pictures are made of.

Most are a board with a panel at its right, CARD wide, so that two stand side by side on a sheet.
"""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import replace

from torpedo_edu.grid import Cell, Heading
from torpedo_edu.language import _
from torpedo_edu.pictures.dice import DIE, die_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.sea import SIDE, grid_picture, on_cell
from torpedo_edu.pictures.shapes import (
    Circle,
    Group,
    Line,
    Picture,
    Rect,
    Shape,
    Text,
    beside,
    stacked,
)
from torpedo_edu.pictures.space import BOARD as SPACE_SIDE
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.spaceship import Die, Flight, Program, World
from torpedo_edu.spaceship.board import GAME_BOARD, Board
from torpedo_edu.submarines import Submarine, View

BOARD, PANEL, CARD = 192, 130, 328
# A board among several in a row, or beside a panel of sentences.
SMALL_BOARD, WIDE_PANEL = 164, 158
# A sea of 10×10 that pupils draw in.
BIG_BOARD, NARROW_PANEL = 250, 72
LINE, SLOT = 28, 36
TYPE = 11.5
# For code that has a card's whole width.
ROOMY_TYPE = 13
# Generous, since the same words are set in Verdana on screen and DejaVu on paper.
_LETTER, _CODE_LETTER = 0.59, 0.61


def card(board: Picture, *parts: Picture) -> Picture:
    """A board, and a panel of parts beside it."""
    return side_by_side([board, stacked(parts, 7)], CARD - BOARD - PANEL)


def side_by_side(pictures: Sequence[Picture], gap: float = 10) -> Picture:
    """Like `beside`, but level at the top."""
    height = max(picture.height for picture in pictures)
    return beside([replace(picture, height=height) for picture in pictures], gap)


def space(
    world: World | None,
    palette: Palette,
    path: Flight | None = None,
    side: float = BOARD,
    empty: Board = GAME_BOARD,
) -> Picture:
    """A small board of Space Heroes."""
    board = world_picture(world, path=path, palette=palette, board=empty)
    return with_large_labels(board, (world.board if world else empty).size).scaled(
        side / SPACE_SIDE
    )


def with_large_labels(board: Picture, size: int) -> Picture:
    """A board of either game, with letters and numbers that can be read when it is made small."""
    ground, *pieces = board.shapes
    return replace(board, shapes=(_enlarged(ground, 22 if size < 10 else 18), *pieces))


def flown(flight: Flight, palette: Palette) -> Picture:
    return space(flight.world, palette, flight)


def sea(
    size: int,
    palette: Palette,
    submarines: Iterable[Submarine] = (),
    view: View | None = None,
    *,
    framed: Iterable[Cell] = (),
    shaded: Iterable[Cell] = (),
    signs: dict[Cell, str] | None = None,
    side: float = BOARD,
) -> Picture:
    """A small grid of Torpedo, with labels that stay readable. `signs` are written in cells."""
    framed = [cell for cell in framed if cell.on_board(size)]
    grid = grid_picture(size, submarines, view, highlight=framed, palette=palette)
    water, *pieces = grid.shapes
    shade = (Rect(-15.5, -15.5, 31, 31, palette.faint_ink + "55"),)
    shapes = [_enlarged(water, 21 if size < 10 else 17)]
    shapes += [on_cell(size, cell, shade) for cell in shaded if cell.on_board(size)]
    shapes += pieces
    for cell, sign in (signs or {}).items():
        plate = Circle(0, 0, 12, palette.paper, palette.ink, 1.5)
        text = Text(0, 0, sign, 16 if sign.isdigit() else 26, palette.ink, bold=sign.isdigit())
        shapes.append(on_cell(size, cell, (plate, text) if sign.isdigit() else (text,)))
    said = "".join(f" {sign}: {cell}." for cell, sign in (signs or {}).items())
    return Picture(SIDE, SIDE, tuple(shapes), grid.description + said).scaled(side / SIDE)


def _enlarged(shape: Shape, size: float) -> Shape:
    if isinstance(shape, Group):
        return replace(shape, shapes=tuple(_enlarged(each, size) for each in shape.shapes))
    return replace(shape, size=size) if isinstance(shape, Text) else shape


def words(text: str, palette: Palette, width: float = PANEL, bold: bool = False) -> Picture:
    """Text, wrapped to a width."""
    lines = textwrap.wrap(text, int(width / (TYPE * _LETTER * (1.1 if bold else 1))))
    shapes = [
        Text(0, 7 + 14 * at, line, TYPE, palette.ink, "start", bold)
        for at, line in enumerate(lines)
    ]
    return Picture(width, 14 * len(lines), tuple(shapes), text)


def code(
    lines: Sequence[str], palette: Palette, width: float = PANEL, largest: float = TYPE
) -> Picture:
    """Lines of Python on a plate."""
    size = min(largest, (width - 10) / (_CODE_LETTER * max(map(len, lines))))
    pitch = largest + 3.5
    height = pitch * len(lines) + 8
    shapes: list[Shape] = [Rect(0, 0, width, height, palette.card, palette.faint_ink, 0.6, 4)]
    shapes += [
        Text(5, 4 + pitch * (at + 0.5), line, size, palette.ink, "start", code=True)
        for at, line in enumerate(lines)
    ]
    return Picture(width, height, tuple(shapes), "\n".join(lines))


def dice(
    faces: Sequence[Die], palette: Palette, per_row: int = 5, pitch: float = PANEL / 5
) -> Picture:
    """Dice in rows."""
    shapes = [
        die_picture(face, palette).at(
            at % per_row * pitch, at // per_row * pitch, (pitch - 2) / DIE
        )
        for at, face in enumerate(faces)
    ]
    said, rows = ", ".join(face.word for face in faces), -(-len(faces) // per_row)
    return Picture(min(len(faces), per_row) * pitch, rows * pitch, tuple(shapes), said)


def slots(count: int, palette: Palette, per_row: int = 3, width: float = PANEL) -> Picture:
    """Numbered places, big enough for a child to draw a die in."""
    pitch, shapes = width / per_row, list[Shape]()
    for at in range(count):
        x, y = at % per_row * pitch + 0.5, at // per_row * SLOT + 0.5
        shapes.append(Rect(x, y, pitch - 2, SLOT - 2, None, palette.faint_ink, 0.8, 5))
        shapes.append(Text(x + 3, y + 6, str(at + 1), 7, palette.faint_ink, "start"))
    return Picture(width, -(-count // per_row) * SLOT, tuple(shapes))


def program(given: Program | None, palette: Palette) -> Picture:
    """Five slots over a tray of three, empty if there is no program."""
    if given:
        top, tray = dice(given.slots, palette), dice(given.tray, palette)
    else:
        top, tray = slots(5, palette), slots(3, palette, width=PANEL - 22)
    room, size = (52, 16) if given else (22, 10)
    name = Text(room * 0.9, 13, "P =", size, palette.ink, "end", bold=True)
    return stacked([top, beside([Picture(room, 26, (name,), "P ="), tray], 0)], 3)


def loop(times: int, body: Sequence[Die], palette: Palette) -> Picture:
    """Dice in a frame that says how often to repeat them."""
    return _repeated(str(times), dice(body, palette, pitch=24), palette)


def empty_loop(palette: Palette) -> Picture:
    return _repeated("____", slots(5, palette, width=PANEL - 10), palette)


def _repeated(times: str, inside: Picture, palette: Palette) -> Picture:
    label = _("Repeat {count} times:").format(count=times)
    size = min(TYPE, (PANEL - 10) / (0.62 * len(label)))
    shapes = (
        Rect(0.5, 0.5, PANEL - 1, inside.height + 30, palette.card, palette.ink, 1.2, 7),
        Text(6, 14, label, size, palette.ink, "start", bold=True),
        inside.at(6, 26),
    )
    return Picture(PANEL, inside.height + 31, shapes, f"{label} {inside.description}")


def blanks(labels: Iterable[str], palette: Palette, width: float = PANEL) -> Picture:
    """A line to write on for each label."""
    listed, shapes = list(labels), list[Shape]()
    start = max(map(len, listed)) * TYPE * _LETTER + 7 * any(listed)
    for at, label in enumerate(listed):
        y = LINE * (at + 1) - 3
        size = 16 if len(label) == 1 else TYPE
        shapes.append(Text(0, y - 6, label, size, palette.ink, "start"))
        shapes.append(Line(((start + size - TYPE, y), (width, y)), palette.faint_ink, 0.7))
    return Picture(width, LINE * len(listed), tuple(shapes), " ".join(listed).strip())


def badge(number: int, palette: Palette) -> Picture:
    """The number of a choice, to be circled."""
    plate = Rect(1, 1, 16, 16, palette.paper, palette.ink, 1, 3)
    figure = Text(9, 9, str(number), TYPE, palette.ink, bold=True)
    return Picture(18, 18, (plate, figure), f"{number}:")


def numbered(pictures: Iterable[Picture], palette: Palette, gap: float = 2) -> list[Picture]:
    """Pictures to choose from, each under its number."""
    return [stacked([badge(at, palette), each], gap) for at, each in enumerate(pictures, 1)]


def choices(options: Iterable[str], palette: Palette, width: float = PANEL) -> Picture:
    """Numbered answers, one under another."""
    rows = [
        side_by_side([badge(number, palette), words(option, palette, width - 24)], 6)
        for number, option in enumerate(options, 1)
    ]
    return stacked(rows, 7)


def table(
    rows: Sequence[Sequence[str | Picture]],
    widths: Sequence[float],
    palette: Palette,
    height: float = 23,
) -> Picture:
    """A ruled table of words and pictures, with a heading row."""
    shapes: list[Shape] = [Rect(0, 0, sum(widths), height, palette.card)]
    said = []
    for row, entries in enumerate(rows):
        for column, (entry, width) in enumerate(zip(entries, widths, strict=True)):
            x, y = sum(widths[:column]), row * height
            shapes.append(Rect(x, y, width, height, None, palette.faint_ink, 0.6))
            if isinstance(entry, Picture):
                shapes.append(
                    entry.at(x + (width - entry.width) / 2 + 1, y + (height - entry.height) / 2 + 1)
                )
            elif entry:
                size = min(TYPE, (width - 4) / (0.64 * len(entry)))
                shapes.append(Text(x + width / 2, y + height / 2, entry, size, palette.ink))
            said.append(entry.description if isinstance(entry, Picture) else entry)
    return Picture(sum(widths), height * len(rows), tuple(shapes), " ".join(filter(None, said)))


def compass(palette: Palette) -> Picture:
    """The four headings' letters, for a pupil who writes which way a ship faces."""
    shapes: list[Shape] = []
    for heading in Heading:
        across, down = heading.offset
        shapes.append(Line(((24, 22), (24 + 9 * across, 22 + 9 * down)), palette.faint_ink, 1))
        shapes.append(Text(24 + 18 * across, 22 + 16 * down, heading.letter, 10, palette.ink))
    return Picture(48, 44, tuple(shapes))
