"""The charts that need no matplotlib."""

import pytest

from torpedo_edu.arena import results
from torpedo_edu.pictures.graphs import ticks
from torpedo_edu.pictures.lab_picture import lab_picture
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Picture, Rect, Text
from torpedo_edu.spaceship import Rules, simulate
from torpedo_edu.submarines import bots, tournament


def parts(picture, kind):
    for shape in picture.shapes:
        yield from (
            parts(shape, kind) if hasattr(shape, "shapes") else [shape] * isinstance(shape, kind)
        )


def texts(picture):
    return [each.text for each in parts(picture, Text)]


def test_without_matplotlib_the_arena_draws_the_same_figures_as_pictures(monkeypatch):
    monkeypatch.setattr(results, "find_spec", lambda _name: None)
    bot_list = {"hunter": bots.hunter, "stuck": lambda view: "A1", "first": lambda v: v.untried[0]}
    table = tournament(bot_list, games=8, seed=1)
    assert isinstance(table.plot(), Picture)
    assert f"{table['hunter'].compare(table['stuck']).win_share:.0%}" in texts(table.plot())
    assert "Failed games: 8" in texts(table["stuck"].plot())
    heat = [text for text in texts(table["first"].plot_heat(first=3)) if text in ("0", "100")]
    assert heat == ["100"] * 3 + ["0"] * 97
    widths = [bar.width for bar in parts(table.plot_shots(), Rect) if bar.fill == SCREEN.ocean]
    means = [result.mean for result in table.ranking]
    assert [w / widths[0] for w in widths] == pytest.approx([m / means[0] for m in means])


def test_the_labs_picture_shows_each_seats_share_and_copes_with_one_game():
    race = simulate(players=3, games=20, seed=1)
    assert {f"{share:.0%}" for share in race.seat_shares} <= set(texts(lab_picture(race)))
    assert "ships, and no target." in texts(
        lab_picture(simulate(Rules(target=2), 1, games=1, seed=1))
    )


def test_an_axis_is_marked_at_round_numbers():
    assert list(ticks((17.5, 104), 8)) == [20, 40, 60, 80, 100]
    assert list(ticks((0, 1.25), 5)) == [0, 1]
