"""A variable as a box. Its words are code, so they suit every language."""

from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Line, Picture, Polygon, Rect, Text


def box(palette: Palette = SCREEN) -> Picture:
    ink = palette.ink
    shapes = (
        Text(4, 80, 'cell = "B7"', 22, ink, "start", code=True),
        Line(((166, 80), (214, 80)), ink, 3),
        Polygon(((226, 80), (210, 71), (210, 89)), ink),
        Rect(240, 36, 140, 86, palette.paper, ink, 3, 10),
        Rect(270, 18, 80, 32, palette.accent, ink, 2, 8),
        Text(310, 34, "cell", 20, ink, bold=True, code=True),
        Text(310, 86, '"B7"', 28, ink, code=True),
    )
    return Picture(386, 130, shapes, 'cell = "B7"')
