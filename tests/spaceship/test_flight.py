"""How a ship flies, and how big asteroids drift."""

import pytest
from hypothesis import given

from tests.conftest import load_cases
from tests.spaceship.strategies import programs, worlds
from torpedo_edu import RuleError
from torpedo_edu.spaceship import Die, Program, Ship, World, fly, to_python
from torpedo_edu.spaceship.dice import parse_drift
from torpedo_edu.spaceship.drift import drift_all
from torpedo_edu.spaceship.flight import move


def drifted(world, faces):
    return list(drift_all(world, parse_drift(faces)))[-1].world


@pytest.mark.parametrize("case", load_cases("flights")["flights"], ids=lambda case: case["rule"])
def test_the_known_flights(case):
    flight = fly(World(case["ships"], case["asteroids"], case["big_asteroids"]), case["program"])
    ship = flight.world.ships[0]
    assert (str(ship), ship.damaged) == (case["ends"], case["damaged"])
    assert (flight.collected, flight.stopped) == (case["collected"], case["stopped"])
    assert ship.cargo == case["collected"]


@pytest.mark.parametrize(
    ("heading", "ahead", "right", "left"),
    [
        ("north", "C2", "east", "west"),
        ("east", "D3", "south", "north"),
        ("south", "C4", "west", "east"),
        ("west", "B3", "north", "south"),
    ],
)
def test_forward_is_one_cell_and_a_turn_is_a_quarter_on_the_spot(heading, ahead, right, left):
    world = World([Ship("C3", heading)])
    ends = [fly(world, die).world.ships[0] for die in "FRL"]
    assert ends == [Ship(ahead, heading), Ship("C3", right), Ship("C3", left)]


@pytest.mark.parametrize("ship", ["C1 north", "F3 east", "C6 south", "A3 west"])
def test_every_edge_of_the_six_by_six_board_stops_a_ship(ship):
    flight = fly(World(ship), "F R")
    assert (flight.stopped, flight.world) == ("edge", World(ship))


def test_any_ship_may_fly_and_a_missing_one_is_refused():
    world = World(["A1 east", "F6 west"], "E6")
    assert [ship.cargo for ship in fly(world, "F", ship=1).world.ships] == [0, 1]
    with pytest.raises(RuleError):
        fly(world, "F", ship=2)


def test_steps_say_which_die_was_running():
    steps = fly(World(), "F P; P = R F").steps
    assert [(step.slot, step.tray_slot) for step in steps] == [(0, None), (1, 0), (1, 1)]


def test_a_damaged_ship_keeps_its_cargo_and_flies_on_but_collects_nothing():
    world = fly(World([Ship("A1", cargo=2)], "C1", "B1"), "F F").world
    assert world.ships[0] == Ship("C1", cargo=2, damaged=True)
    assert world.asteroids == ("C1",)


def test_a_ship_on_earth_cannot_be_damaged():
    assert not fly(World("C2 east", big_asteroids="D2"), "F").world.ships[0].damaged
    assert not drifted(World("D2 east", big_asteroids="D3"), "N").ships[0].damaged


@pytest.mark.parametrize(
    ("faces", "end"),
    [
        ("N", "C2"),
        ("S", "C4"),
        ("E", "D3"),
        ("W", "B3"),
        ("O", "B3"),
        ("0", "C3"),
        ("+2 N W", "B2"),
        ("+2 +2 S S E", "D5"),
    ],
)
def test_a_big_asteroid_drifts_by_its_die(faces, end):
    assert drifted(World(big_asteroids="C3"), faces).big_asteroids == (end,)


def test_big_asteroids_drift_in_order_and_skip_a_step_off_the_board():
    assert drifted(World(big_asteroids="F6 C3"), "+2 S W N").big_asteroids == ("E6", "C2")


def test_a_big_asteroid_damages_a_ship_that_it_steps_onto_even_in_passing():
    assert drifted(World("B1 east", big_asteroids="A1"), "+2 E E").ships[0].damaged


def test_a_big_asteroid_that_stays_or_is_skipped_steps_onto_nobody():
    for face in "0N":
        assert not drifted(World("A1 east", big_asteroids="A1"), face).ships[0].damaged


@given(worlds(), programs)
def test_a_flight_loses_no_asteroid_and_moves_nothing_else(world, program):
    after = (flight := fly(world, program)).world
    assert len(world.asteroids) - len(after.asteroids) == flight.collected == after.ships[0].cargo
    assert (after.ships[1:], after.big_asteroids) == (world.ships[1:], world.big_asteroids)
    checked = World(after.ships, after.asteroids, after.big_asteroids)
    assert (after, hash(after)) == (checked, hash(checked))


@given(worlds(), programs)
def test_a_procedure_flies_like_its_tray_written_out(world, program):
    written_out = Program(str(Program(program.slots)).replace("P", " ".join(program.tray)))
    assert fly(world, program).world == fly(world, written_out).world


@given(programs)
def test_the_python_for_a_program_makes_the_same_moves(program):
    made = []
    calls = {"forward": "F", "turn_right": "R", "turn_left": "L"}
    exec(
        to_python(program), {name: lambda die=die: made.append(die) for name, die in calls.items()}
    )
    assert made == [die for die, _slot, _place in program.moves()]


def test_one_move_is_the_first_step_of_a_flight():
    step = move(World(asteroids="B1 B1"), Die.FORWARD)
    assert (step.collected, step.world) == (2, World([Ship("B1", cargo=2)]))
