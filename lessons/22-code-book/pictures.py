"""A dictionary as an open book. Its words are code, so they suit every language."""

from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Line, Picture, Polygon, Rect, Text


def book(palette: Palette = SCREEN) -> Picture:
    ink = palette.ink
    shapes = [
        Rect(4, 24, 352, 142, palette.water, ink, 3, 10),
        Rect(16, 36, 164, 118, palette.paper, ink, 2, 6),
        Rect(180, 36, 164, 118, palette.paper, ink, 2, 6),
        Rect(138, 6, 84, 34, palette.accent, ink, 2, 8),
        Text(180, 23, "book", 20, ink, bold=True, code=True),
    ]
    for y, key, value in ((76, '"whale"', '"B7"'), (122, '"crab"', '"E2"')):
        shapes += [
            Text(32, y, key, 22, ink, "start", code=True),
            Line(((144, y), (212, y)), ink, 3),
            Polygon(((224, y), (208, y - 9), (208, y + 9)), ink),
            Text(280, y, value, 22, ink, bold=True, code=True),
        ]
    return Picture(360, 170, tuple(shapes), '{"whale": "B7", "crab": "E2"}')
