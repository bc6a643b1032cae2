"""Set-up, turns, fuel and winning."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.spaceship import strategies
from torpedo_edu import RuleError
from torpedo_edu.grid import board_cells
from torpedo_edu.spaceship import Game, Rules
from torpedo_edu.spaceship.simulation.games import play_games
from torpedo_edu.spaceship.world import EARTH

NO_FUEL = "F F F F F R R L P P"


def with_fuel(count):
    return ["fuel"] * count + ["F"] * (10 - count)


def turn(game, program="", dice=NO_FUEL, asteroid="C4"):
    game.roll(dice, asteroid)
    return game.fly(program)


def refusal(action, *arguments, **options):
    with pytest.raises(RuleError) as refused:
        action(*arguments, **options)
    return refused.value.code


def test_the_defaults_are_the_game_as_written():
    rules = Rules()
    assert (rules.fuel, rules.slots, rules.procedure_slots, rules.dice) == (11, 5, 3, 10)
    assert (rules.target, rules.time_limit, rules.big_asteroids) == (None, None, 0)
    assert rules.faces == ("F", "F", "R", "L", "P", "fuel")
    assert not rules.equal_turns
    assert EARTH == "D2"


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_each_player_gets_a_ship_in_a_corner_and_brings_one_asteroid(players):
    game = Game(players, seed=1)
    corners = ["A1 east", "F6 west", "F1 south", "A6 north"]
    assert list(map(str, game.world.ships)) == corners[:players]
    assert (len(game.world.asteroids), game.fuel, game.turn) == (players, 11, 0)


def test_the_start_cells_and_first_asteroids_can_be_changed():
    world = Game(2, Rules(starts=["B2 south", "E5 north"], first_asteroids=5)).world
    assert (list(map(str, world.ships)), len(world.asteroids)) == (["B2 south", "E5 north"], 5)


@pytest.mark.parametrize("players", [0, 5, "2", 1.5, True])
def test_one_to_four_ships_play(players):
    assert refusal(Game, players) == "bad_setting"


@pytest.mark.parametrize(
    "setting",
    [
        {"fuel": 0},
        {"fuel": None},
        {"slots": 11},
        {"procedure_slots": -1},
        {"target": 0},
        {"big_asteroids": 4},
        {"equal_turns": "yes"},
        {"dice": 21},
        {"faces": "F R L"},
        {"time_limit": 0},
        {"first_asteroids": 21},
    ],
    ids=str,
)
def test_a_setting_out_of_range_is_refused(setting):
    assert refusal(Rules, **setting) == "bad_setting"


def test_a_presets_name_is_not_rules():
    assert refusal(Game, 2, "easy") == "bad_setting"


def test_the_dice_are_fair_and_an_asteroid_may_land_anywhere():
    rolls = [Game(1, seed=seed).roll() for seed in range(600)]
    faces = Counter(die for roll in rolls for die in roll.dice)
    expected = {"F": 2000, "R": 1000, "L": 1000, "P": 1000, "fuel": 1000}
    assert faces == pytest.approx(expected, abs=110)
    assert {roll.asteroid for roll in rolls} == set(board_cells(6))


def test_the_number_of_dice_and_their_faces_can_be_changed():
    game = Game(1, Rules(dice=20, faces="F fuel"), seed=1)
    assert refusal(game.roll, "R" * 20) == "no_such_face"
    dice = game.roll().dice
    assert (len(dice), set(dice)) == (20, {"F", "fuel"})


def test_a_roll_lands_an_asteroid_and_burns_the_shared_fuel():
    game = Game(2, asteroids="C3 D4")
    turn(game, dice=with_fuel(2), asteroid="C3")
    turn(game, dice=with_fuel(3), asteroid="B2")
    assert (game.fuel, game.world.asteroids) == (6, ("B2", "C3", "C3", "D4"))


def test_the_new_asteroid_can_be_collected_in_the_same_turn():
    assert turn(Game(1, asteroids="F6"), "F", asteroid="B1").collected == 1


def test_an_asteroid_that_lands_under_a_ship_stays_until_one_enters():
    game = Game(1, asteroids="F6")
    assert turn(game, "F", asteroid="A1").collected == 0
    assert turn(game, "R R F").collected == 1


def test_ships_take_turns_in_order_and_an_empty_program_is_a_pass():
    game = Game(3, seed=1)
    assert [turn(game).ship for _turn in range(4)] == [0, 1, 2, 0]
    assert game.world.ships == game.start.ships


def test_a_turn_is_one_roll_and_then_one_flight():
    game = Game(seed=1)
    assert refusal(game.fly, "") == "not_rolled_yet"
    game.roll()
    assert refusal(game.roll) == "already_rolled"


@pytest.mark.parametrize(
    ("program", "drift", "code"),
    [
        ("F F F F F R", "N", "too_many_dice"),
        ("P; P = F F F F", "N", "tray_full"),
        ("L L", "N", "not_rolled"),
        ("P L; P = L", "N", "not_rolled"),
        ("P; P = F P", "N", "procedure_in_tray"),
        ("F fuel", "N", "fuel_in_program"),
        ("F", "", "wrong_dice_count"),
        ("F", "N S", "wrong_dice_count"),
        ("F", "+2 N", "wrong_dice_count"),
    ],
)
def test_a_refused_flight_changes_nothing(program, drift, code):
    game = Game(2, Rules(big_asteroids=1), seed=1)
    game.roll(NO_FUEL)
    before = game.to_json(), game.world
    assert refusal(game.fly, program, drift) == code
    assert (game.to_json(), game.world) == before


def test_a_refused_roll_changes_nothing():
    game = Game(seed=1)
    assert refusal(game.roll, "F F") == "wrong_dice_count"
    assert refusal(game.roll, with_fuel(3), "G1") == "off_board"
    assert (game.fuel, game.world, game.rolled) == (11, game.start, None)


def test_without_a_tray_a_rolled_p_is_a_blank():
    game = Game(1, Rules(procedure_slots=0))
    assert "P" not in game.rules.usable(game.roll(NO_FUEL).dice)
    assert refusal(game.fly, "P F") == "no_procedures"


def test_fuel_stops_at_zero_and_the_game_ends_before_that_player_flies():
    game = Game(2, Rules(fuel=2))
    game.roll(with_fuel(5))
    assert (game.fuel, game.over) == (0, True)
    assert refusal(game.fly, "F") == refusal(game.roll) == "game_over"


@pytest.mark.parametrize("runs_out_at", [0, 1, 2])
def test_with_equal_turns_play_goes_on_until_the_last_seat_has_flown(runs_out_at):
    game = Game(3, Rules(fuel=1, equal_turns=True))
    for seat in range(3):
        assert not game.over
        turn(game, dice=with_fuel(seat == runs_out_at))
    assert game.over


def test_everyone_wins_at_the_end_of_the_flight_that_reaches_the_target():
    game = Game(2, Rules(target=2), asteroids="B1 E6")
    turn(game, "F")
    assert (game.over, game.winners) == (False, ())
    turn(game, "F F F", asteroid="C6")
    assert (game.over, game.winners, game.collected) == (True, (0, 1), 3)


def test_everyone_loses_if_the_fuel_runs_out_first():
    game = Game(2, Rules(fuel=1, target=2), asteroids="B1 E6")
    turn(game, "F")
    game.roll(with_fuel(1))
    assert (game.over, game.winners) == (True, ())


@pytest.mark.parametrize(("second", "winners"), [("", (0,)), ("F", (0, 1)), ("F F", (1,))])
def test_the_most_asteroids_win_a_race_and_ties_share_it(second, winners):
    game = Game(2, Rules(fuel=1), asteroids="B1 E6")
    turn(game, "F", asteroid="D6")
    turn(game, second)
    assert game.winners == ()
    game.roll(with_fuel(1))
    assert game.winners == winners


def test_big_asteroids_start_on_no_ship_nor_earth_nor_each_other():
    starts = [Game(4, Rules(big_asteroids=3), seed).world.big_asteroids for seed in range(150)]
    assert all(len(set(cells)) == 3 for cells in starts)
    assert set(board_cells(6)).difference(*starts) == {"A1", "F1", "A6", "F6", "D2"}


@pytest.mark.parametrize("cells", ["A1 C3", "D2 C3", "C3 C3"])
def test_a_typed_big_asteroid_on_a_taken_cell_is_rolled_again(cells):
    assert refusal(Game, 1, Rules(big_asteroids=2), big_asteroids=cells) == "cell_taken"


def test_a_paper_game_can_be_typed_in_and_big_asteroids_drift_after_the_flight():
    game = Game(2, Rules(big_asteroids=1), asteroids=["C3", "D4"], big_asteroids=["C3"])
    game.roll(dice="F F F R R L P P fuel fuel", asteroid="B2")
    assert game.fly("F R F", drift="+2 N W").collected == 1
    assert (game.world.big_asteroids, game.world.ships[0].damaged) == (("B2",), True)
    assert refusal(Game, 2, asteroids="C3") == "wrong_dice_count"


def test_typed_dice_change_no_later_roll():
    typed, rolled = Game(seed=5), Game(seed=5)
    turn(typed)
    rolled.roll()
    rolled.fly("")
    assert typed.roll() == rolled.roll()


@given(strategies.rules, st.integers(1, 4), st.integers(0, 999))
def test_every_game_ends_with_its_asteroids_and_fuel_accounted_for(rules, players, seed):
    (game,) = play_games(rules, players, 1, "random", seed)
    rolls = [each.roll for each in game.turns] + [game.rolled] * bool(game.rolled)
    assert game.collected + len(game.world.asteroids) == len(game.start.asteroids) + len(rolls)
    assert game.fuel == max(0, rules.fuel - sum(roll.fuel for roll in rolls))
    assert len({ship.cell for ship in game.world.ships}) == players
    (timed,) = play_games(replace(rules, time_limit=30), players, 1, "random", seed)
    assert timed.turns == game.turns
