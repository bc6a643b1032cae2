"""Where a single submarine could still lie, and how many such berths cross each cell."""

from collections.abc import Callable
from functools import cache, lru_cache
from operator import attrgetter
from struct import Struct
from typing import NamedTuple

from torpedo_edu.grid import Cell, board_cells
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import View

# Where submarines may touch, hits in a row are still far likelier to be one submarine than two.
WEIGHT_PER_HIT = 8
LANE = 16
READING_ORDER = attrgetter("row", "column")


class Berth(NamedTuple):
    """One way to lay one submarine: its cells, and the cells that touch it."""

    cells: frozenset[Cell]
    ring: frozenset[Cell]


def berths_in_open_water(view: View) -> dict[Cell, float]:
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
    lanes = read_lanes(total.to_bytes(byte_count, "little"))
    counts: dict[Cell, float] = dict(zip(lane, lanes, strict=True))
    for cell in view.marks:
        del counts[cell]
    return counts


def berths_through_hits(view: View) -> dict[Cell, float]:
    """For each untried cell that has any, the berths across it that would explain a hit."""
    hits, rules, afloat = frozenset(view.hits), view.rules, view.afloat
    blocked = {*view.marks, *view.known_water}
    counts: dict[Cell, float] = {}
    for length in set(afloat):
        copies = afloat.count(length)
        for untried, weight in _explanations(hits, length, rules.size, rules.may_touch):
            if blocked.isdisjoint(untried):
                for cell in untried:
                    counts[cell] = counts.get(cell, 0) + copies * weight
    # A set's order changes from one run of Python to the next; the board's does not.
    return {cell: counts[cell] for cell in sorted(counts, key=READING_ORDER)}


@lru_cache(maxsize=32)
def all_berths(length: int, size: int) -> tuple[Berth, ...]:
    """Every berth of this length on the empty board."""
    last = size - length + 1
    starts = [(cell, True) for cell in board_cells(size) if cell.column <= last]
    starts += [(cell, False) for cell in board_cells(size) if cell.row <= last and length > 1]
    submarines = [Submarine(start, length, across) for start, across in starts]
    return tuple(Berth(frozenset(each.cells), each.ring(size)) for each in submarines)


@lru_cache(maxsize=4096)
def _explanations(
    hits: frozenset[Cell], length: int, size: int, may_touch: bool
) -> list[tuple[tuple[Cell, ...], int]]:
    """For each berth across any of the hits on an empty board: its other cells, and its weight."""
    return [
        (tuple(cells - hits), WEIGHT_PER_HIT ** (len(cells & hits) - 1))
        for cells, ring in {berth for hit in hits for berth in _across(length, size)[hit]}
        if may_touch or hits.isdisjoint(ring)
    ]


@lru_cache(maxsize=32)
def _across(length: int, size: int) -> dict[Cell, list[Berth]]:
    across: dict[Cell, list[Berth]] = {cell: [] for cell in board_cells(size)}
    for berth in all_berths(length, size):
        for cell in berth.cells:
            across[cell].append(berth)
    return across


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
