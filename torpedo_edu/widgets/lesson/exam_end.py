"""The last step of a quiz or a test: what is still open, Finish, and then score and certificate."""

from functools import cache
from html import escape

from torpedo_edu.course import exam
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.marks import Marking
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.task import Task
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, set_visible, tag
from torpedo_edu.widgets.lesson.finish import FinishCard
from torpedo_edu.widgets.lesson.markup import button
from torpedo_edu.widgets.lesson.progress_map import craft


class ExamEnd(FinishCard):
    """Finishing is asked about first, with Yes in another place than the button was."""

    def __init__(self, lesson: Lesson) -> None:
        self._asking = False
        self.ending = Html(css="course-ending", on_action=self.guarded(self.act))
        super().__init__(lesson)

    def show(self, *parts: object) -> None:
        super().show(parts[0], self.ending, *parts[1:])

    def act(self, action: str) -> None:
        """One of "finish", "yes" and "no"."""
        self.desk.follow()
        if not self.desk.student:
            self.say(_("First give your name, so that your teacher knows whose work it is."))
            return
        if action == "yes" and self._asking:
            exam.finish(self.desk.logbook, self.lesson)
        self._asking = action == "finish"
        self.desk.changed()

    def refresh(self) -> None:
        super().refresh()
        over = self._over(self.desk.progress)
        self.ending.html = "" if over else self._buttons()
        set_visible(self.onward, over)

    def _over(self, progress: Progress) -> bool:
        return exam.is_finished(self.lesson.id, progress)

    def _buttons(self) -> str:
        if not self._asking:
            return button("finish", _("Finish the test"), "flag-checkered", "kit-primary")
        question = _("After this you cannot change your answers. Finish now?")
        yes, no = button("yes", _("Yes"), css="kit-primary"), button("no", _("No"))
        return f'<p class="course-slip" role="alert">{escape(question)}</p>{yes}{no}'

    def _summary(self, progress: Progress) -> str:
        tasks = self.lesson.steps
        rows = "".join(f"<li>{self._row(task, progress)}</li>" for task in tasks)
        if not self._over(progress):
            count = len(tasks) - len(exam.unanswered(self.lesson, progress))
            tally = _("Answered: {count} of {all}").format(count=count, all=len(tasks))
            top = _banner(self._badge(), _("Check your answers"), tally)
            return f"{top}<ul>{rows}</ul>"
        points = exam.score(self.lesson, progress)
        tally = _("Score: {points} of {all}").format(points=points, all=len(tasks))
        top = _banner(self._badge(), _("Thank you!"), tally)
        if self.lesson.certificate:
            top = _certificate(self.lesson, progress.student, tally)
        return f"{top}{Marking.shown(self.desk.logbook, self.lesson.id)}<ul>{rows}</ul>"

    def _dot(self, task: Task, progress: Progress) -> str:
        if self._over(progress):
            right = exam.is_right(progress.of(task.key))
            css, sign, words = (
                ("solved", "✔", _("Solved")) if right else ("new", "–", _("not solved"))
            )
        elif task in exam.unanswered(self.lesson, progress):
            css, sign, words = "new", "?", _("There is no answer yet.")
        else:
            css, sign, words = "answered", "●", _("Answered")
        named = f'role="img" title="{escape(words)}" aria-label="{escape(words)}"'
        return f'<span class="course-dot course-{css}" {named}>{sign}</span>'


@cache
def exam_end(kind: type[FinishCard]) -> type[FinishCard]:
    """In place of a notebook's last card, or the pupil view's."""
    return type("ExamEnd", (ExamEnd, kind), {})


def _banner(badge: str, title: str, tally: str) -> str:
    return f'<div class="course-banner">{badge}{tag("h2", title)}{tag("b", tally)}</div>'


def _certificate(lesson: Lesson, name: str, tally: str) -> str:
    deeds = _("has flown a spaceship, hunted submarines and learnt to write programs.")
    words = tag("h2", _("Certificate")) + tag("strong", name) + tag("p", deeds) + tag("b", tally)
    seal = f'<span aria-hidden="true">{craft(lesson)}</span>'
    return f'<div class="course-certificate course-complete">{seal}<div>{words}</div></div>'
