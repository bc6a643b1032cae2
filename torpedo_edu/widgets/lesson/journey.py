"""The map of all the lessons, with one student's progress on it."""

from html import escape

from torpedo_edu.course.catalogue import readable_lessons
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.language import _
from torpedo_edu.pictures.sea import submarine_picture
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html, row
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.files import notebook_file
from torpedo_edu.widgets.lesson.naming import NamePlate


def journey(progress: Progress) -> str:
    """A stop for each lesson. The student's ship waits at the one to go on with."""
    lessons = [lesson for lesson in readable_lessons() if lesson.steps]
    here = _next_stop(lessons, progress)
    stops = "".join(_stop(lesson, progress, lesson is here) for lesson in lessons)
    tally = markup.tally([task for lesson in lessons for task in lesson.steps], progress)
    title = escape(_("Your journey"))
    return (
        f'<div class="course-map"><div class="course-map-title"><b>{title}</b>'
        f'<span>{escape(tally)}</span></div><div class="course-stops">{stops}</div></div>'
    )


def _next_stop(lessons: list[Lesson], progress: Progress) -> Lesson | None:
    """The one worked on last or, if that is finished, the next that is not."""
    moments = [max(progress.of(task.key).last_at for task in each.steps) for each in lessons]
    latest = moments.index(max(moments)) if moments else 0
    onward = lessons[latest:] + lessons[:latest]
    return next((lesson for lesson in onward if not _finished(lesson, progress)), None)


def _finished(lesson: Lesson, progress: Progress) -> bool:
    return all(progress.of(task.key).passed for task in lesson.steps)


def _stop(lesson: Lesson, progress: Progress, here: bool) -> str:
    solved = sum(progress.of(task.key).passed for task in lesson.steps)
    flies = [any(scene.world for scene in task.judge.scenes) for task in lesson.steps]
    in_space = 2 * sum(flies) >= len(flies)
    craft = (
        ship_picture(heading="east").scaled(0.8) if in_space else submarine_picture(2).scaled(0.9)
    )
    done, pointer = _finished(lesson, progress), escape(_("Go on here"))
    inside = (
        f'<span class="course-orbit" style="--share:{solved / len(lesson.steps):.0%}">'
        f'<span class="{"course-planet" if in_space else "course-lagoon"}">{lesson.number or "+"}'
        f"</span>{'<em>✔</em>' * done}</span>"
        + f'<span class="course-craft" title="{pointer}" role="img" aria-label="{pointer}">'
        f"{to_svg(craft)}</span>"
        * here
        + f"<b>{escape(lesson.title())}</b>{markup.dots(lesson.steps, progress)}"
    )
    css, file = "course-stop" + " course-here" * here, notebook_file(lesson)
    if file.is_file():
        return markup.link(file.name, inside, css)
    return f'<div class="{css}">{inside}</div>'


class ProgressMap(DeskScreen):
    """The map on a card of its own."""

    def __init__(self) -> None:
        super().__init__("course-bar course-journey")
        self.name, self.map, self._notices = NamePlate(self), markup.Linked(), Html()
        update = self.button(_("Update the map"), self._update, "course-quiet", "refresh")
        top = row(self.name.plate, update, css="course-top")
        self.show(top, self.name.form, self._notices, self.map)
        self.guarded(self._update)()

    def refresh(self) -> None:
        self.name.refresh()
        self.map.show(journey(self.desk.progress))
        self._notices.html = markup.notices(self.desk.logbook.take_notices())

    def _update(self) -> None:
        self.desk.follow()
        self.refresh()


def progress_map() -> ProgressMap:
    """Show every lesson, how far the student is in it, and a link to its notebook."""
    return ProgressMap().present()
