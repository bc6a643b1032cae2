"""Variables as labelled boxes, and rolls as piles of fuel dice."""

from torpedo_edu.pictures.dice import dice_picture, die_picture
from torpedo_edu.pictures.gauge import fuel_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Picture, Rect, Shape, Text, beside, stacked

PITCH = 42


def marker_and_box(palette: Palette) -> Picture:
    return beside([fuel_picture(11, palette=palette), _box("fuel", "11", palette)], 24)


def two_rolls(palette: Palette) -> Picture:
    track = fuel_picture(11, palette=palette)
    rolls = ["fuel fuel F F F R R L P P", "fuel fuel fuel F F F R L L P"]
    rows = [dice_picture(roll, palette) for roll in rolls]
    return stacked([track, *(row.scaled(track.width / row.width) for row in rows)])


def two_boxes(palette: Palette) -> Picture:
    return beside([_box("fuel", "10", palette), _box("spare", "?", palette)])


def two_burnt(palette: Palette) -> Picture:
    return fuel_picture(9, palette=palette, burnt=2)


def four_rolls(palette: Palette) -> Picture:
    return _piles("rolls", [2, 0, 3, 1], die_picture("fuel", palette), palette)


def whole_game(palette: Palette) -> Picture:
    return _piles("rolls", [2, 1, 3, 0, 2, 1, 2], die_picture("fuel", palette), palette)


def five_games(palette: Palette) -> Picture:
    brick = Picture(34, 12, (Rect(1, 1, 32, 10, palette.accent, palette.ink, 1, 2),))
    return _piles("games", [7, 5, 9, 6, 8], brick, palette)


def _box(name: str, value: str, palette: Palette) -> Picture:
    shapes = (
        Rect(1, 1, 98, 98, palette.paper, palette.ink, 2, 10),
        Rect(1, 1, 98, 30, palette.ink, radius=10),
        Text(50, 16, name, 18, palette.paper, bold=True, code=True),
        Text(50, 65, value, 36, palette.ink, bold=True),
    )
    return Picture(100, 100, shapes, f"{name} = {value}")


def _piles(name: str, counts: list[int], piece: Picture, palette: Palette) -> Picture:
    piece = piece.scaled(34 / piece.width)
    storey = piece.height + 2
    floor, width = 40 + max(counts) * storey, 24 + PITCH * len(counts)
    shapes: list[Shape] = [
        Rect(1, 1, width - 2, floor + 36, palette.paper, palette.ink, 1.5, 10),
        Text(width / 2, 19, name, 18, palette.ink, bold=True, code=True),
    ]
    for place, count in enumerate(counts):
        left = 16 + PITCH * place
        shapes += [piece.at(left, floor - storey * (level + 1)) for level in range(count)]
        shapes.append(Text(left + 17, floor + 18, str(count), 20, palette.ink, bold=True))
    return Picture(width, floor + 38, tuple(shapes), f"{name} = {counts}")
