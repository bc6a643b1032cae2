import time
from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.submarines.seas import (
    ALL_KINDS_OF_RULES,
    FLEET,
    distance,
    every_berth,
    every_layout,
    seeds,
)
from torpedo_edu import RuleError
from torpedo_edu.submarines import Fleet, Rules, Submarine

WITHOUT_THE_SINGLE = FLEET.removesuffix("J10")


def refusal(text, rules=None):
    with pytest.raises(RuleError) as caught:
        Fleet.parse(text, rules)
    return caught.value


def test_the_usual_game_has_seven_submarines_on_ten_by_ten():
    assert Rules() == Rules(size=10, fleet=(5, 4, 3, 3, 2, 2, 1), may_touch=False)
    assert [len(submarine) for submarine in Fleet.parse(FLEET)] == [5, 4, 3, 3, 2, 2, 1]
    assert len(Fleet.parse(FLEET).cells) == 20


@pytest.mark.parametrize("single", ["F1", "C10"], ids=["side", "corner"])
def test_submarines_may_not_touch_unless_the_rules_allow_it(single):
    assert refusal(WITHOUT_THE_SINGLE + single).code == "touching"
    assert single in Fleet.parse(WITHOUT_THE_SINGLE + single, Rules(may_touch=True)).cells


def test_submarines_never_overlap():
    assert refusal(WITHOUT_THE_SINGLE + "B1", Rules(may_touch=True)).code == "overlap"


@pytest.mark.parametrize("submarine", ["I5-K5", "E9-E11", "E0-E2", "A1-A999999"])
def test_a_submarine_may_not_lie_over_the_edge(submarine):
    assert refusal(submarine, Rules(fleet=(3,))).code == "off_board"


def test_submarines_may_lie_along_every_edge():
    assert len(Fleet.parse("A1-C1 J1-J3 H10-J10 A8-A10", Rules(fleet=(3, 3, 3, 3)))) == 4


def test_submarines_are_straight():
    assert refusal("A1-C3", Rules(fleet=(3,))).code == "not_straight"


def test_a_fleet_has_no_submarine_too_few_or_too_many():
    assert refusal(WITHOUT_THE_SINGLE).code == "missing_submarine"
    assert refusal(FLEET + " G7").code == "extra_submarine"


@pytest.mark.parametrize("length", [0, -1, 2.5, "3", None])
def test_a_submarine_has_a_whole_length_of_one_or_more(length):
    with pytest.raises(RuleError):
        Submarine("A1", length)


@pytest.mark.parametrize("may_touch", [False, True])
def test_two_submarines_are_legal_exactly_when_they_keep_their_distance(may_touch):
    rules = Rules(size=4, fleet=(3, 2), may_touch=may_touch)
    for long in every_berth(3, 4):
        for short in every_berth(2, 4):
            if distance(long, short) > rules.gap:
                assert Fleet([long, short], rules).cells == long | short
            else:
                assert refusal([long, short], rules).code in ("touching", "overlap")


def test_a_ring_is_every_cell_at_distance_one():
    for cells in every_berth(1, 5) | every_berth(3, 5):
        near = {cell for (cell,) in every_berth(1, 5) if distance([cell], cells) == 1}
        assert Submarine.parse(cells).ring(5) == near


@given(st.sampled_from(ALL_KINDS_OF_RULES[:3] + ALL_KINDS_OF_RULES[5:]), seeds)
def test_a_random_fleet_is_legal_repeats_from_its_seed_and_parses_back(rules, seed):
    fleet = Fleet.random(seed, rules)
    assert all(distance(*pair) > rules.gap for pair in combinations(fleet, 2))
    assert all(cell.on_board(rules.size) for cell in fleet.cells)
    assert fleet == Fleet.random(seed, rules) == Fleet.parse(str(fleet), rules)


@pytest.mark.parametrize("rules", [Rules(4, (3, 2)), Rules(4, (4, 1), may_touch=True)])
def test_every_legal_layout_is_drawn_equally_often(rules):
    layouts, each = every_layout(rules), 30
    drawn = Counter(
        frozenset(map(frozenset, Fleet.random(seed, rules))) for seed in range(each * len(layouts))
    )
    chi_square = sum((count - each) ** 2 / each for count in drawn.values())
    assert set(drawn) == layouts
    assert chi_square < len(layouts) + 4 * (2 * len(layouts)) ** 0.5


@pytest.mark.parametrize(
    "rules", [Rules(size=7), Rules(size=9, fleet=(1,) * 25), Rules(6, (3,) * 12, may_touch=True)]
)
def test_a_crowded_board_still_gets_a_layout(rules):
    assert len(Fleet.random(1, rules)) == len(rules.fleet)


@pytest.mark.parametrize(("size", "fleet"), [(6, Rules().fleet), (4, (1,) * 5), (26, (1,) * 170)])
def test_a_fleet_with_no_room_is_refused_after_a_bounded_search(size, fleet):
    started = time.process_time()
    with pytest.raises(RuleError) as caught:
        Fleet.random(1, Rules(size, fleet))
    assert caught.value.code == "too_crowded"
    assert time.process_time() - started < 10


@pytest.mark.parametrize(
    "settings",
    [
        {"size": 3},
        {"size": 27},
        {"size": "10"},
        {"size": True},
        {"fleet": ()},
        {"fleet": 5},
        {"fleet": "543"},
        {"fleet": (11,)},
        {"fleet": (0,)},
        {"may_touch": "no"},
    ],
)
def test_settings_outside_their_limits_are_refused(settings):
    with pytest.raises(RuleError) as caught:
        Rules(**settings)
    assert caught.value.code == "bad_setting"


@pytest.mark.parametrize("make", [Fleet.random, lambda rules: Fleet.parse(FLEET, rules)])
def test_rules_that_are_no_rules_are_refused_with_an_example(make):
    with pytest.raises(RuleError, match=r"Rules\(size=12\)"):
        make(rules=12)
