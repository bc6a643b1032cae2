"""Paper meets screen: a printed puzzle's code opens it, and the answer from paper is tried."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets

from torpedo_edu.language import _
from torpedo_edu.pictures.palette import SCREEN
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.pictures.space import world_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.printables.puzzles import Puzzle, Trial, make_puzzle, puzzle_from_code
from torpedo_edu.printables.puzzles.figures import CARD
from torpedo_edu.widgets.base.controls import Html, family, row
from torpedo_edu.widgets.base.playback import Playback, flight_film
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.base.surface import Surface

# A wide puzzle's flights go under it, and all must fit a laptop's screen.
_WIDTH, _BOARD, _SMALL_BOARD = 820, 288, 190
_ZOOM = 1.5


class PuzzleScreen(Screen):
    """`puzzle` is the one that is open, and `trial` what came of the last answer."""

    def __init__(self) -> None:
        super().__init__("puzzle-screen", "puzzle-status")
        self.puzzle: Puzzle | None = None
        self.trial: Trial | None = None
        self._playbacks: list[Playback] = []
        self._tried, self._wide = row(), False
        self._code = self._box(_("Code"), "puzzle-code", "190px", self.enter)
        self._top = row(
            self._code,
            self.button(_("Open the puzzle"), lambda: self.enter(self._code.value), "puzzle-open"),
            self.animation_switch(),
        )
        self.layout.width = f"{_WIDTH + 30}px"
        self.show(self._top)
        self.status.say(_("Type the code from the top right corner of a puzzle on your sheet."))

    def enter(self, code: str) -> None:
        """Show the puzzle that has this code."""
        puzzle = puzzle_from_code(code)
        if puzzle == self.puzzle:
            self.status.say(puzzle.how_to_type)
            return
        self.puzzle, self.trial, self._code.value = puzzle, None, puzzle.code
        picture = puzzle.picture()
        self._wide = picture.width > CARD + 1
        figure = _figure(picture, "puzzle-figure", 1 if self._wide else _ZOOM)
        question = Html(f"<h3>{escape(puzzle.question)}</h3>", "puzzle-question")
        self._answer = self._box(_("Your answer"), "puzzle-answer", "440px", self.attempt)
        controls = row(
            self._answer,
            self.button(
                _("Try my answer"),
                lambda: self.attempt(self._answer.value),
                "puzzle-try kit-primary",
            ),
            self.button(_("Another like this"), self.another, "puzzle-another"),
        )
        self._put_on_stage([])
        stage = row(figure, self._tried, css="kit-top")
        self.show(self._top, question, stage, controls)
        self.status.say(puzzle.how_to_type)

    def another(self) -> None:
        """A fresh puzzle of the same kind and level."""
        if self.puzzle:
            self.enter(make_puzzle(self.puzzle.kind, self.puzzle.level).code)

    def attempt(self, answer: str) -> None:
        """Try an answer. If there is a flight, the verdict waits until it has landed."""
        if not self.puzzle:
            return
        trial = self.trial = self.puzzle.attempt(answer)
        boards = [Surface(world_picture(each.start), "puzzle-board") for each in trial.flights]
        for board in boards:
            board.layout.max_width = f"{_SMALL_BOARD if self._wide else _BOARD}px"
        drawn = [_figure(trial.drawing(SCREEN), "puzzle-tried", 1.3)] if trial.drawing else []
        self._put_on_stage(boards + drawn)
        if not boards:
            self._tell(trial, self.puzzle.how_to_type)
            return
        self.status.say(_("Watch the ship…"))
        self._playbacks = [Playback(self, on_end=self._landed) for _board in boards]
        for playback, board, flight in zip(self._playbacks, boards, trial.flights, strict=True):
            playback.load(flight_film(board, flight))
        for playback in self._playbacks:
            playback.play()

    def still(self) -> Picture | None:
        return self.puzzle.picture() if self.puzzle else None

    def _landed(self) -> None:
        done = all(each.position == each.length and not each.playing for each in self._playbacks)
        if done and self.trial:
            self._tell(self.trial)

    def _tell(self, trial: Trial, how: str = "") -> None:
        unread = how and not (trial.passed or trial.drawing or how in trial.message)
        message = f"{trial.message}\n{how}" if unread else trial.message
        self.status.say(message, "good" if trial.passed else "bad")

    def _put_on_stage(self, tried: list[Any]) -> None:
        """The rest of the card stays as it is, so that the answer's box keeps the focus."""
        for playback in self._playbacks:
            playback.load(None)
        old = [widget for child in self._tried.children for widget in family(child)]
        self._playbacks, self._tried.children = [], tried
        for widget in old:
            widget.close()

    def _box(self, label: str, css: str, width: str, action: Callable[[str], object]) -> Any:
        """A text box that acts on Enter, or when the pupil leaves it."""
        box = ipywidgets.Text(description=label, continuous_update=False, _dom_classes=[css])
        box.style.description_width, box.style.font_size = "initial", "16px"
        box.layout.width = width
        box.observe(self.guarded(lambda change: change["new"] and action(change["new"])), "value")
        return box


def _figure(picture: Picture, css: str, zoom: float) -> Html:
    plate = f"background:{SCREEN.paper};padding:6px;border-radius:8px"
    return Html(f'<div style="{plate}">{to_svg(picture.scaled(zoom))}</div>', css)


def open_puzzle(code: str | None = None) -> PuzzleScreen:
    """Show the puzzle with this code, or ask for a code."""
    screen = PuzzleScreen()
    if code is not None:
        screen.guarded(screen.enter)(str(code))
    return screen.present()
