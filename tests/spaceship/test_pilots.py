"""Pilots, simulations, presets and the lab's advice."""

import json
from dataclasses import replace
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.spaceship import strategies
from torpedo_edu import NotationError, RuleError, set_language
from torpedo_edu.spaceship import Game, Program, Rules, Ship, World, fly, recommend, simulate
from torpedo_edu.spaceship.dice import parse_dice
from torpedo_edu.spaceship.simulation.pilots import (
    PILOTS,
    Cockpit,
    find_pilot,
    pilot_program,
    pilot_title,
)
from torpedo_edu.spaceship.simulation.presets import (
    AIMS,
    PRESETS,
    TABLE,
    preset,
    preset_title,
    suggested_target,
)
from torpedo_edu.spaceship.simulation.tuning import settings


def cockpit(world, roll, seed=0, **rules):
    return Cockpit(world, parse_dice(roll), 0, Rules(**rules), seed)


@given(strategies.worlds(), strategies.rolls, strategies.rules, st.integers(0, 99))
def test_every_pilot_keeps_the_rules_and_none_beats_the_optimal(world, roll, rules, seed):
    hauls = {}
    for name, pilot in PILOTS.items():
        program = pilot(Cockpit(world, rules.usable(roll), 0, rules, seed))
        rules.check_program(program, roll)
        hauls[name] = fly(world, program).collected
    assert hauls["optimal"] == max(hauls.values())


def test_asking_a_pilot_changes_nothing_and_gives_the_same_again():
    game = Game(seed=3)
    with pytest.raises(RuleError, match="Roll the dice first"):
        pilot_program(game, "random")
    game.roll()
    saved = game.to_json()
    assert pilot_program(game, "random") == pilot_program(Game.from_json(saved), "random")
    assert game.to_json() == saved


def test_the_beginner_turns_one_corner_and_sometimes_the_wrong_way():
    seen = [cockpit(World(asteroids="C2"), "FFFRLPP", seed) for seed in range(200)]
    programs = [str(PILOTS["beginner"](each)) for each in seen]
    assert set(programs) == {"F F R F", "F F L F"}
    assert 15 <= programs.count("F F L F") <= 45


@pytest.mark.parametrize("name", ["beginner", "optimal"])
def test_a_damaged_pilot_makes_for_earth(name):
    world = World([Ship("A2", damaged=True)], "A3")
    assert PILOTS[name](cockpit(world, "FFFF")) == Program("FFF")


def test_the_optimal_pilot_still_flies_past_the_limit_of_the_exact_search(monkeypatch):
    monkeypatch.setattr("torpedo_edu.spaceship.solver.best.MAX_PROGRAMS", 1000)
    seen = cockpit(World(asteroids="C1"), "FRLP" * 5, slots=10, dice=20)
    assert PILOTS["optimal"](seen) == Program("FF")


@pytest.mark.parametrize("lang", ["en", "hu", "es"])
def test_pilots_and_presets_are_found_by_their_titles(lang):
    set_language(lang)
    assert all(find_pilot(pilot_title(name).upper()) is PILOTS[name] for name in PILOTS)
    assert all(preset(preset_title(name), 3) == preset(name, 3) for name in PRESETS)
    with pytest.raises(NotationError, match="beginner"):
        find_pilot("begginer")
    with pytest.raises(NotationError, match="easy"):
        preset("eazy")


@pytest.mark.parametrize(
    ("players", "tray", "asteroids"),
    [(1, 0, 3.5), (2, 0, 4.8), (3, 0, 5.5), (4, 0, 6.3), (3, 3, 7.1)],
)
def test_the_classic_game_gives_the_figures_of_an_independent_simulation(players, tray, asteroids):
    result = simulate(Rules(procedure_slots=tray), players, games=150, seed=1)
    assert fmean(result.turns) == pytest.approx(6.1, abs=0.4)
    assert fmean(result.collected) == pytest.approx(asteroids, abs=0.5)


def test_a_simulation_repeats_from_its_seed_and_pilots_meet_the_same_dice():
    first, again, other = (simulate(games=20, seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.collected != other.collected
    mixed = simulate(games=20, seed=1, pilot=[lambda cockpit: "", "optimal"])
    assert mixed.turns == first.turns
    assert mixed.seat_shares[1] > 0.8
    assert sum(mixed.seat_shares) == pytest.approx(1)


@pytest.mark.parametrize("wrong", [{"games": 0}, {"games": 10**9}, {"pilot": ["random"]}], ids=str)
def test_an_impossible_simulation_is_refused(wrong):
    with pytest.raises(RuleError):
        simulate(**wrong)


@pytest.mark.parametrize("equal_turns", [False, True])
def test_one_long_run_measures_each_fuel_and_target_as_its_own_games_would(equal_turns):
    rules = Rules(equal_turns=equal_turns, big_asteroids=1)
    measured = {(s.fuel, s.target): s for s in settings(rules, 3, [6, 12], "beginner", 30, 1)}
    for fuel, target in [(6, 2), (12, 4)]:
        free = simulate(replace(rules, fuel=fuel), 3, 30, "beginner", 1)
        played = simulate(replace(rules, fuel=fuel, target=target), 3, 30, "beginner", 1)
        assert measured[fuel, target].chance == played.win_chance == free.chance_of(target)
        assert measured[fuel, target].turns_each == fmean(free.turns) / 3


def test_the_recommendation_holds_on_fresh_seeds():
    advice = recommend(players=3, turns_each=4, chance=0.7, games=200)
    result = simulate(Rules(fuel=advice.fuel), 3, 200, "beginner", seed=77)
    assert result.chance_of(advice.target) == pytest.approx(0.7, abs=0.1)
    assert fmean(result.turns) / 3 == pytest.approx(4, abs=0.5)
    with pytest.raises(RuleError, match=r"0\.7 for 70%"):
        recommend(chance=70)


def measured(name, players):
    return json.loads(TABLE.read_text("utf-8"))["presets"][name][str(players)]


def win_chance(name, players):
    return measured(name, players)["win_chance"]["beginner"]


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_the_presets_were_measured_near_their_aims(players):
    assert preset("classic", players) == Rules()
    for name, aim in AIMS.items():
        assert win_chance(name, players) == pytest.approx(aim, abs=0.04)
        assert suggested_target(preset(name, players), players) == preset(name, players).target
    if players > 1:
        for shares in measured("fair", players)["seat_shares"].values():
            assert shares == pytest.approx([1 / players] * players, abs=0.03)


def test_the_table_of_presets_still_describes_the_game():
    result = simulate(preset("normal", 1), 1, 300, "beginner", seed=5)
    assert result.win_chance == pytest.approx(win_chance("normal", 1), abs=0.08)


def test_more_fuel_means_a_higher_suggested_target():
    assert suggested_target(Rules(fuel=1), 2) == 1 < suggested_target(Rules(fuel=30), 2)
