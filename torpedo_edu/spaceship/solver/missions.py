"""Endless practice missions: a world, a roll, and a goal that is known to be reachable."""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from torpedo_edu.chance import child_seed, seed_or_new
from torpedo_edu.grid import Heading, board_cells
from torpedo_edu.notation import check_number
from torpedo_edu.spaceship.dice import Die
from torpedo_edu.spaceship.flight import fly
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.rules import CLASSIC, Rules
from torpedo_edu.spaceship.solver.best import best_program
from torpedo_edu.spaceship.world import EARTH, SIZE, Ship, World


class Level(NamedTuple):
    """What is on the board, how many asteroids to take, and the fewest dice that may do it."""

    asteroids: int
    ships: int
    big_asteroids: int
    goal: int
    least_par: int
    procedure: bool


LEVELS = {
    1: Level(asteroids=1, ships=1, big_asteroids=0, goal=1, least_par=2, procedure=False),
    2: Level(asteroids=3, ships=1, big_asteroids=0, goal=2, least_par=4, procedure=False),
    3: Level(asteroids=6, ships=3, big_asteroids=0, goal=2, least_par=5, procedure=False),
    4: Level(asteroids=5, ships=1, big_asteroids=0, goal=3, least_par=5, procedure=True),
    5: Level(asteroids=8, ships=2, big_asteroids=2, goal=4, least_par=7, procedure=True),
}
_NO_TRAY = Rules(procedure_slots=0)


@dataclass(frozen=True)
class Mission:
    """Collect `goal` asteroids with the first ship. `solution` uses the fewest dice: `par`."""

    world: World
    roll: tuple[Die, ...]
    goal: int
    par: int
    solution: Program
    rules: Rules = CLASSIC

    def solved_by(self, program: Program | str) -> bool:
        """Whether it reaches the goal. A program that the roll does not allow is a RuleError."""
        program = Program.parse(program)
        self.rules.check_program(program, self.roll)
        return fly(self.world, program).collected >= self.goal

    def _repr_svg_(self) -> str:
        return self.world._repr_svg_()


def mission(level: int = 1, seed: int | None = None) -> Mission:
    """Level 1 has one asteroid and 2 has two to take; in 3 other ships are in the way; 4 needs a
    procedure; 5 needs one too, with a big asteroid or a ship in the way.
    """
    check_number("level", level, 1, len(LEVELS))
    chance, wanted = Random(child_seed(seed_or_new(seed), "mission", level)), LEVELS[level]
    rules = CLASSIC if wanted.procedure else _NO_TRAY
    faces = [face for face in rules.faces if wanted.procedure or face is not Die.PROCEDURE]
    while True:
        world, roll = _scatter(wanted, chance), tuple(chance.choices(faces, k=rules.dice))
        solution = best_program(world, roll, rules=rules)
        found = Mission(world, roll, wanted.goal, len(solution.dice), solution, rules)
        if found.par >= wanted.least_par and _teaches(found, wanted):
            return found


def _scatter(level: Level, chance: Random) -> World:
    cells = [cell for cell in board_cells(SIZE) if cell != EARTH]
    chance.shuffle(cells)
    ships = [Ship(cells.pop(), chance.choice(list(Heading))) for _ship in range(level.ships)]
    return World(ships, cells[: level.asteroids], cells[level.asteroids :][: level.big_asteroids])


def _teaches(found: Mission, level: Level) -> bool:
    """The goal is the most there is, needs what the level is about, and takes no bump."""
    world, flight = found.world, fly(found.world, found.solution)
    if flight.collected != level.goal or flight.stopped or flight.world.ships[0].damaged:
        return False
    if level.procedure and found.solved_by(best_program(world, found.roll, rules=_NO_TRAY)):
        return False
    if level.ships == 1:
        return True
    open_space = replace(world, ships=world.ships[:1], big_asteroids=())
    return not found.solved_by(best_program(open_space, found.roll, rules=found.rules))
