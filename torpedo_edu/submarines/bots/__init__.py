"""The built-in bots. A bot is a function from a view to a cell."""

from collections.abc import Callable, Mapping
from functools import cache

from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.submarines.bots.berths import berths_in_open_water, berths_through_hits
from torpedo_edu.submarines.bots.odds import Odds, weigh_fleets
from torpedo_edu.submarines.bots.sinking import cheapest_shot
from torpedo_edu.submarines.view import View

Bot = Callable[[View], str]

OPPOSITES = {heading: heading.left.left for heading in Heading}
EDGE_BONUS = 1.22
IMAGINED_FLEETS = 100
# What finding a submarine of each length is worth, and what a miss outside every ring costs in
# shots, before and after the one-cell submarine is found. All were fitted in simulated games.
WORTH = {1: 0.3, 2: 1.0, 3: 1.35, 4: 1.5}
FAR_MISS, LATE_FAR_MISS = 0.3, 0.75
# Longer submarines have too many berths for trying every order of shots.
LONGEST_PLANNED = 5


def random_shots(view: View) -> Cell:
    """Shoot at any cell that is untried."""
    return view.random.choice(view.untried)


def hunter(view: View) -> Cell:
    """Follow a line of hits, else try beside a hit, else search at random."""
    return view.random.choice(line_ends(view) or beside_hits(view) or open_water(view))


def density(view: View) -> Cell:
    """Shoot where the submarines still afloat could lie in the most ways.

    A tie goes to the first cell in reading order: a tidy sweep leaves fewer gaps than chance does.
    """
    if max(view.afloat) == 1:
        return view.random.choice(open_water(view))
    if view.hits:
        ways = berths_through_hits(view)
    else:
        ways = berths_in_open_water(view)
        # Submarines crowd one another towards the edge, which counting one at a time cannot see.
        for cell in edge_cells(view.size):
            if cell in ways:
                ways[cell] *= EDGE_BONUS
    return best_cell(ways)


def champion(view: View) -> Cell:
    """Imagine whole fleets that fit all that is known. Then look ahead to their sinking.

    A miss beside a submarine is wasted: once that sinks, its ring is known to be water for free.
    A miss elsewhere costs little while a one-cell submarine hides, as it must be looked for anyway.
    """
    if max(view.afloat) == 1:
        return density(view)
    if not view.rules.may_touch and len(ends := line_ends(view)) == 1:
        return ends[0]
    odds = weigh_fleets(view, IMAGINED_FLEETS, seed=view.random.getrandbits(64))
    if odds is None:
        return density(view)
    return finish_off(view, odds) if view.hits else search(view, odds)


def search(view: View, odds: Odds) -> Cell:
    """The cell that promises most for what it may waste."""
    if 1 not in view.afloat:
        return best_cell(odds.hit)
    # A long submarine is worth more, as its ring rules out more places for the one-cell one.
    promise = odds.on(lambda length: WORTH.get(length, WORTH[4]))
    waste = odds.beside(lambda length: length > 1)
    return best_cell({cell: promise[cell] / (FAR_MISS + waste[cell]) for cell in promise})


def finish_off(view: View, odds: Odds) -> Cell:
    """The first shot of the cheapest plan for sinking the submarine that was hit first."""
    chances = odds.across(view.hits[0])
    sure = frozenset.intersection(*[berth.cells for berth in chances]).difference(view.hits)
    if sure:
        return min(sure)
    if view.rules.may_touch or max(view.afloat) > LONGEST_PLANNED:
        return best_cell(odds.hit)
    return cheapest_shot(chances, view.hits, FAR_MISS if 1 in view.afloat else LATE_FAR_MISS)[0]


@cache
def edge_cells(size: int) -> list[Cell]:
    """The cells along the board's four sides."""
    return [cell for cell in board_cells(size) if len(cell.neighbours(size)) < 4]


def best_cell(scores: Mapping[Cell, float]) -> Cell:
    """The first of the cells with the highest score."""
    return max(scores, key=scores.__getitem__)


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
