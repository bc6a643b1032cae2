"""The difficulty lab, without a browser."""

import pytest

from torpedo_edu import set_language
from torpedo_edu.spaceship import Rules, preset, simulate
from torpedo_edu.spaceship.simulation.dials import RANGES, as_code, positions_of, rules_at
from torpedo_edu.spaceship.simulation.presets import PRESETS
from torpedo_edu.widgets import lab as lab_module
from torpedo_edu.widgets.lab import Lab


@pytest.fixture
def lab(monkeypatch):
    monkeypatch.setattr(lab_module, "QUICK_TURNS", 100)
    lab = Lab()
    yield lab
    lab.close()


def test_the_charts_show_the_simulation_in_the_users_language():
    set_language("hu")
    result = simulate(players=3, games=40, seed=1)
    length, _haul, targets, seats = result.plot().axes
    assert length.get_title() == "A játék hossza"
    assert sum(bar.get_height() for bar in length.patches) == pytest.approx(1)
    assert targets.lines[0].get_ydata()[4] == result.chance_of(5)
    assert tuple(bar.get_height() for bar in seats.patches) == result.seat_shares


def test_a_single_cooperative_game_can_be_plotted():
    assert simulate(Rules(target=2), 1, games=1, seed=1).plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize("name", PRESETS)
def test_the_sliders_and_the_shown_code_can_express_every_preset(name):
    rules = preset(name, 3)
    assert rules_at(positions_of(rules), rules) == eval(as_code(rules), {"Rules": Rules}) == rules


@pytest.mark.parametrize("end", [0, 1])
def test_the_lab_works_at_both_ends_of_its_sliders(lab, end):
    for name, limits in RANGES.items():
        lab.sliders[name].value = limits[end]
    assert lab.skip()
    assert (lab.result.players, lab.result.rules.fuel) == (
        RANGES["players"][end],
        RANGES["fuel"][end],
    )
    assert lab.status.text.startswith("Simulated games")


def test_more_ships_can_join_after_a_preset_for_fewer(lab):
    lab.choose_preset("fair")
    lab.skip()
    assert lab.rules == preset("fair", 3)
    lab.sliders["players"].value = 4
    lab.skip()
    assert lab.result.players == 4


def test_the_advice_can_be_tried_out(lab):
    advice = lab.advice
    lab.take_advice()
    lab.skip()
    assert (lab.rules.fuel, lab.rules.target) == (advice.fuel, advice.target)
