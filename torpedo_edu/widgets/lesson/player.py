"""A board that plays the runs of an answer: a flight, a bot's shots, or a still scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from html import escape
from typing import ClassVar
from weakref import WeakSet

from torpedo_edu.arena.standpoint import last_shot
from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run
from torpedo_edu.language import _
from torpedo_edu.pictures.sea import grid_picture
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.submarines import Ocean, View
from torpedo_edu.widgets.base.controls import Html, column, set_visible
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.space.animator import FlightAnimator

SHOT_SECONDS = 0.18
MAX_CHOICES = 7


class Salvo:
    """A game's shots, with the same buttons as a `FlightAnimator`."""

    def __init__(self, screen: Screen, surface: Surface, run: Run, moved: Callable[[], object]):
        self._screen, self._surface, self._run, self._moved = screen, surface, run, moved
        self._views: list[View] = []
        if run.fleet:
            ocean = Ocean(run.fleet, seed=0)
            self._views.append(ocean.view)
            for cell in run.shots:
                ocean.fire(cell)
                self._views.append(ocean.view)
        self.length, self.position, self.playing = len(run.shots), 0, False

    def play(self) -> None:
        if self._screen.animated:
            self._show((self.position + 1) % (self.length + 1), playing=True)
        else:
            self.finish()

    def pause(self) -> None:
        self._show(self.position)

    def step(self) -> None:
        self._show(self.position + 1)

    def back(self) -> None:
        self._show(self.position - 1)

    def rewind(self) -> None:
        self._show(0)

    def finish(self) -> None:
        self._show(self.length)

    def unload(self) -> None:
        self._screen.cancel("salvo")

    def _show(self, position: int, playing: bool = False) -> None:
        self.unload()
        self.position = max(0, min(position, self.length))
        self.playing = playing and self.position < self.length
        view, fleet = self._views[self.position], self._run.scene.submarines
        self._surface.show(grid_picture(view.size, fleet, view, last=last_shot(view)))
        if self.playing:
            self._screen.after(SHOT_SECONDS, self.play, "salvo")
        self._moved()


class Player:
    """`on_step(run, index)` follows each step, with None at the start.

    `on_rest()` is called when the run is over, or the student takes the controls.
    """

    # Running a whole notebook must not set ten boards moving on an old laptop.
    _all: ClassVar[WeakSet["Player"]] = WeakSet()

    def __init__(
        self,
        screen: Screen,
        on_step: Callable[[Run, int | None], object],
        on_rest: Callable[[], object],
    ) -> None:
        self._screen, self._on_step, self._on_rest = screen, on_step, on_rest
        self.surface = Surface(Picture(1, 1, ()), "course-board")
        self._buttons = Html(css="course-transport", on_action=screen.guarded(self.press))
        self.box = column(self.surface, self._buttons, css="course-stage")
        self.runs: Sequence[Run] = ()
        self.chosen = 0
        self._failed = False
        self.reel: FlightAnimator | Salvo | None = None
        set_visible(self.box, False)
        self._all.add(self)

    def show(self, scene: Scene, selected: str | None = None) -> None:
        """A still board, with nothing to play."""
        self.runs = ()
        self._draw(scene, selected)

    def load(self, runs: Sequence[Run], failed: bool = False) -> None:
        """Play the first run or, if the last one `failed`, that."""
        self.runs, self._failed = runs, failed
        self._open(len(runs) - 1 if failed else 0)

    def press(self, action: str) -> None:
        """One of the buttons: "play", "pause", "step", "back", "rewind", "finish" or "run:2"."""
        if action.startswith("run:") and int(action[4:]) < len(self.runs):
            self._open(int(action[4:]))
        elif self.reel and action == "play":
            self._play()
        elif self.reel and action in ("pause", "step", "back", "rewind", "finish"):
            getattr(self.reel, action)()
        self._show_buttons()
        self._on_rest()

    def _draw(self, scene: Scene, selected: str | None = None) -> None:
        if self.reel:
            self.reel.unload()
        self.reel = None
        if board := scene.board(selected=selected):
            self.surface.show(board)
        set_visible(self.box, board is not None)
        self._show_buttons()

    def _open(self, number: int) -> None:
        self.chosen, run = number, self.runs[number]
        scene, flight = run.scene, run.scene.flight
        self._draw(replace(scene, flight=None))
        if run.fleet and run.shots:
            self.reel = Salvo(self._screen, self.surface, run, self._moved)
        elif flight and flight.steps:
            draw = partial(world_picture, goal=scene.goal, highlight=scene.highlight)
            self.reel = FlightAnimator(self._screen, self.surface, self._moved, self._on_rest, draw)
            self.reel.load(flight)
        if self.reel:
            self._play()
        else:
            self._on_step(run, None)
            self._on_rest()

    def _play(self) -> None:
        for other in list(self._all):
            moving = other.reel and other.reel.playing and other._screen.comm is not None
            if moving and other is not self:
                other._screen.guarded(other.press)("finish")
        if self.reel:
            self.reel.play()

    def _moved(self, _index: int | None = None) -> None:
        if self.reel:
            begun = self.reel.position
            self._on_step(self.runs[self.chosen], begun - 1 if begun else None)
        self._show_buttons()

    def _show_buttons(self) -> None:
        reel, html = self.reel, ""
        if reel:
            quick = "course-icon kit-repeats"
            html = (
                button("rewind", _("Rewind"), "fast-backward", "course-icon")
                + button("back", _("Step back"), "step-backward", quick)
                + button("play", _("Run"), "play", "course-icon", pressed=reel.playing)
                + button("pause", _("Pause"), "pause", "course-icon")
                + button("step", _("Step"), "step-forward", quick)
                + button("finish", _("To the end"), "fast-forward", "course-icon")
                + f"<span>{reel.position}/{reel.length}</span>"
            )
        self._buttons.html = "".join(f"<div>{row}</div>" for row in (html, self._choices()) if row)

    def _choices(self) -> str:
        numbers = [at for at, run in enumerate(self.runs) if run.scene.board_size]
        if len(numbers) < 2:
            return ""
        numbers = numbers[-MAX_CHOICES:] if self._failed else numbers[:MAX_CHOICES]
        label = _("World:") if self.runs[numbers[0]].scene.world else _("Trial:")
        wrong = len(self.runs) - 1 if self._failed else None
        return f"<b>{escape(label)}</b>" + "".join(
            button(f"run:{at}", f"{at + 1}{'✔✖'[at == wrong]}", pressed=at == self.chosen)
            for at in numbers
        )
