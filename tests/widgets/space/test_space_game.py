import gc
import json
import sys
from copy import copy
from dataclasses import replace
from pathlib import Path

import ipywidgets
import pytest
from hypothesis import given
from hypothesis import strategies as st

from torpedo_edu import NotationError, RuleError, open_lab, play_space
from torpedo_edu.spaceship import Game, Rules, best_program, fly, preset
from torpedo_edu.spaceship.play.crews import CrewedGame
from torpedo_edu.spaceship.simulation.presets import suggested_target
from torpedo_edu.widgets.base.controls import family
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.space import signs as timing
from torpedo_edu.widgets.space.pane import GamePane

SAMPLE = Path(__file__).parents[2] / "samples" / "space-crew-v1.json"


def press(screen, *names):
    for name in names:
        next(each for each in family(screen) if name in getattr(each, "_dom_classes", ())).click()


def play_out(screen):
    while not screen.game.over:
        press(screen, "space-roll", "space-fly")


def test_the_start_screen_begins_classic_and_cooperative_with_the_suggested_target():
    screen = play_space(seed=1)
    press(screen, "space-start")
    assert screen.game.rules == Rules(target=suggested_target(Rules(), 2))


def test_a_preset_follows_the_number_of_players_until_a_rule_is_changed():
    form = play_space(rules="hard").form
    form.count.value = 4
    assert (form.preset.value, form.rules) == ("hard", preset("hard", 4))
    form.preset.value = "fair"
    assert form.rules == preset("fair", 4)
    form.procedures.value, form.time.value = False, 30
    assert (form.preset.value, form.rules.procedure_slots, form.rules.time_limit) == ("own", 0, 30)


def test_the_screen_plays_the_same_game_as_the_rules_do():
    rules = Rules(big_asteroids=2)
    screen, game = play_space(3, 5, rules), Game(3, rules, 5)
    while game.roll() and not game.over:
        program = best_program(game.world, game.rolled.dice, game.turn, rules)
        game.fly(program)
        press(screen, "space-roll", "space-roll")
        screen.pane.rack.place(program)
        press(screen, "space-fly", "space-fly")
    press(screen, "space-roll")
    assert screen.game.to_json() == game.to_json()
    assert screen.pane.board.surface.picture.description in game._repr_svg_()
    assert screen.status.text.startswith("Game over. The fuel has run out.")


@pytest.mark.parametrize(("target", "words"), [(1, "everyone wins"), (99, "mission is lost")])
def test_robots_alone_play_a_cooperative_game_to_its_end(target, words):
    screen = play_space(seed=1, rules=Rules(target=target), pilots=["optimal", "random"])
    while screen.skip("pause"):
        assert all(button.disabled for button in screen.pane.buttons.values())
    assert words in screen.status.text


@pytest.mark.parametrize("pilot", [lambda cockpit: 1 / 0, lambda cockpit: "F" * 9])
def test_a_failing_pilot_shows_its_error_and_a_person_flies_for_it(pilot):
    screen = play_space(2, 1, pilots={0: pilot})
    while screen.skip("pause"):
        pass
    assert "The computer pilot failed" in screen.status.text
    press(screen, "space-fly")
    assert screen.game.turn == 1


def test_a_hint_tells_the_haul_first_and_the_dice_second():
    screen = play_space(game=Game(1, seed=1, asteroids="B1"))
    press(screen, "space-roll", "space-hint")
    assert "You can collect" in screen.status.text
    assert not screen.pane.rack.program.dice
    press(screen, "space-hint")
    assert fly(screen.game.world, screen.pane.rack.program).collected >= 1


def test_steps_run_one_die_at_a_time_and_the_dice_are_locked_meanwhile():
    game = Game(1, seed=1)
    game.roll("F F F F F L L L L L", "F6")
    screen = play_space(game=game)
    screen.pane.rack.place("F L F")
    press(screen, "space-step", "space-roll", "space-clear")
    screen.pane.rack.click("held:0")
    assert screen.status.text.startswith("Forward to B1.")
    assert (str(screen.pane.rack.program), screen.pane.code.line) == ("F L F", 1)
    press(screen, "space-fly")
    assert "Stopped at B1: the board ends here" in screen.status.text


