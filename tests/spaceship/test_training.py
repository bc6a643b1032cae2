"""Training worlds: other sizes, walls, and Earth anywhere or nowhere."""

from itertools import product
from random import Random

import pytest

from torpedo_edu import Cell
from torpedo_edu.course import run_code
from torpedo_edu.errors import KitError
from torpedo_edu.grid import board_cells
from torpedo_edu.pictures import space
from torpedo_edu.spaceship import Board, Rules, Ship, World, best_program, fly, shortest_program
from torpedo_edu.spaceship.board import GAME_BOARD
from torpedo_edu.spaceship.play.editing import edited, resized
from torpedo_edu.spaceship.play.mazes import maze

RIGHT_HAND = """
while not on_earth():
    if clear_right():
        turn_right()
        forward()
    elif can_move():
        forward()
    else:
        turn_left()
"""


def test_a_drawing_without_a_size_is_on_the_games_board():
    assert World.parse("> *").board == GAME_BOARD == Board(6, earth="D2")
    assert World.parse("> #").board == Board(6, "B1", "D2")
    assert World.parse("> *").drawing().startswith("> * .")


@pytest.mark.parametrize("size", ["8x8", "8 X 8", "8×8:"])
def test_after_a_size_earth_is_only_where_it_is_drawn(size):
    assert World.parse(f"{size}\n> #").board == Board(8, "B1")
    assert World.parse(f"{size}\n> # E*").board == Board(8, "B1", "C1")


@pytest.mark.parametrize("text", ["6x6\n>", "3x3\nE> # **", "12x12\n" + ".\n" * 11 + "^ # E"])
def test_a_training_world_is_read_back_from_its_drawing_even_on_one_line(text):
    world = World.parse(text)
    assert World.parse(world.drawing()) == World.parse(" ".join(world.drawing().split())) == world


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("13x13\n>", "3 to 12"),
        ("8x5\n>", "square"),
        ("4x4\n> . . . .", "4 rows of 4"),
        ("4x4\n> E E", "C1"),
        ("4x4\n> #*", "B1"),
        (">\n. . . #", "6x6"),
    ],
)
def test_a_refused_training_world_names_the_cause(text, cause):
    with pytest.raises(KitError, match=cause):
        World.parse(text)


@pytest.mark.parametrize("pieces", [("B1 east",), ("A1 east", "B1"), ("E1 east",)])
def test_nothing_is_in_a_wall_or_off_the_board(pieces):
    with pytest.raises(KitError, match=r"wall|A to D"):
        World(*pieces, board=Board(4, "B1"))


def test_a_wall_stops_a_ship_as_the_edge_does():
    flight = fly(World.parse("> * # *"), "F F R F")
    assert (flight.stopped, flight.world.ships) == ("wall", (Ship("B1", "east", 1),))
    assert fly(World.parse("12x12\n>"), "F" * 12).world.ships[0].cell == "L1"


def test_only_the_boards_own_earth_repairs():
    assert fly(World.parse("6x6\n.\n. . >! . *"), "F F").collected == 0
    assert fly(World.parse("4x4\n>! E *"), "F F").collected == 1


@pytest.mark.parametrize("seed", range(6))
def test_the_solvers_agree_with_trying_every_program_among_walls(seed):
    chance, size = Random(seed), (3, 8, 12)[seed % 3]
    corner = [cell for cell in board_cells(size) if min(cell.column, cell.row) > size - 3]
    ship, rock, earth, *walls = chance.sample(corner, 5)
    world = World([Ship(ship)], [rock], board=Board(size, walls, earth))
    programs = ("".join(dice) for count in range(7) for dice in product("FRL", repeat=count))
    least = next((len(each) for each in programs if fly(world, each).collected), None)
    rules = Rules(slots=6, procedure_slots=0)
    shortest, best = shortest_program(world, rules), best_program(world, "FFFFRRRLLL", rules=rules)
    assert (shortest and len(shortest.dice)) == (len(best.dice) or None) == least


@pytest.mark.parametrize(("size", "forks"), [*product((3, 6, 9, 12), (True, False))])
def test_a_hand_on_the_wall_leads_out_of_every_maze(size, forks):
    for seed in range(3):
        world = maze(size, seed, forks)
        flight = run_code(RIGHT_HAND, world).flight
        assert flight.world.ships[0].cell == world.board.earth != world.ships[0].cell
        free = set(board_cells(size)) - world.board.walls
        assert forks or max(len(free.intersection(cell.neighbours(size))) for cell in free) == 2


def test_side_sensors_see_walls_edges_and_ships_without_turning():
    asked = "print(clear_left(), clear_right(), on_earth(), heading())"
    assert run_code(asked, World.parse("3x3\n. #\n. E>")).output == "False True True east\n"
    assert run_code(asked, World.parse("1>\n2>")).output == "False False False east\n"


@pytest.mark.parametrize(
    ("tool", "cell", "after"),
    [
        ("wall", "B1", "> # #\nE"),
        ("wall", "C1", "> * .\nE"),
        ("wall", "A2", "> * #\n#"),
        ("asteroid", "C1", "> * *\nE"),
        ("earth", "C1", "> * E"),
        ("earth", "A2", "> * #"),
        ("erase", "A2", "> * #"),
    ],
)
def test_a_wall_and_another_piece_replace_each_other(tool, cell, after):
    world = World.parse("3x3\n> * #\nE")
    assert edited(world, tool, Cell.parse(cell)) == World.parse(f"3x3\n{after}")


def test_a_board_shrinks_only_if_nothing_falls_off():
    assert resized(World.parse("> *"), 4) == World.parse("4x4\n> *\n. . . E")
    with pytest.raises(KitError, match="D2"):
        resized(World.parse("> *"), 3)


def test_the_picture_of_a_large_board_is_clicked_and_described_by_its_own_cells():
    picture = space.world_picture(World.parse("12x12\n> #"))
    assert space.cell_at(picture.width - 10, 30, 12) == "L1"
    assert "12 by 12" in picture.description and "Walls: B1." in picture.description
    assert "Earth" not in picture.description
