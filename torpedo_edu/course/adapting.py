"""The changes that a teacher makes to a course. Each gives a new course."""

from dataclasses import replace

from torpedo_edu.course.courses import Course, Entry
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.task import Task
from torpedo_edu.errors import RuleError
from torpedo_edu.language import _


def role_of(entry: Entry, task: Task) -> str:
    """One of ROLES, for a task as its author wrote it."""
    return entry.roles.get(task.id, _usual(task))


def placed(course: Course, entry: Entry, at: int) -> Course:
    """With the lesson at this place, whether or not it was in the course before."""
    others = [each for each in course.entries if each.id != entry.id]
    others.insert(max(0, at), entry)
    return replace(course, entries=tuple(others))


def without(course: Course, lesson_id: str) -> Course:
    """The last lesson stays."""
    if left := tuple(each for each in course.entries if each.id != lesson_id):
        return replace(course, entries=left)
    raise RuleError("last_lesson", _("A course needs at least one lesson."))


def with_role(course: Course, lesson: Lesson, task: Task, role: str) -> Course:
    """Only what differs from the lesson's own choice is kept."""
    at = [each.id for each in course.entries].index(lesson.id)
    roles = {id: given for id, given in course.entries[at].roles.items() if id != task.id}
    entry = replace(
        course.entries[at], roles=roles | ({} if role == _usual(task) else {task.id: role})
    )
    if all(role_of(entry, each) != "core" for each in lesson.steps):
        message = _("A lesson needs at least one core task. You can leave the whole lesson out.")
        raise RuleError("no_core_task", message)
    return placed(course, entry, at)


def _usual(task: Task) -> str:
    return "stretch" if task.stretch else "core"
