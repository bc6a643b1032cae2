"""A board that plays the runs of an answer: a flight, a bot's shots, or a still scene."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from html import escape
from time import monotonic
from typing import TYPE_CHECKING, Any, ClassVar
from weakref import WeakSet

from torpedo_edu.course.scene import Scene
from torpedo_edu.course.verdict import Run
from torpedo_edu.grid import Cell
from torpedo_edu.language import _
from torpedo_edu.pictures import space
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html, action_button, column, set_visible
from torpedo_edu.widgets.base.playback import Film, Playback, controls, flight_film
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import ARROW_KEYS, CONFIRM_KEYS, Surface, moved
from torpedo_edu.widgets.lesson.markup import button

if TYPE_CHECKING:
    from torpedo_edu.course.console import Transcript
    from torpedo_edu.widgets.lesson.stepping import Stepper

SHOT_SECONDS = 0.18
MAX_CHOICES = 7
DOUBLE_CLICK_SECONDS = 0.4


class Player:
    """`on_step(run, index)` follows each step, with None at the start.

    `on_rest()` is called when the run is over, or the student takes the controls.
    While there is a `stepper`, the steps are the program's lines.
    """

    # Running a whole notebook must not set ten boards moving on an old laptop.
    _all: ClassVar[WeakSet["Player"]] = WeakSet()
    has_board = True

    def __init__(
        self,
        screen: Screen,
        on_step: Callable[[Run, int | None], object],
        on_rest: Callable[[], object],
    ) -> None:
        self.screen, self._on_step, self._on_rest = screen, on_step, on_rest
        self._buttons = Html(css="course-transport", on_action=screen.guarded(self.press))
        self._tries = Html(css="course-tries", on_action=screen.guarded(self.press))
        self.variables = Html(css="course-variables")
        parts = (self._display(), self.variables, self._buttons, self._tries)
        self.box = column(*parts, css="course-stage")
        self.stepper: Stepper | None = None
        self.worlds: Sequence[Scene] = ()  # to look through before anything has run
        self.runs: Sequence[Run] = ()
        self.chosen = 0
        self._failed: bool | None = None
        self.playback = Playback(screen, self._moved, on_rest)
        set_visible(self.box, False)
        self._all.add(self)

    def show(self, scene: Scene, selected: str | None = None) -> None:
        """A still board, with nothing to play."""
        self.runs, self.chosen, self._failed = [Run(each) for each in self.worlds], 0, None
        self._draw(scene, selected)

    def load(self, runs: Sequence[Run], failed: bool | None = False) -> None:
        """Play the first run or, if the last one `failed`, that. With None, none gets a tick."""
        self.runs, self._failed = runs, failed
        self._open(len(runs) - 1 if failed else 0)

    def press(self, action: str) -> None:
        """One of the playback's `controls`, "lines", or a choice of run such as "run:2"."""
        if action.startswith("run:") and int(action[4:]) < len(self.runs):
            self._open(int(action[4:]))
        elif action == "lines" and self.runs:
            self._step_through()
        elif self.playback.film and action == "play":
            self._play()
        elif action in controls():
            getattr(self.playback, action)()
        self._show_buttons()
        self._on_rest()

    def show_said(self, said: "Transcript") -> None:
        """What the program has printed and asked so far. Beside a board, the card shows it."""

    def _display(self) -> Any:
        self.surface = Surface(Picture(1, 1, ()), "course-board")
        return self.surface

    def _step_through(self) -> None:
        from torpedo_edu.widgets.lesson.stepping import Stepper

        if self.stepper:
            self._open(self.chosen)
            self.playback.finish()
        else:
            self.stepper = Stepper(self, self.runs[self.chosen])
            self.playback.load(self.stepper.film, min(1, self.stepper.film.length))

    def _draw(self, scene: Scene, selected: str | None = None) -> None:
        self.stepper, self.variables.html = None, ""
        self.playback.load(None)
        if board := scene.board(selected=selected):
            self.surface.show(board)
        set_visible(self.box, board is not None)
        self._tries.html = self._choices()
        self._show_buttons()

    def _open(self, number: int) -> None:
        self.chosen, run = number, self.runs[number]
        scene, flight = run.scene, run.scene.flight
        self._draw(replace(scene, flight=None))
        if (fleet := run.fleet) and run.shots:

            def draw(shots: int, _share: float) -> None:
                from torpedo_edu.pictures.sea import shots_picture

                self.surface.show(shots_picture(fleet, run.shots[:shots]))

            self.playback.load(Film(len(run.shots), draw, SHOT_SECONDS))
        elif flight and flight.steps:
            film = flight_film(self.surface, flight, goal=scene.goal, highlight=scene.highlight)
            self.playback.load(film)
        else:
            self._on_step(run, None)
            self._on_rest()
            return
        self._play()

    def _play(self) -> None:
        for other in list(self._all):
            if other is not self and other.playback.playing and other.screen.comm is not None:
                other.screen.guarded(other.press)("finish")
        self.playback.play()
        self._show_buttons()

    def _moved(self, index: int | None) -> None:
        self._on_step(self.stepper.run_at(index) if self.stepper else self.runs[self.chosen], index)
        self._show_buttons()

    def _show_buttons(self) -> None:
        playback, html = self.playback, ""
        if playback.film:
            for action, (label, icon, css) in controls().items():
                pressed = playback.playing if action == "play" else None
                html += button(action, label, icon, f"course-icon {css}", pressed=pressed)
            html += f"<span>{playback.position}/{playback.length}</span>"
        if self.runs and self.runs[self.chosen].again:
            css = "course-by-line" + " course-icon" * bool(playback.film)
            html += button(
                "lines", _("Line by line"), "shoe-prints", css, pressed=bool(self.stepper)
            )
        self._buttons.html = html

    def _choices(self) -> str:
        numbers = [at for at, run in enumerate(self.runs) if run.scene.board_size]
        if len(numbers) < 2:
            return ""
        numbers = numbers[-MAX_CHOICES:] if self._failed else numbers[:MAX_CHOICES]
        label = _("World:") if self.runs[numbers[0]].scene.world else _("Trial:")
        return f"<b>{escape(label)}</b>" + "".join(map(self._choice, numbers))

    def _choice(self, at: int) -> str:
        wrong = bool(self._failed) and at == len(self.runs) - 1
        face = f"{at + 1}{'' if self._failed is None else '✔✖'[wrong]}"
        if self.worlds and (board := replace(self.runs[at].scene, flight=None).board()):
            face = f'<span aria-hidden="true">{to_svg(board)}</span>{face}'
        return action_button(f"run:{at}", face, "kit-button", pressed=at == self.chosen)


