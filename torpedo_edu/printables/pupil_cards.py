"""The cards with which pupils sign in to their class: ten to a sheet."""

from collections.abc import Sequence

from torpedo_edu.language import _
from torpedo_edu.pictures import pdf, space
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.sea import submarine_picture
from torpedo_edu.pictures.shapes import Group, Line, Rect, Shape, Text
from torpedo_edu.printables.certificate import can_print
from torpedo_edu.printables.layout import (
    HEIGHT,
    WIDTH,
    centred,
    label,
    outlined,
    page,
    paragraph,
    sheet_pdf,
)
from torpedo_edu.printables.paper import Paper

COLUMNS, ROWS = 2, 5
_WIDTH, _HEIGHT, _EDGE = (WIDTH - 1) / COLUMNS, (HEIGHT - 1) / ROWS, 6


def cards_pdf(cards: Sequence[tuple[str, str]], address: str, paper: Paper) -> bytes:
    """Each card is a name and a secret. Without an `address`, there is a line to write one on."""
    pdf.load_fonts()
    placed = [
        Group(
            tuple(_card(name, secret, address, at, paper.palette)),
            0.5 + _WIDTH * (at % COLUMNS),
            0.5 + _HEIGHT * (at // COLUMNS % ROWS),
        )
        for at, (name, secret) in enumerate(cards)
    ]
    each = COLUMNS * ROWS
    pages = [page(*placed[first : first + each]) for first in range(0, len(placed), each)]
    return sheet_pdf(pages, paper, _("Pupils' cards"))


def _card(name: str, secret: str, address: str, number: int, palette: Palette) -> list[Shape]:
    ink, faint, room = palette.ink, palette.faint_ink, _WIDTH - 2 * _EDGE
    # The names to pick begin with an animal. The rest of the name is enough to sign in.
    name = " ".join(filter(can_print, name.split()))
    warning = _("Your secret opens your work on any device. Show it to nobody.")
    shapes: list[Shape] = [
        outlined(0, 0, _WIDTH, _HEIGHT, palette),
        Text(_EDGE, 6, _("Your name").upper(), 2.4, faint, "start", bold=True),
        label(_EDGE, 11.5, name, 6, ink, room, "start", bold=True)
        if name
        else Line(((_EDGE, 14), (_EDGE + room, 14)), faint, 0.25),
        Text(_EDGE, 18.5, _("Your secret").upper(), 2.4, faint, "start", bold=True),
        Rect(_EDGE, 21, 46, 11.5, None, ink if palette.mono else palette.accent, 0.7, 2.5),
        Text(_EDGE + 23, 26.75, secret, 8.5, ink, bold=True, code=True),
        centred(space.ship_picture(number % 4, palette, "east"), 71, 22.5, 14),
        centred(submarine_picture(3, palette), 71, 32, 24),
        Text(_EDGE, 37.5, address, 4, ink, "start", bold=True, code=True)
        if address
        else Line(((_EDGE, 39), (_EDGE + 46, 39)), faint, 0.25),
        paragraph(warning, 2.4, faint, room).at(_EDGE, 41.2),
    ]
    return shapes
