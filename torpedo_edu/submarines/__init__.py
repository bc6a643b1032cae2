"""Torpedo: Battleship with submarines. The files here are its rules; start with `duel.py`."""

from typing import TYPE_CHECKING

from torpedo_edu.lazy import hand_on
from torpedo_edu.submarines.fleet import Fleet
from torpedo_edu.submarines.ocean import Ocean
from torpedo_edu.submarines.rules import Rules
from torpedo_edu.submarines.submarine import Submarine
from torpedo_edu.submarines.view import Mark, View

if TYPE_CHECKING:
    from torpedo_edu.arena.benchmarks import arena_fleets, benchmark, tournament
    from torpedo_edu.arena.referee import BotError, take_shot
    from torpedo_edu.submarines import bots
    from torpedo_edu.submarines.bots.coach import hit_chances, review
    from torpedo_edu.submarines.duel import Duel, Shot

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
__getattr__ = hand_on(
    __name__,
    {
        "arena.benchmarks": "arena_fleets benchmark tournament",
        "arena.referee": "BotError take_shot",
        "submarines.bots.coach": "hit_chances review",
        "submarines.duel": "Duel Shot",
    },
)
