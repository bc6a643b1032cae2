"""A ship runs its program."""

from dataclasses import dataclass
from enum import StrEnum

from torpedo_edu.grid import Cell
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.dice import Die
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.world import Ship, World, trusted_world


class Stop(StrEnum):
    """What was in the way. It equals its English name."""

    EDGE = "edge"
    SHIP = "ship"
    WALL = "wall"


@dataclass(frozen=True)
class Step:
    """One move and the world after it. `slot` and `tray_slot` say which die was running."""

    die: Die
    world: World
    collected: int = 0
    stopped: Stop | None = None
    slot: int | None = None
    tray_slot: int | None = None


@dataclass(frozen=True)
class Flight:
    """The steps of one ship from a starting world. A step that was stopped is the last."""

    start: World
    ship: int
    steps: tuple[Step, ...]

    @property
    def world(self) -> World:
        """The world after the flight."""
        return self.steps[-1].world if self.steps else self.start

    @property
    def collected(self) -> int:
        """How many asteroids it took."""
        return sum(step.collected for step in self.steps)

    @property
    def stopped(self) -> Stop | None:
        """Why it ended early, if it did."""
        return self.steps[-1].stopped if self.steps else None

    def _repr_svg_(self) -> str:
        from torpedo_edu.pictures.display import svg_of

        return svg_of(self)


def fly(world: World, program: Program | str, ship: int = 0) -> Flight:
    """Run the slots from left to right. A stop skips the rest, also from inside a procedure."""
    check_number("ship", ship, 0, len(world.ships) - 1)
    steps: list[Step] = []
    for die, slot, tray_slot in Program.parse(program).moves():
        after, collected, stopped = _move(steps[-1].world if steps else world, die, ship)
        steps.append(Step(die, after, collected, stopped, slot, tray_slot))
        if stopped:
            break
    return Flight(world, ship, tuple(steps))


def move(world: World, die: Die, ship: int = 0) -> Step:
    """A quarter turn on the spot, or one cell forward."""
    return Step(die, *_move(world, die, ship))


def in_the_way(world: World, ship: int = 0) -> Stop | None:
    """A ship that would leave the board, or run into a ship or a wall, stops instead."""
    return obstacle(world, world.ahead(ship))


def obstacle(world: World, ahead: Cell | None) -> Stop | None:
    """What would stop a ship from entering this cell. None is the cell beyond the edge."""
    if ahead is None:
        return Stop.EDGE
    if ahead in world.board.walls:
        return Stop.WALL
    if ahead in [other.cell for other in world.ships]:
        return Stop.SHIP
    return None


def _move(world: World, die: Die, ship: int) -> tuple[World, int, Stop | None]:
    if die is not Die.FORWARD:
        return _turn(world, ship, die), 0, None
    ahead = world.ahead(ship)
    if (stop := obstacle(world, ahead)) or not ahead:
        return world, 0, stop
    return *_forward(world, ship, ahead), None


def _turn(world: World, number: int, die: Die) -> World:
    ship = world.ships[number]
    heading = ship.heading.right if die is Die.RIGHT else ship.heading.left
    return _after(world, number, Ship(ship.cell, heading, ship.cargo, ship.damaged))


def _forward(world: World, number: int, cell: Cell) -> tuple[World, int]:
    """A big asteroid damages the ship, and Earth repairs it. If whole, it takes all in the cell."""
    ship = world.ships[number]
    damaged = (ship.damaged or cell in world.big_asteroids) and cell != world.board.earth
    collected = 0 if damaged else world.asteroids.count(cell)
    ship = Ship(cell, ship.heading, ship.cargo + collected, damaged)
    return _after(world, number, ship, cleared=cell if collected else None), collected


def _after(world: World, number: int, ship: Ship, cleared: Cell | None = None) -> World:
    ships, asteroids = (*world.ships[:number], ship, *world.ships[number + 1 :]), world.asteroids
    if cleared:
        asteroids = tuple(cell for cell in asteroids if cell != cleared)
    return trusted_world(ships, asteroids, world.big_asteroids, world.board)
