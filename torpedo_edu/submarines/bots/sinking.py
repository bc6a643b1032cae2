"""The cheapest way to sink a damaged submarine, found by trying every order of shots.

Its own cells have to be shot anyway, so only misses cost. A miss in its ring is a whole shot lost,
as the sinking shows the ring for free. A miss further out also searches new water, and costs less.
"""

from collections.abc import Collection, Mapping
from functools import cache

from torpedo_edu.grid import Cell
from torpedo_edu.submarines.bots.berths import READING_ORDER, Berth

# Shots less likely to hit than this are left out, which saves most of the work.
LONG_SHOT = 0.15


def cheapest_shot(
    chances: Mapping[Berth, float], hits: Collection[Cell], far_miss: float
) -> tuple[Cell, float]:
    """The best shot to tell two or more berths apart, and what all the misses will cost on average.

    `far_miss` is the cost of a miss outside the ring.
    """
    # A set of berths is a number with one bit for each.
    berths, weights = list(chances), list(chances.values())
    unhit = [berth.cells.difference(hits) for berth in berths]
    cells = sorted(frozenset().union(*unhit), key=READING_ORDER)
    on = [sum(1 << n for n, berth in enumerate(berths) if cell in berth.cells) for cell in cells]
    near = [sum(1 << n for n, berth in enumerate(berths) if cell in berth.ring) for cell in cells]
    shots = list(zip(cells, on, near, strict=True))
    bit_of = {own: 1 << n for n, own in enumerate(unhit)}

    @cache
    def chance(some: int) -> float:
        return some and weights[(some & -some).bit_length() - 1] + chance(some & some - 1)

    @cache
    def plan(left: int) -> tuple[float, Cell]:
        """With these berths left: the cost of the misses to come, times their chance; the shot."""
        if not left & left - 1:
            return 0.0, cells[0]
        # The cells that all of them share are safe to shoot, and sink the one that has no others.
        shared = frozenset([cell for cell, across, _near in shots if across & left == left])
        if sunk := bit_of.get(shared, 0) & left:
            return plan(left ^ sunk)
        open_shots = [shot for shot in shots if 0 != shot[1] & left != left]
        least = LONG_SHOT * chance(left)
        likely = [shot for shot in open_shots if chance(shot[1] & left) >= least]
        best = float("inf"), cells[0]
        for cell, across, beside in likely or open_shots:
            missed = left & ~across
            cost = far_miss * chance(missed) + (1 - far_miss) * chance(missed & beside)
            cost += plan(missed)[0] + plan(left & across)[0]
            if cost < best[0]:
                best = cost, cell
        return best

    cost, cell = plan((1 << len(berths)) - 1)
    return cell, cost / sum(weights)
