"""A mission that a pupil designs: collect every asteroid, and end on Earth if there is one."""

from dataclasses import dataclass

from torpedo_edu.errors import RuleError
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.spaceship.world import Ship, World

MAX_LINES = 999


@dataclass(frozen=True)
class OwnMission:
    """Only a solvable one can be made. `lines` is the length of its maker's program, or 0."""

    world: World
    lines: int = 0

    def __post_init__(self) -> None:
        world, ship = self.world, self.world.ships[0]
        plain = World([Ship(ship.cell, ship.heading)], set(world.asteroids), board=world.board)
        if world != plain:
            message = _("A mission has one ship, walls, single asteroids and Earth: nothing else.")
            raise RuleError("not_a_mission", message)
        if not world.asteroids and self.goal in (None, ship.cell):
            message = _("There is nothing to do yet. Add an asteroid, or put Earth somewhere else.")
            raise RuleError("empty_mission", message)
        wanted = [*world.asteroids, *filter(None, [self.goal])]
        if shut := sorted(set(wanted) - _within_reach(world)):
            message = _("No way leads to {cell}. Take a wall away.").format(cell=shut[0])
            raise RuleError("walled_in", message)

    @property
    def goal(self) -> Cell | None:
        """Where the ship must end."""
        return self.world.board.earth

    @property
    def counts(self) -> dict[str, int]:
        """What a lesson may ask it to have."""
        board, rocks = self.world.board, len(self.world.asteroids)
        earth = int(bool(board.earth))
        return {"size": board.size, "walls": len(board.walls), "asteroids": rocks, "earth": earth}


def _within_reach(world: World) -> set[Cell]:
    """The cells that the ship can enter. Its own is one only if it can leave it."""
    board, found, frontier = world.board, set[Cell](), [world.ships[0].cell]
    while frontier:
        onward = set(frontier.pop().neighbours(board.size)) - board.walls - found
        found |= onward
        frontier += onward
    return found
