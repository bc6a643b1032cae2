"""What the games' screens share."""

from html import escape

from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html


def title(heading: str, line: str) -> Html:
    """The strip across the top of a start screen."""
    ships = "".join(to_svg(ship_picture(number, heading="east")) for number in range(4))
    words = f"<div><h2>{escape(heading)}</h2><p>{escape(line)}</p></div>"
    return Html(f'{words}<div aria-hidden="true">{ships}</div>', "space-title")
