"""The built-in bots. A bot is a function from a view to a cell."""

from collections.abc import Callable, Mapping
from functools import cache

from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.submarines.berths import berths_in_open_water, berths_through_hits
from torpedo_edu.submarines.odds import weigh_fleets
from torpedo_edu.submarines.view import View

Bot = Callable[[View], str]

OPPOSITES = {heading: heading.left.left for heading in Heading}
IMAGINED_FLEETS = 80
RING_COST = 0.05


def random_shots(view: View) -> Cell:
    """Shoot at any cell that is untried."""
    return view.random.choice(view.untried)


def hunter(view: View) -> Cell:
    """Follow a line of hits, else try beside a hit, else search at random."""
    return view.random.choice(line_ends(view) or beside_hits(view) or open_water(view))


def density(view: View) -> Cell:
    """Shoot where the submarines still afloat could lie in the most ways."""
    ways, bonus = count_berths(view), search_bonus(view.size)
    if view.hits:
        return best_cell(view, ways)
    return best_cell(view, {cell: count * bonus[cell] for cell, count in ways.items()})


def champion(view: View) -> Cell:
    """Imagine whole fleets that fit all that is known. Then look ahead to their sinking.

    A miss beside a submarine is wasted: once that sinks, its ring is known to be water for free.
    """
    if len(view.afloat) == 1:
        return best_cell(view, count_berths(view))
    odds = weigh_fleets(view, IMAGINED_FLEETS, seed=view.random.getrandbits(64))
    if odds is None:
        return density(view)
    worth = {cell: hit - RING_COST * odds.ring[cell] for cell, hit in odds.hit.items() if hit}
    return best_cell(view, worth)


def count_berths(view: View) -> dict[Cell, int]:
    """In how many ways a submarine could lie across each cell. A damaged one comes first."""
    return berths_through_hits(view) if view.hits else berths_in_open_water(view)


@cache
def search_bonus(size: int) -> dict[Cell, float]:
    """What counting one submarine and one shot at a time cannot see.

    Submarines crowd one another towards the edge, and shots on one colour of a chessboard leave
    the fewest gaps.
    """
    bonus = dict.fromkeys(board_cells(size), 1.0)
    for cell in bonus:
        if len(cell.neighbours(size)) < 4:
            bonus[cell] *= 1.25
        if (cell.column + cell.row) % 2:
            bonus[cell] *= 1.15
    return bonus


def best_cell(view: View, scores: Mapping[Cell, float]) -> Cell:
    """The cell with the highest score. Chance settles a tie."""
    top = max(scores.values())
    best = [cell for cell, score in scores.items() if score == top]
    return best[0] if len(best) == 1 else view.random.choice(best)


def open_water(view: View) -> list[Cell]:
    """The untried cells, without the rings around wrecks."""
    rings = view.known_water
    return [cell for cell in view.untried if cell not in rings]


def beside_hits(view: View) -> list[Cell]:
    """The open cells that share a side with a hit."""
    return [cell for hit in view.hits for cell in hit.neighbours(view.size) if is_open(view, cell)]


def line_ends(view: View) -> list[Cell]:
    """The open cells that would lengthen a line of two hits or more."""
    ends = []
    for hit in view.hits:
        for heading, opposite in OPPOSITES.items():
            if hit.step(opposite, view.size) in view.hits:
                ahead = hit.step(heading, view.size)
                if ahead and is_open(view, ahead):
                    ends.append(ahead)
    return ends


def is_open(view: View, cell: Cell) -> bool:
    """Whether a shot there could still find a submarine."""
    return cell not in view.marks and cell not in view.known_water


# From the weakest to the strongest.
LADDER: dict[str, Bot] = {bot.__name__: bot for bot in (random_shots, hunter, density, champion)}
