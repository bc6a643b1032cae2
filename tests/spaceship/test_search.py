"""The best and the shortest program, against trying every program; and the missions."""

from random import Random

import pytest

from tests.conftest import load_cases
from tests.spaceship.plainly import best_score, every_program, score
from torpedo_edu import RuleError
from torpedo_edu.grid import Heading, board_cells
from torpedo_edu.spaceship import (
    Program,
    Rules,
    Ship,
    World,
    best_program,
    fly,
    mission,
    shortest_program,
)
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.spaceship.solver import shortest
from torpedo_edu.spaceship.solver.missions import LEVELS
from torpedo_edu.spaceship.solver.paths import count_programs

AROUND_EARTH = [cell for cell in board_cells(6) if cell.column > 2 and cell.row < 4]


def crowded_world(chance, cells, asteroids):
    """Small and full, so that ships, damage, Earth and the edge all come into play."""
    ships = [
        Ship(cell, chance.choice(list(Heading)), damaged=chance.random() < 0.25)
        for cell in chance.sample(cells, chance.randint(1, 3))
    ]
    big_asteroids = chance.sample(cells, chance.randint(0, 2))
    return World(ships, chance.choices(cells, k=asteroids), big_asteroids)


@pytest.mark.parametrize("case", load_cases("flights")["best_programs"])
def test_the_known_best_programs(case):
    world = World(case["ships"], case["asteroids"])
    program = best_program(world, case["roll"])
    assert score(world, program) == (case["most_asteroids"], -case["fewest_dice"])


@pytest.mark.parametrize("seed", range(40))
def test_no_program_beats_the_best(seed):
    chance = Random(seed)
    rules = Rules(slots=chance.randint(2, 6), procedure_slots=chance.randint(0, 4))
    rules = rules if seed % 4 else Rules()
    roll = chance.choices(rules.faces, k=8 if seed % 4 else 10)
    world = crowded_world(chance, AROUND_EARTH if seed % 3 else board_cells(6), 14)
    ship = chance.randrange(len(world.ships))
    program = best_program(world, roll, ship, rules)
    rules.check_program(program, roll)
    assert score(world, program, ship) == best_score(world, roll, ship, rules)


def test_the_best_program_may_end_in_a_stop_inside_a_procedure():
    world = World("A1 east", "F1")
    flight = fly(world, best_program(world, "F F P P P"))
    assert (flight.collected, flight.stopped) == (1, "edge")


def test_with_nothing_in_reach_the_best_program_is_a_pass():
    assert best_program(World("A1 east", "F6"), "F F R L") == Program()


def test_a_roll_with_too_many_programs_is_refused_but_ten_dice_never_are():
    rules = Rules(slots=10, procedure_slots=5, dice=20)
    with pytest.raises(RuleError, match="500000"):
        best_program(World(), "FRLP" * 5, rules=rules)
    assert count_programs((3, 2, 2, 3), 10, 5, 10**9) < 500_000


def test_the_limit_counts_programs_exactly():
    programs = every_program(Rules(), parse_dice("FFFRLPP"))
    useful = [each for each in programs if bool(each.tray) == ("P" in each.slots)]
    assert count_programs((3, 1, 1, 2), 5, 3, 10**9) == len(useful)


@pytest.mark.parametrize("seed", range(16))
def test_no_program_clears_a_world_with_fewer_dice_than_the_shortest(seed):
    chance = Random(seed)
    rules = Rules(slots=3, procedure_slots=3) if seed % 2 else Rules(slots=5, procedure_slots=0)
    world = crowded_world(chance, AROUND_EARTH, chance.randint(1, 2))
    flights = {program: fly(world, program) for program in every_program(rules)}
    for goal, may_stop in [(None, True), (None, False), ("F2", True), ("D1", False)]:
        working = [
            program
            for program, flight in flights.items()
            if not flight.world.asteroids
            and goal in (None, flight.world.ships[0].cell)
            and (may_stop or not flight.stopped)
        ]
        found = shortest_program(world, rules, goal_cell=goal, may_stop=may_stop)
        assert found in (working or [None])
        assert all(len(found.dice) <= len(program.dice) for program in working)


def test_the_shortest_program_finds_the_pattern_in_a_staircase():
    world = World("A1 east", "B1 B2 C2 C3 D3 D4 E4 E5")
    assert shortest_program(world, Rules(procedure_slots=4)) == Program("PPPP", "FRFL")
    assert shortest_program(world, Rules(slots=10, procedure_slots=0)) is None


def test_the_shortest_program_for_nothing_is_empty():
    assert shortest_program(World()) == Program()
    assert shortest_program(World(), goal_cell="c1") == Program("FF")


def test_the_search_for_the_shortest_gives_up_at_its_limit(monkeypatch):
    monkeypatch.setattr(shortest, "MAX_POSITIONS", 50)
    with pytest.raises(RuleError, match="too many routes"):
        shortest_program(World(asteroids="F1 F6 A6"), Rules(slots=10))


@pytest.mark.parametrize("level", LEVELS)
def test_a_mission_is_solved_by_its_solution_at_par_and_repeats_from_its_seed(level):
    missions = [mission(level, seed) for seed in range(5)]
    assert len(set(missions)) == 5
    assert mission(level, 0) == missions[0]
    for each in missions:
        assert each.solved_by(each.solution)
        assert not each.solved_by("")
        assert score(each.world, best_program(each.world, each.roll)) == (each.goal, -each.par)
        assert bool(each.solution.tray) == (level >= 4)
