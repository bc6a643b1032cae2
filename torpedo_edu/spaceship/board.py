"""What never moves: the board's size, its walls, and Earth."""

from collections.abc import Iterable
from dataclasses import dataclass

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, cell_on_board, parse_cells
from torpedo_edu.language import _
from torpedo_edu.notation import check_number

SIZE, EARTH = 6, Cell.parse("D2")
MIN_SIZE, MAX_SIZE = 3, 12


@dataclass(frozen=True, init=False)
class Board:
    """A game is always played on `GAME_BOARD`. Any other board is for training."""

    size: int
    walls: frozenset[Cell]
    earth: Cell | None

    def __init__(
        self, size: int = SIZE, walls: str | Iterable[str] = (), earth: str | None = None
    ) -> None:
        check_number(_("The board's size"), size, MIN_SIZE, MAX_SIZE)
        vars(self).update(
            size=size, walls=frozenset(cell_on_board(cell, size) for cell in parse_cells(walls))
        )
        vars(self).update(earth=None if earth is None else self.open_cell(earth))

    def open_cell(self, text: str) -> Cell:
        """Read a cell, and refuse one that is off the board or a wall."""
        cell = cell_on_board(text, self.size)
        if cell in self.walls:
            message = _("{cell} is a wall, so nothing else can be there.")
            raise RuleError("in_a_wall", message.format(cell=cell))
        return cell

    def __repr__(self) -> str:
        return f"Board({self.size}, {' '.join(sorted(self.walls))!r}, {self.earth!r})"


GAME_BOARD = Board(SIZE, earth=EARTH)
ANY_BOARD = Board(MAX_SIZE)  # for a cell whose own board is not known yet
