"""How the games' values show themselves in a notebook. Neither game loads the other."""

from typing import TYPE_CHECKING

from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.svg import to_svg

if TYPE_CHECKING:
    from torpedo_edu.spaceship import Flight, Program, World
    from torpedo_edu.submarines import Fleet, View


def picture_of(value: "Fleet | View | World | Flight | Program") -> Picture:
    """The usual picture of a value."""
    if any(kind.__module__.startswith("torpedo_edu.submarines.") for kind in type(value).__mro__):
        from torpedo_edu.pictures.sea import grid_picture
        from torpedo_edu.submarines import Fleet, View

        match value:
            case Fleet():
                return grid_picture(value.rules.size, submarines=value.submarines)
            case View():
                return grid_picture(value.size, view=value)
    from torpedo_edu.pictures import dice, space
    from torpedo_edu.spaceship import Flight, Program, World

    match value:
        case World():
            return space.world_picture(value)
        case Flight():
            return space.flight_picture(value)
        case Program():
            return dice.program_picture(value)
    raise TypeError(type(value).__name__)


def svg_of(value: "Fleet | View | World | Flight | Program") -> str:
    """The same as SVG."""
    return to_svg(picture_of(value))
