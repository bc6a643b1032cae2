"""The start form, which the game and the companion share."""

import pytest

from torpedo_edu import play_space, play_table
from torpedo_edu.spaceship import Rules, preset
from torpedo_edu.spaceship.simulation.presets import suggested_target

CHANGES = [
    [("fuel", 14)], [("procedures", False)], [("big", 1)], [("equal", True)], [("time", 30)],
    [("count", 3)], [("together", False), ("together", True)], [("preset", "own")],
    [("fuel", 14), ("preset", "classic")], [("preset", "fair"), ("together", True)],
]  # fmt: skip


@pytest.mark.parametrize("play", [play_space, play_table])
@pytest.mark.parametrize("changes", CHANGES, ids=str)
def test_a_typed_target_stays_whatever_changes_next(play, changes):
    form = play().form
    form.target.value = 9
    for part, value in changes:
        getattr(form, part).value = value
    assert form.rules.target == 9


def test_a_target_that_nobody_typed_follows_the_suggestion():
    form = play_space().form
    form.fuel.value = 20
    assert form.rules.target == suggested_target(Rules(fuel=20), 2) > suggested_target(Rules(), 2)


def test_the_target_of_the_given_rules_counts_as_typed():
    form = play_space(rules=Rules(target=9)).form
    form.fuel.value, form.count.value = 14, 3
    assert (form.rules.target, form.rules.fuel) == (9, 14)


def test_typed_numbers_and_names_that_happen_to_fit_a_preset_stay_too():
    form, easy = play_space().form, preset("easy", 2)
    form.names[1].value, form.fuel.value, form.target.value = "Owls", easy.fuel, easy.target
    assert form.preset.value == "easy"
    form.count.value = 4
    assert (form.rules.fuel, form.rules.target) == (easy.fuel, easy.target)
    assert form.seats[1].name == "Owls"


def test_picking_a_preset_asks_for_its_own_numbers():
    form = play_space().form
    form.target.value, form.fuel.value = 9, 14
    form.preset.value = "hard"
    form.count.value = 3
    assert form.rules == preset("hard", 3)


def test_more_ships_may_join_after_a_fair_race_for_two():
    form = play_space(rules="fair").form
    form.fuel.value, form.count.value = 14, 4
    assert (len(form.seats), len(form.rules.starts)) == (4, 4)
