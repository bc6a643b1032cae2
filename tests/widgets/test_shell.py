"""Start, save and resume work alike in every game."""

import pytest

from tests.widgets.torpedo.hands import click
from torpedo_edu import play_space, play_table, play_torpedo
from torpedo_edu.folders import FOLDER_VARIABLE
from torpedo_edu.widgets.base.shell import saved_games


def start_torpedo(screen):
    for button in ("torpedo-start", "torpedo-random", "torpedo-ready"):
        click(screen, button)


def start_space(screen):
    click(screen, "space-start")


def start_table(screen):
    click(screen, "space-start")
    screen.pane.entry.write(" ".join(["C3"] * screen.pane.table.wanted))
    screen.pane.confirm()


@pytest.fixture(
    params=[(play_torpedo, start_torpedo), (play_space, start_space), (play_table, start_table)],
    ids=["torpedo", "space", "table"],
)
def game(request, tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_VARIABLE, str(tmp_path))
    return request.param


def files_after_saving(screen):
    click(screen, f"{screen.prefix}-save")
    assert screen.status.text.startswith("Saved as")
    return {each.path: each.path.read_bytes() for each in saved_games(screen.kind)}


def test_a_game_keeps_its_file_through_the_menu_and_on_another_day(game):
    play, start = game
    start(screen := play())
    first = files_after_saving(screen)
    screen.open_menu()
    click(screen, f"{screen.prefix}-return")
    assert files_after_saving(screen) == first
    click(later := play(), "kit-resume")
    assert files_after_saving(later) == first


def test_a_new_game_is_not_saved_over_the_one_that_was_resumed(game):
    play, start = game
    start(screen := play())
    first = files_after_saving(screen)
    click(later := play(), "kit-resume")
    later.open_menu()
    start(later)
    both = files_after_saving(later)
    assert len(both) == 2
    assert first.items() <= both.items()


def test_nothing_is_saved_before_a_game_has_begun(game):
    screen = game[0]()
    screen.save()
    assert not saved_games(screen.kind)
