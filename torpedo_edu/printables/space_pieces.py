"""What lies on a Space Heroes table: the board, the ship cards and the tokens."""

from dataclasses import replace

from torpedo_edu.grid import Heading
from torpedo_edu.language import _
from torpedo_edu.pictures import space, sprites
from torpedo_edu.pictures.dice import die_picture
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Circle, Group, Line, Picture, Polygon, Rect, Shape, Text
from torpedo_edu.printables.dice_nets import DIE
from torpedo_edu.printables.layout import (
    HAIR,
    WIDTH,
    banner,
    centred,
    label,
    outlined,
    page,
    paragraph,
    twice,
)
from torpedo_edu.spaceship.rules import CLASSIC

SLOT = DIE + 3
TOKEN, MARKER = 20, 14
MOST_FUEL = 29
_BOARD_SCALE = 0.47
_STOP, _STOPS_IN_ROW = 15.6, 10
_CARD = 58.5


def board(palette: Palette) -> list[Picture]:
    """The board with its start cells, over the fuel track and a compass."""
    return [
        page(
            banner(_("Space Heroes"), _("Board"), palette),
            starting_board(palette).at(0, 12, _BOARD_SCALE),
            Group(_fuel_track(palette), 0.5, 193),
            Group(compass(palette), 173.5, 224),
        )
    ]


def starting_board(palette: Palette) -> Picture:
    """The empty board, with the ships' start cells."""
    return space.world_picture(None, palette=palette).plus(*_starts(palette))


def ship_cards(palette: Palette) -> list[Picture]:
    """Four cards, whose slots hold a folded die or a smaller ordinary one."""
    cards = [Group(_ship_card(at, palette), 0, 14 + _CARD * at) for at in range(4)]
    return [page(banner(_("Space Heroes"), _("Ship cards"), palette), *cards)]


def tokens(palette: Palette) -> list[Picture]:
    """Two sets. Squares share their edges, so a few straight cuts part them."""
    ink, ships = palette.ink, len(CLASSIC.starts)
    big = centred(space.big_asteroid_picture(palette), 0, 0, TOKEN - 2.5)
    pump = Group(sprites.pump(palette.fuel, palette.paper), scale=0.3)
    damage = Group(sprites.damage(palette), 0, -2, scale=0.5)
    faces: list[tuple[Shape, ...]] = [
        *((centred(space.ship_picture(at, palette), 0, 0, TOKEN - 1.5),) for at in range(ships)),
        *((big, Text(-9, -7.8, name, 2.8, ink, "start", bold=True)) for name in space.BIG_NAMES),
        *[(Circle(0, 0, MARKER / 2, palette.accent, ink, 0.45), pump)] * 2,
        *[(damage, label(0, 6.6, _("damaged"), 2.8, ink, TOKEN - 3))] * ships,
    ]
    across, down = WIDTH // TOKEN, 5
    rock = (centred(space.asteroid_picture(palette), 0, 0, 16),)
    faces += [rock] * (across * down - len(faces))
    shapes: list[Shape] = [banner(_("Space Heroes"), _("Tokens"), palette)]
    for at, face in enumerate(faces):
        x, y = 3 + at % across * TOKEN, 14 + at // across * TOKEN
        shapes += [outlined(x, y, TOKEN, TOKEN, palette), Group(face, x + TOKEN / 2, y + TOKEN / 2)]
    hint = _("One set for one board. Cut along the lines, and keep the pieces in an envelope.")
    return [twice([*shapes, label(3, 118, hint, 3, palette.ink, WIDTH - 6, "start")], palette)]


def _starts(palette: Palette) -> list[Shape]:
    """Pale, so that nobody takes a start for a ship."""
    white = palette.paper
    pale = replace(palette, ink=palette.space_line, ships=(white,) * 4, accent=white, rock=white)
    shapes: list[Shape] = []
    for number, ship in enumerate(CLASSIC.starts):
        x, y = space.centre(ship.cell)
        shapes += [
            centred(space.ship_picture(number, pale, ship.heading), x, y - 4, 38),
            label(x, y + 22, _("start"), 6.5, palette.faint_ink, 50),
        ]
    return shapes


