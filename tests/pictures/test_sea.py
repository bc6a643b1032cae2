import re

import pytest

from torpedo_edu.grid import board_cells
from torpedo_edu.pictures import sea
from torpedo_edu.pictures.canvas import changed_patches
from torpedo_edu.pictures.palette import MONO, SCREEN
from torpedo_edu.pictures.shapes import Circle, Line, Polygon, Rect
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.submarines import Mark, Ocean

FLEET = "A1-E1 A3-D3 A5-C5 A7-C7 A9-B9 J1-J2 J10"


def view_after(*cells):
    ocean = Ocean(FLEET)
    for cell in cells:
        ocean.fire(cell)
    return ocean.view


@pytest.mark.parametrize("size", [4, 10, 26])
def test_every_cell_is_found_at_its_centre_and_none_on_the_frame(size):
    assert all(sea.cell_at(size, *sea.cell_centre(size, c)) == c for c in board_cells(size))
    assert sea.cell_at(size, 10, 100) is sea.cell_at(size, 100, sea.SIDE - 1) is None


def test_the_three_marks_differ_in_shape():
    kinds = [{type(part) for part in sea.mark_picture(mark).shapes[1].shapes} for mark in Mark]
    assert kinds == [{Polygon}, {Circle}, {Line, Rect}]


def test_one_outline_goes_around_the_whole_wreck():
    svg = to_svg(sea.grid_picture(view=view_after("A5", "B5", "C5")))
    assert len(re.findall(f'<rect[^>]*stroke="{SCREEN.hit}"', svg)) == 1


def test_the_description_tells_the_marks_in_words():
    picture = sea.grid_picture(view=view_after("F6", "A1", "J10"))
    assert picture.description.endswith("Miss: F6. Hit: A1. Sunk: J10.")


def test_an_illegal_layout_can_be_drawn():
    assert "A1-C1, B1-B2, J9-J11" in sea.grid_picture(10, "A1-C1 B1-B2 J9-J11").description


def test_black_and_white_pictures_hold_only_greys():
    marked = {"last": "A1", "selected": "B2", "highlight": ["C9"], "shading": {"D9": 0.5}}
    grid = sea.grid_picture(10, FLEET, view_after("F6", "A1", "J10"), **marked, palette=MONO)
    svg = to_svg(grid) + to_svg(sea.dock_picture((3, 1), [0], 1, MONO))
    assert all(len(set(parts)) == 1 for parts in re.findall("#(..)(..)(..)", svg))


def test_the_last_shot_repaints_no_more_than_the_first():
    misses = [cell for cell in board_cells(10) if cell not in Ocean(FLEET).fleet.cells]
    before, after = (sea.grid_picture(view=view_after(*misses[:n])) for n in (70, 71))
    [(left, top, right, bottom)] = changed_patches(before, after)
    assert max(right - left, bottom - top) < 33


@pytest.mark.parametrize("lengths", [(1,), (5, 4, 3, 3, 2, 2, 1), (26,) * 13, (1,) * 169])
def test_every_berth_of_any_fleet_can_be_clicked(lengths):
    for number, (berth, _scale) in enumerate(sea.berths(lengths)):
        x, y = berth.x + berth.width / 2, berth.y + berth.height / 2
        assert sea.berth_at(lengths, x, y) == number
        assert x < sea.DOCK_WIDTH and y < sea.SIDE
