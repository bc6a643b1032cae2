"""Whether a course teaches each construct of Python before its pupils need it."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from torpedo_edu.course.judges.constructs import CONSTRUCTS, mentions
from torpedo_edu.course.judges.python import PythonJudge
from torpedo_edu.course.lesson import Lesson
from torpedo_edu.course.task import Task
from torpedo_edu.language import _


class Gap(NamedTuple):
    """The first core task that uses a construct which no core task has taught."""

    task: Task
    construct: str

    def words(self) -> str:
        """For an author or a teacher."""
        message = _("Task {number} uses “{construct}” before a core task teaches it.")
        return message.format(number=self.task.number, construct=self.construct)


def untaught(lessons: Iterable[Lesson]) -> Iterator[Gap]:
    """Along the core tasks of a course's lessons. A task may use what it teaches itself."""
    known: set[str] = set()
    for task in (task for lesson in lessons for task in lesson.core):
        known.update(task.table.texts("teaches"))
        for construct in sorted(uses(task) - known):
            known.add(construct)
            yield Gap(task, construct)


def uses(task: Task) -> set[str]:
    """What a pupil has to read or write in it."""
    typed = [task.starter, task.solution] if isinstance(task.judge, PythonJudge) else []
    return {name for code in (*typed, getattr(task.judge, "code", "")) for name in _used(code)}


@cache
def _used(code: str) -> set[str]:
    try:
        tree = ast.parse(code)
    except SyntaxError:
        return set()
    return {name for name in CONSTRUCTS if name != "loop" and mentions(tree, name, set())}