def _fuel_track(palette: Palette) -> tuple[Shape, ...]:
    """It winds, so that one less is always the next stop."""

    def place(fuel: int) -> tuple[float, float]:
        row, at = divmod(fuel, _STOPS_IN_ROW)
        return ((_STOPS_IN_ROW - 1 - at if row % 2 else at) + 0.5) * _STOP, 48.5 - 17 * row

    ink = palette.ink
    words = _("Fuel: the marker starts at {fuel}. At 0 the game ends.").format(fuel=CLASSIC.fuel)
    shapes: list[Shape] = [
        Group(sprites.pump(palette.fuel, palette.paper), 3, 2.5, scale=0.19),
        label(8, 2.8, words, 3.4, ink, WIDTH - 10, "start", bold=True),
        Line(tuple(map(place, range(MOST_FUEL + 1))), palette.space_line, 1.4),
    ]
    for fuel in range(MOST_FUEL + 1):
        usual, (x, y) = fuel <= CLASSIC.fuel, place(fuel)
        fill = palette.accent if fuel == CLASSIC.fuel else palette.paper
        edge = palette.fuel if not fuel else ink if usual else palette.space_line
        weight = 0.9 if fuel in (0, CLASSIC.fuel) else 0.45 if usual else HAIR
        shapes += [
            Circle(x, y, MARKER / 2 - 0.2, fill, edge, weight),
            Text(x, y, str(fuel), 5.2, edge if usual else palette.faint_ink, bold=usual),
        ]
    return tuple(shapes)


def compass(palette: Palette) -> tuple[Shape, ...]:
    shapes: list[Shape] = []
    for at, heading in enumerate(Heading):
        (across, down), fill = heading.offset, palette.paper if at else palette.ink
        needle = Polygon(
            sprites.outline(0, -6.5, 1.6, -1.6, 0, 0, -1.6, -1.6), fill, palette.ink, HAIR
        )
        shapes += [
            Group((needle,), angle=90 * at),
            Text(9.8 * across, 9.5 * down, heading.letter, 3.4, palette.ink, bold=True),
        ]
    return tuple(shapes)


def _ship_card(number: int, palette: Palette) -> tuple[Shape, ...]:
    ink, faint, start = palette.ink, palette.faint_ink, CLASSIC.starts[number]
    left, pitch, tray_top = 36, SLOT + 3, 33
    name = _("Ship {number}").format(number=number + 1)
    where = _("Start: {cell}, {heading}").format(cell=start.cell, heading=start.heading.word)
    shapes: list[Shape] = [
        outlined(0.2, 0, WIDTH - 0.4, _CARD, palette),
        label(18, 8, name, 4.6, ink, 29, bold=True),
        centred(space.ship_picture(number, palette), 18, 29, 28),
        label(18, 50, where, 3, ink, 30),
        label(left, 4.6, _("Slots: they run from left to right"), 3, ink, 115, "start", bold=True),
        Rect(157, 8, 25, 46, None, faint, 0.3, 3),
        label(169.5, 4.6, _("Cargo"), 3, ink, 25, bold=True),
        centred(space.asteroid_picture(palette), 169.5, 31, 10),
    ]
    for at in range(CLASSIC.slots):
        x = left + at * pitch
        shapes += _slot(x, 8, at, ink, palette)
        if at:
            arrow = sprites.outline(x - 2.2, 17, x - 0.7, 18.5, x - 2.2, 20)
            shapes.append(Polygon(arrow, ink))
    tray_left = left + (CLASSIC.slots - CLASSIC.procedure_slots) * pitch
    for at in range(CLASSIC.procedure_slots):
        shapes += _slot(tray_left + at * pitch, tray_top, at, palette.procedure, palette)
    about = paragraph(_("Tray: each P runs all of it."), 3, ink, 27, bold=True)
    middle = tray_top + SLOT / 2
    return (
        *shapes,
        about.at(left, middle - about.height / 2),
        centred(die_picture("P", palette), tray_left - 13, middle, 10),
        Text(tray_left - 4, middle, "=", 5, palette.procedure, bold=True),
    )


def _slot(x: float, y: float, at: int, edge: str, palette: Palette) -> list[Shape]:
    return [
        Rect(x, y, SLOT, SLOT, None, edge, 0.45, 1.5),
        Text(x + SLOT / 2, y + SLOT / 2, str(at + 1), 4, palette.space_line),
    ]
