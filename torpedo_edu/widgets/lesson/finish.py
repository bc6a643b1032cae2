"""The card at the end of a lesson."""

from html import escape

from torpedo_edu.course.handin import write_handin
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.language import _
from torpedo_edu.storage import unwritable
from torpedo_edu.widgets.base.controls import Html, row
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.naming import NamePlate


class FinishCard(DeskScreen):
    """Each task's state, what to try next, and Hand in."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__("course-finish")
        self.lesson, self.name = lesson, NamePlate(self)
        self.summary = Html(css="course-summary")
        self._handed_in: Progress | None = None
        hand_in = self.button(
            _("Hand in"), self.hand_in, "course-hand-in kit-primary", "paper-plane"
        )
        self.show(self.summary, row(self.name.plate, hand_in, css="course-top"), self.name.form)
        self.refresh()

    def hand_in(self) -> None:
        """Write the file for the teacher, and say where it is."""
        self.desk.follow()
        if not self.desk.student:
            self.say(_("First give your name, so that your teacher knows whose work it is."))
            return
        progress = self.desk.progress
        try:
            path = write_handin(progress)
        except OSError as error:
            raise unwritable(error) from None
        self._handed_in = progress
        self.status.say(_("Ready! Give this file to your teacher:") + f"\n{path}", "good")

    def refresh(self) -> None:
        progress, tasks = self.desk.progress, self.lesson.steps
        self.name.refresh()
        done = all(progress.of(task.key).passed for task in tasks)
        title = _("Mission complete!") if done else _("Your mission so far")
        rows = "".join(
            f"<li>{markup.dot(task, progress.of(task.key))}"
            f"<b>{escape(task.number)}</b>{escape(task.title())}</li>"
            for task in tasks
        )
        self.summary.html = (
            f'<div class="course-banner{" course-complete" * done}"><h2>{escape(title)}</h2>'
            f"<b>{escape(markup.tally(tasks, progress))}</b></div><ul>{rows}</ul>"
            f'<p class="course-slip">{escape(self._next(progress))}</p>'
        )
        if self._handed_in and self._handed_in != progress:
            same = self._handed_in.student == progress.student
            self.say(_("You have done more since then. Hand in again.") * same)

    def _next(self, progress: Progress) -> str:
        tasks = self.lesson.steps
        unsolved = [task for task in tasks if not progress.of(task.key).passed]
        starless = [t for t in tasks if markup.has_star(t) and not progress.of(t.key).star]
        if not unsolved + starless:
            return _("All done! For more, write practice() or free_play() in a new cell.")
        task = (unsolved + starless)[0]
        words = _("Try this next: {task}") if unsolved else _("A star is waiting here: {task}")
        return words.format(task=f"{task.number} {task.title()}")
