"""The board as numbers, for the searches: a cell is its place in reading order."""

from typing import NamedTuple

from torpedo_edu.grid import Heading, board_cells
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.world import EARTH, SIZE, World

PLACES = {cell: place for place, cell in enumerate(board_cells(SIZE))}
EARTH_PLACE = PLACES[EARTH]
OFF_BOARD = len(PLACES)
QUARTERS = {heading: quarter for quarter, heading in enumerate(Heading)}
AHEAD = [
    [PLACES[ahead] if (ahead := cell.step(heading, SIZE)) else OFF_BOARD for heading in Heading]
    for cell in PLACES
]


class Survey(NamedTuple):
    """A world as one ship meets it."""

    place: int
    quarter: int
    damaged: bool
    asteroids: list[int]
    big_asteroids: set[int]
    stops: set[int]


def survey(world: World, ship: int) -> Survey:
    """`asteroids` counts them by place. `stops` are the other ships and the edge."""
    check_number("ship", ship, 0, len(world.ships) - 1)
    own = world.ships[ship]
    asteroids = [0] * len(PLACES)
    for cell in world.asteroids:
        asteroids[PLACES[cell]] += 1
    big_asteroids = {PLACES[cell] for cell in world.big_asteroids}
    stops = {OFF_BOARD, *(PLACES[other.cell] for other in world.ships if other is not own)}
    place, quarter = PLACES[own.cell], QUARTERS[own.heading]
    return Survey(place, quarter, own.damaged, asteroids, big_asteroids, stops)