def test_when_time_is_up_the_slots_fly(monkeypatch):
    monkeypatch.setattr(timing, "monotonic", lambda: 0)
    screen = play_space(2, 1, Rules(time_limit=30))
    press(screen, "space-roll")
    screen.pane.rack.place("F")
    screen.skip("clock")
    assert not screen.game.turns
    monkeypatch.setattr(timing, "monotonic", lambda: 31)
    screen.skip("clock")
    assert str(screen.game.turns[0].program) == "F"
    assert screen.status.text.startswith("Time is up!")


def test_a_saved_game_resumes_with_its_crew_and_the_same_dice_to_come():
    first = play_space(["Zoé", "Iván"], 4)
    press(first, "space-roll", "space-fly", "space-roll", "space-save")
    second = play_space(rules="easy")
    press(second, "kit-resume")
    assert second.status.text.startswith("Iván, click dice")
    play_out(first)
    play_out(second)
    assert second.game.to_json() == first.game.to_json()


def test_the_first_saved_version_still_opens():
    match = CrewedGame.from_json(SAMPLE.read_bytes())
    assert [(seat.name, bool(seat.pilot)) for seat in match.seats] == [("Zoé", False), ("", True)]
    assert len(match.game.turns) == 1


@given(
    st.recursive(
        st.none() | st.integers() | st.sampled_from(["", "optimal", "Zoé"]),
        lambda inner: st.lists(inner) | st.fixed_dictionaries({"name": inner, "pilot": inner}),
    )
)
def test_any_saved_seats_give_a_match_or_our_own_error(seats):
    try:
        match = CrewedGame.from_json(json.dumps(json.loads(SAMPLE.read_bytes()) | {"seats": seats}))
    except NotationError as error:
        code = error.code
        assert code == "damaged_file"
    else:
        assert len(match.seats) == 2


def test_new_game_by_mistake_loses_nothing():
    screen = play_space(2, 1, preset("easy"))
    press(screen, "space-roll", "space-fly", "space-new", "space-return")
    assert len(screen.game.turns) == 1


def test_a_missing_name_is_the_ships_number_and_control_characters_are_replaced():
    match = play_space([None, " Zoé\x00\n"]).pane.match
    assert (match.name(0), match.name(1)) == ("Ship 1", "Zoé?")


def test_names_stay_text():
    screen = play_space('<img src=x>, "><b>{0}', 1)
    play_out(screen)
    markup = "".join(getattr(each, "html", "") for each in family(screen))
    assert "&lt;img src=x&gt;" in markup
    assert "<img" not in markup


@pytest.mark.parametrize(
    "wrong",
    [{"players": 0}, {"players": 5}, {"players": []}, {"players": 2.5}, {"rules": 3},
     {"players": 1, "pilots": [None, "random"]}, {"players": 2, "pilots": "random"}],
)  # fmt: skip
def test_impossible_arguments_are_refused(wrong):
    with pytest.raises(RuleError):
        play_space(**wrong)


def test_turns_made_elsewhere_are_shown_one_by_one_and_then_it_is_my_turn():
    class Elsewhere(CrewedGame):
        def may_act(self, seat):
            return seat == 2

    server, screen = Game(3, Rules(big_asteroids=1), seed=2), Screen()
    pane = GamePane(screen, Elsewhere(copy(server)), [], [])
    pane.catch_up()
    assert pane.buttons["roll"].disabled
    for _turn in range(2):
        server.roll()
        server.fly("")
    pane.match.game = Game.from_json(server.to_json())
    pane.catch_up()
    seen = [len(pane.shown.turns)]
    while screen.skip("pause"):
        seen.append(len(pane.shown.turns))
    assert seen == [0, 1, 1, 2]
    assert pane.shown.world == server.world
    assert not pane.buttons["roll"].disabled


def test_fifty_games_leave_no_more_widgets_or_games_behind_than_one():
    def census():
        gc.collect()
        return sum(issubclass(type(each), ipywidgets.Widget | Game) for each in gc.get_objects())

    screen, counts = play_space(1, 1, Rules(fuel=1)), []
    for games in (1, 49):
        for _game in range(games):
            play_out(screen)
            press(screen, "space-again")
        counts.append(census())
    assert counts[1] <= counts[0]


def stubborn(cockpit):
    while True:
        try:
            sum(range(100))
        except Exception:
            continue


@pytest.mark.parametrize(
    ("pilot", "told"), [(stubborn, "loop that never ends"), (lambda cockpit: sys.exit(), "failed")]
)
def test_a_pilot_that_loops_or_exits_leaves_the_kernel_running(pilot, told):
    screen = play_space(2, 1, pilots={0: pilot})
    while screen.skip("pause"):
        pass
    assert told in screen.status.text
    press(screen, "space-fly")
    assert screen.game.turn == 1


