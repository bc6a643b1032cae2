"""Space Heroes on one page, with nothing to cut out: the board, the fuel and the rolls."""

from torpedo_edu.language import _
from torpedo_edu.pictures import sprites
from torpedo_edu.pictures.dice import die_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Shape, Text, stacked
from torpedo_edu.pictures.space import asteroid_picture
from torpedo_edu.printables.layout import HAIR, WIDTH, banner, centred, label, page, paragraph
from torpedo_edu.printables.space_cards import DECK, ReadyRoll, deck
from torpedo_edu.printables.space_pieces import compass, starting_board
from torpedo_edu.spaceship.rules import CLASSIC

_BOARD_SCALE, _PANEL = 0.335, 131
_FUEL, _ROLLS, _ROW, _DIE = 148, 164, 7.1, 6.6


def play_mat(palette: Palette, seed: int) -> list[Picture]:
    """Nobody writes on it, so one serves a table for the whole course."""
    ink, half = palette.ink, DECK // 2
    hint = _("Rolls: point at one with your eyes shut. After that, take the next each turn.")
    rolls = [
        Group(_roll(at + 1, roll, palette), at // half * (WIDTH / 2 + 2), _ROLLS + at % half * _ROW)
        for at, roll in enumerate(deck(seed))
    ]
    return [
        page(
            banner(_("Space Heroes"), _("Play mat"), palette),
            starting_board(palette).at(0, 11.5, _BOARD_SCALE),
            _how_to_play(palette).at(_PANEL, 14),
            Group(compass(palette), 172, _FUEL - 2.5, scale=0.85),
            *_fuel_track(palette),
            label(0, _ROLLS - 3.2, hint, 3.1, ink, WIDTH, "start", bold=True),
            *rolls,
        )
    ]


def _how_to_play(palette: Palette) -> Picture:
    start = _(
        "A pen cap is a ship: its tip is the nose. Coins are asteroids and the fuel marker. "
        "Begin with the asteroids of any two rolls."
    )
    steps = [
        _("1. Take a roll, and land its asteroid."),
        _("2. Lower the fuel by one for each fuel symbol."),
        _(
            "3. On scrap paper, write up to five of its dice in a row. "
            "For P, write a tray of up to three."
        ),
        _(
            "4. Fly, die by die. Collect each asteroid that you fly onto. "
            "The edge or a ship stops you."
        ),
    ]
    end = _("Fuel: the marker starts at {fuel}. At 0 the game ends.").format(fuel=CLASSIC.fuel)
    ink, room = palette.ink, WIDTH - _PANEL
    parts = [paragraph(start, 3.3, ink, room), paragraph(_("Your turn"), 3.8, ink, room, bold=True)]
    parts += [paragraph(step, 3.3, ink, room) for step in steps]
    return stacked([*parts, paragraph(end, 3.3, ink, room, bold=True)], 2.6)


def _fuel_track(palette: Palette) -> list[Shape]:
    def place(fuel: int) -> float:
        return 15 + 12.6 * fuel

    shapes: list[Shape] = [
        Group(sprites.pump(palette.fuel, palette.paper), 4, _FUEL, scale=0.22),
        Line(((place(0), _FUEL), (place(CLASSIC.fuel), _FUEL)), palette.space_line, 1.4),
    ]
    for fuel in range(CLASSIC.fuel + 1):
        fill = palette.accent if fuel == CLASSIC.fuel else palette.paper
        ink = palette.ink if fuel else palette.fuel
        shapes += [
            Circle(place(fuel), _FUEL, 5.7, fill, ink, 0.9 if fuel in (0, CLASSIC.fuel) else 0.45),
            Text(place(fuel), _FUEL, str(fuel), 4.8, ink, bold=True),
        ]
    return shapes


def _roll(number: int, roll: ReadyRoll, palette: Palette) -> tuple[Shape, ...]:
    y = _ROW / 2
    return (
        Line(((0.2, 0), (WIDTH / 2 - 2.2, 0)), palette.faint_ink, HAIR),
        Text(5, y, str(number), 3.2, palette.faint_ink, "end", bold=True),
        *(
            centred(die_picture(die, palette), 10 + at * (_DIE + 0.1), y, _DIE)
            for at, die in enumerate(roll.dice)
        ),
        centred(asteroid_picture(palette), 79, y, 5.5),
        Text(82.5, y, roll.asteroid, 4, palette.ink, "start", bold=True),
    )
