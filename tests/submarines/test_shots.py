import copy
import dataclasses
import pickle
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.submarines.seas import ALL_KINDS_OF_RULES, FLEET, OTHER, distance, seeds, view_after
from torpedo_edu import NotationError, RuleError
from torpedo_edu.grid import board_cells
from torpedo_edu.submarines import Duel, Fleet, Mark, Ocean, Rules, Submarine, View
from torpedo_edu.submarines.ocean import condition


def test_a_shot_is_a_miss_a_hit_or_sunk():
    ocean = Ocean(FLEET)
    assert [ocean.fire(cell) for cell in ("F6", "J1", "j 2")] == [Mark.MISS, Mark.HIT, Mark.SUNK]


def test_a_submarine_is_intact_then_hit_then_sunk():
    submarine = Submarine.parse("J1-J2")
    views = map(view_after, ("A1 I1", "J1", "J1 J2"))
    assert [condition(submarine, view) for view in views] == ["intact", "hit", "sunk"]


def test_a_hit_keeps_secret_which_submarine_it_was():
    assert view_after("A1 C1", FLEET).hits == ("A1", "C1")
    assert view_after("A1 C1", FLEET) == view_after("A1 C1", OTHER)


def test_all_cells_of_a_sunk_submarine_show_sunk_within_one_outline():
    view = view_after("J1 A1 J2")
    assert (view["J1"], view["J2"], view["A1"], view["A2"]) == ("sunk", "sunk", "hit", None)
    assert view.wrecks == (Submarine.parse("J1-J2"),)
    assert view.afloat == (5, 4, 3, 3, 2, 1)


def test_the_ring_around_a_wreck_is_known_water_yet_may_be_shot_at():
    ocean = Ocean(FLEET)
    ocean.fire("J10")
    assert ocean.view.known_water == {"I9", "J9", "I10"} <= set(ocean.view.untried)
    assert ocean.fire("I9") == Mark.MISS


def test_where_submarines_may_touch_a_ring_tells_nothing():
    assert not view_after("J10", rules=Rules(may_touch=True)).known_water


@given(st.sampled_from(ALL_KINDS_OF_RULES[:3] + ALL_KINDS_OF_RULES[5:7]), seeds)
def test_every_view_agrees_with_the_rule_card_and_never_changes(rules, seed):
    chance = Random(seed)
    ocean, board = Ocean(Fleet.random(seed, rules), seed), board_cells(rules.size)
    order, shots, views = chance.sample(board, len(board)), [], []
    for cell in order:
        mark = ocean.fire(str(cell))
        shots.append(cell)
        if chance.random() < 0.3:
            view = ocean.view
            assert view.random.random() == dataclasses.replace(view).random.random()
            views.append((view, [*shots], mark, ocean.cleared, view.hits, view.known_water))
    for view, shots, mark, cleared, hits, water in chance.sample(views, min(3, len(views))):
        wrecks = [each for each in ocean.fleet if set(each) <= set(shots)]
        sunk = {cell for wreck in wrecks for cell in wreck}
        expected = {
            cell: "sunk" if cell in sunk else "hit" if cell in ocean.fleet.cells else "miss"
            for cell in shots
        }
        ring = {cell for cell in board if sunk and rules.gap and distance([cell], sunk) == 1}
        assert (view.marks, mark, water) == (expected, expected[shots[-1]], ring)
        assert hits == tuple(cell for cell in shots if expected[cell] == "hit")
        assert view.untried == tuple(cell for cell in board if cell not in expected)
        assert view.afloat == tuple(len(each) for each in ocean.fleet if each not in wrecks)
        assert cleared == (sunk == ocean.fleet.cells)


def test_a_view_cannot_be_changed_and_can_be_copied():
    view = view_after("A1 F6 J10")
    with pytest.raises(TypeError):
        view.marks["B2"] = Mark.HIT
    with pytest.raises(AttributeError):
        view.untried = ()
    assert copy.deepcopy(view) == pickle.loads(pickle.dumps(view)) == view != View()
    assert list(view) == ["A1", "F6", "J10"]


def test_chance_in_a_view_comes_from_the_seed_and_never_from_the_fleet():
    def first_roll(fleet, seed):
        return Ocean(fleet, seed).view.random.random()

    assert first_roll(FLEET, 1) == first_roll(OTHER, 1) != first_roll(FLEET, 2)
    assert first_roll(FLEET, None) != first_roll(FLEET, None)


def test_the_opener_shoots_first_and_a_hit_gives_no_extra_shot():
    duel = Duel(FLEET, OTHER)
    for cell in ("F7", "A1", "A1", "F7"):
        duel.fire(cell)
    assert duel.shots == ((0, "F7", "sunk"), (1, "A1", "hit"), (0, "A1", "hit"), (1, "F7", "miss"))
    assert (duel.view(0)["F7"], duel.view(1)["F7"], duel.turn) == ("sunk", "miss", 0)


@pytest.mark.parametrize(
    ("cell", "error"),
    [("A1", RuleError), (" a 1", RuleError), ("K1", RuleError), ("A11", RuleError)]
    + [(junk, NotationError) for junk in ("", None, 7, ["A2"])],
)
def test_a_refused_shot_costs_no_turn_and_changes_nothing(cell, error):
    duel = Duel(FLEET, OTHER)
    duel.fire("A1")
    duel.fire("B2")
    before = duel.to_json(), duel.view(0)
    with pytest.raises(error):
        duel.fire(cell)
    assert (duel.turn, (duel.to_json(), duel.view(0))) == (0, before)


@pytest.mark.parametrize(("shots", "winner"), [("D1 A1 D2", 0), ("B2 A1 D1 B1", 1)])
def test_the_first_to_sink_the_whole_fleet_wins_and_the_game_ends(shots, winner):
    duel = Duel(Fleet.parse("A1-B1", Rules(4, (2,))), "D1-D2")
    for cell in shots.split():
        assert duel.winner is None
        duel.fire(cell)
    assert duel.winner == winner
    with pytest.raises(RuleError, match="over"):
        duel.fire("C4")
    assert duel.after(2).shots == duel.shots[:2]
