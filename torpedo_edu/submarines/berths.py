"""Where a single submarine could still lie, and how many such berths cross each cell."""

from collections.abc import Callable
from functools import cache, lru_cache
from struct import Struct
from typing import NamedTuple

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import View

# Where submarines may touch, hits in a row are still far likelier to be one submarine than two.
WEIGHT_PER_HIT = 8
LANE = 16


class Berth(NamedTuple):
    """One way to lay one submarine: its cells, and the cells that touch it."""

    cells: frozenset[Cell]
    ring: frozenset[Cell]


def berths_in_open_water(view: View) -> dict[Cell, int]:
    """For each untried cell, the berths across it that avoid every mark and all known water."""
    # The board is one big number with a 16-bit lane for each cell and an empty lane after each
    # row, so a shift looks at every cell's neighbour at once, and a product counts whole berths.
    lane, read_lanes, byte_count = _lanes(view.size)
    water = _clear_of(view.known_water, view.size)
    water &= ~sum(map(lane.__getitem__, view.marks))
    afloat = view.afloat
    total = water * afloat.count(1)
    for step in (LANE, LANE * (view.size + 1)):
        starts, body = water, 1
        for length in range(2, max(afloat, default=0) + 1):
            starts &= starts >> step
            body = body << step | 1
            if copies := afloat.count(length):
                total += starts * copies * body
    counts = dict(zip(lane, read_lanes(total.to_bytes(byte_count, "little")), strict=True))
    for cell in view.marks:
        del counts[cell]
    return counts


def berths_through_hits(view: View) -> dict[Cell, int]:
    """For each untried cell that has any, the berths across it that would explain a hit."""
    hits = frozenset(view.hits)
    blocked = {*view.marks, *view.known_water} - hits
    too_near = frozenset() if view.rules.may_touch else hits
    counts: dict[Cell, int] = {}
    for length in set(view.afloat):
        copies = view.afloat.count(length)
        for cells, ring in _through(hits, length, view.size):
            if blocked.isdisjoint(cells) and too_near.isdisjoint(ring):
                untried = cells - hits
                weight = copies * WEIGHT_PER_HIT ** (length - len(untried) - 1)
                for cell in untried:
                    counts[cell] = counts.get(cell, 0) + weight
    # A set's order changes from one run of Python to the next; the board's does not.
    return {cell: counts[cell] for cell in filter(counts.__contains__, view.untried)}


@lru_cache(maxsize=32)
def all_berths(length: int, size: int) -> tuple[Berth, ...]:
    """Every berth of this length on the empty board."""
    last = size - length + 1
    starts = [(cell, True) for cell in board_cells(size) if cell.column <= last]
    starts += [(cell, False) for cell in board_cells(size) if cell.row <= last and length > 1]
    submarines = [Submarine(start, length, across) for start, across in starts]
    return tuple(Berth(frozenset(each.cells), each.ring(size)) for each in submarines)


@lru_cache(maxsize=2048)
def _through(hits: frozenset[Cell], length: int, size: int) -> frozenset[Berth]:
    if len(hits) == 1:
        return frozenset(berth for berth in all_berths(length, size) if hits <= berth.cells)
    return frozenset().union(*[_through(frozenset([hit]), length, size) for hit in hits])


@lru_cache(maxsize=8)
def _clear_of(cells: frozenset[Cell], size: int) -> int:
    lane = _lanes(size)[0]
    return _whole_board(size) - sum(map(lane.__getitem__, cells))


@cache
def _whole_board(size: int) -> int:
    return sum(_lanes(size)[0].values())


@cache
def _lanes(size: int) -> tuple[dict[Cell, int], Callable[[bytes], tuple[int, ...]], int]:
    layout = Struct("<" + f"{size}Hxx" * size)
    lane = {
        cell: 1 << LANE * ((cell.row - 1) * (size + 1) + cell.column - 1)
        for cell in board_cells(size)
    }
    return lane, layout.unpack, layout.size
