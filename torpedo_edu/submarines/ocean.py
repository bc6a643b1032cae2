"""One hidden fleet under fire."""

from collections.abc import Iterable
from functools import cache
from typing import Literal

from torpedo_edu.chance import seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, board_cells, cell_on_board
from torpedo_edu.language import _
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import CellList, Mark, View

Condition = Literal["intact", "hit", "sunk"]
MISS, HIT, SUNK = Mark.MISS, Mark.HIT, Mark.SUNK


class Ocean:
    """Takes shots at a fleet and marks them. `seed` feeds `view.random`."""

    def __init__(self, fleet: Fleet | str, seed: int | None = None) -> None:
        self.fleet = Fleet.parse(fleet)
        self.rules = self.fleet.rules
        self._seed = seed_or_new(seed)
        self._submarine_at = {cell: submarine for submarine in self.fleet for cell in submarine}
        self._untried = _board(self.rules.size).copy()
        self._marks: dict[Cell, Mark] = {}
        self._wrecks: tuple[Submarine, ...] = ()
        self._hits: tuple[Cell, ...] = ()  # may still hold cells that have sunk since
        self._view: View | None = None

    def fire(self, cell: str) -> Mark:
        """Shoot at a cell. A cell off the board or already shot at is refused."""
        try:
            target = self._untried.pop(cell)
        except (KeyError, TypeError):
            target = self._untried.pop(self._read_untried(cell))
        if target not in self._submarine_at:
            self._marks[target] = MISS
            return MISS
        submarine, marks = self._submarine_at[target], self._marks
        marks[target] = HIT
        for part in submarine.cells:
            if part not in marks:
                self._hits += (target,)
                return HIT
        self._view = None
        for part in submarine.cells:
            marks[part] = SUNK
        self._wrecks += (submarine,)
        return SUNK

    def _read_untried(self, text: str) -> Cell:
        cell = cell_on_board(text, self.rules.size)
        if cell in self._marks:
            message = _("{cell} has been shot at already. Choose another cell.")
            raise RuleError("already_shot", message.format(cell=cell))
        return cell

    @property
    def cleared(self) -> bool:
        """Whether every submarine is sunk."""
        return len(self._wrecks) == len(self.rules.fleet)

    @property
    def shots(self) -> tuple[Cell, ...]:
        """The cells shot at, in order."""
        return tuple(self._marks)

    @property
    def view(self) -> View:
        """What the shooter knows now."""
        view, marks = self._view, self._marks
        if view is None:
            view = View(self.rules, marks, self._wrecks, self._seed)
            self._hits = tuple([cell for cell in self._hits if marks[cell] is HIT])
        elif len(view.marks) < len(marks):
            view = view._later(marks)
        else:
            return view
        known = view.__dict__
        known["untried"], known["hits"] = CellList(self._untried.values()), CellList(self._hits)
        self._view = view
        return view

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()


def shot_at(fleet: Fleet | str, shots: Iterable[str]) -> Ocean:
    """The fleet after these shots. Its `view.random` is the same every time."""
    ocean = Ocean(fleet, seed=0)
    for cell in shots:
        ocean.fire(cell)
    return ocean


def condition(submarine: Submarine, view: View) -> Condition:
    """How one of the player's own submarines stands, given the opponent's view of it."""
    if submarine in view.wrecks:
        return "sunk"
    return "hit" if any(cell in view.marks for cell in submarine) else "intact"


@cache
def _board(size: int) -> dict[str, Cell]:
    """Each cell under its own text, so that a shot such as "B7" needs no parsing."""
    return {cell: cell for cell in board_cells(size)}
