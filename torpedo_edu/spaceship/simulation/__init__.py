"""Computer pilots, and what many games of theirs say about the rules."""

from torpedo_edu.spaceship.simulation.games import Simulation, simulate

__all__ = ["Simulation", "simulate"]
