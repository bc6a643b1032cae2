"""Where a pupil stands in a course: the lesson to go on with, and what they can do."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from torpedo_edu.course.chosen import known_courses
from torpedo_edu.course.courses import Course, role_words, said
from torpedo_edu.course.exam import is_finished
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.progress import Progress
from torpedo_edu.course.task import Task
from torpedo_edu.language import _

Level = Literal["can", "partly", "not-yet"]
SIGNS: dict[Level, str] = {"can": "✔", "partly": "◐", "not-yet": "○"}


class Skill(NamedTuple):
    """An "I can" statement in the language in use, and the tasks that show it."""

    words: str
    tasks: tuple[Task, ...]

    @property
    def numbers(self) -> str:
        """Those of its tasks."""
        return ", ".join(task.number for task in self.tasks)

    def solved(self, progress: Progress) -> int:
        """How many of its tasks."""
        return sum(progress.of(task.key).passed for task in self.tasks)

    def level(self, progress: Progress) -> Level:
        """It is shown when all of them are solved."""
        solved = self.solved(progress)
        return "can" if solved == len(self.tasks) else "partly" if solved else "not-yet"


def level_words(level: Level) -> str:
    """As a teacher or a screen reader gets it."""
    return {"can": _("Shown"), "partly": _("Partly shown"), "not-yet": _("Not shown yet")}[level]


def skills(lessons: Iterable[Lesson], course: Course | None) -> dict[str, list[Skill]]:
    """By lesson id. A course with no statements for a lesson borrows another course's.

    Skipped tasks do not count, and stretch tasks only where a statement has no other.
    """
    courses, found = [*filter(None, [course]), *known_courses()], {}
    for lesson in lessons:
        entries = filter(None, (each.entry(lesson.id) for each in courses))
        own = found[lesson.id] = list[Skill]()
        for statement in next((entry.can for entry in entries if entry.can), ()):
            tasks = tuple(task for task in lesson.steps if task.id in statement.tasks)
            if tasks := tuple(task for task in tasks if not task.stretch) or tasks:
                own.append(Skill(said(statement.words), tasks))
    return found


def next_lesson(lessons: Sequence[Lesson], progress: Progress) -> Lesson | None:
    """The one opened or worked on last or, if that is finished, the next that is not."""
    opened, worked = progress.kept("last"), progress.last_task().partition("/")[0]
    ranks = [(each.id == opened, each.id == worked) for each in lessons]
    latest = ranks.index(max(ranks)) if ranks else 0
    onward = [*lessons[latest:], *lessons[:latest]]
    return next((each for each in onward if not finished(each, progress)), None)


def finished(lesson: Lesson, progress: Progress) -> bool:
    """Stretch tasks may be left, and a test is finished whatever its score."""
    if lesson.test:
        return is_finished(lesson.id, progress)
    return all(progress.of(task.key).passed for task in lesson.core)


def core_share(lesson: Lesson, progress: Progress) -> float:
    """From 0 to 1, which is finished."""
    return sum(progress.of(task.key).passed for task in lesson.core) / len(lesson.core)


def in_space(lesson: Lesson) -> bool:
    """Whether it is about the spaceship, and not about submarines."""
    flies = [any(scene.world for scene in task.judge.scenes) for task in lesson.steps]
    return 2 * sum(flies) >= len(flies)


def changes(lesson: Lesson) -> str:
    """For the top of its guide, in Markdown: its tasks as a course has them, if that is unusual."""
    usual = all(task.stretch == task.table.fields.get("stretch", False) for task in lesson.steps)
    if usual and not lesson.skipped:
        return ""
    roles = {
        "core": [task for task in lesson.steps if not task.stretch],
        "stretch": [task for task in lesson.steps if task.stretch],
        "skipped": list(lesson.skipped),
    }
    lists = [
        f"**{role_words()[role]}:** {', '.join(task.number for task in tasks)}."
        for role, tasks in roles.items()
        if tasks
    ]
    return " ".join([">", _("Your course changes this lesson, whatever the plan says."), *lists])
