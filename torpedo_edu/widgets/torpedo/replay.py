"""One fleet under fire, shot by shot."""

from collections.abc import Iterable

from torpedo_edu.arena.standpoint import last_shot, result
from torpedo_edu.grid import parse_cells
from torpedo_edu.language import _
from torpedo_edu.pictures.sea import grid_picture
from torpedo_edu.submarines import Fleet, Ocean
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface
from torpedo_edu.widgets.torpedo.timeline import Timeline


def replay(fleet: Fleet | str, shots: Iterable[str] | str) -> Screen:
    """A screen that plays these shots at this fleet. It opens on the last one."""
    ocean = Ocean(fleet)
    views = [ocean.view]
    for cell in parse_cells(shots):
        ocean.fire(cell)
        views.append(ocean.view)
    screen = Screen("torpedo-replay", "torpedo-status")
    surface = Surface(grid_picture(ocean.rules.size), "torpedo-ocean")

    def show(number: int) -> None:
        view = views[number]
        cell = last_shot(view)
        surface.show(grid_picture(view.size, ocean.fleet, view, last=cell))
        message = _("Shot {number}: {result}") if cell else _("Before the first shot.")
        screen.status.say(message.format(number=number, result=cell and result(cell, view[cell])))

    screen.show(surface, Timeline(screen, len(ocean.shots), show, start=len(ocean.shots)))
    show(len(ocean.shots))
    return screen
