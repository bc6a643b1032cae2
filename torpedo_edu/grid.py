"""Cells and headings. On both boards A1 is at the top left, and north is up."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from string import ascii_uppercase as LETTERS
from typing import NoReturn

from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.language import _, by_precedence, get_language, words
from torpedo_edu.notation import check_number, limited, tidy, without_accents

MAX_ROW = 999_999
# A letter and a number, either way round, with whatever people put between them.
CELL_PATTERN = r"(?:[a-z][\s,;:./_-]{0,5}[0-9]+|[0-9]{1,9}[\s,;:./_-]{0,5}[a-z](?![a-z]))"


class Heading(StrEnum):
    """A way to face. It equals its English name."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @classmethod
    def parse(cls, text: str) -> "Heading":
        """Read a heading's name or letter, in any of the kit's languages."""
        if isinstance(text, Heading):
            return text
        typed = tidy(text)
        # Accents count first: the Hungarian É is north, while E is east.
        known = _heading_words(get_language())
        if heading := known.get(typed) or known.get(without_accents(typed)):
            return heading
        raise NotationError(
            "unknown_heading",
            _("“{text}” is not a direction. The directions are: {directions}.").format(
                text=excerpt(text), directions=", ".join(heading.word for heading in cls)
            ),
        )

    @property
    def right(self) -> "Heading":
        """The heading after a quarter turn to the right."""
        return _CLOCKWISE[(_CLOCKWISE.index(self) + 1) % 4]

    @property
    def left(self) -> "Heading":
        """The heading after a quarter turn to the left."""
        return _CLOCKWISE[_CLOCKWISE.index(self) - 1]

    @property
    def offset(self) -> tuple[int, int]:
        """How one step changes the column and the row."""
        return ((0, -1), (1, 0), (0, 1), (-1, 0))[_CLOCKWISE.index(self)]

    @property
    def word(self) -> str:
        """Its name in the user's language."""
        return str(words(get_language())["headings"][self][0])

    @property
    def letter(self) -> str:
        """Its compass letter in the user's language."""
        return str(words(get_language())["heading_letters"][self])

    def __repr__(self) -> str:
        return repr(self.value)


_CLOCKWISE = tuple(Heading)


class Cell(str):
    """A column and a row, both counted from 1. It equals its text: `Cell(2, 7) == "B7"`.

    Cells sort in reading order.
    """

    __slots__ = ("column", "row")
    column: int
    row: int

    def __new__(cls, column: int, row: int) -> "Cell":
        check_number("column", column, 1, len(LETTERS))
        check_number("row", row, 0, MAX_ROW)
        return _cell(column, row)

    @classmethod
    def parse(cls, text: str) -> "Cell":
        """Read one cell, such as "B7", " b 7 " or "(7, B)"."""
        if isinstance(text, Cell):
            return text
        typed = tidy(text)
        letters, numbers = re.findall(r"[^\W\d_]+", typed), re.findall(r"[0-9]+", typed)
        if len(letters) > 1 and len(numbers) > 1:
            code, message = "many_cells", _("Write just one cell here, not “{text}”.")
        elif numbers and not letters:
            code, message = "no_letter", _("“{text}” has no column letter. Write a cell like B7.")
        elif len(typed) == 1 and letters:
            code, message = "no_number", _("“{text}” has no row number. Write a cell like B7.")
        elif not typed:
            code, message = "no_cell", _("No cell is given. Write one like B7.")
        elif re.fullmatch(
            CELL_PATTERN, re.sub(r"[\s()\[\]{}\"'“”„‘’]", "", typed).strip(".,;!")
        ) and (len(numbers) == 1 and len(numbers[0]) <= len(str(MAX_ROW))):
            return _cell(LETTERS.index(letters[0].upper()) + 1, int(numbers[0]))
        else:
            code, message = "not_a_cell", _("“{text}” is not a cell. Write one like B7.")
        raise NotationError(code, message.format(text=excerpt(text)))

    @property
    def letter(self) -> str:
        """The column's letter."""
        return self[0]

    def on_board(self, size: int) -> bool:
        """Whether it lies on a board of `size` × `size`."""
        return self.column <= size and 1 <= self.row <= size

    def step(self, heading: str, size: int = 10) -> "Cell | None":
        """The next cell that way, or None at the edge of the board."""
        return self._shifted(*Heading.parse(heading).offset, size)

    def neighbours(self, size: int = 10) -> list["Cell"]:
        """The cells that share a side with this one: north, east, south, west."""
        return [cell for heading in _CLOCKWISE if (cell := self.step(heading, size))]

    def ring(self, size: int = 10) -> list["Cell"]:
        """The cells that share a side or a corner with this one."""
        shifts = [(across, down) for down in (-1, 0, 1) for across in (-1, 0, 1) if across or down]
        return [cell for shift in shifts if (cell := self._shifted(*shift, size))]

    def _shifted(self, across: int, down: int, size: int) -> "Cell | None":
        column, row = self.column + across, self.row + down
        return _cell(column, row) if 1 <= column <= size and 1 <= row <= size else None

    def __lt__(self, other: str) -> bool:
        other = Cell.parse(other)
        return (self.row, self.column) < (other.row, other.column)

    def __gt__(self, other: str) -> bool:
        return Cell.parse(other) < self

    def __le__(self, other: str) -> bool:
        return not self > other

    def __ge__(self, other: str) -> bool:
        return not self < other

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(_("A cell cannot be changed. Make a new one instead."))

    def __reduce__(self) -> tuple[type["Cell"], tuple[int, int]]:
        return Cell, (self.column, self.row)


@cache
def board_cells(size: int) -> tuple[Cell, ...]:
    """Every cell of a board, in reading order."""
    return tuple(_cell(column, row) for row in range(1, size + 1) for column in range(1, size + 1))


def cell_on_board(text: str, size: int) -> Cell:
    """Read a cell, and refuse one that is off the board."""
    cell = Cell.parse(text)
    if cell.column > size:
        message = _("{cell} is off the board: the columns go from A to {last}.")
        raise RuleError("off_board", message.format(cell=cell, last=LETTERS[size - 1]))
    if not cell.on_board(size):
        message = _("{cell} is off the board: the rows go from 1 to {last}.")
        raise RuleError("off_board", message.format(cell=cell, last=size))
    return cell


def parse_cells(cells: str | Iterable[str]) -> tuple[Cell, ...]:
    """Read cells from a list of them, or from one text such as "B1, c1 C 2"."""
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        typed = tidy(cells)
        if re.search(r"[^\W_]", rest := re.sub(CELL_PATTERN, " ", typed)):
            message = _("“{text}” is not a cell. Write one like B7.")
            raise NotationError("not_a_cell", message.format(text=excerpt(rest.strip(" ,;"))))
        cells = re.findall(CELL_PATTERN, typed)
    return tuple(map(Cell.parse, limited(cells)))


@lru_cache(maxsize=4096)
def _cell(column: int, row: int) -> Cell:
    cell = str.__new__(Cell, f"{LETTERS[column - 1]}{row}")
    object.__setattr__(cell, "column", column)
    object.__setattr__(cell, "row", row)
    return cell


@cache
def _heading_words(spoken: str) -> dict[str, Heading]:
    known = {}
    for lang in reversed(by_precedence(spoken)):
        for heading in Heading:
            known[words(lang)["heading_letters"][heading].lower()] = heading
            known |= {
                without_accents(word).lower(): heading for word in words(lang)["headings"][heading]
            }
    return known
