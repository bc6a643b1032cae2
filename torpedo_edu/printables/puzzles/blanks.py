"""Working areas that need no key."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from torpedo_edu.language import _
from torpedo_edu.pictures.palette import Palette
from torpedo_edu.pictures.shapes import Line, Picture, beside
from torpedo_edu.printables.puzzles import figures
from torpedo_edu.printables.puzzles.conditions import ROCK_CARDS, WALL_CARDS, IfCard
from torpedo_edu.printables.puzzles.scores import histogram_picture
from torpedo_edu.spaceship.board import MAX_SIZE, MIN_SIZE, SIZE, Board

WIDE = 680


class Blank(NamedTuple):
    """`draw` takes a number, which an author may choose from `numbers`."""

    draw: Callable[[int, Palette], Picture]
    usual: int
    numbers: range


def _board(slots: int, palette: Palette) -> Picture:
    return figures.card(
        figures.space(None, palette), figures.slots(slots, palette, 3 if slots <= 15 else 4)
    )


def _tray_board(_number: int, palette: Palette) -> Picture:
    return figures.card(figures.space(None, palette), figures.program(None, palette))


def _training(size: int, palette: Palette) -> Picture:
    return figures.space(None, palette, side=figures.CARD - 40, empty=Board(size))


def _lines(width: float, count: int, palette: Palette) -> Picture:
    return figures.blanks([""] * count, palette, width)


def _tally(count: int, palette: Palette) -> Picture:
    rows = [["", _("Tally"), _("Total")], *[["", "", ""]] * count]
    return figures.table(rows, (100, 172, 56), palette, 26)


def _if_cards(count: int, palette: Palette) -> Picture:
    cards = [*WALL_CARDS, ROCK_CARDS[0], IfCard(False, None, None), IfCard(True, None, None)]
    framed = []
    for card in cards[:count]:
        picture = card.picture(palette)
        right, bottom = picture.width + 16, picture.height + 16
        corners = ((0, 0), (right, 0), (right, bottom), (0, bottom), (0, 0))
        cut = Line(corners, palette.faint_ink, 0.7, (4, 4))
        framed.append(Picture(right, bottom, (cut, picture.at(8, 8)), picture.description))
    return beside(framed, 6)


BLANKS = {
    "grid": Blank(partial(figures.sea, side=208), 10, range(4, 11)),
    "board": Blank(_board, 5, range(1, 21)),
    "tray-board": Blank(_tray_board, 5, range(5, 6)),
    "world": Blank(_training, SIZE, range(MIN_SIZE, MAX_SIZE + 1)),
    "lines": Blank(partial(_lines, WIDE), 2, range(1, 13)),
    "short-lines": Blank(partial(_lines, figures.CARD), 4, range(1, 13)),
    "tally": Blank(_tally, 3, range(1, 11)),
    "histogram": Blank(
        partial(histogram_picture, range(20, 110, 10), width=WIDE), 10, range(4, 15)
    ),
    "if-cards": Blank(_if_cards, 5, range(1, 6)),
}
