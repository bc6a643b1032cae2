"""The built-in bots. A bot is a function from a view to a cell."""

from collections.abc import Callable

from torpedo_edu.grid import Cell, Heading
from torpedo_edu.submarines.view import Mark, View

Bot = Callable[[View], str]


def random_shots(view: View) -> Cell:
    """Shoot at any cell that is untried."""
    return view.random.choice(view.untried)


def hunter(view: View) -> Cell:
    """Follow a line of hits, else try beside a hit, else search at random."""
    return view.random.choice(line_ends(view) or beside_hits(view) or open_water(view))


def open_water(view: View) -> list[Cell]:
    """The untried cells, without the rings around wrecks."""
    return [cell for cell in view.untried if cell not in view.known_water]


def beside_hits(view: View) -> list[Cell]:
    """The open cells that share a side with a hit."""
    return [cell for hit in view.hits for cell in hit.neighbours(view.size) if is_open(view, cell)]


def line_ends(view: View) -> list[Cell]:
    """The open cells that would lengthen a line of two hits or more."""
    ends = []
    for hit in view.hits:
        for heading in Heading:
            ahead, behind = hit.step(heading, view.size), hit.step(heading.left.left, view.size)
            if ahead and behind and view[behind] == Mark.HIT and is_open(view, ahead):
                ends.append(ahead)
    return ends


def is_open(view: View, cell: Cell) -> bool:
    """Whether a shot there could still find a submarine."""
    return cell not in view.marks and cell not in view.known_water


# From the weakest to the strongest.
LADDER: dict[str, Bot] = {"random_shots": random_shots, "hunter": hunter}
