"""Words and cutting lines for the sheets that are drawn to size. The unit is a millimetre."""

from collections.abc import Sequence
from typing import Literal

from reportlab.platypus import Flowable, PageBreak

from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.pdf import text_width
from torpedo_edu.pictures.shapes import Group, Line, Picture, Rect, Shape, Text
from torpedo_edu.printables.paper import Paper, TrueSize, to_pdf

# What both A4 and Letter have room for, so that pieces printed on either fit together.
WIDTH, HEIGHT = 186, 250
HALF = 121
HAIR = 0.2
LEADING = 1.3

Anchor = Literal["start", "middle", "end"]


def sheet_pdf(pages: Sequence[Picture], paper: Paper, title: str) -> bytes:
    """One picture to a page, at its true size."""
    story: list[Flowable] = []
    for page in pages:
        story += [TrueSize(page), PageBreak()]
    return to_pdf(story[:-1], paper, title)


def page(*shapes: Shape) -> Picture:
    return Picture(WIDTH, HEIGHT, shapes)


def twice(shapes: Sequence[Shape], palette: Palette) -> Picture:
    """A sheet with the same half above and below a cutting line."""
    middle = HEIGHT / 2
    return page(
        Group(tuple(shapes)),
        Text(0, middle, "✂", 4, palette.faint_ink, "start"),
        Line(((5, middle), (WIDTH, middle)), palette.faint_ink, HAIR, (1.5, 1.5)),
        Group(tuple(shapes), 0, HEIGHT - HALF),
    )


def banner(game: str, title: str, palette: Palette, room: float = WIDTH) -> Group:
    """A title 10 high, in the style of the worksheets' headings."""
    return Group(
        (
            Rect(0, 0, 1.8, 9, palette.accent),
            Text(4, 1.4, game.upper(), 2.6, palette.faint_ink, "start", bold=True),
            label(4, 6.6, title, 5.4, palette.ink, room - 4, "start", bold=True),
            Line(((0.2, 10.4), (WIDTH - 0.2, 10.4)), palette.ink, 0.35),
        )
    )


def label(
    x: float,
    y: float,
    text: str,
    size: float,
    ink: str,
    room: float,
    anchor: Anchor = "middle",
    bold: bool = False,
) -> Text:
    """One line, in smaller type if it would be wider than `room`."""
    size = min(size, room / max(text_width(text, 1, bold), 0.01))
    return Text(x, y, text, size, ink, anchor, bold)


def lines_of(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    """The text broken at spaces, into lines no wider than `room`."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def paragraph(text: str, size: float, ink: str, room: float, bold: bool = False) -> Picture:
    """Lines from the top left corner."""
    lines, pitch = lines_of(text, size, room, bold), LEADING * size
    shapes = tuple(
        Text(0, (at + 0.5) * pitch, line, size, ink, "start", bold) for at, line in enumerate(lines)
    )
    return Picture(room, len(lines) * pitch, shapes, text)


def centred(picture: Picture, x: float, y: float, width: float, height: float = 0) -> Group:
    """A picture around a point, as large as fits in the box. With no height, the box is square."""
    scale = min(width / picture.width, (height or width) / picture.height)
    return picture.at(x - picture.width * scale / 2, y - picture.height * scale / 2, scale)


def outlined(x: float, y: float, width: float, height: float, palette: Palette) -> Rect:
    """A piece to cut out."""
    return Rect(x, y, width, height, None, palette.faint_ink, HAIR)
