"""A ship runs its program."""

from dataclasses import dataclass, replace
from enum import StrEnum

from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.dice import Die
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.world import EARTH, Ship, World


class Stop(StrEnum):
    """What was in the way. It equals its English name."""

    EDGE = "edge"
    SHIP = "ship"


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
        step = move(steps[-1].world if steps else world, die, ship)
        steps.append(replace(step, slot=slot, tray_slot=tray_slot))
        if step.stopped:
            break
    return Flight(world, ship, tuple(steps))


def move(world: World, die: Die, ship: int = 0) -> Step:
    """A quarter turn on the spot, or one cell forward."""
    before = world.ships[ship]
    if die is not Die.FORWARD:
        heading = before.heading.right if die is Die.RIGHT else before.heading.left
        return Step(die, world.with_ship(ship, replace(before, heading=heading)))
    cell, stop = before.ahead, in_the_way(world, ship)
    if cell is None or stop:
        return Step(die, world, stopped=stop)
    damaged = cell != EARTH and (before.damaged or cell in world.big_asteroids)
    left = [asteroid for asteroid in world.asteroids if damaged or asteroid != cell]
    collected = len(world.asteroids) - len(left)
    after = Ship(cell, before.heading, before.cargo + collected, damaged)
    return Step(die, replace(world.with_ship(ship, after), asteroids=tuple(left)), collected)


def in_the_way(world: World, ship: int = 0) -> Stop | None:
    """What would stop the ship from moving forward."""
    cell = world.ships[ship].ahead
    if cell is None:
        return Stop.EDGE
    return Stop.SHIP if any(other.cell == cell for other in world.ships) else None
