"""The sea from the side, with its depths. It has no words, so it suits every language."""

from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.sea import submarine_picture
from torpedo_edu.pictures.shapes import Circle, Line, Picture, Polygon, Rect, Text

SURFACE, METRE = 44, 11


def gauge(palette: Palette = SCREEN) -> Picture:
    ink, boat = palette.ink, submarine_picture(3, palette)
    shapes = [
        Rect(50, SURFACE, 270, 21 * METRE, palette.water, palette.water_line, 2, 6),
        Polygon(((120, 26), (220, 26), (204, SURFACE + 6), (134, SURFACE + 6)), ink),
        Rect(150, 10, 34, 17, palette.accent, ink, 2, 3),
        Line(((200, SURFACE + 12), (200, 112)), ink, 2),
        Circle(200, 124, 10, palette.accent, ink, 2),
        boat.at(130, 190, 140 / boat.width),
    ]
    for depth in range(1, 21):
        y, named = SURFACE + depth * METRE, depth == 1 or depth % 5 == 0
        shapes.append(Line(((50, y), (68 if named else 58, y)), ink, 2 if named else 1))
        if named:
            shapes.append(Text(42, y, str(depth), 18, ink, "end", bold=True))
    return Picture(326, 280, tuple(shapes), "1 … 20")
