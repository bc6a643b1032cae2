"""Space Heroes: program a ship with dice. The files here are its rules; start with `game.py`."""

from typing import TYPE_CHECKING

from torpedo_edu.lazy import hand_on
from torpedo_edu.spaceship.board import Board
from torpedo_edu.spaceship.dice import Die, Drift
from torpedo_edu.spaceship.flight import Flight, Step, Stop, fly
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.python import to_python
from torpedo_edu.spaceship.rules import Rules
from torpedo_edu.spaceship.world import Ship, World

if TYPE_CHECKING:
    from torpedo_edu.spaceship.game import Game
    from torpedo_edu.spaceship.rolling import Roll
    from torpedo_edu.spaceship.simulation.games import Simulation, simulate
    from torpedo_edu.spaceship.simulation.presets import preset
    from torpedo_edu.spaceship.simulation.tuning import recommend
    from torpedo_edu.spaceship.solver.best import best_program
    from torpedo_edu.spaceship.solver.missions import Mission, mission
    from torpedo_edu.spaceship.solver.shortest import shortest_program

__all__ = [
    "Board",
    "Die",
    "Drift",
    "Flight",
    "Game",
    "Mission",
    "Program",
    "Roll",
    "Rules",
    "Ship",
    "Simulation",
    "Step",
    "Stop",
    "World",
    "best_program",
    "fly",
    "mission",
    "preset",
    "recommend",
    "shortest_program",
    "simulate",
    "to_python",
]
__getattr__ = hand_on(
    __name__,
    {
        "spaceship.game": "Game",
        "spaceship.rolling": "Roll",
        "spaceship.simulation.games": "Simulation simulate",
        "spaceship.simulation.presets": "preset",
        "spaceship.simulation.tuning": "recommend",
        "spaceship.solver.best": "best_program",
        "spaceship.solver.missions": "Mission mission",
        "spaceship.solver.shortest": "shortest_program",
    },
)
