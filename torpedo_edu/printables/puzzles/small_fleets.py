"""Small seas and fleets, drawn here so that printed codes outlast changes to `Fleet.random`."""

from collections.abc import Sequence
from itertools import combinations

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.printables.puzzles.puzzle import StableRandom
from torpedo_edu.submarines import Fleet, Rules, Submarine
from torpedo_edu.submarines.fleet import check_berth


def any_submarine(chance: StableRandom, size: int, length: int) -> Submarine:
    """A submarine anywhere on the board."""
    along, beside = chance.number(1, size - length + 1), chance.number(1, size)
    if chance.number(0, 1):
        return Submarine(Cell(along, beside), length)
    return Submarine(Cell(beside, along), length, across=False)


def any_layout(chance: StableRandom, size: int, lengths: Sequence[int]) -> list[Submarine]:
    """Submarines that may touch, and never overlap."""
    while True:
        layout = [any_submarine(chance, size, length) for length in lengths]
        if len({cell for submarine in layout for cell in submarine}) == sum(lengths):
            return layout


def legal(layout: Sequence[Submarine]) -> bool:
    """Whether the game's own referee lets the submarines lie so."""
    try:
        for at, submarine in enumerate(layout):
            check_berth(submarine, layout[:at])
    except RuleError:
        return False
    return True


def any_fleet(chance: StableRandom, size: int, lengths: Sequence[int]) -> Fleet:
    """A legal fleet."""
    while not legal(layout := any_layout(chance, size, lengths)):
        pass
    return Fleet(layout, Rules(size, tuple(lengths)))


def contacts(layout: Sequence[Submarine]) -> list[tuple[Cell, Cell]]:
    """The pairs of cells at which two submarines touch, by a side or a corner."""
    pairs = ((a, b) for one, other in combinations(layout, 2) for a in one for b in other)
    return [(a, b) for a, b in pairs if abs(a.column - b.column) <= 1 and abs(a.row - b.row) <= 1]


def share_a_side(layout: Sequence[Submarine]) -> bool:
    """Whether two submarines touch at more than a corner."""
    return any(a.row == b.row or a.column == b.column for a, b in contacts(layout))
