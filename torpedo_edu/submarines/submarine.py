"""One submarine: a straight run of cells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from torpedo_edu.errors import NotationError, RuleError, excerpt
from torpedo_edu.grid import Cell, board_cells, parse_cells
from torpedo_edu.language import _
from torpedo_edu.lazy import remembered
from torpedo_edu.notation import check_number, tidy
from torpedo_edu.submarines.rules import MAX_SIZE

_CELL = r"(?:[a-z][ ,-]{0,3}[0-9]+|[0-9]{1,9} ?[a-z](?![a-z]))"
_DASH = r"[ \t]{0,9}(?:-+>?|\.\.+|:|→)[ \t]{0,9}"
_SUBMARINE = re.compile(rf"\(?({_CELL})\)?(?:{_DASH}\(?({_CELL})\)?)?")


@dataclass(frozen=True)
class Submarine:
    """It starts at its top left cell, and lies across or down."""

    start: Cell
    length: int
    across: bool = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "start", Cell.parse(self.start))
        if type(self.length) is not int or self.length < 1:
            check_number(_("A submarine's length"), self.length, 1, MAX_SIZE)
        object.__setattr__(self, "across", self.across or self.length == 1)
        if self.across and self.start.column + self.length - 1 > MAX_SIZE:
            message = _("A submarine of {length} that starts at {cell} is off the board.")
            raise RuleError("off_board", message.format(length=self.length, cell=self.start))

    @classmethod
    def between(cls, first: str, last: str) -> "Submarine":
        """The submarine with these two ends, given in either order."""
        start, end = sorted((Cell.parse(first), Cell.parse(last)))
        if start.row != end.row and start.column != end.column:
            message = _("{submarine} is not straight. A submarine lies across or down.")
            raise RuleError("not_straight", message.format(submarine=f"{start}-{end}"))
        length = end.column - start.column + end.row - start.row + 1
        return cls(start, length, across=start.row == end.row)

    @classmethod
    def parse(cls, given: "Submarine | str | Iterable[str]") -> "Submarine":
        """Read "A1-C1", "J10", or a list of all of a submarine's cells."""
        if isinstance(given, Submarine):
            return given
        if isinstance(given, str) and len(found := parse_submarines(given)) == 1:
            return found[0]
        cells = tuple(sorted(parse_cells(given)))
        submarine = cls.between(cells[0], cells[-1]) if cells else None
        if submarine and submarine.length == len(cells) and submarine.cells == cells:
            return submarine
        raise _not_a_submarine(given)

    @property
    def end(self) -> Cell:
        """Its bottom right cell."""
        return self._along(self.length - 1)

    @remembered
    def cells(self) -> tuple[Cell, ...]:
        """Its cells, from start to end."""
        return tuple(map(self._along, range(self.length)))

    def ring(self, size: int = 10) -> frozenset[Cell]:
        """The cells that touch it, corners included."""
        return _ring(self.cells, size)

    def _along(self, steps: int) -> Cell:
        if self.across:
            return Cell(self.start.column + steps, self.start.row)
        return Cell(self.start.column, self.start.row + steps)

    def __iter__(self) -> Iterator[Cell]:
        return iter(self.cells)

    def __len__(self) -> int:
        return self.length

    def __str__(self) -> str:
        return str(self.start) if self.length == 1 else f"{self.start}-{self.end}"

    def __repr__(self) -> str:
        return f"Submarine.parse({str(self)!r})"


def parse_submarines(text: str) -> list[Submarine]:
    """Read any number of submarines, such as "A1-E1, J10", without judging the layout."""
    typed = tidy(text)
    if stray := re.search(r"\w+", _SUBMARINE.sub(" ", typed)):
        raise _not_a_submarine(stray.group().upper())
    return [Submarine.between(first, last or first) for first, last in _SUBMARINE.findall(typed)]


@lru_cache(maxsize=2048)
def _ring(cells: tuple[Cell, ...], size: int) -> frozenset[Cell]:
    board, start, end = board_cells(size), cells[0], cells[-1]
    rows = range(max(start.row - 2, 0), min(end.row + 1, size))
    columns = range(max(start.column - 2, 0), min(end.column + 1, size))
    return frozenset([board[row * size + column] for row in rows for column in columns]) - {*cells}


def _not_a_submarine(given: object) -> NotationError:
    message = _("“{text}” is not a submarine. Write its two ends, like A1-C1.")
    return NotationError("not_a_submarine", message.format(text=excerpt(given)))
