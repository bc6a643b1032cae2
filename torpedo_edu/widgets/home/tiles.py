"""The home screen's tiles: a few words and a picture for each page."""

from collections.abc import Callable

from torpedo_edu.language import _
from torpedo_edu.pictures.dice import die_picture, plain_die_picture
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.sea import grid_picture, mark_picture, submarine_picture
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Rect, Shape, Text
from torpedo_edu.pictures.space import (
    asteroid_picture,
    earth_picture,
    flight_picture,
    ship_picture,
    wall_picture,
)
from torpedo_edu.spaceship import World, fly
from torpedo_edu.submarines import Fleet
from torpedo_edu.submarines.ocean import shot_at

SIDE = 120
GAMES = ("torpedo", "space")
MORE = ("free-play", "missions", "puzzles", "arena", "class", "lab")
DESK = ("first-lesson", "course", "print", "class-view", "table")


def tiles() -> dict[str, tuple[str, str, Callable[[], Picture]]]:
    """By the page's id: its name, what it is for, and what draws its picture."""
    return {
        "torpedo": (_("Torpedo"), _("Hide your fleet, and sink theirs"), _sea),
        "space": (_("Space Heroes"), _("Program your ship with dice"), _space),
        "free-play": (_("Free play"), _("Build a world, and fly in it"), _world),
        "missions": (_("Missions"), _("Design one for a classmate"), _mission),
        "puzzles": (_("Puzzles"), _("Try your answer from paper"), lambda: _paper("?")),
        "arena": (_("Bot arena"), _("Write a bot, and measure it"), _robot),
        "class": (_("Our class"), _("Play with your classmates"), _ships),
        "lab": (_("Difficulty lab"), _("How hard should the game be?"), _chart),
        "first-lesson": (
            _("Your first lesson"),
            _("From nothing to teaching"),
            lambda: _paper("1"),
        ),
        "course": (_("My course"), _("Choose lessons and tasks"), _route),
        "print": (_("Print"), _("Games, worksheets and keys"), _printer),
        "class-view": (_("My class"), _("Who is stuck, duels and hand-ins"), _ships),
        "table": (_("On the table"), _("Follow a paper game on the projector"), _dice),
    }


def craft(in_space: bool) -> Picture:
    """What a pupil travels in."""
    return ship_picture(heading="east") if in_space else submarine_picture(2)


def _sea() -> Picture:
    fleet = Fleet.parse("B2-F2 I4-I7 B5-B7 E9-G9 E5-F5 I1-J1 B10")
    ocean = shot_at(fleet, ["D7", "E5", "F5", "H3", "C2", "D2", "A9"])
    return grid_picture(10, fleet.submarines, ocean.view)


def _space() -> Picture:
    world = World(["A1 east", "F6 west"], ["C1", "C3", "E4", "B5"], big_asteroids=["F2"])
    return flight_picture(fly(world, "F F R F F"))


def _world() -> Picture:
    return _square(
        SCREEN.space,
        _at(earth_picture(), 86, 34, 58),
        _at(asteroid_picture(), 26, 28, 40),
        _at(asteroid_picture(), 94, 94, 34),
        _at(craft(True), 42, 82, 72),
    )


def _route() -> Picture:
    places = ((28, 88), (52, 34), (92, 72))
    stops = zip(places, SCREEN.ships, "123", strict=False)
    shapes: list[Shape] = [Line(places, SCREEN.on_space, 3, (5, 5))]
    for (x, y), colour, number in stops:
        shapes += [Circle(x, y, 18, colour), Text(x, y, number, 22, SCREEN.ink, bold=True)]
    return _square(SCREEN.space, *shapes)


def _mission() -> Picture:
    walls = [(20, 20), (60, 20), (60, 60), (20, 100)]
    return _square(
        SCREEN.space,
        *(_at(wall_picture(), *at, 38) for at in walls),
        _at(ship_picture(heading="south"), 20, 60, 40),
        _at(asteroid_picture(), 98, 98, 34),
        _at(earth_picture(), 100, 22, 38),
    )


def _ships() -> Picture:
    places = [(34, 34), (86, 34), (34, 86), (86, 86)]
    return _square(SCREEN.space, *(_at(ship_picture(n), *at, 56) for n, at in enumerate(places)))


def _paper(sign: str) -> Picture:
    return _square(
        SCREEN.land,
        Rect(26, 14, 68, 92, SCREEN.paper, SCREEN.ink, 3, 6),
        Text(60, 46, sign, 48, SCREEN.ink, bold=True),
        _at(mark_picture("miss"), 46, 87, 24),
        _at(mark_picture("hit"), 74, 87, 24),
    )


def _robot() -> Picture:
    return _square(
        SCREEN.ocean,
        Line(((60, 22), (60, 42)), SCREEN.ink, 4),
        Circle(60, 21, 8, SCREEN.hit, SCREEN.ink, 3),
        Rect(13, 58, 94, 22, SCREEN.paper, SCREEN.ink, 3, 6),
        Rect(22, 38, 76, 64, SCREEN.hull, SCREEN.ink, 3, 16),
        *(Circle(x, 63, 11, SCREEN.paper, SCREEN.ink, 3) for x in (44, 76)),
        *(Circle(x, 63, 4, SCREEN.ink) for x in (46, 78)),
        Rect(43, 83, 34, 8, SCREEN.ink, radius=4),
    )


def _chart() -> Picture:
    bars = zip((30, 58, 80, 46), SCREEN.ships, strict=True)
    return _square(
        SCREEN.right,
        *(
            Rect(17 + 22 * at, 100 - height, 20, height, colour, SCREEN.ink, 2.5, 4)
            for at, (height, colour) in enumerate(bars)
        ),
    )


def _printer() -> Picture:
    return _square(
        SCREEN.ocean,
        Rect(36, 16, 48, 34, SCREEN.paper, SCREEN.ink, 3, 3),
        Rect(16, 42, 88, 42, SCREEN.hull, SCREEN.ink, 3, 10),
        Rect(32, 66, 56, 40, SCREEN.paper, SCREEN.ink, 3, 3),
        _at(submarine_picture(2), 60, 86, 46),
    )


def _dice() -> Picture:
    dice = [*map(die_picture, "FRL"), plain_die_picture(3)]
    places = [(36, 36), (84, 36), (36, 84), (84, 84)]
    return _square(SCREEN.space, *(_at(d, *at, 42) for d, at in zip(dice, places, strict=True)))


def _square(colour: str, *shapes: Shape) -> Picture:
    return Picture(SIDE, SIDE, (Rect(0, 0, SIDE, SIDE, colour), *shapes))


def _at(picture: Picture, x: float, y: float, width: float) -> Shape:
    """With its middle there."""
    scale = width / picture.width
    return Group(picture.shapes, x - width / 2, y - scale * picture.height / 2, scale=scale)
