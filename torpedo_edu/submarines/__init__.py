"""Torpedo: Battleship with submarines."""

from torpedo_edu.submarines import bots
from torpedo_edu.submarines.arena import arena_fleets, benchmark, tournament
from torpedo_edu.submarines.coach import hit_chances, review
from torpedo_edu.submarines.duel import Duel, Shot
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.ocean import Ocean
from torpedo_edu.submarines.referee import BotError, take_shot
from torpedo_edu.submarines.rules import Rules
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import Mark, View

__all__ = [
    "BotError",
    "Duel",
    "Fleet",
    "Mark",
    "Ocean",
    "Rules",
    "Shot",
    "Submarine",
    "View",
    "arena_fleets",
    "benchmark",
    "bots",
    "hit_chances",
    "review",
    "take_shot",
    "tournament",
]
