"""Saved games."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.spaceship import strategies
from torpedo_edu import NotationError, set_language
from torpedo_edu.language import languages
from torpedo_edu.spaceship import Game, Ship
from torpedo_edu.spaceship.simulation.pilots import pilot_program

SAMPLE = (Path(__file__).parents[1] / "samples" / "space-game-v1.json").read_text("utf-8")
JUNK = [None, True, -1, 10**30, 1.5, "", "Z9", "F" * 11, [], [None], {}, {"dice": 1}]


def paths_in(value, path=()):
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    return [each for key in keys for each in [(*path, key), *paths_in(value[key], (*path, key))]]


def changed(path, value):
    holder = record = json.loads(SAMPLE)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(record)


@pytest.mark.parametrize("lang", languages())
def test_a_game_saved_in_version_1_opens_in_any_language(lang):
    set_language(lang)
    game = Game.from_json(SAMPLE)
    assert game.world.ships == (Ship("C3", "south", 2), Ship("E6", "west", damaged=True))
    assert (game.fuel, game.turn, game.rolled.asteroid) == (7, 0, "B5")
    assert (game.world.asteroids, game.world.big_asteroids) == (("D4", "B5", "A6"), ("E6",))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_that_went_through_notepad_opens(encoding):
    resaved = SAMPLE.replace("\n", "\r\n").encode(encoding)
    assert Game.from_json(resaved).world == Game.from_json(SAMPLE).world


@given(strategies.rules, st.integers(1, 4), st.integers(0, 999), st.integers(0, 12))
def test_a_resumed_game_goes_on_as_it_would_have(rules, players, seed, saved_after):
    def play(game, steps):
        for _step in range(steps):
            if not game.over:
                game.fly(pilot_program(game, "beginner")) if game.rolled else game.roll()
        return game.rules, game.world, game.fuel, game.turns, game.rolled, game.winners

    game = Game(players, rules, seed)
    play(game, saved_after)
    resumed = Game.from_json(game.to_json())
    assert play(resumed, 4) == play(game, 4)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("seed",), None),
        (("asteroids",), None),
        (("turns", 0, "dice"), None),
        (("turns", 0, "drift"), None),
        (("rolled", "asteroid"), None),
        (("turns", 0, "program"), "L L L"),
        (("rules", "fuel"), 1),
        (("turns",), [{}] * 5001),
        (("version",), 2),
        (("format",), "torpedo-edu/duel"),
    ],
)
def test_a_damaged_save_is_refused_and_not_patched_with_new_dice(path, value):
    with pytest.raises(NotationError):
        Game.from_json(changed(path, value))


def test_any_value_in_any_field_gives_a_game_or_a_notation_error():
    for path in paths_in(json.loads(SAMPLE)):
        for junk in JUNK:
            with suppress(NotationError):
                assert Game.from_json(Game.from_json(changed(path, junk)).to_json()).players == 2


@given(st.binary() | st.text() | st.integers(0, len(SAMPLE) - 3).map(lambda end: SAMPLE[:end]))
def test_what_is_no_saved_game_is_a_notation_error(content):
    with pytest.raises(NotationError):
        Game.from_json(content)
