"""How good a shot is: the chance of a hit in each cell, and a look back over a game."""

from typing import NamedTuple

from torpedo_edu.grid import Cell
from torpedo_edu.notation import check_number
from torpedo_edu.submarines.bots.berths import berths_in_open_water, berths_through_hits
from torpedo_edu.submarines.bots.odds import weigh_fleets
from torpedo_edu.submarines.duel import Duel
from torpedo_edu.submarines.ocean import shot_at
from torpedo_edu.submarines.view import View

# Fewer fleets are imagined as the board and the fleet grow, to keep the answer quick.
EFFORT = 40_000_000


class ShotReview(NamedTuple):
    """One shot and its chance of a hit, beside the likeliest cell of that moment."""

    cell: Cell
    chance: float
    best: Cell
    best_chance: float


def hit_chances(view: View) -> dict[Cell, float]:
    """For each untried cell, the chance from 0 to 1 that a shot there hits. A close estimate."""
    fleets = max(16, EFFORT // (view.size**4 * max(len(view.afloat), 7)))
    odds = weigh_fleets(view, min(fleets, 2000), seed=0)
    return odds.hit if odds else _rough_chances(view)


def review(duel: Duel, player: int) -> list[ShotReview]:
    """Each of the player's shots, judged by what they knew when they took it."""
    check_number("player", player, 0, 1)
    fleet, shots, reviews = duel.fleets[1 - player], list(duel.view(player)), []
    for taken, cell in enumerate(shots):
        chances = hit_chances(shot_at(fleet, shots[:taken]).view)
        best = max([cell, *chances], key=chances.__getitem__)
        reviews.append(ShotReview(cell, chances[cell], best, chances[best]))
    return reviews


def _rough_chances(view: View) -> dict[Cell, float]:
    """For a board so crowded that no whole fleet was found: each submarine is taken alone."""
    anywhere, near_hits = berths_in_open_water(view), berths_through_hits(view)
    per_berth = (sum(view.afloat) - len(view.hits)) / (sum(anywhere.values()) or 1)
    per_hit_berth = 1 / (sum(near_hits.values()) or 1)
    return {
        cell: min(1.0, count * per_berth + near_hits.get(cell, 0) * per_hit_berth)
        for cell, count in anywhere.items()
    }
