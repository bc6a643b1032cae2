from collections import Counter

import pytest

from tests.submarines.seas import (
    FLEET,
    OTHER,
    distance,
    every_layout,
    fits,
    view_after,
    view_part_way,
)
from torpedo_edu.submarines import Duel, Rules, View, hit_chances, review
from torpedo_edu.submarines.bots.odds import weigh_fleets


@pytest.mark.parametrize("rules", [Rules(5, (3, 2, 1)), Rules(4, (3, 2, 2), may_touch=True)])
def test_imagined_fleets_give_the_odds_that_counting_every_layout_gives(rules):
    layouts = every_layout(rules)
    for view in [View(rules), *(view_part_way(rules, seed) for seed in range(12))]:
        fitting = [set().union(*layout) for layout in layouts if fits(layout, view)]
        exact = {
            cell: sum(cell in cells for cells in fitting) / len(fitting) for cell in view.untried
        }
        assert weigh_fleets(view, 4000, seed=1).hit == pytest.approx(exact, abs=0.02)
        assert hit_chances(view) == pytest.approx(exact, abs=0.05)


def test_imagined_fleets_give_the_rings_and_berths_that_counting_every_layout_gives():
    rules = Rules(4, (3, 2, 1))
    view = view_after("B1 C4", "A1-C1 A3-A4 D4", rules)
    fitting = [layout for layout in every_layout(rules) if fits(layout, view)]
    submarines = Counter(cells for layout in fitting for cells in layout)
    share = {cells: count / len(fitting) for cells, count in submarines.items()}
    odds = weigh_fleets(view, 4000, seed=1)
    across = {berth.cells: chance for berth, chance in odds.across(view.hits[0]).items()}
    exact = {cells: chance for cells, chance in share.items() if "B1" in cells}
    assert across == pytest.approx(exact, abs=0.02)
    for gap, quick in enumerate([odds.on(float), odds.beside(float)]):
        for cell in view.untried:
            near = [cells for cells in share if distance([cell], cells) == gap]
            assert quick[cell] == pytest.approx(sum(len(n) * share[n] for n in near), abs=0.06)


def test_the_chances_add_up_to_the_cells_still_hidden_and_always_repeat():
    view = view_after("A1 F6 J10 B3")
    assert sum(hit_chances(view).values()) == pytest.approx(17)
    assert hit_chances(view) == hit_chances(view_after("A1 F6 J10 B3"))
    assert tuple(hit_chances(view)) == view.untried


def test_what_is_certain_has_a_chance_of_one_or_none():
    chances = hit_chances(view_after("A1 A2 J10"))
    assert (chances["B1"], chances["B2"], chances["I9"]) == (1, 0, 0)


def test_a_board_too_crowded_to_imagine_still_gets_chances():
    view = View(Rules(size=11, fleet=(1,) * 36))
    assert weigh_fleets(view, 50, seed=1) is None
    assert sum(hit_chances(view).values()) == pytest.approx(36)


def test_nothing_can_be_hit_once_the_fleet_is_sunk():
    assert set(hit_chances(view_after("B2", "B2", Rules(4, (1,)))).values()) == {0}


def test_a_review_judges_each_shot_by_what_the_player_knew():
    duel = Duel(OTHER, FLEET)
    for ours, theirs in zip(("A1", "A2", "B2", "B1"), ("J7", "J8", "J9", "J10"), strict=True):
        duel.fire(ours)
        duel.fire(theirs)
    first, _second, wasted, perfect = review(duel, 0)
    assert first.cell == "A1" and 0 < first.chance < first.best_chance < 0.3
    assert wasted == ("B2", 0, "B1", 1)
    assert perfect == ("B1", 1, "B1", 1)
