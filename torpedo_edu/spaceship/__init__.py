"""Space Heroes: program a spaceship with dice."""

from torpedo_edu.spaceship.dice import Die, Drift
from torpedo_edu.spaceship.flight import Flight, Step, Stop, fly
from torpedo_edu.spaceship.game import Game, Roll
from torpedo_edu.spaceship.program import Program
from torpedo_edu.spaceship.python import to_python
from torpedo_edu.spaceship.rules import Rules
from torpedo_edu.spaceship.world import Ship, World

__all__ = [
    "Die",
    "Drift",
    "Flight",
    "Game",
    "Program",
    "Roll",
    "Rules",
    "Ship",
    "Step",
    "Stop",
    "World",
    "fly",
    "to_python",
]
