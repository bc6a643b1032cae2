"""Fleets, views and slow, obvious twins for the tests of Torpedo."""

from functools import cache
from itertools import combinations, product
from random import Random

from hypothesis import strategies as st

from torpedo_edu.grid import Cell
from torpedo_edu.submarines import Fleet, Ocean, Rules

FLEET = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"
OTHER = "A1-A5 C1-C4 E1-E3 G1-G3 A9-A10 I1-I2 F7"
SMALL = Rules(size=4, fleet=(2, 2, 1))

ALL_KINDS_OF_RULES = [
    Rules(),
    Rules(may_touch=True),
    Rules(size=4, fleet=(1,)),
    Rules(size=4, fleet=(4, 4, 4, 4), may_touch=True),
    Rules(size=5, fleet=(5, 5, 5)),
    Rules(size=6, fleet=(3, 2, 2, 1, 1, 1), may_touch=True),
    Rules(size=8, fleet=(4, 3, 3, 2)),
    Rules(size=13, fleet=(13, 6, 2)),
]
seeds = st.integers(0, 2**32)


def view_after(shots, fleet=FLEET, rules=None):
    ocean = Ocean(Fleet.parse(fleet, rules), seed=0)
    for cell in shots.split():
        ocean.fire(cell)
    return ocean.view


def view_part_way(rules, seed):
    """After some random shots, with at least one submarine still afloat."""
    chance, ocean = Random(seed), Ocean(Fleet.random(seed, rules), seed)
    spared = chance.choice(sorted(ocean.fleet.cells))
    cells = [cell for cell in ocean.view.untried if cell != spared]
    for cell in chance.sample(cells, chance.randrange(len(cells))):
        ocean.fire(cell)
    return ocean.view


@cache
def every_berth(length, size):
    runs = [range(first, first + length) for first in range(1, size - length + 2)]
    lines = list(product(runs, range(1, size + 1)))
    across = {frozenset(Cell(each, line) for each in run) for run, line in lines}
    return across | {frozenset(Cell(line, each) for each in run) for run, line in lines}


def distance(cells, others):
    return min(max(abs(a.column - b.column), abs(a.row - b.row)) for a in cells for b in others)


def every_layout(rules):
    """Each legal layout once, as a set of sets of cells."""
    apart = cache(distance)
    return {
        frozenset(layout)
        for layout in product(*(every_berth(length, rules.size) for length in rules.fleet))
        if all(apart(*pair) > rules.gap for pair in combinations(layout, 2))
    }


def fits(layout, view):
    """Whether this layout would have given exactly these marks and wrecks."""
    shot = set(view.marks)
    if any(view.marks[cell] == "miss" for cells in layout for cell in cells & shot):
        return False
    struck = {cell for cell, mark in view.marks.items() if mark != "miss"}
    sunk = {cells for cells in layout if cells <= shot}
    return struck == set().union(*layout) & shot and sunk == {
        frozenset(wreck) for wreck in view.wrecks
    }
