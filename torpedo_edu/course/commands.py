"""The ship's commands and sensors. They act on the run in progress, whoever calls them."""

import sys
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any

from torpedo_edu.errors import NotationError, RuleError
from torpedo_edu.grid import Cell, Heading
from torpedo_edu.guard.budget import Budget
from torpedo_edu.guard.sources import callers
from torpedo_edu.language import _
from torpedo_edu.mistakes.slips import command_names
from torpedo_edu.spaceship import Die, Ship, Step, World
from torpedo_edu.spaceship.flight import in_the_way, move, obstacle

# What a move and a look at the ship cost, in the guard's steps.
MOVE_STEPS, SENSOR_STEPS = 1_000, 10


class ShipStopped(BaseException):
    """Skips the rest of the program, as a stop does with dice."""


@dataclass
class Voyage:
    """A run in progress: the world now, and each step so far with its line in `filename`."""

    world: World | None
    filename: str
    budget: Budget
    steps: list[Step] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


voyage_under_way: ContextVar[Voyage | None] = ContextVar("voyage", default=None)


def forward() -> None:
    """Move one cell forward."""
    _fly(Die.FORWARD)


def turn_left() -> None:
    """Make a quarter turn to the left, on the spot."""
    _fly(Die.LEFT)


def turn_right() -> None:
    """Make a quarter turn to the right, on the spot."""
    _fly(Die.RIGHT)


def can_move() -> bool:
    """Whether the cell ahead is on the board and free of ships and walls."""
    return in_the_way(_aboard()[1]) is None


def clear_left() -> bool:
    """Whether the ship could move after a turn to the left. It does not turn."""
    return _clear(_ship().heading.left)


def clear_right() -> bool:
    """Whether the ship could move after a turn to the right. It does not turn."""
    return _clear(_ship().heading.right)


def on_earth() -> bool:
    """Whether the ship is on Earth's cell."""
    world = _aboard()[1]
    return world.ships[0].cell == world.board.earth


def asteroid_ahead() -> bool:
    """Whether there is an asteroid to collect in the next cell."""
    return _aboard()[1].ahead() in _aboard()[1].asteroids


def position() -> Cell:
    """The ship's cell. It equals "C1", and "c1" too."""
    return _lenient_cell(_ship().cell)


def heading() -> str:
    """The way that the ship faces. It equals "east", and "kelet" and "Este" too."""
    return _LenientHeading(_ship().heading)


def cargo() -> int:
    """How many asteroids the ship carries."""
    return _ship().cargo


_IN_ENGLISH: dict[str, Callable[[], Any]] = {
    command.__name__: command
    for command in (forward, turn_left, turn_right, can_move, asteroid_ahead)
} | {each.__name__: each for each in (clear_left, clear_right, on_earth, position, heading, cargo)}
COMMANDS: dict[str, Callable[[], Any]] = {
    name: _IN_ENGLISH[english] for name, english in command_names().items()
}


class _LenientCell(Cell):
    __slots__ = ()
    __hash__ = Cell.__hash__

    def __eq__(self, other: object) -> bool:
        try:
            return isinstance(other, str) and str(self) == str(Cell.parse(other))
        except NotationError:
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other


class _LenientHeading(str):
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str):
            return False
        try:
            return str(self) == Heading.parse(other)
        except NotationError:
            # A misspelt direction would be false for ever, with nothing to show why.
            spellings = [word for each in Heading for word in (each.value, each.word)]
            if get_close_matches(other.lower(), spellings, cutoff=0.7):
                raise
            return False

    def __ne__(self, other: object) -> bool:
        return not self == other


@cache
def _lenient_cell(cell: Cell) -> Cell:
    lenient = str.__new__(_LenientCell, cell)
    object.__setattr__(lenient, "column", cell.column)
    object.__setattr__(lenient, "row", cell.row)
    return lenient


def _aboard() -> tuple[Voyage, World]:
    voyage = voyage_under_way.get()
    if voyage is None:
        message = _(
            "There is no ship to fly here. Give the ship its commands in a task's own cell."
        )
        raise RuleError("no_ship", message)
    if voyage.budget.halted:
        raise voyage.budget.halt(voyage.budget.halted)
    if voyage.world is None:
        message = _("This task has no spaceship, so the ship's commands do not work here.")
        raise RuleError("no_ship", message)
    voyage.budget.steps += SENSOR_STEPS
    return voyage, voyage.world


def _ship() -> Ship:
    return _aboard()[1].ships[0]


def _clear(way: Heading) -> bool:
    world = _aboard()[1]
    return obstacle(world, world.ships[0].cell.step(way, world.board.size)) is None


def _fly(die: Die) -> None:
    voyage, world = _aboard()
    step = move(world, die)
    frames = callers(sys._getframe())
    lines = (frame.f_lineno for frame in frames if frame.f_code.co_filename == voyage.filename)
    voyage.lines.append(next(lines, 1))
    voyage.steps.append(step)
    voyage.world = step.world
    if step.stopped:
        raise voyage.budget.halt(ShipStopped())
    voyage.budget.steps += MOVE_STEPS
