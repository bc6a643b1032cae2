import copy
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import Cell, NotationError
from torpedo_edu.errors import KitError
from torpedo_edu.grid import Heading, parse_cells


def test_a_cell_equals_its_text_and_counts_from_one():
    cell = Cell.parse(" b7 ")
    assert (cell, cell.column, cell.row) == ("B7", 2, 7)
    assert "B7" in {cell}


def test_cells_sort_in_reading_order():
    assert sorted(parse_cells("A10 B2 A2 J1")) == ["J1", "A2", "B2", "A10"]


def test_a_cell_is_frozen_and_can_be_copied():
    cell = Cell(2, 7)
    with pytest.raises(AttributeError):
        cell.row = 3
    assert pickle.loads(pickle.dumps(cell)).row == copy.deepcopy(cell).row == 7


def test_neighbours_and_rings_stay_on_the_board():
    assert Cell.parse("A1").neighbours() == ["B1", "A2"]
    assert Cell.parse("F6").ring(6) == ["E5", "F5", "E6"]


@pytest.mark.parametrize("typed", ["B1 C1, c 2", "b1;c1;2c", "[B1, C1, C2]", ["B1", "c1", "C-2"]])
def test_several_cells_are_read_however_they_are_parted(typed):
    assert parse_cells(typed) == ("B1", "C1", "C2")


@pytest.mark.parametrize("typed", ["AA1", "B1 0", "B7x", "é7", None, 7, "B" + "7" * 5000])
def test_what_is_not_a_cell_is_refused(typed):
    with pytest.raises(NotationError):
        Cell.parse(typed)


@pytest.mark.parametrize(
    ("typed", "heading"),
    [("East", "east"), ("É", "north"), ("E", "east"), ("del", "south"), ("oeste", "west")],
)
def test_headings_are_read_in_every_language(typed, heading):
    assert Heading.parse(typed) == heading


@given(st.text(max_size=12) | st.text("aAbZ019 ,-()７", max_size=8))
def test_any_text_gives_cells_or_our_own_error(typed):
    try:
        cells = parse_cells(typed)
    except KitError as error:
        assert error.code
    else:
        assert parse_cells(" ".join(cells)) == cells
