"""A list as a row of numbered boxes."""

from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.sea import grid_picture
from torpedo_edu.pictures.shapes import Picture, Rect, Shape, Text, stacked
from torpedo_edu.submarines.submarine import parse_submarines

BOX = 60


def numbered_boxes(palette: Palette) -> Picture:
    (submarine,) = parse_submarines("B2-D2")
    shapes: list[Shape] = []
    for index, cell in enumerate(submarine):
        middle = BOX * (index + 0.5)
        shapes += [
            Rect(BOX * index + 2, 2, BOX - 4, 60, palette.paper, palette.ink, 1.5, 6),
            Text(middle, 22, f'"{cell}"', 18, palette.ink, bold=True, code=True),
            Text(middle, 48, f"sub[{index}]", 13, palette.ink, code=True),
        ]
    boxes = Picture(BOX * len(submarine), 64, tuple(shapes), f"sub = {list(submarine)}")
    sea = grid_picture(4, [submarine], palette=palette)
    return stacked([sea.scaled(boxes.width / sea.width), boxes], 8)
