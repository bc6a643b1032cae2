"""The banner at the end of a game of Space Heroes."""

from collections.abc import Sequence

from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Rect, Shape

WIDTH, HEIGHT = 540, 124


def end_picture(winners: Sequence[int], palette: Palette = SCREEN) -> Picture:
    """The winners fly home through fireworks. With none, an empty pump drifts far from Earth."""
    shapes: list[Shape] = [Rect(0, 0, WIDTH, HEIGHT, palette.space, radius=12)]
    for star in range(1, 36):
        x, y = 10 + star * 197 % (WIDTH - 20), 10 + star * star * 37 % (HEIGHT - 20)
        if winners and star % 2:
            colour = (*palette.ships, palette.accent)[star % 5]
            shapes.append(Group((sprites.burst(4 + star % 3 * 3, colour, colour),), x, y))
        else:
            shapes.append(Circle(x, y, 1.2, palette.on_space))
    shapes.append(Group(sprites.earth(palette), 468, 64, scale=2 if winners else 1))
    if not winners:
        shapes.append(Group(sprites.pump(palette.big_rock, palette.space), 250, 64, 20, 2.6))
        rocks = ((110, 44), (160, 92), (350, 40))
        shapes += [Group(sprites.rock(palette), x, y, x) for x, y in rocks]
    size = 1.7 if len(winners) < 3 else 1.3
    for at, ship in enumerate(winners):
        x, y = (
            230 + 42 * (len(winners) - 1) - 84 * at,
            64 + (at % 2 * 2 - 1) * 18 * (len(winners) > 1),
        )
        trail = Line(((x - 30 * size - 44, y), (x - 30 * size, y)), palette.ships[ship], 4, (3, 9))
        shapes += [trail, Group(sprites.ship(ship, 90, palette), x, y, scale=size)]
    return Picture(WIDTH, HEIGHT, tuple(shapes))
