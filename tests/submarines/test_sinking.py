from random import Random

import pytest

from torpedo_edu import Cell
from torpedo_edu.submarines.bots import sinking
from torpedo_edu.submarines.bots.berths import all_berths
from torpedo_edu.submarines.bots.sinking import cheapest_shot


def berths_across(hit, lengths, size):
    return [berth for length in lengths for berth in all_berths(length, size) if hit in berth.cells]


def cost_of_shot(cell, chances, shot, far_miss):
    """Slow and obvious: play out each answer, then every shot that could follow it."""
    missed = {berth: chance for berth, chance in chances.items() if cell not in berth.cells}
    cost = sum(chance * (1 if cell in berth.ring else far_miss) for berth, chance in missed.items())
    shot = shot | {cell}
    hit = {each: chances[each] for each in chances if cell in each.cells and each.cells - shot}
    for left in (missed, hit):
        cells = {cell for berth in left for cell in berth.cells} - shot
        cost += min((cost_of_shot(cell, left, shot, far_miss) for cell in cells), default=0)
    return cost


@pytest.mark.parametrize("far_miss", [0.1, 0.3, 1])
@pytest.mark.parametrize(("hit", "lengths"), [("A1", (4, 3, 2)), ("B1", (3, 2)), ("B2", (3,))])
def test_the_plan_is_as_cheap_as_trying_every_order_of_shots(hit, lengths, far_miss, monkeypatch):
    monkeypatch.setattr(sinking, "LONG_SHOT", 0)
    chance, hit = Random(f"{hit} {far_miss}"), Cell.parse(hit)
    chances = {berth: chance.random() for berth in berths_across(hit, lengths, 4)}
    costs = {
        cell: cost_of_shot(cell, chances, {hit}, far_miss) / sum(chances.values())
        for cell in {cell for berth in chances for cell in berth.cells} - {hit}
    }
    cell, cost = cheapest_shot(chances, [hit], far_miss)
    assert cost == pytest.approx(min(costs.values())) == costs[cell]


def test_a_shot_beyond_the_ring_finds_the_direction_more_cheaply():
    chances = dict.fromkeys(berths_across("A1", [3], 10), 0.5)
    assert cheapest_shot(chances, [Cell(1, 1)], 0.3) == ("C1", pytest.approx(0.15))


def test_a_second_hit_nearby_is_never_shot_at_again():
    hits = [Cell(1, 1), Cell(3, 1)]
    berths = [each for each in berths_across("A1", [3], 10) if each.ring.isdisjoint(hits)]
    assert cheapest_shot(dict.fromkeys(berths, 0.5), hits, 0.3)[0] == "A3"
