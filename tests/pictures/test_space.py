from itertools import pairwise
from xml.etree import ElementTree

import pytest

from torpedo_edu import RuleError
from torpedo_edu.grid import board_cells
from torpedo_edu.language import using_language
from torpedo_edu.pictures import dice, space, sprites
from torpedo_edu.pictures.canvas import changed_patches
from torpedo_edu.pictures.palette import MONO, PAPER, SCREEN
from torpedo_edu.pictures.shapes import Group, Polygon, Text
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.spaceship import Die, Drift, Game, Rules, Ship, World, fly

BUSY = World([Ship("A1", cargo=2), Ship("F6", "west", damaged=True)], "B1 C1 C1 D2 A1 A1", "E4 C3")


def leaves(shapes):
    for shape in shapes:
        yield from leaves(shape.shapes) if isinstance(shape, Group) else [shape]


def texts(picture):
    return [shape.text for shape in leaves(picture.shapes) if isinstance(shape, Text)]


def everything(palette):
    flight = fly(BUSY, "F F L F")
    yield space.world_picture(
        BUSY, path=flight, goal="F3", selected="A4", highlight="D5", palette=palette
    )
    yield space.world_picture(None, palette=palette)
    yield space.flight_picture(flight, palette)
    yield space.fuel_picture(7, 11, palette, burnt=2)
    yield dice.dice_picture(list(Die), palette)
    yield dice.program_picture("P R P; P = F", slots=5, tray_slots=3, palette=palette)
    yield from (dice.drift_picture(face, palette) for face in Drift)
    yield from (space.ship_picture(number, palette) for number in range(4))


@pytest.mark.parametrize("palette", [SCREEN, PAPER, MONO])
def test_every_picture_is_svg_with_a_description(palette):
    for picture in everything(palette):
        assert ElementTree.fromstring(to_svg(picture)).get("aria-label")


def test_black_and_white_pictures_hold_only_greys():
    shapes = [shape for picture in everything(MONO) for shape in leaves(picture.shapes)]
    colours = {getattr(shape, part, None) for shape in shapes for part in ("fill", "stroke")}
    assert all(each[1:3] == each[3:5] == each[5:7] for each in colours - {None})


def test_ships_and_arrows_differ_in_shape_not_only_in_colour():
    assert len({sprites.hull(number, MONO) for number in range(4)}) == 4
    arrows = [leaves(dice.die_picture(die, MONO).shapes) for die in "FRL"]
    assert len({next(s for s in arrow if isinstance(s, Polygon)) for arrow in arrows}) == 3


def test_the_spanish_west_has_an_arrow_and_zero_a_word():
    with using_language("es"):
        west, stay = dice.drift_picture(Drift.WEST), dice.drift_picture(Drift.STAY)
    assert (texts(west), texts(stay)) == (["O"], ["0", "quieto"])
    arrowed = [any(isinstance(s, Polygon) for s in leaves(die.shapes)) for die in (west, stay)]
    assert arrowed == [True, False]


def test_dice_show_the_letters_of_the_users_language():
    with using_language("hu"):
        assert texts(dice.dice_picture("F R L P")) == ["E", "J", "B", "P"]


def test_a_click_finds_its_cell_and_the_margin_none():
    assert all(space.cell_at(*space.centre(cell)) == cell for cell in board_cells(6))
    assert {space.cell_at(*point) for point in [(10, 100), (100, 10), (379, 99), (-70, 99)]} == {
        None
    }


def test_stacks_are_counted_even_under_a_ship():
    assert texts(space.world_picture(BUSY)).count("×2") == 2


def test_the_description_tells_all_that_is_on_the_board():
    words = space.world_picture(BUSY, goal="F3").description
    for fact in ("Ship 2: F6, facing west", "damaged", "cargo 2", "C1, C1", "E4, C3", "F3"):
        assert fact in words


def test_a_turn_on_the_spot_repaints_only_that_ship():
    turned = space.world_picture(fly(BUSY, "R").world)
    patches = changed_patches(space.world_picture(BUSY), turned)
    assert patches
    assert all(right < 100 and bottom < 100 for _left, _top, right, bottom in patches)


def test_a_usual_world_and_an_endless_flight_make_small_files():
    world = Game(4, Rules(big_asteroids=1), seed=1).world
    assert len(to_svg(space.world_picture(world))) < 12_000
    assert len(to_svg(space.flight_picture(fly(World(), "F R " * 1000)))) < 12_000


def test_a_ship_that_does_not_exist_is_refused():
    with pytest.raises(RuleError):
        space.ship_picture(4)


def test_the_numbers_of_a_gauge_keep_a_digit_apart_whatever_the_fuel():
    digit = 8.3  # at 13 px, in Verdana
    for full in range(1, 100):
        for fuel in {0, full // 3, full}:
            shapes = space.fuel_picture(fuel, full).shapes
            places = sorted(shape.x for shape in shapes if isinstance(shape, Text))
            assert len(places) >= min(full, 5)
            assert all(right - left >= 3 * digit for left, right in pairwise(places))
