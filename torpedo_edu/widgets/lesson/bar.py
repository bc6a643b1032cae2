"""The slim bar at the top of a lesson."""

from html import escape

from torpedo_edu.course.lesson import Lesson
from torpedo_edu.language import _
from torpedo_edu.widgets.base.controls import Html, row
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.files import clean_copy
from torpedo_edu.widgets.lesson.journey import journey
from torpedo_edu.widgets.lesson.markup import Linked, button
from torpedo_edu.widgets.lesson.naming import NamePlate


class LessonBar(DeskScreen):
    """Who is working and how far they are. The map and the saved answers open under it."""

    def __init__(self, lesson: Lesson) -> None:
        super().__init__("course-bar")
        self.lesson, self.name = lesson, NamePlate(self)
        self._tools = Html(css="course-tools", on_action=self.guarded(self.act))
        self._links, self._panel = Linked(), Html(css="course-answers")
        self._open = self._copy = self._notices = ""
        self._student = self.desk.student
        self._typed = any(task.kind == "python" for task in lesson.steps)
        top = row(self.name.plate, self._tools, self.animation_switch(), css="course-top")
        self.show(top, self.name.form, self._links, self._panel)
        self.refresh()

    def act(self, action: str) -> None:
        """Open or close the "map", the "answers" or the "copy"."""
        if action == "copy" and self._open != "copy":
            self.say(_("One moment…"))
            self._copy = clean_copy(self.lesson).name
            self.say("")
        self._open = "" if action == self._open else action
        self.refresh()

    def refresh(self) -> None:
        progress, tasks = self.desk.progress, self.lesson.steps
        self.name.refresh()
        if self._student and self._student != self.desk.student and self._typed:
            self.say(
                _("The cells may hold somebody else's code. Press Clean copy to get your own.")
            )
        self._student = self.desk.student
        tools = [
            ("map", _("Map"), "map-o"),
            ("answers", _("My answers"), "history"),
            ("copy", _("Clean copy"), "file-o"),
        ]
        self._tools.html = markup.dots(tasks, progress) + "".join(
            button(*tool, "course-quiet", pressed=tool[0] == self._open) for tool in tools
        )
        self._notices = markup.notices(self.desk.logbook.take_notices()) or self._notices
        self._panel.html = self._notices + (self._answers() if self._open == "answers" else "")
        if self._open == "copy":
            message = escape(_("Here is a clean copy, and this notebook stays as it is: {file}"))
            self._links.show(message.format(file=markup.link(self._copy, escape(self._copy))))
        else:
            self._links.show(journey(progress) if self._open == "map" else "")

    def _answers(self) -> str:
        progress = self.desk.progress
        how = _("Lost a cell? Copy it from here, add a cell with the + button, and paste it in.")
        return f"<p>{escape(how)}</p>" + "".join(
            f"<details><summary>{escape(f'{task.number} {task.title()}')}</summary>"
            + (
                markup.saved_answers(task, progress.of(task.key))
                or markup.to_copy(f"%%task {task.id}\n{task.starter * (task.kind == 'python')}")
            )
            + "</details>"
            for task in self.lesson.steps
        )
