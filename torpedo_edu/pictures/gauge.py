"""The fuel track of Space Heroes."""

from torpedo_edu.language import _
from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.palette import SCREEN, Palette
from torpedo_edu.pictures.shapes import Circle, Group, Picture, Rect, Shape, Text

WIDTH, LEFT = 380, 36
NUMBER_ROOM = 25  # two digits, and a clear gap


def fuel_picture(fuel: int, full: int = 11, palette: Palette = SCREEN, burnt: int = 0) -> Picture:
    """A track from 0 to `full` with the marker at `fuel`, and beside it the `burnt` fuel dice."""
    length = WIDTH - LEFT - 2
    pitch = (length - 30) / max(full, 1)
    place = [LEFT + 15 + at * pitch for at in range(max(full, fuel + burnt) + 1)]
    x, tank = place[fuel], palette.accent if palette.mono else "#ffe19a"
    shapes: list[Shape] = [
        Group(sprites.pump(palette.fuel, palette.paper), 17, 18),
        Rect(LEFT, 5, length, 26, palette.paper, radius=13),
        Rect(LEFT, 5, x - LEFT + 10, 26, tank, radius=13),
        Rect(LEFT, 5, length, 26, None, palette.ink, 1.5, 13),
    ]
    dice = [x + max(pitch, 26) * die for die in range(1, burnt + 1)]
    dice = [at for at in dice if at < WIDTH - 12]
    every = next((step for step in (1, 2, 5, 10) if step * pitch >= NUMBER_ROOM), full)
    shapes += [
        Text(place[at], 18, str(at), 13, palette.ink)
        for at in range(0, full + 1, every)
        if all(abs(place[at] - taken) >= NUMBER_ROOM for taken in (x, *dice))
    ]
    face = Group(sprites.pump(palette.paper, palette.fuel), scale=0.55)
    shapes += [Group((Rect(-11, -11, 22, 22, palette.fuel, radius=5), face), at, 18) for at in dice]
    shapes += [
        Circle(x, 18, 15, palette.ink),
        Text(x, 18, str(fuel), 15, palette.paper, bold=True),
    ]
    words = _("Fuel: {fuel} of {full}").format(fuel=fuel, full=full)
    return Picture(WIDTH, 36, tuple(shapes), words)