@pytest.mark.parametrize("way_back", ["space-return", "kit-resume"])
def test_slotted_dice_and_a_students_pilot_outlast_the_start_screen_and_a_save(way_back):
    game = Game(2, seed=1)
    game.roll("F F F R R L P P fuel fuel", "F3")
    screen = play_space(game=game, pilots=[None, stubborn])
    for click in ("pool:6", "pool:3", "tray:0", "pool:0"):
        screen.pane.rack.click(click)
    press(screen, "space-save", "space-new")
    assert screen.form.seats[1].pilot is stubborn
    press(screen, way_back)
    assert str(screen.pane.rack.program) == "P R; P = F"
    assert screen.pane.match.seats[1].pilot is stubborn
    press(screen, "space-fly")
    assert str(screen.game.turns[0].program) == "P R; P = F"
    assert "arranged" not in screen.pane.match.to_json()


def test_a_resumed_game_says_which_pilot_it_misses():
    press(play_space(["Zoé", "Bot"], 1, pilots=[None, stubborn]), "space-save")
    press(screen := play_space(), "kit-resume")
    assert "your function stubborn" in screen.status.text
    assert screen.pane.match.seats[1].pilot is None


def test_new_pilots_for_a_saved_game_keep_its_names():
    saved = play_space(["Zoé", "Bot"], 1).pane.match.to_json()
    seats = play_space(game=saved, pilots=[None, stubborn]).pane.match.seats
    assert [(seat.name, seat.pilot) for seat in seats] == [("Zoé", None), ("Bot", stubborn)]


@pytest.mark.parametrize("way_back", ["space-return", "kit-resume"])
def test_leaving_the_game_never_refills_the_clock(monkeypatch, way_back):
    now = [0]
    monkeypatch.setattr(timing, "monotonic", lambda: now[0])
    screen = play_space(2, 1, Rules(time_limit=30))
    press(screen, "space-roll")
    for left in (20, 10):
        now[0] += 10
        screen.skip("clock")
        press(screen, "space-save", "space-new")
        now[0] += 100
        press(screen, way_back)
        assert screen.pane.match.seconds_left() == left
    now[0] += 10
    screen.skip("clock")
    assert screen.status.text.startswith("Time is up!")
    press(screen, "space-roll")
    assert screen.pane.match.seconds_left() == 30


def test_a_game_that_was_left_with_no_time_flies_as_it_comes_back():
    game = Game(2, Rules(time_limit=30), seed=1)
    game.roll()
    record = json.loads(game.to_json()) | {"milliseconds_left": 0}
    assert len(play_space(game=json.dumps(record)).game.turns) == 1


@pytest.mark.parametrize("left", [-1, "9", 1.5, True, [], 10**9])
def test_a_saved_clock_that_makes_no_sense_is_a_damaged_file(left):
    with pytest.raises(NotationError):
        CrewedGame.from_json(
            json.dumps(json.loads(SAMPLE.read_bytes()) | {"milliseconds_left": left})
        )


def test_the_status_line_calls_a_team_in_the_way_by_its_name():
    game = Game(2, Rules(starts=["A1 east", "B1 west"]), seed=1)
    game.roll("F F F F F L L L L L", "F6")
    screen = play_space(["Owls", "Foxes"], game=game)
    screen.pane.rack.place("F")
    press(screen, "space-fly")
    assert "the ship “Foxes” is in the way" in screen.status.text


def test_the_labs_settings_are_played_and_the_lab_is_found_as_it_was_left():
    lab = open_lab(players=2)
    settings = {"slots": 3, "procedure_slots": 1, "forward_faces": 4, "turn_faces": 0}
    for name, value in settings.items():
        lab.sliders[name].value = value
    press(lab, "lab-play")
    wanted = Rules(slots=3, procedure_slots=1, faces="F F F F P fuel")
    game = lab.game_screen
    assert (game.game.rules, game.game.players) == (wanted, 2)
    press(lab, "space-new")
    game.form.count.value, game.form.fuel.value = 3, 20
    press(lab, "space-start")
    assert game.game.rules == replace(wanted, fuel=20)
    press(lab, "lab-back")
    assert game not in family(lab)
    assert lab.sliders["slots"].value == 3
