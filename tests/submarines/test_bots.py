import gc
import os
import subprocess
import sys
from collections import Counter
from types import FunctionType, ModuleType

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.submarines.seas import (
    ALL_KINDS_OF_RULES,
    FLEET,
    distance,
    every_berth,
    seeds,
    view_after,
    view_part_way,
)
from torpedo_edu import Cell
from torpedo_edu.submarines import Fleet, Ocean, Rules, Submarine, View, bots, tournament
from torpedo_edu.submarines.bots.berths import (
    WEIGHT_PER_HIT,
    berths_in_open_water,
    berths_through_hits,
)

every_bot = pytest.mark.parametrize("bot", bots.LADDER.values())
thinking_bots = pytest.mark.parametrize("bot", [bots.hunter, bots.density, bots.champion])
small_rules = st.builds(Rules, st.integers(6, 7), st.just((4, 2, 2, 1)), st.booleans())


def test_the_ladder_has_four_rungs():
    assert list(bots.LADDER) == ["random_shots", "hunter", "density", "champion"]


@pytest.mark.parametrize("rules", ALL_KINDS_OF_RULES, ids=str)
def test_every_bot_sinks_any_fleet_with_legal_shots_that_depend_on_the_view_alone(rules):
    fleet = Fleet.random(3, rules)
    for bot in bots.LADDER.values():
        ocean = Ocean(fleet, seed=1)
        while not ocean.cleared:
            cell = bot(ocean.view)
            assert type(cell) is Cell and cell in ocean.view.untried
            ocean.fire(cell)
        again = Ocean(fleet, seed=1)
        for cell in ocean.shots[:-3]:
            again.fire(cell)
        assert len(ocean.shots) < 3 or bot(again.view) == ocean.shots[-3]


@every_bot
def test_every_bot_can_take_over_a_game_that_somebody_else_began(bot):
    for rules in [*ALL_KINDS_OF_RULES[:2], Rules(size=26, fleet=(9, 3, 3, 1))]:
        for seed in range(5):
            view = view_part_way(rules, seed)
            assert bot(view) in view.untried


def test_bots_shoot_alike_however_python_orders_its_sets():
    code = (
        "from torpedo_edu.submarines import *\n"
        "print([each.games[0].shots for each in tournament(bots.LADDER, 1, progress=False)])"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    output = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    here = [each.games[0].shots for each in tournament(bots.LADDER, 1, progress=False)]
    assert output.strip() == str(here)


def test_no_bot_can_reach_the_hidden_fleet_through_its_view():
    ocean = Ocean(FLEET, seed=1)
    for cell in ("J10", "A1", "F6"):
        ocean.fire(cell)
        for bot in bots.LADDER.values():
            bot(ocean.view)
    reached, waiting = {}, [ocean.view]
    while waiting:
        value = waiting.pop()
        if id(value) not in reached and not isinstance(value, type | ModuleType | FunctionType):
            reached[id(value)] = value
            waiting += gc.get_referents(value)
    secrets = [each for each in reached.values() if isinstance(each, Ocean | Fleet | Submarine)]
    assert list(map(str, secrets)) == ["J10"]
    assert not {id(ocean._submarine_at), id(ocean._marks), id(ocean._untried)} & set(reached)


@thinking_bots
def test_a_thinking_bot_follows_a_line_of_hits(bot):
    assert bot(view_after("B3 C3")) in ("A3", "D3")


@thinking_bots
def test_a_thinking_bot_skips_the_ring_around_a_wreck(bot):
    assert bot(view_after("D1 D2 D3 D4 A4 B4 B2", "B2 C4", Rules(4, (1, 1)))) == "C4"


def test_density_settles_a_tie_in_reading_order():
    assert {bots.density(View(seed=seed)) for seed in range(5)} == {"E5"}


def test_no_hiding_place_is_always_the_last_for_the_one_cell_submarine():
    views = [View(Rules(4, (1,)), seed=seed) for seed in range(200)]
    assert {bots.density(view) for view in views} == set(views[0].untried)


def test_each_of_the_first_three_rungs_beats_the_one_below():
    table = tournament([bots.random_shots, bots.hunter, bots.density], 60, progress=False)
    for result, known in zip(table, (20 * 101 / 21, 56, 50.0), strict=True):
        assert abs(result.mean - known) < 1.5 * result.margin
    assert [result.name for result in table.ranking] == ["density", "hunter", "random_shots"]


def possible_berths(view):
    spent = {cell for cell in view.marks if cell not in view.hits} | view.known_water
    every = [cells for length in view.afloat for cells in every_berth(length, view.size)]
    return [cells for cells in every if not cells & spent]


@given(small_rules, seeds)
def test_the_quick_count_of_open_berths_equals_the_obvious_one(rules, seed):
    view = view_part_way(rules, seed)
    clear = [cells for cells in possible_berths(view) if cells.isdisjoint(view.hits)]
    counts = Counter(cell for cells in clear for cell in cells)
    assert berths_in_open_water(view) == {cell: counts[cell] for cell in view.untried}


@given(small_rules, seeds)
def test_the_quick_count_of_berths_through_hits_equals_the_obvious_one(rules, seed):
    view, counts = view_part_way(rules, seed), Counter()
    hits = set(view.hits)
    for cells in possible_berths(view):
        if cells & hits and all(distance([hit], cells) > rules.gap for hit in hits - cells):
            counts.update(dict.fromkeys(cells - hits, WEIGHT_PER_HIT ** (len(cells & hits) - 1)))
    assert berths_through_hits(view) == counts
