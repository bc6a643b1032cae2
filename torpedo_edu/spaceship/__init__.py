"""Space Heroes: program a spaceship with dice."""

from torpedo_edu.spaceship.best import best_program
from torpedo_edu.spaceship.dice import Die, Drift
from torpedo_edu.spaceship.flight import Flight, Step, Stop, fly
from torpedo_edu.spaceship.game import Game
from torpedo_edu.spaceship.missions import Mission, mission
from torpedo_edu.spaceship.presets import preset
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.python import to_python
from torpedo_edu.spaceship.rolling import Roll
from torpedo_edu.spaceship.rules import Rules
from torpedo_edu.spaceship.shortest import shortest_program
from torpedo_edu.spaceship.simulation import Simulation, simulate
from torpedo_edu.spaceship.tuning import recommend
from torpedo_edu.spaceship.world import Ship, World

__all__ = [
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
