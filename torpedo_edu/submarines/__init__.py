"""Torpedo: Battleship with submarines."""

from torpedo_edu.submarines import bots
from torpedo_edu.submarines.duel import Duel, Shot
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.ocean import Ocean
from torpedo_edu.submarines.rules import Rules
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import Mark, View

__all__ = ["Duel", "Fleet", "Mark", "Ocean", "Rules", "Shot", "Submarine", "View", "bots"]
