"""A grid with its indexes, and the game's flowchart. Their words are code, so they suit all."""

from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Line, Picture, Polygon, Rect, Shape, Text


def indexes(palette: Palette = SCREEN) -> Picture:
    shapes: list[Shape] = []
    for row in range(2):
        y = 6 + 62 * row
        shapes.append(Text(4, y + 28, f"sea[{row}]", 16, palette.ink, "start", True, True))
        for column in range(3):
            x = 76 + 104 * column
            shapes.append(Rect(x, y, 104, 56, palette.water, palette.water_line, 2))
            shapes.append(Text(x + 52, y + 28, f"sea[{row}][{column}]", 16, palette.ink, code=True))
    return Picture(394, 130, tuple(shapes), "sea[0][0] sea[0][1] sea[0][2] / sea[1][0] …")


def game_loop(palette: Palette = SCREEN) -> Picture:
    ink, test = palette.ink, "count_hits(sea) < len(fleet)"

    def box(x: float, y: float, text: str, half: float = 62) -> list[Shape]:
        plate = Rect(x - half, y - 17, 2 * half, 34, palette.paper, ink, 1.5, 6)
        return [plate, Text(x, y, text, 15, ink, code=True)]

    def arrow(*points: tuple[float, float]) -> list[Shape]:
        (x0, y0), (x, y) = points[-2:]
        dx, dy = (x > x0) - (x < x0), (y > y0) - (y < y0)
        head = [(x - 9 * dx + 5 * dy * side, y - 9 * dy + 5 * dx * side) for side in (1, -1)]
        return [Line(points, ink, 1.5), Polygon(((x, y), *head), ink)]

    corners = ((4, 84), (26, 62), (294, 62), (316, 84), (294, 106), (26, 106))
    shapes = [
        *box(160, 20, "sea = new_sea(5)", 90),
        *arrow((160, 37), (160, 61)),
        Polygon(corners, palette.accent, ink, 1.5),
        Text(160, 84, test, 15, ink, code=True),
        *arrow((316, 84), (376, 84)),
        Text(344, 72, "False", 13, ink, code=True),
        *box(440, 84, "★ ★ ★"),
        *arrow((66, 106), (66, 142)),
        Text(92, 122, "True", 13, ink, code=True),
        *box(66, 160, "show(sea)"),
        *arrow((128, 160), (156, 160)),
        *box(219, 160, "input(…)"),
        *arrow((281, 160), (309, 160)),
        *box(372, 160, "fire(…)"),
        *arrow((372, 143), (372, 126), (260, 126), (260, 107)),
    ]
    said = f"sea = new_sea(5) → while {test}: show(sea) → input(…) → fire(…)"
    return Picture(506, 180, tuple(shapes), said)
