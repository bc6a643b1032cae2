"""Moving over a grid with the keyboard."""

from torpedo_edu.grid import Cell
from torpedo_edu.widgets.base.surface import ARROW_KEYS

CONFIRM_KEYS = ("Enter", " ")


def moved(cursor: Cell | None, key: str, size: int) -> Cell:
    """Where an arrow key leads. It stops at the edge, and the first one lands on A1."""
    return (cursor.step(ARROW_KEYS[key], size) or cursor) if cursor else Cell(1, 1)
