"""How far a student is: the bar above a lesson."""

from html import escape
from itertools import count
from pathlib import Path

from torpedo_edu.course.catalogue import COURSE_FILE, COURSE_SLOT, load
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.folders import IN_BROWSER, work_folder
from torpedo_edu.language import _
from torpedo_edu.storage import unwritable, write_atomically
from torpedo_edu.widgets.base.controls import Html, row
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.markup import Linked, button
from torpedo_edu.widgets.lesson.name_plate import NamePlate


def taught(lesson: Lesson, progress: Progress) -> Lesson:
    """As the pupil's course has it. With none chosen, no course is loaded."""
    if not progress.kept(COURSE_SLOT) and not (work_folder() / COURSE_FILE).is_file():
        return lesson
    from torpedo_edu.course.chosen import chosen_course, shaped

    return shaped(lesson, chosen_course(progress))


def clean_copy(lesson: Lesson) -> Path:
    """A numbered copy that nobody has worked in. No file is overwritten."""
    from torpedo_edu.course.notebooks import lesson_notebook, notebook_text

    first, whole = markup.notebook_file(lesson), load(lesson.folder)
    content = notebook_text(lesson_notebook(whole, lesson.language())).encode()
    copies = (first.with_stem(f"{first.stem}-{number}") for number in count(2))
    try:
        path = next(each for each in copies if not each.exists() or each.read_bytes() == content)
        write_atomically(path, content)
    except OSError as error:
        raise unwritable(error) from None
    return path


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
            *[("copy", _("Clean copy"), "file-o")] * (not IN_BROWSER),
        ]
        self._tools.html = markup.dots(tasks, progress) + "".join(
            button(*tool, "course-quiet", pressed=tool[0] == self._open) for tool in tools
        )
        self._notices = markup.notices(self.desk.logbook.take_notices()) or self._notices
        self._panel.html = self._notices + (self._answers() if self._open == "answers" else "")
        if self._open == "copy":
            message = escape(_("Here is a clean copy, and this notebook stays as it is: {file}"))
            self._links.show(message.format(file=markup.link(self._copy, escape(self._copy))))
        elif self._open == "map":
            from torpedo_edu.widgets.lesson.progress_map import journey

            self._links.show(journey(progress))
        else:
            self._links.show("")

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
