"""What lesson screens share: the desk, and a card with a board and words."""

import re
from collections.abc import Callable, Sequence
from html import escape
from typing import Any

import anywidget
from traitlets import Bool, Int, List, Unicode

from torpedo_edu.course import desk
from torpedo_edu.course.markdown import worded
from torpedo_edu.course.task import Task
from torpedo_edu.course.verdict import Run
from torpedo_edu.language import _
from torpedo_edu.pictures.shapes import Picture
from torpedo_edu.widgets.base.controls import (
    STATIC,
    Html,
    Tone,
    column,
    row,
    static_file,
)
from torpedo_edu.widgets.base.screen import Screen
from torpedo_edu.widgets.lesson.player import Player

# The verdict waits for the landing, unless the flight has more steps than this.
SUSPENSE_STEPS = 14


class InView(anywidget.AnyWidget):
    """Unseen. In a notebook it keeps a card on one screen with its cell and its task's words.

    `repeated` is what the card shows too, so that the text above can leave it out. The pupil
    view hears of the running `line`, the one at `fault`, and the task's `mark`. It puts an
    `offer` into a cell that holds no code yet.
    """

    _esm = static_file(STATIC / "in_view.js")
    task = Unicode().tag(sync=True)
    repeated: Any = List(Unicode()).tag(sync=True)
    numbered = Bool().tag(sync=True)
    line, fault = Int().tag(sync=True), Int().tag(sync=True)
    mark, offer = Unicode().tag(sync=True), Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__(_dom_classes=["kit-hidden"])

    def describe(self, task: Task, has_board: bool) -> None:
        one_board = has_board and not task.picture_name and task.judge.shown == 1
        has_code = bool(getattr(task.judge, "code", ""))
        self.task, self.numbered = task.number, task.kind == "python"
        self.repeated = ["picture"] * one_board + ["code"] * has_code


class DeskScreen(Screen):
    """A screen that shows progress: `refresh` is called whenever that changes."""

    def __init__(self, css: str) -> None:
        super().__init__(f"course-screen {css}", "course-status")
        self.desk, self.in_view = desk.the_desk(), InView()
        asleep = _("This card is asleep. Click its cell and press Shift+Enter to wake it.")
        self.asleep = f'<p class="course-asleep">{escape(asleep)}</p>'
        self._heard = self.guarded(lambda _logbook: self.refresh())
        desk.listeners.append(self._heard)

    def show(self, *parts: Any) -> None:
        super().show(self.in_view, *parts)

    def refresh(self) -> None:
        """Draw what depends on the student or their progress."""

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Like `status.say`, with an author's `code` shown as code."""
        self.status.text = text
        # As code, a line to write keeps all its signs, even ** twice.
        lead = re.escape(_("Write: {fixed}").format(fixed=""))
        text = re.sub(rf"(?m)^({lead})([^`\n]+)$", r"\1`\2`", text)
        self.status.html = f'<p class="kit-{tone}">{worded(text)}</p>' if text else ""

    def close(self) -> None:
        if self._heard in desk.listeners:
            desk.listeners.remove(self._heard)
        super().close()


class Card(DeskScreen):
    """A click on a button of `head` or `tools` calls `act`. `note` holds a hint, or the like."""

    pad: Any  # a `Pad`, which is built on its card

    def __init__(self, css: str, console: bool = False) -> None:
        super().__init__(f"course-card {css}" + " course-plain" * console)
        kind: type[Player] = Player
        if console:
            from torpedo_edu.widgets.lesson.console import ConsolePlayer

            kind = ConsolePlayer
        self.player = kind(self, self._stepped, self._landed)
        self.head = Html(css="course-head", on_action=self.guarded(self.act))
        self.tools = Html(css="course-tools", on_action=self.guarded(self.act))
        self.note = Html(css="course-note", role="status")
        self.printout = Html(css="course-printout")
        self.on_landing: Callable[[], object] | None = None  # set while a verdict is held back

    def act(self, action: str) -> None:
        """A button was pressed."""

    def edited(self) -> None:
        """The pad has changed its answer."""

    def light(self, run: Run, index: int | None) -> None:
        self.pad.light(run, index)

    def lay_out(self, *parts: Any) -> None:
        """Put these between the heading and the buttons."""
        side = (self.head, *parts, self.printout, self.status, self.tools, self.note)
        self.show(row(self.player.box, column(*side, css="course-side"), css="course-body"))

    def play(
        self,
        runs: Sequence[Run],
        then: Callable[[], object],
        failed: bool = False,
        wait: bool = True,
    ) -> None:
        """Show the runs, and `then` tell what came of them: at once, or when the ship lands."""
        flight = runs[-1 if failed else 0].scene.flight if runs else None
        self.on_landing = then
        if wait and flight and len(flight.steps) <= SUSPENSE_STEPS:
            self.say(_("Watch the ship…"))
        else:
            self._landed()
        if runs:
            self.player.load(runs, failed)

    def calm(self) -> None:
        """Forget the last run, as the answer is being changed."""
        self.on_landing, self.printout.html = None, ""
        self.remove_class("course-won")

    def still(self) -> Picture | None:
        """None: the picture of the task stands right above the cell."""
        return None

    def _stepped(self, run: Run, index: int | None) -> None:
        label, printed = escape(_("Printed:")), escape(run.output.rstrip()) * self.player.has_board
        self.printout.html = f'<b>{label}</b><pre tabindex="0">{printed}</pre>' if printed else ""
        self.light(run, index)

    def _landed(self) -> None:
        then, self.on_landing = self.on_landing, None
        if then:
            then()
