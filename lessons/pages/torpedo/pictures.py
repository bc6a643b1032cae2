"""The rules of Torpedo in pictures."""

from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.sea import dock_picture, grid_picture, mark_picture
from torpedo_edu.pictures.sea_scenes import preview_shape, title_picture
from torpedo_edu.pictures.shapes import Picture, Rect, Text, beside
from torpedo_edu.submarines import Fleet, Mark, View
from torpedo_edu.submarines.ocean import shot_at

FLEET = Fleet.parse("B2-F2 I2-I5 B5-B7 E9-G9 E5-F5 I8-I9 B10")


def title() -> Picture:
    return title_picture(_("Torpedo"), 800, 150)


def fleet() -> Picture:
    return beside([dock_picture(FLEET.rules.fleet), grid_picture(submarines=FLEET)]).scaled(0.8)


def touching() -> Picture:
    cases = [(Cell(2, 4), True), (Cell(2, 3), False), (Cell(4, 3), False)]
    grids = [
        grid_picture(5, "A2-C2").plus(preview_shape(5, start, 2, True, allowed))
        for start, allowed in cases
    ]
    return beside(grids, 30).scaled(0.55)


def battle() -> Picture:
    theirs, mine = _view(FLEET, "D2 H7 B10"), _view(Fleet.random(3), "A1 B2 C2 D2 G7 E5")
    own = grid_picture(submarines=FLEET, view=theirs)
    return beside([own, grid_picture(view=mine, selected="H7")]).scaled(0.8)


def marks() -> Picture:
    return beside(map(_labelled, Mark))


def _view(target: Fleet, shots: str) -> View:
    return shot_at(target, shots.split()).view


def _labelled(mark: Mark) -> Picture:
    shapes = (
        Rect(0, 0, 190, 66, SCREEN.card, radius=10),
        mark_picture(mark).at(6, 6, 1.5),
        Text(70, 33, mark.word, 17, SCREEN.ink, "start", bold=True),
    )
    return Picture(190, 66, shapes, mark.word)