class Pointer:
    """Turns clicks, taps and keys on a board into `on_cell`. A double click counts once."""

    def __init__(
        self,
        player: Player,
        scene: Scene,
        on_cell: Callable[[Cell], object],
        on_cursor: Callable[[], object],
    ) -> None:
        self.scene, self._on_cell, self._on_cursor = scene, on_cell, on_cursor
        self.cursor: Cell | None = None
        self._last: tuple[Cell | None, float] = (None, 0)
        guarded = player.screen.guarded
        player.surface.listen(press=guarded(self.press), key=guarded(self.key))

    def press(self, x: float, y: float) -> None:
        from torpedo_edu.pictures import sea

        size = self.scene.board_size
        cell = space.cell_at(x, y, size) if self.scene.world else sea.cell_at(size, x, y)
        if cell and (cell != self._last[0] or monotonic() - self._last[1] > DOUBLE_CLICK_SECONDS):
            self.cursor = None
            self._on_cell(cell)
            self._last = (cell, monotonic())  # the second click has waited for the redraw

    def key(self, key: str) -> None:
        if key in CONFIRM_KEYS and self.cursor:
            self._on_cell(self.cursor)
        elif key in (*ARROW_KEYS, *CONFIRM_KEYS):
            self.cursor = moved(self.cursor, key, self.scene.board_size)
            self._on_cursor()
