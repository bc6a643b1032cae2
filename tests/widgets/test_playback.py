import pytest

from torpedo_edu.pictures.space import world_picture
from torpedo_edu.spaceship import World, fly
from torpedo_edu.widgets.base import playback as timing
from torpedo_edu.widgets.base.playback import Film, Playback, flight_film
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface


@pytest.fixture
def film(monkeypatch):
    """A playback whose clock moves only when `run` is called, and all that it reported."""
    now, heard, screen = [0.0], [], Screen()
    monkeypatch.setattr(timing, "monotonic", lambda: now[0])
    screen.animated = True
    surface = Surface(world_picture(None))
    playback = Playback(screen, heard.append, lambda: heard.append("end"))
    playback.load(flight_film(surface, fly(World(), "F R F")))

    def run():
        frames = set()
        while screen.skip(playback.timer):
            now[0] += 0.05
            frames.add(surface.picture)
        return frames

    return playback, heard, run


def test_a_flight_glides_through_every_step_and_ends_once(film):
    playback, heard, run = film
    playback.play()
    assert len(run()) > 15
    assert heard == [None, 0, 1, 2, 2, "end"]


def test_pause_holds_the_flight_and_rewind_starts_it_again(film):
    playback, heard, run = film
    playback.play()
    playback.pause()
    run()
    playback.rewind()
    assert heard == [None, 0, None]


def test_play_during_the_last_step_does_not_start_the_flight_again(film):
    playback, heard, run = film
    for _step in range(3):
        playback.step()
    playback.play()
    run()
    assert (heard.count(0), heard[-1]) == (1, "end")


def slides(*, animated=True, skippable=True):
    """A film of four steps that do not glide, and the positions that were drawn."""
    screen, drawn = Screen(), []
    screen.animated = animated
    playback = Playback(screen)
    playback.load(Film(4, lambda position, _share: drawn.append(position), 1, skippable=skippable))
    return screen, playback, drawn


@pytest.mark.parametrize(("skippable", "seen"), [(True, [0, 4]), (False, [0, 1, 2, 3, 4])])
def test_without_animation_only_a_skippable_film_goes_straight_to_its_end(skippable, seen):
    screen, playback, drawn = slides(animated=False, skippable=skippable)
    playback.play()
    while screen.skip(playback.timer):
        pass
    assert (drawn, playback.playing) == (seen, False)


def test_the_replay_button_pauses_at_once_and_says_what_it_will_do():
    screen, playback, drawn = slides()
    button = playback.replay_button("")
    button.click()
    screen.skip(playback.timer)
    assert button.description == "Pause"
    button.click()
    assert not screen.skip(playback.timer)
    assert (drawn, button.description) == ([0, 1], "Replay")


def test_the_slider_follows_the_film_and_a_playing_film_goes_on_from_the_slider():
    screen, playback, drawn = slides()
    slider = playback.slider("Shot", "slider")
    playback.play()
    slider.value = 2
    screen.skip(playback.timer)
    assert (drawn, slider.value, playback.playing) == ([0, 2, 3], 3, True)
    slider.value = 4
    assert not screen.skip(playback.timer)


def test_a_film_that_is_taken_away_draws_no_more():
    screen, playback, drawn = slides()
    playback.play()
    playback.load(None)
    playback.step()
    assert not screen.skip(playback.timer)
    assert drawn == [0]
