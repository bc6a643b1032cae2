"""Torpedo's play sheet: half a page for each player, for the whole game or a lesson's own."""

from torpedo_edu.errors import RuleError
from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.pdf import text_width
from torpedo_edu.pictures.sea import MARGIN, SIDE, WATER, grid_picture, mark_picture
from torpedo_edu.pictures.sea import submarine_picture as submarine
from torpedo_edu.pictures.shapes import Circle, Line, Picture, Rect, Shape, Text
from torpedo_edu.printables.layout import HAIR, WIDTH, banner, centred, label, paragraph, twice
from torpedo_edu.printables.puzzles.figures import sea
from torpedo_edu.submarines import Mark, Rules
from torpedo_edu.submarines.rules import CLASSIC

_SCALE = 0.245
_WATER, _INSET = WATER * _SCALE, MARGIN * _SCALE
_RIGHT = WIDTH - SIDE * _SCALE
_TOP, _FOOT = 16.5, 105
_MARKS = Mark.MISS, Mark.HIT, Mark.SUNK
# A game on a small sea is soon over, so its sheet holds several.
SMALL_SEA, GAMES, _SMALL_SIDE = 6, 3, 49


def play_sheet(palette: Palette, rules: Rules = CLASSIC) -> list[Picture]:
    ink, name, left = palette.ink, _("Name:"), _RIGHT + _INSET
    shapes: list[Shape] = [
        banner(_("Torpedo"), title_of(rules), palette, 100),
        Text(left, 6.6, name, 3.2, ink, "start"),
        Line(((left + text_width(name, 3.2) + 1, 8), (WIDTH - 1, 8)), ink, HAIR),
    ]
    games = _short_games if rules.size <= SMALL_SEA else _one_game
    return [twice(shapes + games(rules, palette), palette)]


def title_of(rules: Rules) -> str:
    """Such as "Play sheet 6×6 (3, 2)"."""
    own = f" {rules.size}×{rules.size} ({', '.join(map(str, rules.fleet))})"
    return _("Play sheet") + own * (rules != CLASSIC)


def checked(rules: Rules) -> Rules:
    """The rules, if a sheet's dock has room for their fleet: no more than the whole game's."""
    if len(rules.fleet) > len(CLASSIC.fleet) or sum(rules.fleet) > sum(CLASSIC.fleet):
        message = _("A play sheet has room for {count} submarines, of {cells} cells in all.")
        said = message.format(count=len(CLASSIC.fleet), cells=sum(CLASSIC.fleet))
        raise RuleError("too_crowded", said)
    return rules


def _captions() -> tuple[str, str]:
    return _("My fleet, and the shots at it"), _("The other fleet, and my shots")


def _one_game(rules: Rules, palette: Palette) -> list[Shape]:
    ink, grid, shapes = palette.ink, grid_picture(rules.size, palette=palette), list[Shape]()
    for left, caption in zip((0, _RIGHT), _captions(), strict=True):
        middle = left + _INSET + _WATER / 2
        shapes += [
            grid.at(left, _TOP, _SCALE),
            label(middle, 14.3, caption, 3.4, ink, _WATER, bold=True),
        ]
    for at, mark in enumerate(_MARKS):
        shapes += _mark(mark, _RIGHT + _INSET + at * 28, _FOOT + 3.6, palette)
    return shapes + _dock(rules.fleet, palette) + _tally(rules.fleet, palette)


def _short_games(rules: Rules, palette: Palette) -> list[Shape]:
    """A column for each game, and the fleet and the marks beside them."""
    ink, grid, shapes = palette.ink, sea(rules.size, palette, side=_SMALL_SIDE), list[Shape]()
    left = GAMES * (_SMALL_SIDE + 1.5) + 3
    for top, caption in zip((17, 71.5), _captions(), strict=True):
        shapes.append(label(3.3, top - 2.6, caption, 3.4, ink, left, "start", bold=True))
        for game in range(GAMES):
            shapes.append(grid.at(game * (_SMALL_SIDE + 1.5), top))
    room = WIDTH - left
    shapes.append(label(left, 14.4, _("Dock"), 3.4, ink, room, "start", bold=True))
    for at, length in enumerate(rules.fleet):
        cell, y = min(7, (room - 5) / rules.fleet[0]), 23 + 7 * at
        shapes += [
            Text(left, y, str(length), 3.4, ink, "start", bold=True),
            centred(submarine(length, palette), left + 4 + cell * length / 2, y, cell * length),
        ]
    for at, mark in enumerate(_MARKS):
        shapes += _mark(mark, left, 78.5 + 9 * at, palette)
    return [*shapes, paragraph(_("A column for each game."), 3, ink, room).at(left, 106)]


def _dock(fleet: tuple[int, ...], palette: Palette) -> list[Shape]:
    ink = palette.ink
    shapes: list[Shape] = [
        Rect(_INSET, _FOOT + 1.5, _WATER, 14.2, None, palette.water_line, 0.3, 2),
    ]
    words = _("Dock: tick each one that you have drawn")
    caption = label(_INSET + 4, _FOOT + 1.3, words, 2.7, ink, _WATER - 8, "start", bold=True)
    plate = text_width(words, caption.size, bold=True) + 2
    shapes += [Rect(_INSET + 3, _FOOT, plate, 3, palette.paper), caption]
    rows = list(filter(None, (fleet[:3], fleet[3:])))
    cell = min(4.7, *((_WATER - 3 - 6.6 * len(row)) / sum(row) for row in rows))
    for at, lengths in enumerate(rows):
        x, y = _INSET + 2.5, _FOOT + 9.2 + 5.6 * (at - (len(rows) - 1) / 2)
        gap = min(9.2, (_WATER - 3 - cell * sum(lengths)) / len(lengths))
        for length in lengths:
            shapes += [
                Rect(x, y - 1.6, 3.8, 3.8, None, ink, HAIR, 0.6),
                Text(x + 1.9, y + 0.3, str(length), 2.7, ink, bold=True),
                centred(submarine(length, palette), x + 4.3 + cell * length / 2, y, cell * length),
            ]
            x += cell * length + gap
    return shapes


def _mark(mark: Mark, x: float, y: float, palette: Palette) -> list[Shape]:
    return [
        centred(mark_picture(mark, palette), x + 3.5, y, 7),
        label(x + 8, y, mark.word, 3.2, palette.ink, 18, "start", bold=True),
    ]


def _tally(fleet: tuple[int, ...], palette: Palette) -> list[Shape]:
    left, y = _RIGHT + _INSET, _FOOT + 12.4
    shapes: list[Shape] = [label(left, y, _("I have sunk:"), 3, palette.ink, 27, "start")]
    for at, length in enumerate(fleet):
        x = left + 31.5 + 7.7 * at
        shapes += [
            Circle(x, y, 3, None, palette.water_line, 0.3),
            Text(x, y, str(length), 3.2, palette.ink, bold=True),
        ]
    return shapes
