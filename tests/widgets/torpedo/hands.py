"""Does to a screen what the browser would, by sending it the same messages."""

from torpedo_edu.pictures import sea
from torpedo_edu.widgets.base.controls import family

FLEET = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"


def find(screen, css):
    return next(each for each in family(screen) if css in getattr(each, "_dom_classes", ()))


def click(screen, css):
    find(screen, css).click()


def tell(surface, event, *details):
    surface._listener._handle_custom_msg({"event": event, "details": details}, [])


def at_cell(surface, event, cell, size=10):
    tell(surface, event, *(each / sea.SIDE for each in sea.cell_centre(size, cell)))


def tap(surface, cell, size=10):
    at_cell(surface, "press", cell, size)
    at_cell(surface, "release", cell, size)


def at_berth(dock, event, number, berths=7):
    tell(dock, event, 0.5, (sea.MARGIN + (number + 0.5) * sea.WATER / berths) / sea.SIDE)


def keys(surface, *names):
    for name in names:
        tell(surface, "key", name)


def shoot(game, cell):
    tap(game.part.target, cell, game.duel.rules.size)
    click(game, "torpedo-fire")
