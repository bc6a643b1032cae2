"""Whether a course teaches each construct of Python before its pupils need it."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from torpedo_edu.course.courses import Course
from torpedo_edu.course.judges.constructs import constructs_in
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.task import Task
from torpedo_edu.language import _

_used = lru_cache(maxsize=1024)(constructs_in)
# A "loop" is a "for" or a "while", and a comment can be read without being taught.
_FREE = ("loop", "comment")


class Gap(NamedTuple):
    """The first core task that uses a construct which no core task has taught."""

    task: Task
    construct: str

    def words(self) -> str:
        """For an author or a teacher."""
        message = _("Task {number} uses “{construct}” before a core task teaches it.")
        return message.format(number=self.task.number, construct=self.construct)


def untaught(course: Course, at_hand: Mapping[str, Lesson]) -> Iterator[Gap]:
    """Along the core tasks of a course's lessons. A task may use what it teaches itself."""
    known = {*_FREE, *course.assumes}
    for task in (task for lesson in course.lessons(at_hand) for task in lesson.core):
        known.update(task.table.texts("teaches"))
        for construct in sorted(uses(task) - known):
            known.add(construct)
            yield Gap(task, construct)


def uses(task: Task) -> set[str]:
    """The constructs of its code."""
    return {name for code in code_of(task) for name in _used(code)}


def code_of(task: Task) -> list[str]:
    """What a pupil has to read or write in it."""
    typed = [task.starter, task.solution] if isinstance(task.judge, PythonJudge) else []
    return [*typed, getattr(task.judge, "code", "")]
