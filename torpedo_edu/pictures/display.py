"""How the games' values show themselves in a notebook."""

from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Flight, Program, World
from torpedo_edu.submarines import Fleet, View


def picture_of(value: Fleet | View | World | Flight | Program) -> Picture:
    """The usual picture of a value."""
    from torpedo_edu.pictures import dice, sea, space

    match value:
        case Fleet():
            return sea.grid_picture(value.rules.size, submarines=value.submarines)
        case View():
            return sea.grid_picture(value.size, view=value)
        case World():
            return space.world_picture(value)
        case Flight():
            return space.flight_picture(value)
        case Program():
            return dice.program_picture(value)


def svg_of(value: Fleet | View | World | Flight | Program) -> str:
    """The same as SVG."""
    return to_svg(picture_of(value))
