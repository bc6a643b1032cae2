"""A game goes on after the tab was closed, on both screens."""

import pytest

from tests.readers import SAMPLES
from tests.widgets.space.test_space_game import press
from tests.widgets.space.test_space_table import ANSWERS, RULES
from torpedo_edu import open_lab, play_space, play_table
from torpedo_edu.course.desk import the_desk
from torpedo_edu.spaceship import Rules
from torpedo_edu.spaceship.play.crews import CrewedGame
from torpedo_edu.spaceship.play.table_game import Awaited, CrewedTable
from torpedo_edu.widgets.base.controls import family
from torpedo_edu.widgets.space import signs


@pytest.fixture(autouse=True)
def zoe():
    the_desk.cache_clear()
    the_desk().choose("Zoé")
    yield
    the_desk.cache_clear()


def next_day(play, pupil="Zoé"):
    """The start screen, from a desk that knows only what is on the disk."""
    the_desk.cache_clear()
    the_desk().choose(pupil)
    return play()


def buttons(screen):
    return [each.description for each in family(screen) if hasattr(each, "click")]


def carried_on(play):
    screen = next_day(play)
    assert buttons(screen)[0] == "Carry on"
    press(screen, "kit-carry-on")
    return screen


def test_a_roll_a_slotted_die_and_a_flight_are_each_kept():
    screen = play_space(2, seed=1)
    press(screen, "space-roll")
    roll = screen.game.rolled
    screen = carried_on(play_space)
    assert screen.game.rolled == roll
    die = screen.game.rules.usable(roll.dice)[0]
    screen.guarded(screen.pane.rack.click)(f"pool:{roll.dice.index(die)}")
    screen = carried_on(play_space)
    assert screen.pane.rack.program.slots == (die,)
    press(screen, "space-fly")
    assert [turn.program.slots for turn in carried_on(play_space).game.turns] == [(die,)]


def test_carrying_on_does_not_refill_the_clock(monkeypatch):
    monkeypatch.setattr(signs, "monotonic", lambda: 0)
    screen = play_space(2, 1, Rules(time_limit=30))
    press(screen, "space-roll")
    monkeypatch.setattr(signs, "monotonic", lambda: 22)
    screen.skip("clock")
    assert carried_on(play_space).pane.match.seconds_left() == 8


def test_every_answer_of_the_table_is_kept_and_so_is_half_of_one():
    screen = play_table(2, RULES)
    for answer in ANSWERS:
        screen.pane.entry.write(answer)
        screen.guarded(screen.pane.confirm)()
        asked, screen = screen.pane.entry.label, carried_on(play_table)
        assert screen.pane.entry.label == asked
    screen.guarded(screen.pane.add)("F")
    screen = carried_on(play_table)
    assert (len(screen.game.turns), screen.pane.entry.text) == (1, "F")


def test_the_labs_game_does_not_destroy_an_unfinished_one():
    press(play_space("Owls, Foxes", seed=1), "space-roll")
    press(open_lab(players=1), "lab-play", "space-roll")
    screen = next_day(play_space)
    press(screen, "kit-resume")
    assert screen.pane.match.names == ["Owls", "Foxes"]


@pytest.mark.parametrize("play", [play_space, play_table])
def test_the_first_crew_has_the_pupils_name_unless_given_another(play):
    assert play().form.seats[0].name == "Zoé"
    assert play(2).pane.match.names == ["Zoé", ""]
    assert play("Owls, Foxes").pane.match.names == ["Owls", "Foxes"]


def test_the_longest_name_is_kept_whole_and_read_out_with_its_ship():
    name = "María de los Ángeles Fernández Rodríguez"
    words = play_space([name, ""]).pane.board.surface.picture.description
    assert f"{name}: A1" in words and "Ship 2: " in words and "Ship 1" not in words


def test_the_next_pupil_is_offered_neither_the_game_nor_the_name():
    press(play_space(2, seed=1), "space-roll")
    screen = next_day(play_space, "Iván")
    assert "Carry on" not in buttons(screen)
    assert screen.form.seats[0].name == "Iván"


def test_the_stored_turns_of_both_screens_still_open():
    match = CrewedGame.from_json((SAMPLES / "space-turn-v1.json").read_bytes())
    assert (str(match.arranged), match.seconds_left()) == ("P R; P = F", 12.5)
    table = CrewedTable.from_json((SAMPLES / "space-table-v1.json").read_bytes())
    assert (table.table.question, len(table.table.dice), table.typed) == (Awaited.ASTEROID, 10, "C")
