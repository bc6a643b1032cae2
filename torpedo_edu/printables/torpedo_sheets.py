"""Torpedo's play sheet: half a page for each player."""

from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.pdf import text_width
from torpedo_edu.pictures.sea import MARGIN, SIDE, WATER, grid_picture, mark_picture
from torpedo_edu.pictures.sea import submarine_picture as submarine
from torpedo_edu.pictures.shapes import Circle, Line, Picture, Rect, Shape, Text
from torpedo_edu.printables.layout import HAIR, WIDTH, banner, centred, label, twice
from torpedo_edu.submarines import Mark, Rules

_SCALE = 0.245
_WATER, _INSET = WATER * _SCALE, MARGIN * _SCALE
_RIGHT = WIDTH - SIDE * _SCALE
_TOP, _FOOT = 16.5, 105
_FLEET = Rules().fleet


def play_sheet(palette: Palette) -> list[Picture]:
    ink, name, grid = palette.ink, _("Name:"), grid_picture(palette=palette)
    shapes: list[Shape] = [
        banner(_("Torpedo"), _("Play sheet"), palette, 100),
        Text(_RIGHT + _INSET, 6.6, name, 3.2, ink, "start"),
        Line(((_RIGHT + _INSET + text_width(name, 3.2) + 1, 8), (WIDTH - 1, 8)), ink, HAIR),
    ]
    captions = _("My fleet, and the shots at it"), _("The other fleet, and my shots")
    for left, caption in zip((0, _RIGHT), captions, strict=True):
        middle = left + _INSET + _WATER / 2
        shapes += [
            grid.at(left, _TOP, _SCALE),
            label(middle, 14.3, caption, 3.4, ink, _WATER, bold=True),
        ]
    return [twice([*shapes, *_dock(palette), *_marks(palette), *_tally(palette)], palette)]


def _dock(palette: Palette) -> list[Shape]:
    ink, cell = palette.ink, 4.7
    shapes: list[Shape] = [
        Rect(_INSET, _FOOT + 1.5, _WATER, 14.2, None, palette.water_line, 0.3, 2),
    ]
    words = _("Dock: tick each one that you have drawn")
    caption = label(_INSET + 4, _FOOT + 1.3, words, 2.7, ink, _WATER - 8, "start", bold=True)
    plate = text_width(words, caption.size, bold=True) + 2
    shapes += [Rect(_INSET + 3, _FOOT, plate, 3, palette.paper), caption]
    for row, lengths in enumerate((_FLEET[:3], _FLEET[3:])):
        x, y = _INSET + 2.5, _FOOT + 6.4 + 5.6 * row
        for length in lengths:
            shapes += [
                Rect(x, y - 1.6, 3.8, 3.8, None, ink, HAIR, 0.6),
                Text(x + 1.9, y + 0.3, str(length), 2.7, ink, bold=True),
                centred(submarine(length, palette), x + 4.3 + cell * length / 2, y, cell * length),
            ]
            x += cell * length + (6.6, 9.2)[row]
    return shapes


def _marks(palette: Palette) -> list[Shape]:
    shapes: list[Shape] = []
    for at, mark in enumerate((Mark.MISS, Mark.HIT, Mark.SUNK)):
        x, y = _RIGHT + _INSET + at * 28, _FOOT + 3.6
        shapes += [
            centred(mark_picture(mark, palette), x + 3.5, y, 7),
            label(x + 8, y, mark.word, 3.2, palette.ink, 18, "start", bold=True),
        ]
    return shapes


def _tally(palette: Palette) -> list[Shape]:
    left, y = _RIGHT + _INSET, _FOOT + 12.4
    shapes: list[Shape] = [label(left, y, _("I have sunk:"), 3, palette.ink, 27, "start")]
    for at, length in enumerate(_FLEET):
        x = left + 31.5 + 7.7 * at
        shapes += [
            Circle(x, y, 3, None, palette.water_line, 0.3),
            Text(x, y, str(length), 3.2, palette.ink, bold=True),
        ]
    return shapes
