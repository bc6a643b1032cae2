"""The board as numbers, for the searches: a cell is its place in reading order."""

from functools import lru_cache
from typing import NamedTuple

from torpedo_edu.grid import Cell, Heading, board_cells
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.world import World

OFF_BOARD = -1
QUARTERS = {heading: quarter for quarter, heading in enumerate(Heading)}


class Survey(NamedTuple):
    """A world as one ship meets it."""

    place: int
    quarter: int
    damaged: bool
    asteroids: list[int]
    big_asteroids: set[int]
    stops: set[int]
    ahead: list[list[int]]
    earth: int
    size: int


@lru_cache
def places(size: int) -> dict[Cell | None, int]:
    """Each cell's place. No cell at all is `OFF_BOARD`."""
    return {None: OFF_BOARD} | {cell: place for place, cell in enumerate(board_cells(size))}


def survey(world: World, ship: int) -> Survey:
    """`asteroids` counts them by place. `stops` are the other ships, the walls and the edge."""
    check_number("ship", ship, 0, len(world.ships) - 1)
    own, board = world.ships[ship], world.board
    at, asteroids = places(board.size), [0] * board.size**2
    for cell in world.asteroids:
        asteroids[at[cell]] += 1
    big_asteroids = {at[cell] for cell in world.big_asteroids}
    stops = {OFF_BOARD, *[at[other.cell] for other in world.ships if other is not own]}
    stops.update(map(at.__getitem__, board.walls))
    pose = at[own.cell], QUARTERS[own.heading], own.damaged
    fixed = _ahead(board.size), at[board.earth], board.size
    return Survey(*pose, asteroids, big_asteroids, stops, *fixed)


@lru_cache
def _ahead(size: int) -> list[list[int]]:
    """For each place, the next one in each heading."""
    return [[places(size)[cell.step(way, size)] for way in Heading] for cell in board_cells(size)]
