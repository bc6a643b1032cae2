"""A function as a machine. Its words are code, so they suit every language."""

from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Circle, Line, Picture, Polygon, Rect, Text


def machine(palette: Palette = SCREEN) -> Picture:
    ink = palette.ink
    shapes = [
        Rect(104, 32, 190, 100, palette.paper, ink, 3, 10),
        Rect(122, 14, 154, 32, palette.accent, ink, 2, 8),
        Text(199, 30, "triple(n)", 20, ink, bold=True, code=True),
        Text(199, 86, "return n * 3", 20, ink, code=True),
    ]
    for x, value, arrow in ((28, "4", 58), (372, "12", 302)):
        shapes += [
            Circle(x, 84, 24, palette.water, ink, 2),
            Text(x, 84, value, 22, ink, bold=True, code=True),
            Line(((arrow, 84), (arrow + 28, 84)), ink, 3),
            Polygon(((arrow + 40, 84), (arrow + 25, 75), (arrow + 25, 93)), ink),
        ]
    return Picture(400, 140, tuple(shapes), "triple(4) = 12")
