"""The map of the course in a notebook, and what the pupil can do."""

from collections.abc import Sequence
from html import escape
from itertools import pairwise

from torpedo_edu.course.catalogue import readable_lessons
from torpedo_edu.course.chosen import chosen_course, routes
from torpedo_edu.course.courses import said
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.standing import (
    Skill,
    core_share,
    finished,
    in_space,
    level_words,
    next_lesson,
    skills,
)
from torpedo_edu.language import _
from torpedo_edu.pictures.space import ship_picture
from torpedo_edu.pictures.svg import to_svg
from torpedo_edu.widgets.base.controls import Html, row, tag
from torpedo_edu.widgets.lesson import markup
from torpedo_edu.widgets.lesson.card import DeskScreen
from torpedo_edu.widgets.lesson.name_plate import NamePlate


def journey(progress: Progress, with_skills: bool = False) -> str:
    """A stop for each lesson. The student's ship waits at the one to go on with."""
    course, maps = chosen_course(progress), []
    found = routes(readable_lessons(), course)
    taught = [lesson for _course, lessons in found for lesson in lessons]
    here, can = next_lesson(taught, progress), skills(taught * with_skills, course)
    css = "course-map" + " course-listed" * with_skills
    for each, lessons in found:
        stops = [_stop(lesson, progress, lesson is here, can.get(lesson.id)) for lesson in lessons]
        tally = markup.tally([task for lesson in lessons for task in lesson.steps], progress)
        title = tag("b", said(each.title) if each else _("More lessons")) + tag("span", tally)
        maps.append(
            f'<div class="{css}"><div class="course-map-title">{title}</div>'
            f'<div class="course-stops">{"".join(stops)}</div></div>'
        )
    return "".join(maps)


def following(lesson: Lesson, progress: Progress) -> Lesson | None:
    """The lesson after this one in its course."""
    for _course, lessons in routes(readable_lessons(), chosen_course(progress)):
        for one, after in pairwise(lessons):
            if one.id == lesson.id:
                return after
    return None


def can_do(lesson: Lesson, progress: Progress) -> str:
    """A lesson's "I can" statements, ticked as far as the pupil has shown them."""
    return _ticked(skills([lesson], chosen_course(progress))[lesson.id], progress)


def craft(lesson: Lesson) -> str:
    """The ship or the submarine, whichever the lesson is about, as SVG."""
    if in_space(lesson):
        return to_svg(ship_picture(heading="east").scaled(0.8))
    from torpedo_edu.pictures.sea import submarine_picture

    return to_svg(submarine_picture(2).scaled(0.9))


def _ticked(own: Sequence[Skill], progress: Progress) -> str:
    lines = []
    for skill in own:
        level, count = skill.level(progress), f"{skill.solved(progress)}/{len(skill.tasks)}"
        sign = f'role="img" aria-label="{escape(level_words(level))}">{"✔" * (level == "can")}'
        share = skill.solved(progress) / len(skill.tasks)
        lines.append(
            f'<span class="course-skill course-{level}"><i style="--share:{share:.0%}" {sign}</i>'
            f"{tag('span', skill.words)}{tag('small', count) * (level != 'can')}</span>"
        )
    return f'<span class="course-skills">{"".join(lines)}</span>' if lines else ""


def _stop(lesson: Lesson, progress: Progress, here: bool, own: Sequence[Skill] | None) -> str:
    done, pointer = finished(lesson, progress), escape(_("Go on here"))
    inside = (
        f'<span class="course-orbit" style="--share:{core_share(lesson, progress):.0%}">'
        f'<span class="{"course-planet" if in_space(lesson) else "course-lagoon"}">'
        f"{lesson.number or '+'}</span>{'<em>✔</em>' * done}</span>"
        + f'<span class="course-craft" title="{pointer}" role="img" aria-label="{pointer}">'
        f"{craft(lesson)}</span>"
        * here
        + f"<b>{escape(lesson.title())}</b>{markup.dots(lesson.steps, progress)}"
        + _ticked(own or (), progress)
    )
    css, file = "course-stop" + " course-here" * here, markup.notebook_file(lesson)
    if file.is_file():
        return markup.link(file.name, inside, css)
    return f'<div class="{css}">{inside}</div>'


class ProgressMap(DeskScreen):
    def __init__(self) -> None:
        super().__init__("course-bar course-journey")
        self.name, self.map, self._notices = NamePlate(self), markup.Linked(), Html()
        update = self.button(_("Update the map"), self._update, "course-quiet", "refresh")
        top = row(self.name.plate, update, css="course-top")
        self.show(top, self.name.form, self._notices, self.map)
        self.guarded(self._update)()

    def refresh(self) -> None:
        self.name.refresh()
        self.map.show(journey(self.desk.progress, with_skills=True))
        self._notices.html = markup.notices(self.desk.logbook.take_notices())

    def _update(self) -> None:
        self.desk.follow()
        self.refresh()


def progress_map() -> ProgressMap:
    """Show every lesson, how far the student is in it, and a link to its notebook."""
    return ProgressMap().present()
