"""One hidden fleet under fire."""

from typing import Literal

from torpedo_edu.chance import seed_or_new
from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell, cell_on_board
from torpedo_edu.language import _
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import Mark, View

Condition = Literal["intact", "hit", "sunk"]


class Ocean:
    """Takes shots at a fleet and marks them. `seed` feeds `view.random`."""

    def __init__(self, fleet: Fleet | str, seed: int | None = None) -> None:
        self.fleet = Fleet.parse(fleet)
        self.rules = self.fleet.rules
        self._seed = seed_or_new(seed)
        self._submarine_at = {cell: submarine for submarine in self.fleet for cell in submarine}
        self._marks: dict[Cell, Mark] = {}
        self._wrecks: tuple[Submarine, ...] = ()
        self._view: View | None = None

    def fire(self, cell: str) -> Mark:
        """Shoot at a cell. A cell off the board or already shot at is refused."""
        cell = cell_on_board(cell, self.rules.size)
        if cell in self._marks:
            message = _("{cell} has been shot at already. Choose another cell.")
            raise RuleError("already_shot", message.format(cell=cell))
        self._view = None
        submarine = self._submarine_at.get(cell)
        self._marks[cell] = Mark.MISS if submarine is None else Mark.HIT
        if submarine and all(part in self._marks for part in submarine):
            self._marks.update(dict.fromkeys(submarine, Mark.SUNK))
            self._wrecks += (submarine,)
        return self._marks[cell]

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
        if self._view is None:
            self._view = View(self.rules, self._marks, self._wrecks, self._seed)
        return self._view

    def _repr_svg_(self) -> str:
        return self.view._repr_svg_()


def condition(submarine: Submarine, view: View) -> Condition:
    """How one of the player's own submarines stands, given the opponent's view of it."""
    if submarine in view.wrecks:
        return "sunk"
    return "hit" if any(cell in view.marks for cell in submarine) else "intact"
