import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.widgets.torpedo.hands import FLEET, at_berth, at_cell, click, find, keys, tap, tell
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.submarines import Fleet, Rules
from torpedo_edu.submarines.fleet import check_berth
from torpedo_edu.widgets.base.placing import Placing
from torpedo_edu.widgets.base.screen import Screen


def new_placing(rules=None):
    screen, ready = Screen(), []
    screen.show(placing := Placing(screen, rules or Rules(), ready.append, seed=1))
    placing.handed_in = ready
    return placing


@pytest.fixture
def placing():
    yield (placing := new_placing())
    placing.screen.close()


def put(placing, berth, cell):
    at_berth(placing.dock, "press", berth)
    at_berth(placing.dock, "release", berth)
    tap(placing.grid, cell)


def layout(placing):
    return " ".join(map(str, placing.submarines))


def test_a_submarine_is_placed_by_two_clicks_or_by_dragging(placing):
    put(placing, 0, "B2")
    at_berth(placing.dock, "press", 1)
    at_cell(placing.grid, "release", "B4")
    assert layout(placing) == "B2-F2 B4-E4"


@pytest.mark.parametrize(
    ("cell", "reason"),
    [("G3", "at a corner"), ("C3", "touch"), ("C2", "overlap"), ("H8", "off the board")],
)
def test_a_refusal_says_why_and_keeps_the_submarine_in_hand(placing, cell, reason):
    put(placing, 0, "B2")
    put(placing, 1, cell)
    assert reason in placing.screen.status.text
    tap(placing.grid, "A9")
    assert layout(placing) == "B2-F2 A9-D9"


@pytest.mark.parametrize(("cell", "turns"), [("I4", ""), ("J10", ""), ("D9", "r")])
def test_a_drop_over_the_edge_names_the_cell_that_was_chosen(placing, cell, turns):
    at_berth(placing.dock, "press", 1)
    keys(placing.grid, *turns)
    tap(placing.grid, cell)
    assert re.findall(r"[A-Z]\d+", placing.screen.status.text) == [cell]


@pytest.mark.parametrize(("cell", "colour"), [("F1", SCREEN.good), ("G1", SCREEN.bad)])
def test_the_preview_is_green_or_red(placing, cell, colour):
    at_berth(placing.dock, "press", 0)
    at_cell(placing.grid, "move", cell)
    assert placing.grid.picture.shapes[-1].shapes[1].fill == colour


def test_a_submarine_is_dragged_by_the_cell_that_was_grasped(placing):
    put(placing, 0, "B2")
    at_cell(placing.grid, "press", "D2")
    at_cell(placing.grid, "release", "E6")
    assert layout(placing) == "C6-G6"


def test_rotate_turns_the_latest_submarine_only_if_there_is_room(placing):
    put(placing, 0, "B2")
    click(placing, "torpedo-rotate")
    put(placing, 1, "E9")
    click(placing, "torpedo-rotate")
    assert layout(placing) == "B2-B6 E9-H9"
    assert "off the board" in placing.screen.status.text


def test_a_submarine_goes_back_by_the_button_or_by_dragging(placing):
    put(placing, 0, "B2")
    put(placing, 1, "B4")
    click(placing, "torpedo-put-back")
    assert layout(placing) == "B2-F2"
    at_cell(placing.grid, "press", "C2")
    at_berth(placing.dock, "release", 5)
    assert layout(placing) == ""


def test_a_click_on_a_submarine_and_one_on_its_berth_put_it_back(placing):
    put(placing, 0, "B2")
    tap(placing.grid, "B2")
    at_berth(placing.dock, "press", 0)
    assert layout(placing) == ""


def test_clicking_everything_twice_places_the_same_fleet(placing):
    for berth, cell in enumerate(["A1", "A3", "A5", "A7", "A9", "I1", "J10"]):
        at_berth(placing.dock, "press", berth)
        put(placing, berth, cell)
        tap(placing.grid, cell)
    click(placing, "torpedo-ready")
    assert placing.handed_in == [Fleet.parse(FLEET.replace("J1-J2", "I1-J1"))]


def test_clicking_an_empty_berth_twice_leaves_its_submarine_on_the_grid(placing):
    put(placing, 0, "B2")
    for event in ("press", "release") * 2:
        at_berth(placing.dock, event, 0)
    assert layout(placing) == "B2-F2"


def test_keys_alone_place_turn_and_put_back(placing):
    keys(placing.grid, "Enter", "r", "Enter", "ArrowRight", "ArrowRight", "Enter", "Enter")
    assert layout(placing) == "A1-A5 C1-F1"
    keys(placing.grid, "Enter", "Delete")
    assert layout(placing) == "A1-A5"


def test_ready_needs_the_whole_fleet(placing):
    click(placing, "torpedo-random")
    assert not find(placing, "torpedo-ready").disabled
    click(placing, "torpedo-clear")
    click(placing, "torpedo-ready")
    assert placing.handed_in == []


part = st.floats(-0.1, 1.1)
gestures = st.one_of(
    st.tuples(st.sampled_from(["grid", "dock"]), st.sampled_from(["press", "release"]), part, part),
    st.tuples(st.just("grid"), st.just("key"), st.sampled_from(["r", "Enter", "ArrowDown", "x"])),
)


@settings(max_examples=20)
@given(st.sampled_from([10, 26]), st.lists(gestures, max_size=12))
def test_no_gestures_lead_to_an_illegal_layout_or_a_crash(size, moves):
    placing = new_placing(Rules(size=size))
    for surface, *message in moves:
        tell(getattr(placing, surface), *message)
        assert "went wrong" not in placing.screen.status.text
    for number, submarine in enumerate(placing.submarines):
        check_berth(submarine, placing.submarines[:number], placing.rules)
    placing.screen.close()
