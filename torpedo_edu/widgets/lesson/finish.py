"""The card at the end of a lesson."""

from html import escape

from torpedo_edu.course.handin import handin_file, write_handin
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.marks import Marking
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.standing import finished
from torpedo_edu.course.task import Task
from torpedo_edu.folders import IN_BROWSER
from torpedo_edu.jupyter.view import download
from torpedo_edu.language import _
from torpedo_edu.storage import unwritable
from torpedo_edu.widgets.base.controls import Html, row
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.name_plate import NamePlate
from torpedo_edu.widgets.lesson.progress_map import can_do


class FinishCard(DeskScreen):
    """Each task's state, what to try next, and Hand in."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__("course-finish")
        self.lesson, self.name = lesson, NamePlate(self)
        self.summary, self.onward = Html(css="course-summary"), Html(css="course-onward")
        self._handed_in: Progress | None = None
        hand_in = self.button(
            _("Hand in"), self.hand_in, "course-hand-in kit-primary", "paper-plane"
        )
        ways = row(self.name.plate, hand_in, self.onward, css="course-top")
        self.show(self.summary, ways, self.name.form)
        self.refresh()

    def hand_in(self) -> None:
        """Write the file for the teacher, and say where it is.

        A browser whose class has the work writes none: it would stay on a shared tablet.
        """
        self.desk.follow()
        if not self.desk.student:
            self.say(_("First give your name, so that your teacher knows whose work it is."))
            return
        if IN_BROWSER and self.desk.deliver():
            self._handed_in = None
            self.status.say(_("Handed in! Your teacher has your work."), "good")
            return
        progress = self.desk.progress
        try:
            path = download(*handin_file(progress)) if IN_BROWSER else write_handin(progress)
        except OSError as error:
            raise unwritable(error) from None
        self._handed_in = progress
        self.status.say(_("Ready! Give this file to your teacher:") + f"\n{path}", "good")

    def refresh(self) -> None:
        progress = self.desk.progress
        self.name.refresh()
        self.summary.html = self._summary(progress)
        if self._handed_in and self._handed_in != progress:
            same = self._handed_in.student == progress.student
            self.say(_("You have done more since then. Hand in again.") * same)

    def _summary(self, progress: Progress) -> str:
        tasks, done = self.lesson.steps, finished(self.lesson, progress)
        title = _("Mission complete!") if done else _("Your mission so far")
        rows = "".join(f"<li>{self._row(task, progress)}</li>" for task in tasks)
        marks = "".join(Marking.shown(self.desk.logbook, t.key) for t in tasks if t.checklist)
        return (
            f'<div class="course-banner{" course-complete" * done}">{self._badge()}'
            f"<h2>{escape(title)}</h2><b>{escape(markup.tally(tasks, progress))}</b></div>"
            f"{marks}{can_do(self.lesson, progress)}<ul>{rows}</ul>"
            f'<p class="course-slip">{escape(self._next(progress))}</p>'
        )

    def _dot(self, task: Task, progress: Progress) -> str:
        return markup.dot(task, progress.of(task.key))

    def _badge(self) -> str:
        return ""

    def _row(self, task: Task, progress: Progress) -> str:
        dot = self._dot(task, progress)
        return f"{dot}<b>{escape(task.number)}</b>{escape(task.title())}{markup.extra(task)}"

    def _next(self, progress: Progress) -> str:
        tasks = sorted(self.lesson.steps, key=lambda task: task.stretch)
        unsolved = [task for task in tasks if not progress.of(task.key).passed]
        starless = [t for t in tasks if markup.has_star(t) and not progress.of(t.key).star]
        if not unsolved + starless:
            return _("All done! Hand in your work.")
        task = (unsolved + starless)[0]
        words = _("Try this next: {task}") if unsolved else _("A star is waiting here: {task}")
        if unsolved and task not in self.lesson.core:
            words = _("Done! Hand in, or try an extra task: {task}")
        return words.format(task=f"{task.number} {task.title()}")
